"""Understands a question before it is searched: who and when it is about, and which words count."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from graphbrain.audiences.presence import Presence
from graphbrain.perception.date_words import WEEKDAYS
from graphbrain.perception.dates import Period, periods
from graphbrain.perception.languages import query_terms

_LONGEST_PERIOD = 62  # days
_MOST_DAYS = 130
_LONGEST_READ = 4_000  # characters in which dates and cues are looked for

# Chat spellings of stop words, and words that ask for something without saying for what.
_FILLER = frozenset(
    query_terms(
        """u ur r ya pls plz please lol haha btw tho rn gonna wanna whos wheres whens hows
        actually anyone anybody anything someone somebody something remind remember tell told say
        said mention know knew news happen ok okay hey hi hello thanks thank yeah yes get got"""
    )
)
_SMALL_TALK = frozenset(
    query_terms("bye goodbye good morning evening night sure sorry great nice cool see later")
)
_CATCHING_UP = frozenset(query_terms("miss new update catch going went talk discuss plan change"))
_OWING = frozenset(query_terms("promise outstanding still open supposed meant"))
_FIRST_PERSON = re.compile(r"\b(?:i|i'?m|i'?ve|my|mine|myself|(?:about|for|of) me)\b", re.I)
_PROMISES = re.compile(
    r"\b(?:promis\w+|commit+\w*|volunteer\w*|offered|ow(?:e|es|ed|ns|ner)|in charge|responsible"
    r"|(?:meant|supposed|agreed) to|(?:said|say) (?:i|we|s?he|they)(?:'?d| would)"
    r"|to-?do|outstanding"
    r"|who(?:'?s| is| was) (?:on|doing|\w+ing)|(?:any|some)(?:one|body) (?:on|\w+ing))\b",
    re.I,
)
_LOOKUP = re.compile(
    r"(?:^|[.!,:] |^\w+ )(?:what|when|where|who|which|why|how|whose)(?:'?s)?\b", re.I
)
_MISSED = re.compile(r"\bmiss(?:ed)?\b", re.I)  # what I missed is what the others said
_SENTENCE = re.compile(r"(?:[^.!?\n]|[.!?](?=\S))+[.!?]*")
_ASKS = re.compile(
    r"\?|(?:^\s*|, )(?:what|when|where|who|which|why|how|any\w*|tell)(?:'?s)?\b", re.I
)
_WEEKDAYS = frozenset(query_terms(" ".join(WEEKDAYS)))
_HISTORY = re.compile(r"\A(?:(?:wh\w+|how) (?:\w+ ){0,4})?(?:did|was|were|has)\b[^.!?]*\??\Z", re.I)
_ADVICE = re.compile(
    r"\b(?:should|shall|would|could|suggest\w*|recommend\w*|ideas?|advice|thinking|plan(?:ning)?"
    r"|best|ok|okay|all ?right|safe|suit\w*|concerns?|(?:can|what about|how about) (?:i|we))\b",
    re.I,
)
_UPCOMING = re.compile(
    r"\b(?:coming up|upcoming|planned|plans|schedule[d]?|calendar|diary)\b", re.I
)


@dataclass(frozen=True)
class Question:
    text: str
    now: datetime
    """In the asker's own offset."""
    terms: tuple[str, ...] = ()
    """What it is about, less the agent's name, its dates and the names of those present."""
    asides: tuple[str, ...] = ()
    """Those of `terms` that only lead up to the sentence that asks."""
    names: tuple[str, ...] = ()
    """The terms of every name of those whom it names."""
    people: tuple[str, ...] = ()
    """Those whom it names or, if it names nobody and says "I" or "my", the asker."""
    days: tuple[date, ...] = ()
    is_dated: bool = False
    """Whether `days` come from a calendar date, and not from a word such as "yesterday"."""
    is_named: bool = False
    """Whether `people` were named."""
    is_small_talk: bool = False
    is_lookup: bool = False
    """Whether it asks only to be told something, so that no allergy or the like could matter."""
    wants_advice: bool = False
    """Whether it asks what to do, or whether something would do."""
    wants_promises: bool = False
    wants_plans: bool = False


def understand(text: str, scene: Presence, now: datetime, agent: str) -> Question:
    now, head = scene.local(now), text[:_LONGEST_READ]
    found = periods(head, now, default="future")
    found = [period for period in found if (period.last - period.first).days < _LONGEST_PERIOD]
    is_past = bool(found) and all(p.first < now.date() and p.last <= now.date() for p in found)
    wants_promises = bool(_PROMISES.search(head))

    def names_of(people: Iterable[str]) -> set[str]:
        return {t for p in people for name in scene.aliases.get(p, ()) for t in query_terms(name)}

    named = [person for person in dict.fromkeys(scene.named) if person != agent]
    skipped = _FILLER | names_of([agent, *scene.present.intersection(named)])
    skipped |= (_CATCHING_UP if found else set()) | (_OWING if wants_promises else set())
    words, asides = _words(text, found, skipped, is_past=is_past, is_named=bool(named))
    asker = scene.viewer or (min(scene.present) if len(scene.present) == 1 else None)
    is_about_asker = _FIRST_PERSON.search(head) and not (is_past and _MISSED.search(head))
    people = named or ([asker] if asker and is_about_asker else [])
    days = (p.first + timedelta(n) for p in found for n in range((p.last - p.first).days + 1))
    asks = _ASKS.search(head) or wants_promises or (found and not words)
    is_history = bool(_HISTORY.search(head))
    return Question(
        text=text,
        now=now,
        terms=words,
        asides=asides,
        names=tuple(sorted(names_of(named).difference(words))),
        people=tuple(people),
        days=tuple(dict.fromkeys(days))[:_MOST_DAYS],
        is_dated=bool(found) and not any(period.is_relative for period in found),
        is_named=bool(named),
        is_small_talk=_SMALL_TALK.issuperset(words) and not asks,
        is_lookup=is_history or bool(_LOOKUP.search(head) and not _ADVICE.search(head)),
        wants_advice=bool(_ADVICE.search(head)) and not is_history,
        wants_promises=wants_promises,
        wants_plans=bool(_UPCOMING.search(head)),
    )


def _words(
    text: str, found: list[Period], skipped: Collection[str], *, is_past: bool, is_named: bool
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """`Question.terms` and `Question.asides`."""
    # A calendar date is searched for as words too, since a message may give it in any year's past.
    rest = _without(text, [period for period in found if period.is_relative])
    words = [term for term in dict.fromkeys(query_terms(rest)) if term not in skipped]
    asking = [sentence for sentence in _SENTENCE.findall(rest) if _ASKS.search(sentence)]
    asked = {term for sentence in asking for term in query_terms(sentence)}
    if found and not is_named and set(words).isdisjoint(query_terms(_without(text, found))):
        return (), ()  # it has no words but those of its dates
    if asking and is_past and asked.isdisjoint(words):
        return (), ()  # "I've been travelling. What's new since Monday?" is not about travel
    if not is_past:  # "Thursday" may clash with what somebody does on Thursdays
        words += sorted(_WEEKDAYS.intersection(query_terms(text)).difference(words))
    return (*words,), (*(w for w in words if (asking and w not in asked) or w in _WEEKDAYS),)


def _without(text: str, found: list[Period]) -> str:
    for period in found:
        text = text[: period.start] + " " * (period.end - period.start) + text[period.end :]
    return text
