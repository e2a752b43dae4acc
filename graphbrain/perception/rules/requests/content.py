"""Decides how much of a message a request to pass on includes. In doubt it takes less."""

from collections.abc import Sequence

from graphbrain.perception.rules.assertion import QUOTED
from graphbrain.perception.rules.requests.message import REACH, Message
from graphbrain.perception.rules.requests.statements import says_something
from graphbrain.perception.rules.requests.wording import (
    COURTESY,
    DONT,
    PLEASE,
    SUBJECT,
    VOCATIVE,
    YOU,
    Span,
    pattern,
    trimmed,
)

_TURN = pattern(
    rf"""[;(]|\.\.|…|\s[-–—]|[–—]\s|—
    |\b(?:but|though|tho|although|however|btw|by the way|unrelated|separately|anyway|p\.?s|oh and
        |on another note|between (?:us|{YOU})|off the record|(?:just|only) for (?:{YOU}|your|ur)
        |(?:and|,) ?also|secretly|privately|truth is|the real reason|in reality|not that
        |{DONT} (?:tell|mention|say|let)|without (?:telling|mentioning|saying)|leave out|no need to
        |(?:and|then) (?:{PLEASE} )?(?:tell|let|remind|forget|delete|ask|keep|book|set|add)
        |(?:can|could|would) {YOU}|because|so (?:that )?i can
        |(?:since|cos|as) (?:s?he|they) (?:keeps? asking|asked))\b
    |(?<!\bi\s)(?<!\bwe\s)(?<!'m\s)(?<!\bim\s)(?<!'ll\s)(?<!will\s)(?<!\bis\s)(?<!can\s)\balso\b
    |, ?(?:and |so )?(?:really|actually|honestly|plus|{PLEASE}|tell|let|remind|forget|keep|{DONT}
        |(?:s?he|they) (?:doesn'?t|{DONT}) (?:need to )?know)\b"""
)
_CONDITION = pattern(
    r"\b(?:if|unless|once|when(?:ever)?|after|as soon as|provided|in case|until) (?=\w)"
)
_ON_TELLING = pattern(
    rf"""{YOU}\b|(?:\S+ ){{1,3}}?(?:asks?|calls?|rings?|told|say so|says? so|give the word
      |tell {YOU}
        |announced?|spoken|know for sure|confirm|ready\W*$)"""
)
_LOOKS_AHEAD = pattern(
    r"""'ll\b|\b(?:will|ill|won'?t|can|could|should|must|may|gonna|going to|to|'d|would|welcome)\b
    |\b\w+ed\b|\b(?:was|were|had|got|left)\b"""
)
_HAS_SUBJECT = pattern(rf"{SUBJECT}\b|(?:\S+ ){{1,3}}(?:is|are|has|have|asks?|calls?)\b")
_POSTPONED = pattern(
    r"""(?:\bbut|,) (?:(?:only|just|not|wait) (?:\w+ )?(?:if|when|once|after|until|till|before|yet
      |later)
        |later)\b"""
)
_COURTEOUS = pattern(rf"{COURTESY}\W*")
_CLOSING = pattern(r"\b(?:this|that|it|thats|its|between|record|ears|sharing|any(?:one|body))\b")
_JOINT = pattern(r",|\b(?:and|because|cos|since|as)\b|(?<!that)(?<!think) (?:i|im)\b")
_CALLED = pattern(rf"(?:hey |hi )?{VOCATIVE}, (?=\S+ \S)")


def following(message: Message, start: int, secrets: Sequence[Span]) -> Span:
    """The words from `start` up to the end of their sentence or a turn to something else."""
    end = message.end(start)
    if end - start > 5 * REACH:
        return start, start
    if turn := _TURN.search(message.plain, start, end):
        end = turn.start()
    # A closing "that's between us" covers the clause before it, so that clause stays behind too.
    for first, last in secrets:
        if start <= first < message.end(start) and trimmed(message.plain, end, first)[0] >= first:
            end = min(end, first)
            if _CLOSING.search(message.plain, first, last + len(" that")) and not _goes_on(
                message, last
            ):
                joints = [
                    *_JOINT.finditer(message.plain, start, trimmed(message.plain, start, end)[1])
                ]
                end = joints[0].start() if joints else end
    return trimmed(message.plain, start, end)


def preceding(message: Message, request: int, secrets: Sequence[Span]) -> Span | None:
    """The statement that a closing "tell the others" points at.

    It is empty if the message has none, and `None` if the statement may be held back.
    """
    for first, last in ((message.sentence(request)[0], request), message.sentence(request, -1)):
        start, end = trimmed(message.plain, first, last)
        if not says_something(message.plain[start:end]):
            continue
        if any(a < last and b > first for a, b in secrets) or end - start > REACH:
            return None
        if message.own[start] == QUOTED or "?" in message.own[end:last]:
            return None
        for turn in _TURN.finditer(message.plain, start, end):
            if turn[0].lower() != "but":
                start = turn.end()
        if called := _CALLED.match(message.plain, start, end):
            start = called.end()
        start, end = trimmed(message.plain, start, end)
        return (start, end) if start < end else None
    return request, request


def confided(message: Message, request: int, secrets: Sequence[Span]) -> Span | None:
    """The secret that "... Keep it quiet. After Saturday you can tell him" releases.

    It is empty if an earlier message holds it, and `None` unless it is a single statement.
    """
    if request > REACH or not secrets or secrets[-1][1] > request:
        return None
    edges = [0, *(edge for span in secrets for edge in span), request]
    spans = (
        trimmed(message.plain, a, max(a, b)) for a, b in zip(edges[::2], edges[1::2], strict=True)
    )
    said = [(a, b) for a, b in spans if says_something(message.plain[a:b])]
    if not said:
        return request, request
    start, end = said[0]
    is_single = len(said) == 1 and end <= message.end(start)
    return said[0] if is_single and not _TURN.search(message.plain, start, end) else None


def is_conditional(rest: str) -> bool:
    """Whether `rest`, the sentence after the recipients, makes the telling wait on something.

    In "I'll come once I've eaten" the condition belongs to the news, and in "I'm pregnant once
    I've told Mum" it belongs to the request.
    """
    for found in _CONDITION.finditer(rest):
        condition = rest[found.end() :]
        if _COURTEOUS.fullmatch(rest, found.start()) or rest[: found.start()].endswith("that "):
            continue
        if _ON_TELLING.match(condition):
            return True
        if _HAS_SUBJECT.match(condition) and not _LOOKS_AHEAD.search(rest):
            return True
    return bool(_POSTPONED.search(rest))


def _goes_on(message: Message, position: int) -> bool:
    return says_something(message.plain[position : message.end(position - 1)])
