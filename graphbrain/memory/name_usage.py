"""Tells whether a word that spells somebody's name is used as a name: "Will left", "Will you?".

The grammar is English. In other languages, only capitals and the word's frequency decide.
"""

import re
from functools import lru_cache
from typing import Literal

from graphbrain.endpoints import tokens
from graphbrain.perception import names
from graphbrain.perception.names import Spot
from graphbrain.perception.terms import STOP_WORDS, stem
from graphbrain.perception.topics import everyday

Usage = Literal["name", "unclear", "word"]

TITLES = frozenset(
    "mr mrs ms mx miss dr doctor prof professor sir lady lord aunt auntie aunty uncle".split()
)
_MONTHS = frozenset(
    "january february march april may june july august september october november december".split()
)
_DAYS = frozenset("monday tuesday wednesday thursday friday saturday sunday".split())
_TIMES = _MONTHS | _DAYS | {"spring", "summer", "autumn", "winter", "dawn", "eve"}
_MODALS = frozenset({"will", "may", "can"})


def _ending(words: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(words.split())}) $", re.IGNORECASE)


def _starting(words: str) -> re.Pattern[str]:
    return re.compile(rf" (?:{'|'.join(words.split())})\b", re.IGNORECASE)


_TITLED = re.compile(rf"\b(?:{'|'.join(TITLES - {'miss'})}|(?-i:Miss))\.? $", re.IGNORECASE)
_DETERMINED = _ending("the a an my your ur his their our some any no every")
_OPENS = re.compile(r"(?:^|[.!?。\n¿¡:])[\W_]*$")
_OPENS_CLAUSE = re.compile(
    r"(?:[,;]|\b(?:and|but|so|because|when|if|btw|omg|heard|think|said|apparently|poor)) $", re.I
)
_TAKES_PERSON = _ending(
    "tell told ask asked met meet saw call called rang ring text texted invite invited visited "
    "thanks hi hey hello poor"
)
_PREPOSITION = _ending("with to for about from of by")
_ENDS_OBJECT = re.compile(
    r"\s*(?:[^\w\s']|$)| (?:about|at|to|that|i|we|yesterday|today|tomorrow|last|later|again)\b",
    re.I,
)
_DATED = re.compile(
    r"(?:\b(?:in|until|till|since|during|next|last|this|early|late|mid|before|through"
    r"|(?:end|start|middle|beginning|month|week|first|\d+\w*) of)[ -]|\d(?:st|nd|rd|th)? )$",
    re.IGNORECASE,
)
_DATES = re.compile(r" (?:the )?\d|[^.!?]*\b(?:month|season|too (?:early|late|soon))\b", re.I)
_PLACED = re.compile(r"\b(?:in|(?:fly|flying|flew|flights?|trip|mov\w+|travel\w*) to) $", re.I)
_GOVERNS = _starting(
    "i you u we they he she it this that these those there the a an my your his her our their "
    "me us them all any anyone anybody someone everyone do be so not"
)
_ADVERBS = re.compile(r"^(?: (?:just|never|always|still|also|already|\w{3,}ly)\b)*", re.IGNORECASE)
_AUXILIARY = _starting("is was has had does did isn't wasn't hasn't doesn't didn't and")
_DEED = _starting(
    r"got went said told left lost took came made gave broke fell quit met found bought sold won "
    r"knows thinks thought knew sent paid wrote ran drank kept slept felt saw brought spent "
    r"can't won't can will would could should might must \w{2,}[^e\W]ed died"
)
_PRESENT = re.compile(r" ([a-z]{2,}[^s\W]s)\b(?! (?:are|were|have|be|\w+ed)\b)")
_WORD_BEFORE = re.compile(r"([^\W\d_]{2,})[ -]$")
_WORD_AFTER = re.compile(r"[ -]([^\W\d_]{2,})\b")


@lru_cache(maxsize=4096)
def is_word(word: str) -> bool:
    """Whether a lower-case name is also an ordinary word, as "will", "cook" and "sage" are.

    The tokenizer stands in for a dictionary. Its tokens are numbered by frequency, so a word is
    one token, with a lower number than its capitalised form.
    """
    if names.is_ordinary((word,)) or word in _TIMES:
        return True
    lower, capital = tokens.encode(f" {word}"), tokens.encode(f" {word.title()}")
    return len(word) > 3 and len(lower) == 1 and (len(capital) > 1 or capital[0] > 1.2 * lower[0])


def is_rare(word: str) -> bool:
    """Whether a name is so unusual that strangers who use it are unlikely to mean somebody else."""
    return not is_word(word) and (not word.isalpha() or len(tokens.encode(f" {word.title()}")) > 2)


def is_titled(spot: Spot) -> bool:
    return spot.before.endswith("@") or _TITLED.search(spot.before) is not None


def usage(word: str, spot: Spot, *, is_surname: bool) -> Usage:
    """How `word` is used at one place. A surname needs more to show that it is a name."""
    before, written, after = spot
    is_capital = written[0].isupper() and not (written.isupper() and (before + after).isupper())
    if is_titled(spot):
        return "name"
    if _DETERMINED.search(before):
        return "unclear" if is_capital or len(tokens.encode(f" {word}")) > 1 else "word"
    if word in _TIMES and not after.startswith("'s") and _is_date(spot):
        return "word"
    if not is_word(word):
        return "unclear" if _PLACED.search(before) and not after.startswith("'") else "name"
    if is_capital and not _OPENS.search(before):
        is_open = word in _TIMES and _PREPOSITION.search(before) and not before.endswith("with ")
        return "unclear" if is_open and not after.startswith("'s") else "name"
    if is_surname and not is_capital:
        return "word"
    if re.match(r"'s\b", after):
        return "name"
    if _OPENS.search(before) or _OPENS_CLAUSE.search(before):
        return _opening(word, spot, is_capital=is_capital, is_surname=is_surname)
    if _ENDS_OBJECT.match(after):
        if _TAKES_PERSON.search(before):
            return "name"
        if _PREPOSITION.search(before):
            return "name" if word in _MODALS and word not in _TIMES else "unclear"
    return _by_default(word)


def neighbours(spot: Spot) -> list[str]:
    """The capitalised words beside a name that may make it another's, as in "Will Smith"."""
    found = []
    if (after := _WORD_AFTER.match(spot.after)) and after[1].istitle():
        found.append(after[1].lower())
    if (before := _WORD_BEFORE.search(spot.before)) and before[1].istitle():
        word = before[1].lower()
        is_verb = is_word(word) or stem(word) in everyday("empty", "verbs")
        if not (is_verb and _OPENS.search(spot.before[: before.start()])):
            found.append(word)
    return [word for word in found if word not in STOP_WORDS | TITLES | _DAYS]


def _is_date(spot: Spot) -> bool:
    return bool(_DATED.search(spot.before) or _DATES.match(spot.after))


def _opening(word: str, spot: Spot, *, is_capital: bool, is_surname: bool) -> Usage:
    """At the start of a clause, where a capital proves nothing, the verb that follows decides."""
    rest = _ADVERBS.sub("", spot.after)
    if _GOVERNS.match(spot.after):
        return "word"
    if word in _MODALS and re.match(r"[^.!,]*\?", rest) and not _AUXILIARY.match(rest):
        return "unclear"  # "Will dogs be allowed?"
    if _DEED.match(rest) or _PRESENT.match(rest):
        return "name"
    if _AUXILIARY.match(rest) or rest.startswith((",", ":")):
        return "unclear" if is_surname else "name"
    return "unclear" if is_capital else _by_default(word)


def _by_default(word: str) -> Usage:
    """The tokenizer's guess is not enough to pass over a name that was typed in lower case."""
    return "word" if names.is_ordinary((word,)) or word in _TIMES else "unclear"
