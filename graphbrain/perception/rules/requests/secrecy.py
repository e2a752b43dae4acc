"""Finds where a message asks for confidence, and passes over the same words in other uses."""

import re
from collections.abc import Iterator
from itertools import islice

from graphbrain.perception.rules.assertion import SUPPOSED
from graphbrain.perception.rules.requests import secrecy_phrases as phrases
from graphbrain.perception.rules.requests.message import MOST_VERBS, Message
from graphbrain.perception.rules.requests.opening import opening
from graphbrain.perception.rules.requests.sincerity import is_reported
from graphbrain.perception.rules.requests.wording import (
    AUXILIARY,
    DETERMINER,
    FILLER,
    SUBJECT,
    VOCATIVE,
    YOU,
    Span,
    pattern,
)

_CLAUSE_START = pattern(
    rf"""(?:^[^\w\ufffc]*|[,;:(…–—-] ?|\.\. ?|[^\w\s\ufffc'] |\bbut )
    (?:{FILLER} ){{0,3}}(?:{VOCATIVE} )??(?:{FILLER} ){{0,3}}$"""
)
_SOMEBODY_ELSE = pattern(
    rf"""\b(?:(?:{SUBJECT}|{AUXILIARY}|to|not|never|who|that|people|gonna|why|how|kids|friends)
    (?: (?:just|really|always|usually|often|still|also|even|better|and))?|and|or) $"""
)
# No subject can come before these, so they count after any word, as in "I'd rather you didn't".
_RUNS_ON = pattern(
    rf"{YOU} |promise (?:me|{YOU})|.*(?:rather|prefer) {YOU}|(?:can|could|would) {YOU}"
)
_THEIR_HABIT = pattern(
    r"(?:^\W*|\b(?:and|but|because) )(?:my|our|your|his|her|their|the|some|most) \w+ $"
)
_LET_US = pattern(
    rf"""\b(?:let'?s|let us|(?:can|could|shall) we|we (?:should|must|need to|have to)
    |{YOU} (?:must|have to|need to|gotta|'ll)|promise(?: me)? (?:to|{YOU}'?ll)|try to|best to
    |if {YOU} (?:could|would|kept)|{YOU}'?d better) (?:(?:just|please) )?$"""
)
_DOUBTED = pattern(
    rf"\b(?:think|thought|whether|if|know|knew|because|when|that|like|{AUXILIARY}) $"
)
_NO_SECRET = pattern(
    rf""" (?:lies|what to|how to|to|off|apart|stories|jokes|much|enough|from|{AUXILIARY}
    |a (?:lie|joke|story))\b"""
)
_SHARED = pattern(
    r""",? (?:we(?:'ve| have|'ll| will| can| could| had| got| ate| own| managed| should)
    |there(?:'s| is| are| was))\b"""
)
_COUNTED = pattern(
    r""" there\b|.{0,25}\b(?:\d+|two|three|four|five|six|ten|enough|whole|manage|afford
      |nothing)\b"""
)
_VERB_FOLLOWS = pattern(r" (?:is|are|was|were|lies?|stood|stands)\b|,? ?\?")
_UNMARKED = pattern(rf"\b(?!{FILLER} )\w+ $")
_GOES_ON = pattern(rf" ?:|,? (?:but )?(?:{SUBJECT}|{DETERMINER}|me and|\w+ {AUXILIARY})\b")
_NEAR = 80


def secrecy(message: Message, held_back_from: int | None = None) -> list[Span]:
    """The phrases that ask for confidence, in order.

    Args:
        message: The message.
        held_back_from: Where a request to pass something on ends its verb, if there is one.
            From there on, weaker phrases such as "don't mention the scarf" count too.
    """
    spans = [*_commands(message), *_statements(message), *_labels(message)]
    if held_back_from is not None:
        weaker = phrases.HELD_BACK.finditer(message.own, held_back_from)
        spans += (found.span() for found in islice(weaker, MOST_VERBS))
    return sorted(spans)


def _found(wording: re.Pattern[str], message: Message) -> Iterator[tuple[re.Match[str], str]]:
    """Each match that is neither reported nor supposed, with the words just before it."""
    for found in wording.finditer(message.own):
        before = message.before(found.start())[-_NEAR:]
        clause = re.split(r"[,;:]|\bbut\b", before)[-1]
        if not is_reported(before) and (_LET_US.search(before) or not SUPPOSED.search(clause)):
            yield found, before


def _commands(message: Message) -> Iterator[Span]:
    for found, before in _found(phrases.COMMAND, message):
        if found["telling"] and _NO_SECRET.match(message.own, found.end()):
            continue
        asked = opening(message, found.start())
        if not asked and found[0].lower().startswith("keeping"):
            continue
        if asked:
            yield asked.start, found.end()
        elif let_us := _LET_US.search(before):
            yield found.start() - len(let_us[0]), found.end()
        elif _RUNS_ON.match(found[0]) or not (
            _SOMEBODY_ELSE.search(before) or _THEIR_HABIT.search(before)
        ):
            yield found.span()


def _statements(message: Message) -> Iterator[Span]:
    for found, before in _found(phrases.STATEMENT, message):
        has_subject = not re.match(r"stay|remain|go|not|must|should|has|needs|do", found[0], re.I)
        is_asked = message.own[found.end() : found.end() + 2].strip().startswith("?")
        if is_asked and not found[0].lower().startswith("can"):
            continue
        if _CLAUSE_START.search(before) or (has_subject and not _DOUBTED.search(before)):
            yield found.span()


def _labels(message: Message) -> Iterator[Span]:
    for found, before in _found(phrases.LABEL, message):
        lead = _CLAUSE_START.search(before)
        rest = message.own[found.end() : found.end() + _NEAR]
        if not lead or _VERB_FOLLOWS.match(rest) or _is_a_total(found[0], rest):
            continue
        # Without a comma, a word before the label is a vocative only if a statement follows.
        if _UNMARKED.search(lead[0]) and not _GOES_ON.match(rest):
            continue
        yield found.span()


def _is_a_total(label: str, rest: str) -> bool:
    """Whether "between us" adds up or measures, as in "between us we have three cars"."""
    is_plain = label.lower().startswith(("between", "among"))
    return is_plain and bool(_SHARED.match(rest) and _COUNTED.match(rest))
