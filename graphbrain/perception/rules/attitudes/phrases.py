"""Decides whether some words name a thing, a place or an action, and gives their short form."""

import re
from itertools import pairwise

from graphbrain.perception.rules.attitudes import vocabulary as v
from graphbrain.perception.terms import STOP_WORDS

_LONGEST_SUBJECT = 5
_LONGEST_KEY = 8

_AFTERTHOUGHT = re.compile(
    r""" \ (?:because|cause|since|so|when|whenever|while|until|once|before|after|as|which|who|where
    |that(?=\ \w+\ )|like|instead|rather|even|although|i|we|he|she|they|in\ case|in\ order
    |and\ (?:then|it|its|see|get|have|make|go|take|be|do|let|am|will|can|how|not))\b.*""",
    re.IGNORECASE | re.VERBOSE,
)
_ADJUNCT = re.compile(r" (?:and|with|for|to|in|at|on|from|about|by) ")
_ARTICLE = re.compile(r"\b(?:the|an?|some|any) ")
_PLACE = re.compile(
    r"(?:(?:in|at|inside|to|into)|(?P<relation>under|underneath|beneath|behind|on top of|on|near"
    r"|next to|beside|outside|above|below|in front of)) (?P<where>.+)"
)
_NUMBERED = re.compile(r"(?:room|gate|platform|floor|hall|building|terminal|table) \w{1,4}$")
_DOING = re.compile(r" (?:hoping|waiting|trying|looking|having|getting|doing|watching)\b.*")
_WORDS = re.compile(r"[\w\u0300-\u036f\u0900-\u0dff'&.$£€ -]+")


def is_thing(phrase: str) -> bool:
    """Whether the phrase is a short noun phrase that is clear outside its conversation."""
    words = phrase.lower().split()
    if words and words[0] in v.DEFINITE:
        words = words[1:]
    return (
        0 < len(words) <= _LONGEST_SUBJECT
        and _WORDS.fullmatch(phrase) is not None
        and not any(word in v.NOT_IN_A_NAME for word in words if word not in ("of", "the"))
        and all(word != "the" or before == "of" for before, word in pairwise(words))
        and words[0] not in STOP_WORDS
        and words[-1] not in STOP_WORDS
        and words[-1] not in v.ABSTRACT
    )


def is_name(phrase: str) -> bool:
    """Whether every word has a capital. A number or a time such as "7pm" names nothing."""
    is_number = re.match(r"[$£€]?\d[\d.]*(?:[ap]m|ish|st|nd|rd|th|k)?\b", phrase, re.IGNORECASE)
    return is_thing(phrase) and not is_number and all(not w[0].islower() for w in phrase.split())


def is_definite(phrase: str) -> bool:
    """Whether the phrase names one particular thing: "the gate" or "Mia's car", but not "gates"."""
    first = phrase.partition(" ")[0]
    return is_thing(phrase) and (first.lower() in v.DEFINITE or "'s" in first or is_name(phrase))


def is_speaker(phrase: str) -> bool:
    return phrase.lower() in ("i", "we")


def is_occasion(phrase: str) -> bool:
    return head(phrase).lower().rpartition(" ")[2] in v.OCCASIONS


def main(phrase: str) -> str:
    """The phrase without any reason, condition or further clause that follows."""
    return _AFTERTHOUGHT.sub("", phrase)


def head(phrase: str) -> str:
    """The phrase up to its first preposition: "an interview" from "an interview with Acme"."""
    return _ADJUNCT.split(main(phrase), maxsplit=1)[0]


def bare(phrase: str) -> str:
    return _ARTICLE.sub("", phrase.lower())


def place(phrase: str) -> str | None:
    """One value for "in the garage", "at the garage" and "to the garage"."""
    if phrase in ("home", "upstairs", "downstairs"):
        return phrase
    if not (found := _PLACE.fullmatch(phrase)):
        return None
    where = _DOING.sub("", head(found["where"]))
    known = where in v.BARE_PLACES or _NUMBERED.match(where.lower())
    if not (known or is_definite(where)) or not v.NOT_PLACES.isdisjoint(where.lower().split()):
        return None
    relation = found["relation"] or ""
    relation = {"underneath": "under", "beneath": "under", "on top of": "on"}.get(
        relation, relation
    )
    return bare(f"{relation} {where}".strip())


def thing_key(phrase: str) -> str | None:
    """The key for something wanted or liked, unless only the conversation says what it is."""
    words = _shortened(phrase)
    while words and words[0] in ("a", "an", "the", "some", "any"):
        del words[0]
    if not words or words[0] in v.PRONOUNS or head(" ".join(words)).split()[-1] in v.VAGUE:
        return None
    if (words[0] in STOP_WORDS and words[0] not in ("my", "our", "more")) or _dangles(words):
        return None
    return " ".join(words) if _has_content(words) else None


def action_key(phrase: str, *, dated: bool = False) -> str | None:
    """The key for a verb and what follows it, unless it is filler or acts on a pronoun."""
    words = _shortened(v.HELPING.sub("", phrase.lower()))
    key = " ".join(words)
    if not words or v.FILLER.match(key) or _dangles(words):
        return None
    verb, *rest = words
    if verb in STOP_WORDS and verb not in ("be", "have", "do"):
        return None
    if _has_content(rest):
        return key
    alone = verb in v.COMPLETE or (dated and verb not in v.LIGHT)
    return key if alone and v.PRONOUNS.isdisjoint(rest) and v.VAGUE.isdisjoint(rest) else None


def _shortened(phrase: str) -> list[str]:
    if phrase.endswith((" like that", " like this")):
        return []
    phrase = main(phrase).lower()
    while phrase.count(" ") >= _LONGEST_KEY and (cuts := list(_ADJUNCT.finditer(phrase))):
        phrase = phrase[: cuts[-1].start()]
    return phrase.split() if phrase.count(" ") < _LONGEST_KEY and _WORDS.fullmatch(phrase) else []


def _dangles(words: list[str]) -> bool:
    """Whether the phrase is unfinished, contains a clause, or refers to something unnamed."""
    return words[-1] in v.UNFINISHED or not v.NOT_IN_A_KEY.isdisjoint(words)


def _has_content(words: list[str]) -> bool:
    return any(word not in STOP_WORDS and word not in v.VAGUE for word in words)
