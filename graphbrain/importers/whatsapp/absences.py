"""Who may have come or gone, to judge by notices in a language that is not understood."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

Change = Literal["joins", "leaves"]


class Sign(NamedTuple):
    """A line on which somebody comes, goes, acts, or is named by an obscure notice."""

    line: int
    person: str
    how: Change | Literal["acts", "named"]


def infer(signs: Iterable[Sign]) -> dict[int, list[tuple[str, Change]]]:
    """The joins and leaves, by line, that have everybody out for as long as they may have been.

    To go and come back takes two notices, so one alone between two messages changes nothing.
    """
    changes: dict[int, list[tuple[str, Change]]] = defaultdict(list)
    named: dict[str, list[int]] = {}
    present: set[str] = set()
    for line, person, how in signs:
        if how == "named":
            named.setdefault(person, []).append(line)
            continue
        lines = named.pop(person, [])
        was_in, is_in = person in present, how != "joins"  # before those notices, and after
        if lines and len(lines) >= was_in + is_in:
            if was_in:
                changes[lines[0]].append((person, "leaves"))
            if is_in:
                changes[lines[-1]].append((person, "joins"))
        if how == "leaves":
            present.discard(person)
        else:
            present.add(person)
    for person in sorted(present & named.keys()):
        changes[named[person][0]].append((person, "leaves"))
    return changes


def finder(people: Collection[str]) -> re.Pattern[str]:
    """Matches whole names, the longest first. Many scripts put no space around them."""
    names = "|".join(map(re.escape, sorted(people, key=len, reverse=True)))
    return re.compile(rf"(?a)(?<!\w)(?:{names})(?!\w)")
