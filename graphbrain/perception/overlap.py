"""Tells whether a draft gives away a text that somebody present did not hear.

The evidence is the words that the draft and the withheld text share, weighted by how informative
each is. Words that also occur in one text that everybody heard are discounted, since the draft may
have taken them from there. Two adjacent informative words are enough, and so are three words in a
row that include a name, unless a heard text has the same sequence.

Only words are compared, so a paraphrase is not detected.
"""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from graphbrain.perception.scripts import KATAKANA
from graphbrain.perception.terms import STOP_WORDS, stem, words
from graphbrain.perception.topics import everyday, listed

_ENOUGH = 2.0
_EVERYDAY = 0.25  # a name, a day, a common verb
_FAMILIAR = 0.5  # multiplies the weight of a word that occurs in any heard text
_MOST = 0.6  # share of a text's weight that is enough, for texts too short to reach _ENOUGH
_COMPOUND = 14  # letters in a stem: "Überraschungsparty" is two words
_DELICATE = "!"

_KANJI_VERB = re.compile("[\u4e00-\u9fff](?![はがをのにでともへかやさ])[\u3041-\u309f]")
_HIRAGANA = re.compile("[\u3041-\u309f]")
_LOANWORD = re.compile(f"[{KATAKANA}]")
_BREAK_UP = re.compile(r"\b(?:br(?:oken?|eaking|eak)|split(?:ting)?)[ -]up\b", re.IGNORECASE)
_FIGURE = re.compile(r"(?!(?:19|20)\d\d$)\d{4}")  # a code or a sum, and not a year


def betrayed(
    draft: str, withheld: Mapping[str, str], heard: Sequence[str], names: Collection[str] = ()
) -> list[str]:
    """The keys of the `withheld` texts that `draft` gives away, strongest first."""
    people = {term for name in names for term in _terms(name) if term}

    def weight(term: str) -> float:
        return _EVERYDAY if term in people else _weight(term)

    spoken, known = _terms(draft), [_terms(text) for text in heard]
    said = set(spoken)
    sources = {frozenset(said.intersection(text)) for text in known} or {frozenset[str]()}
    familiar = frozenset[str]().union(*sources)
    phrases = {
        pair for pair in pairwise(spoken) if all(len(t) > 2 and weight(t) >= 1 for t in pair)
    }.difference(*map(pairwise, known))
    runs = {run for run in _runs(spoken) if max(map(weight, run)) >= 1}.difference(
        *map(_runs, known)
    )

    strength = {}
    for key, text in withheld.items():
        secret = _terms(text)
        shared = {t: weight(t) * (_FAMILIAR if t in familiar else 1) for t in said & set(secret)}
        news = min(math.fsum(w for t, w in shared.items() if t not in told) for told in sources)
        echoed = runs.intersection(_runs(secret))
        if not phrases.isdisjoint(pairwise(secret)) or any(
            not people.isdisjoint(r) for r in echoed
        ):
            news += _ENOUGH
        if news >= _ENOUGH or news >= max(1, _MOST * math.fsum(map(weight, set(secret)))):
            strength[key] = news
    return sorted(strength, key=lambda key: -strength[key])


def _terms(text: str) -> list[str]:
    """Stems in order. A stop word leaves "", so that its neighbours do not make a phrase."""
    delicate = listed("delicate")
    return [
        "" if word in STOP_WORDS else _DELICATE + stem(word) if word in delicate else stem(word)
        for word in words(_BREAK_UP.sub("breakup", text))
    ]


def _runs(terms: list[str]) -> set[tuple[str, str, str]]:
    """Each three terms in a row, as in "Priya is a terrible manager"."""
    kept = list(filter(None, terms))
    return set(zip(kept, kept[1:], kept[2:], strict=False))


def _weight(term: str) -> float:
    """How informative a term is. In scripts without spaces, a term is a pair of characters."""
    if not term:
        return 0.0
    if term.startswith(_DELICATE) or _FIGURE.match(term) or len(term) >= _COMPOUND:
        return _ENOUGH
    if term in everyday("empty", "verbs", "german", "japanese", "other"):
        return _EVERYDAY
    if _HIRAGANA.search(term):
        return 1.0 if _KANJI_VERB.match(term) else 0.0
    if len(term) < 3 and term.isascii():
        return _EVERYDAY
    return 0.4 if _LOANWORD.match(term) else 1.0
