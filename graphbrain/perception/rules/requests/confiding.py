"""Finds a request for confidence, and the secret that it covers."""

from collections.abc import Iterator, Sequence

from graphbrain.perception.rules.requests.message import Message, Placed
from graphbrain.perception.rules.requests.secrecy import secrecy
from graphbrain.perception.rules.requests.statements import says_something
from graphbrain.perception.rules.requests.wording import Span, pattern, trimmed
from graphbrain.types.findings import RequestFinding
from graphbrain.types.inputs import MAX_TEXT_LENGTH

_POINTS_BACK = pattern(
    r"\b(?:keep that|that(?:'?s| is| was| stays)|what i (?:just )?(?:said|told))\b"
)
_LINK = pattern(r"(?:that|about) (?=[\w']+ \w|my|the)")
_MOST_PARTS = 10


def confidence(message: Message, others: Sequence[Placed]) -> RequestFinding | None:
    """One finding for the whole message, whose words leave out what `others` ask to pass on."""
    passed = [(o.start, o.end) for o in others if o.finding.kind in ("pass_on", "catch_up")]
    phrases = secrecy(message, min(end for _, end in passed) if passed else None)
    if not phrases:
        return None
    start, end = phrases[0]
    points_back = _POINTS_BACK.search(message.own, start, end)
    parts = list(_between(message, sorted(phrases[:_MOST_PARTS] + passed)))
    if passed:
        # Small talk after the words to pass on is no secret, if the secret is in another sentence.
        first, last = message.sentence(end - 1)
        if any(a < last and b > first for a, b in parts):
            parts = [trimmed(message.plain, max(a, first), b) for a, b in parts if b > first]
    elif points_back and parts and parts[0][0] >= end and ":" not in message.own[end : parts[0][0]]:
        parts = []  # what follows "keep that between us" only gives the reason
    words = tuple(message.text[a : min(b, a + MAX_TEXT_LENGTH)] for a, b in parts if a < b)
    if not words and not points_back:  # "tell Ben I'm engaged, but don't tell Mum"
        words = tuple(w for o in others if o.finding.kind == "pass_on" for w in o.finding.words)
    return RequestFinding(
        quote=message.text[start:end].strip(" ,;:"),
        kind="confide",
        words=words,
        needs_addressee=False,
    )


def _between(message: Message, requests: Sequence[Span]) -> Iterator[Span]:
    """The stretches of the message outside `requests` that say something."""
    done = 0
    for start, end in [*requests, (len(message.text), len(message.text))]:
        first, last = trimmed(message.plain, done, max(done, start))
        if done and (link := _LINK.match(message.plain, first, last)):
            first = link.end()
        if says_something(message.plain[first:last]):
            yield first, last
        done = max(done, end)
