"""Finds requests to forget. Deleting cannot be undone, so a doubtful one is none."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from graphbrain.perception.rules.requests import forgetting_phrases as phrases
from graphbrain.perception.rules.requests.message import MOST_VERBS, REACH, Message, Placed
from graphbrain.perception.rules.requests.opening import Opening
from graphbrain.perception.rules.requests.timing import timed_opening
from graphbrain.perception.rules.requests.values import listed, nearby, pointed_at, values
from graphbrain.perception.rules.requests.wording import trimmed
from graphbrain.types.findings import RequestFinding


class _Object(NamedTuple):
    """What a verb such as "delete" is applied to."""

    start: int
    end: int
    words: str
    rest: str
    """The sentence after it."""
    in_memory: bool
    """Whether "from memory" or its like goes with it."""


def forgettings(message: Message, at: datetime) -> Iterator[Placed]:
    earlier: list[RequestFinding] = []
    for verb in islice(phrases.VERB.finditer(message.own), MOST_VERBS):
        timed = timed_opening(message, verb.start(), at)
        if not timed or timed[1] or not (thing := _object(message, verb)):
            continue
        if phrases.POINTER.fullmatch(thing.words):
            finding = _pointing(message, verb, timed[0], thing)
        else:
            finding = _describing(message, verb, timed[0], thing, earlier)
        if finding and not any(_repeats(finding, other) for other in earlier):
            earlier.append(finding)
            yield Placed(timed[0].start, thing.end, finding)


def _repeats(finding: RequestFinding, other: RequestFinding) -> bool:
    is_covered = bool(finding.words) and set(finding.words) <= set(other.words)
    return is_covered and (finding.needs_addressee or not other.needs_addressee)


def _object(message: Message, verb: re.Match[str]) -> _Object | None:
    own, limit = message.own, message.end(verb.start())
    if limit - verb.end() > 2 * REACH:
        return None
    leading = phrases.FROM_MEMORY.match(own, verb.end(), limit)
    start = leading.end() if leading else verb.end()
    clause = phrases.NEXT_REQUEST.search(own, start, limit)
    if phrases.NOT_NOW.search(own, start, clause.start() if clause else limit):
        return None
    stop = phrases.OBJECT_ENDS.search(own, start, limit)
    end = stop.start() if stop else limit
    in_memory = bool(leading or phrases.FROM_MEMORY.match(own, end, limit))
    rest = own[end:limit]
    start, end = trimmed(message.plain, start, end)
    if tail := phrases.TAIL.search(message.plain, start, end):
        end = tail.start()
    words = message.plain[start:end]
    if not words or phrases.IN_A_PROGRAM.search(words):
        return None
    return _Object(start, end, words, rest, in_memory)


def _pointing(
    message: Message, verb: re.Match[str], opening: Opening, thing: _Object
) -> RequestFinding | None:
    """Reads "forget that", "forget I said it" and "delete it from memory"."""
    if verb["remember"] and not opening.is_explicit:
        return None
    if not (thing.in_memory or (phrases.SAID.search(thing.words) and not verb["weak"])):
        is_plain = verb["forget"] or verb["stop"] or (verb["refuse"] and opening.is_explicit)
        if not (is_plain and phrases.THAT.fullmatch(thing.words)):
            return None
        if phrases.DISMISSAL.search(thing.rest):
            return None
    if (words := pointed_at(message, opening.start)) is None:
        return None
    return RequestFinding(
        quote=message.text[verb.start() : thing.end],
        kind="forget",
        words=tuple(dict.fromkeys(words)),
        needs_addressee=not thing.in_memory,
    )


def _describing(
    message: Message,
    verb: re.Match[str],
    opening: Opening,
    thing: _Object,
    earlier: Sequence[RequestFinding],
) -> RequestFinding | None:
    """Reads "forget my locker code" and "delete the PIN 4412"."""
    spells = _spells_out(message, verb, thing, earlier)
    words = (listed if spells else values)(message, thing.start, thing.end)
    if given := phrases.GIVEN_AFTER.match(message.own, thing.end, message.end(verb.start())):
        words += values(message, *given.span("value"))
    words = words or nearby(message, verb.start(), thing.end)
    goes_on = bool(earlier and (verb["refuse"] or spells) and words)  # "... and do not keep 4412"
    if not (thing.in_memory or goes_on or _is_a_detail(verb, opening, thing, bool(words))):
        return None
    if not (about := _description(message, thing.start, thing.end)) and not words:
        return None
    is_spelled_out = (
        words
        and (verb["forget"] or verb["delete"])
        and phrases.PRIVATE.search(thing.words)
        and not phrases.ELSEWHERE.search(thing.words.replace(words[0], ""))
    )
    is_plain = thing.in_memory or is_spelled_out or (goes_on and not earlier[-1].needs_addressee)
    return RequestFinding(
        quote=message.text[verb.start() : thing.end],
        kind="forget",
        words=tuple(dict.fromkeys(words)),
        about=about,
        needs_addressee=not is_plain,
    )


def _spells_out(
    message: Message, verb: re.Match[str], thing: _Object, earlier: Sequence[RequestFinding]
) -> bool:
    """After "Delete the old phrase from memory:", "remove blue cedar" gives that phrase."""
    start, _ = message.sentence(verb.start())
    in_memory = thing.in_memory or "memory:" in message.plain[start : verb.start()]
    return bool(earlier and in_memory and not phrases.DEFINITE.match(thing.words))


def _is_a_detail(verb: re.Match[str], opening: Opening, thing: _Object, has_value: bool) -> bool:
    """Whether a request that does not mention memory is plainly about something remembered."""
    if verb["weak"] or phrases.FROM_ELSEWHERE.match(thing.rest):
        return False
    # "Don't remember my PIN" is as often "I don't remember my PIN".
    if verb["remember"] and not (opening.is_explicit or has_value):
        return False
    if phrases.SAID.search(thing.words):
        return True
    if phrases.SOFTWARE.search(thing.words) and not has_value:
        return False
    if phrases.DISMISSAL.search(thing.rest) and not has_value:
        return False
    is_private = phrases.PRIVATE.search(thing.words)
    is_detail = bool(is_private or (has_value and phrases.LABELLED.search(thing.words)))
    if verb["forget"] or verb["stop"] or verb["remember"]:
        is_value = has_value and phrases.BARE_VALUE.fullmatch(thing.words)
        return bool(is_detail or is_value or phrases.MINE.match(thing.words))
    is_elsewhere = phrases.ELSEWHERE.search(thing.words)
    if verb["refuse"]:
        return is_detail and bool(phrases.DEFINITE.match(thing.words)) and not is_elsewhere
    return is_detail and thing.words != "the pin" and (has_value or not is_elsewhere)


def _description(message: Message, start: int, end: int) -> str | None:
    """The thing to forget, without "what I said about" before it or "I gave you" after it."""
    if head := phrases.HEAD.match(message.plain, start, end):
        start = head.end()
    said = phrases.SAID.search(message.plain, start, end)
    if said and said.start() > start and not phrases.ON_TOPIC.match(message.plain, said.end(), end):
        end = said.start()
    return message.description(start, end)
