"""Tells the sentences that a speaker asserts from those they ask, suppose, quote or paste."""

import re
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from graphbrain.perception.rules.pasting import pasted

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
_AFTER_TITLE = "".join(rf"(?<!\b{title}\.)" for title in TITLES)
_END = re.compile(
    rf"(?:[!?؟]|\.(?<!\.\.)(?<!\b[A-Z]\.){_AFTER_TITLE})[\"”’')]{{0,2}}(?=\s)|[。！？\n]|\Z"
)
_ASKED = re.compile(
    r"""[?？¿؟] | ^\W*+(?:(?:so|and|but|hey|wait),?\ )?(?:(?:who|what|when|where|why|how)\ )?
    (?: (?:is|are|does|did)(?:n'?t)?\ (?:you|he|she|it|we|they|i|my|your|this|that|(?-i:[A-Z]))
      | (?:were|was|do|have|has|can|could|will|would|should)(?:n'?t)?\ (?:you|she|we|they)\b)""",
    re.IGNORECASE | re.VERBOSE,
)
# A tag such as "okay?" only asks for attention, so the clause before it is still asserted. "Right?"
# and "isn't she?" are left out because they ask whether the clause is true.
_TAG = re.compile(
    r"(?:,|\.\.|[…–—]) ?(?:ok(?:ay)?|all ?right|(?:you |ya |y')know(?: what(?: I mean)?)?"
    r"|(?:you )?see|remember|got (?:it|that))[?!]+$",
    re.IGNORECASE,
)
_AUXILIARY = (
    r"(?:(?:is|are|was|were|do|does|did|have|has|could|would|should)(?:n'?t)?|can(?:'t)?|will)"
)
_INVERTED = re.compile(rf"\b{_AUXILIARY} (?:you|s?he|we|they|i)\b", re.IGNORECASE)
_NEW_QUESTION = re.compile(
    rf"""(?:[,;:…–—]|\.\.|\ -)\ ?(?:(?:so|and|but)\ )?
    (?:(?:what|when|where|why|how|who|any)\b
    | {_AUXILIARY}\ (?:you|s?he|it|we|they|i|that|there)\b)""",
    re.IGNORECASE | re.VERBOSE,
)
_CHECKS = re.compile(
    rf"""\W*(?:(?:so|and|but)\ )?{_AUXILIARY}\ \w+(?:\ not)?\W*$ | \W*(?:what|how|why|who)\W*$
    | .*\b(?:right|correct|true|sure|serious|crazy|mean|saying
    |told\ you|says|said|joke|talking)\b""",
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
_LONGEST_CHECK = 60


class Sentence(NamedTuple):
    start: int
    end: int
    own: str
    """The sentence's text, with plain apostrophes and with quotations replaced by `QUOTED`."""

    @property
    def told(self) -> "Sentence":
        """The part before any question, as in "I moved, did you hear?". It may be empty."""
        if not _ASKED.search(self.own):
            return self
        turn = _NEW_QUESTION.search(self.own)
        if turn and _CHECKS.match(self.own[turn.start() :][:_LONGEST_CHECK]):
            turn = None
        turn = turn or _TAG.search(self.own)
        own = self.own[: turn.start()] if turn else ""
        if _ASKED.search(own) or _INVERTED.search(own):
            own = ""
        return Sentence(self.start, self.start + len(own), own)


@lru_cache(maxsize=16)  # each set of rules asks in turn
def split(text: str) -> tuple[Sentence, ...]:
    """The sentences of `text`, each with its exact place. An ellipsis ends none."""
    own, start, found = _unquoted(text), 0, []
    for mark in _END.finditer(text):
        piece = text[start : mark.end()]
        if bare := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            found.append(Sentence(first, first + len(bare), own[first : first + len(bare)]))
        start = mark.end()
    return tuple(found)


def asserts(text: str, quote: str) -> bool:
    """Whether `quote` is part of `text`, and there neither asked, supposed, quoted nor pasted."""
    quote = quote.strip()
    own = _unquoted(text)
    doubtful = [(s.start if SUPPOSED.search(s.own) else s.told.end, s.end) for s in split(text)]
    doubtful = [(start, end) for start, end in doubtful if start < end]
    return any(
        _OWN_WORD.search(own, *place.span())
        and not any(start < place.end() and place.start() < end for start, end in doubtful)
        for place in islice(re.finditer(re.escape(quote), text), _OCCURRENCES)
    )


def _unquoted(text: str) -> str:
    start, end = pasted(text)
    text = text[:start] + QUOTED * (end - start) + text[end:]
    return _QUOTATION.sub(lambda found: QUOTED * len(found[0]), text).replace("’", "'")
