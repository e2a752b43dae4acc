"""Finds requests to forget. Deleting cannot be undone, so a doubtful one is none."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from graphbrain.perception.rules.requests import forgetting_phrases as phrases
from graphbrain.perception.rules.requests.message import MOST_VERBS, REACH, Message, Placed
from graphbrain.perception.rules.requests.opening import Opening
from graphbrain.perception.rules.requests.statements import says_something
from graphbrain.perception.rules.requests.timing import timed_opening
from graphbrain.perception.rules.requests.values import REPLACEMENT, listed, retired, values
from graphbrain.perception.rules.requests.wording import Span, trimmed
from graphbrain.types.findings import RequestFinding


def forgettings(message: Message, at: datetime) -> Iterator[Placed]:
    asked: set[str] = set()
    follows_one = False
    for verb in islice(phrases.VERB.finditer(message.own), MOST_VERBS):
        timed = timed_opening(message, verb.start(), at)
        if not timed or timed[1] or message.end(verb.start()) - verb.end() > 2 * REACH:
            continue
        if placed := _request(message, verb, timed[0], follows_one):
            words, follows_one = placed.finding.words, True
            if not words or not asked.issuperset(words) or not placed.finding.needs_addressee:
                yield placed
            asked.update(words)


def _request(
    message: Message, verb: re.Match[str], opening: Opening, follows_one: bool
) -> Placed | None:
    own, limit = message.own, message.end(verb.start())
    leading = phrases.FROM_MEMORY.match(own, verb.end(), limit)
    start = leading.end() if leading else verb.end()
    stop = phrases.OBJECT_ENDS.search(own, start, limit)
    end = stop.start() if stop else limit
    in_memory = bool(leading or phrases.FROM_MEMORY.match(own, end, limit))
    if phrases.NOT_NOW.search(own, start, limit):
        return None
    start, end = _bare(message, start, end)
    thing = message.plain[start:end]
    was_said = bool(phrases.SAID.search(thing))

    if phrases.POINTER.fullmatch(thing):
        is_plain = verb["forget"] or (verb["refuse"] and opening.is_explicit)
        if not (in_memory or was_said or (is_plain and phrases.THAT.fullmatch(thing))):
            return None
        if not in_memory and phrases.DISMISSAL.search(own, end, limit) and not was_said:
            return None
        if verb["remember"] and not opening.is_explicit:
            return None
        about, words = None, _pointed_at(message, opening.start)
        if words is None:
            return None
        is_private = False
    else:
        words = values(message, start, end)
        is_private = bool(phrases.PRIVATE.search(thing))
        if follows_one and in_memory and not phrases.DEFINITE.match(thing):
            words = listed(message, start, end)
        if stated := phrases.GIVEN_AFTER.match(own, end, limit):
            words += values(message, *stated.span("value"))
        if not words:
            words = _nearby(message, verb.start(), end)
        rest = own[end:limit]
        if not (in_memory or _is_about_memory(verb, opening, thing, rest, words, follows_one)):
            return None
        if not (about := _description(message, start, end)) and not words:
            return None
    is_spelled_out = bool(is_private and words and (verb["forget"] or verb["delete"]))
    finding = RequestFinding(
        quote=message.text[verb.start() : end].strip(),
        kind="forget",
        words=tuple(dict.fromkeys(words)),
        about=about,
        needs_addressee=not (in_memory or (is_spelled_out and not phrases.ELSEWHERE.search(thing))),
    )
    return Placed(opening.start, end, finding)


def _is_about_memory(
    verb: re.Match[str], opening: Opening, thing: str, rest: str, words: list[str], follows_one: bool
) -> bool:
    """Whether a request that does not mention memory is plainly about a stored detail."""
    was_said = bool(phrases.SAID.search(thing))
    is_private = bool(phrases.PRIVATE.search(thing))
    if verb["weak"] or phrases.FROM_ELSEWHERE.match(rest):
        return False
    # "Don't remember my PIN" is as often "I don't remember my PIN".
    if verb["remember"] and not (opening.is_explicit or words):
        return False
    if was_said:
        return True
    if phrases.DISMISSAL.search(rest) and not words:
        return False
    if is_private and phrases.SOFTWARE.search(thing):
        return False
    is_detail = is_private or bool(words and phrases.LABELLED.search(thing))
    if verb["forget"] or verb["stop"] or verb["remember"]:
        is_value = bool(words and phrases.BARE_VALUE.fullmatch(thing))
        return is_detail or is_value or bool(phrases.MINE.match(thing))
    if verb["refuse"]:
        if follows_one and words:
            return True
        return is_detail and bool(phrases.DEFINITE.match(thing)) and not phrases.ELSEWHERE.search(thing)
    return is_detail and bool(words or not phrases.ELSEWHERE.search(thing))


def _bare(message: Message, start: int, end: int) -> Span:
    start, end = trimmed(message.plain, start, end)
    if tail := phrases.TAIL.search(message.plain, start, end):
        end = tail.start()
    return start, end


def _description(message: Message, start: int, end: int) -> str | None:
    """The thing to forget, without "what I said about" before it or "I gave you" after it."""
    if head := phrases.HEAD.match(message.plain, start, end):
        start = head.end()
    if (said := phrases.SAID.search(message.plain, start, end)) and said.start() > start:
        if not phrases.ON_TOPIC.match(message.plain, said.end(), end):
            end = said.start()
    return message.description(start, end)


def _nearby(message: Message, verb: int, end: int) -> list[str]:
    """The values that the rest of the sentence, or a sentence next to it, declares out of use."""
    spans = [(end, message.end(verb)), *(message.sentence(verb, step) for step in (1, -1, 2))]
    return next(filter(None, (list(retired(message, *span)) for span in spans)), [])


def _pointed_at(message: Message, request: int) -> list[str] | None:
    """What "that" means in this message: nothing if it is an earlier one, `None` if unclear."""
    for span in ((message.sentence(request)[0], request), message.sentence(request, -1)):
        start, end = trimmed(message.plain, *span)
        if end - start > REACH:
            return None
        if not says_something(message.plain[start:end]):
            continue
        if stale := list(retired(message, start, end)):
            return stale
        if REPLACEMENT.search(message.plain, start, end):
            return None
        return values(message, start, end) or [message.text[start:end]]
    return list(retired(message, *message.sentence(request, 1)))
