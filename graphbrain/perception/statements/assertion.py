"""Tells the sentences that a speaker asserts from those they ask, suppose or quote."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

QUOTED = "\ufffc"
"""Stands for each character that is not the speaker's own."""

TITLES = "Mr Mrs Ms Mx Dr Prof St".split()

# A mark that never closes quotes the rest, except the single one, which may be an apostrophe.
_QUOTATION = re.compile(
    r"""^[ \t]*>>>[\s\S]* | ^[ \t]*>.*
    | ```[\s\S]*?(?:```|\Z) | `[^`\n]+`(?!\w)
    | \b(?:said|says|wrote|writes|texted|reads|message|quote)(?:\ \w+){0,2}:[\s\S]*
    | (?<![0-9])"[^"”]*["”]? | „[^“”"]*[“”"]? | “[^”"]*[”"]?
    | «[^»]*»? | »[^«»]*« | 「[^」]*」? | 『[^』]*』?
    | (?<!\w)['‘](?!(?:cause|em|til)\b)(?=[^\W\d])(?:[^'‘’\n]|(?<=\w)['’](?=\w))*+['’]
    """,
    re.MULTILINE | re.VERBOSE,
)
_AFTER_TITLE = "".join(rf"(?<!\b{title})" for title in TITLES)
_END = re.compile(
    rf"(?:[!?؟]|(?<!\.)(?<!\b[A-Z]){_AFTER_TITLE}\.)[\"”’')]{{0,2}}(?=\s)|[。！？\n]|\Z"
)
_ASKED = re.compile(
    r"""[?？¿؟] | ^\W*+(?:(?:so|and|but|hey|wait),?\ )?(?:(?:who|what|when|where|why|how)\ )?
    (?: (?:is|are|does|did)(?:n'?t)?\ (?:you|he|she|it|we|they|i|my|your|this|that|(?-i:[A-Z]))
      | (?:were|was|do|have|has|can|could|will|would|should)(?:n'?t)?\ (?:you|she|we|they)\b)""",
    re.IGNORECASE | re.VERBOSE,
)
SUPPOSED = re.compile(
    r"\b(?:if|unless|whether|suppos(?:e|ing)|assum(?:e|ing)|imagin(?:e[ds]?|ing)|wish(?:e[ds])?"
    r"|pretend(?:s|ed|ing)?|hypothetical(?:ly)?|dream(?:t|ed)|in (?:my|a|the) dream|as though"
    r"|let ?'?s say|maybe|perhaps|role-?play(?:ing)?|in another (?:life|world|universe))\b",
    re.IGNORECASE,
)
_OWN_WORD = re.compile(r"\w")
_OCCURRENCES = 20


class Sentence(NamedTuple):
    start: int
    end: int
    own: str
    """Its text, with plain apostrophes and with whatever it quotes blanked out."""

    @property
    def asks(self) -> bool:
        return _ASKED.search(self.own) is not None


def split(text: str) -> Iterator[Sentence]:
    """The sentences of `text`, each with its exact place. An ellipsis ends none."""
    own, start = _unquoted(text), 0
    for mark in _END.finditer(text):
        piece = text[start : mark.end()]
        if bare := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            yield Sentence(first, first + len(bare), own[first : first + len(bare)])
        start = mark.end()


def asserts(text: str, quote: str) -> bool:
    """Whether `quote` is part of `text`, and there neither asked, supposed nor quoted."""
    quote = quote.strip()
    own = _unquoted(text)
    doubtful = [s for s in split(text) if s.asks or SUPPOSED.search(s.own)]
    return any(
        _OWN_WORD.search(own, *place.span())
        and not any(s.start < place.end() and place.start() < s.end for s in doubtful)
        for place in islice(re.finditer(re.escape(quote), text), _OCCURRENCES)
    )


def _unquoted(text: str) -> str:
    return _QUOTATION.sub(lambda found: QUOTED * len(found[0]), text).replace("’", "'")
