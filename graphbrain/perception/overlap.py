"""Tells whether a draft gives away a text that somebody present did not hear.

The evidence is the words that the two share, weighed by how much each tells. Words that one heard
text also has are set aside, since they may have come from there. It compares words and not
meanings, so a paraphrase passes.
"""

import re
from collections.abc import Collection, Mapping, Sequence

from graphbrain.perception.names import _KATAKANA
from graphbrain.perception.terms import terms
from graphbrain.perception.topics import everyday

_ENOUGH = 2.0
_EVERYDAY = 0.25  # a name, a day, a common verb
_FAMILIAR = 0.5  # the share that a word keeps if any heard text has it
_MOST = 0.6  # of a short text, which has no two telling words to share

_HIRAGANA = re.compile("[\u3041-\u309f]")
_LOANWORD = re.compile(f"[{_KATAKANA}]")
_FIGURE = re.compile(r"(?!(?:19|20)\d\d$)\d{4}")  # a code or a sum, and not a year


def betrayed(
    draft: str, withheld: Mapping[str, str], heard: Sequence[str], names: Collection[str] = ()
) -> list[str]:
    """The keys of the `withheld` texts that `draft` gives away, strongest first."""
    said = set(terms(draft))
    people = {term for name in names for term in terms(name)}
    sources = {frozenset(said.intersection(terms(text))) for text in heard} | {frozenset()}
    familiar = frozenset().union(*sources)

    def weight(term: str) -> float:
        return _EVERYDAY if term in people else _weight(term)

    strength = {}
    for key, text in withheld.items():
        secret = set(terms(text))
        shared = {t: weight(t) * (_FAMILIAR if t in familiar else 1) for t in said & secret}
        news = min(sum(w for t, w in shared.items() if t not in source) for source in sources)
        if news >= _ENOUGH or news >= max(1, _MOST * sum(map(weight, secret))):
            strength[key] = news
    return sorted(strength, key=lambda key: -strength[key])


def _weight(term: str) -> float:
    if term in everyday("delicate") or _FIGURE.match(term):
        return _ENOUGH
    if term in everyday("empty", "verbs", "german", "japanese"):
        return _EVERYDAY
    if _HIRAGANA.search(term):
        return 0.0
    return 0.4 if _LOANWORD.match(term) else 1.0
