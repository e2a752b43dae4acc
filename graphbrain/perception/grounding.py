"""Checks an LLM's findings against the messages, and drops what those do not bear out."""

import re
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from graphbrain.perception import names, roles
from graphbrain.perception.languages import query_terms
from graphbrain.perception.names import Text, Words
from graphbrain.perception.pointers import ANYBODY, SPEAKER
from graphbrain.perception.rules.assertion import asserts
from graphbrain.perception.rules.requests import is_sincere
from graphbrain.types.findings import (
    Finding,
    ReadFact,
    RequestFinding,
    RoleFinding,
    StanceFinding,
    TaglineFinding,
)

DOUBTED = 0.4
"""The confidence of a fact whose words the messages do not bear out."""

_LEAST_SHARED = 0.25  # of a sentence's terms
_LEAST_QUOTE = 3  # letters
_DENIAL = re.compile(
    r"(?:\bnot|\bnever|n['’]t)\s+(?:\w+ly |even |been )?(?:my|your|his|her|our|their|\w+['’]s)\b",
    re.I,
)

_QUESTION = re.compile(r"[^.!?。！？\n]*[?？]")

_SELF = {("i",), ("me",), ("myself",)}
_NOBODY = {(w,) for w in "you he she they we him her them us it my someone unknown none".split()}
_LONGEST_QUOTE = 200


class Said(NamedTuple):
    speaker: str | None
    """Their name."""
    text: str
    by_agent: bool
    id: str | None = None
    """The speaker's."""
    at: datetime | None = None


def quotation(item: Mapping[str, Any], chat: Sequence[Said]) -> tuple[int, str] | None:
    """The index of the message that a reply's item cites, and its quote as that spells it."""
    number, quote = str(item.get("message")).removesuffix(".0")[:9], item.get("quote")
    if not (number.isdecimal() and 1 <= int(number) <= len(chat) and isinstance(quote, str)):
        return None
    said = chat[int(number) - 1]
    found = None if said.by_agent else _locate(quote, said.text)
    return (int(number) - 1, found) if found else None


def grounded(finding: Finding, said: Said, chat: Sequence[Said]) -> Finding | None:
    """The finding with its people as the pipeline names them, if its message bears it out."""
    quote = finding.quote
    if isinstance(finding, RoleFinding | StanceFinding):
        is_one_word = quote.isascii() and len(quote.split()) < 2
        is_a_name_alone = is_one_word and roles.WORDS.keys().isdisjoint(names.words(quote))
        if is_a_name_alone or not asserts(said.text, quote):
            return None
    changes: dict[str, object] = {}
    match finding:
        case RoleFinding():
            kind = roles.kind_of(finding.role)
            is_ex = kind.name == "ex-partner"
            if kind.inverse is None or (_DENIAL.search(quote) and not (finding.ended or is_ex)):
                return None
            is_unnamed = finding.person == str(ANYBODY)
            changes = {
                "person": finding.person if is_unnamed else _person(finding.person, said, chat),
                "of": _person(finding.of, said, chat),
                "role": finding.role.casefold(),
                "ended": finding.ended and not is_ex,
            }
        case StanceFinding():
            changes = {"toward": _person(finding.toward, said, chat)}
        case TaglineFinding():
            changes = {"person": _described(finding, said, chat)}
        case RequestFinding():
            if finding.kind != "confide" and not is_sincere(said.text, quote):
                return None
            changes = {"words": tuple(_locate(part, said.text) or part for part in finding.words)}
        case ReadFact():
            return _fact(finding, said)
    return None if None in changes.values() else finding.model_copy(update=changes)


def _fact(fact: ReadFact, said: Said) -> ReadFact | None:
    """A question may hold a fact, as "Did you hear that I quit?" does, if it is written in full."""
    if not fact.text and _QUESTION.match(said.text, said.text.index(fact.quote)):
        return None

    def pointer(name: str) -> str:
        is_speaker = names.words(name) in (*_SELF, names.words(said.speaker or "") or None)
        return str(SPEAKER) if is_speaker else name

    return fact.model_copy(
        update={
            "subject": fact.subject and pointer(fact.subject),
            "people": tuple(map(pointer, fact.people)),
            "quote": " ".join(fact.quote.split())[:_LONGEST_QUOTE],
        }
    )


def doubted(fact: ReadFact, shown: Collection[str]) -> ReadFact:
    """A sentence that has few of the terms that the model was `shown` may be made up.

    It may also be true, in another language, so a search can still find it. But it replaces nothing
    and is never told unasked.
    """
    own = {term for term in query_terms(fact.text or "") if not term.isdigit()}
    if len(own.intersection(shown)) >= _LEAST_SHARED * len(own):
        return fact
    passing = {"lasts": "days", "constraint": False, "status": None, "due": None, "revises": 0}
    return fact.model_copy(update=passing | {"basis": "opinion", "confidence": DOUBTED})


def _person(name: str, said: Said, chat: Sequence[Said]) -> str | None:
    """Somebody must be the speaker, or speak or be named in the batch."""
    words = names.words(name)
    if not words or words in _NOBODY:
        return None
    if words in _SELF or words == names.words(said.speaker or ""):
        return str(SPEAKER)
    texts = (other.text for other in chat if not other.by_agent)
    is_named = words[-1] not in roles.WORDS and any(Text(text).spells(words) for text in texts)
    return name if is_named or _speakers(words, chat) else None


def _described(finding: TaglineFinding, said: Said, chat: Sequence[Said]) -> str | None:
    """The id of the one speaker whom a tagline describes, if its message is by or about them."""
    words = names.words(finding.person)
    if len(ids := _speakers(words, chat)) != 1 or not (finding.tagline or finding.status):
        return None
    return ids.pop() if said.id in ids or (words and Text(said.text).spells(words)) else None


def _speakers(name: Words, chat: Sequence[Said]) -> set[str]:
    return {s.id for s in chat if s.id and not s.by_agent and names.words(s.speaker or "") == name}


def _locate(quote: str, text: str) -> str | None:
    """The message's own spelling of a quote. Models change case, spacing and apostrophes."""
    if sum(map(str.isalnum, quote)) < _LEAST_QUOTE or len(quote) > 2 * len(text):
        return None
    pattern = r"\s+".join(re.escape(word) for word in quote.replace("’", "'").split())
    found = re.search(pattern, text.replace("’", "'"), re.IGNORECASE)
    return text[found.start() : found.end()] if found else None
