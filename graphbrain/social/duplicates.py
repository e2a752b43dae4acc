"""Suggests who may be one person under two ids. Nothing here merges anybody."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations

from rapidfuzz import fuzz, process

from graphbrain.graph.store import Row, Tx
from graphbrain.perception import names
from graphbrain.perception.names import Words
from graphbrain.types.models import Duplicate

_ALIKE = 85  # percent, by edit distance
_COMMON = 20  # a name with more bearers than this says nothing about any two of them
# The platform in an id such as "discord:ana", "ana@example.org" or "ana#1234".
_PLATFORM = re.compile(r"^\w+[:/]|(?<=.)[@#].*")


def duplicates(tx: Tx, limit: int) -> list[Duplicate]:
    people = {row["id"]: row for row in tx.rows("social/identity/namesakes")}
    bearers: dict[Words, set[str]] = defaultdict(set)
    for id, person in people.items():
        for name in person["names"]:
            words = tuple(w for w in names.words(_PLATFORM.sub("", name)) if not w.isdigit())
            if words:
                bearers[words].add(id)
    best: dict[tuple[str, str], tuple[float, str]] = {}
    for one, other, score, reason in _alike(sorted(bearers)):
        if len(ids := bearers[one] | bearers[other]) > _COMMON:
            continue
        for a, b in combinations(sorted(ids), 2):
            spans_both = {a, b} & bearers[one] and {a, b} & bearers[other]
            if spans_both and not _differ(people[a], people[b]):
                best[a, b] = max(best.get((a, b), (0.0, "")), (score, reason))
    ranked = sorted(best.items(), key=lambda item: (-item[1][0], item[0]))[:limit]
    return [Duplicate(a=a, b=b, score=score, reason=reason) for (a, b), (score, reason) in ranked]


def _alike(known: list[Words]) -> Iterator[tuple[Words, Words, float, str]]:
    spellings, whole = [" ".join(words) for words in known], set(known)
    for index, words in enumerate(known):
        yield words, words, 1.0 if len(words) > 1 else 0.8, "the same name"
        if len(words) > 1 and words[:1] in whole:
            yield words, words[:1], 0.6, "the same first name"
        if not any(map(str.isdigit, spellings[index])):  # "user17" is not a slip for "user18"
            later = spellings[index + 1 :]
            for _, ratio, offset in process.extract(
                spellings[index], later, scorer=fuzz.ratio, score_cutoff=_ALIKE
            ):
                yield words, known[index + 1 + offset], round(0.008 * ratio, 2), "similar names"


def _differ(a: Row, b: Row) -> bool:
    """Whether two ids must be different people: their genders differ, or an edge joins them.

    An edge is evidence because nobody talks to, rates or is related to themselves.
    """
    return b["id"] in a["tied"] or len({a["gender"], b["gender"]} - {None}) > 1
