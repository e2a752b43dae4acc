"""Reads the words before a verb, to see whether they make it a request to the listener."""

from typing import NamedTuple

from graphbrain.perception.rules.requests.message import Message
from graphbrain.perception.rules.requests.sincerity import is_reported, is_supposed, is_withdrawn
from graphbrain.perception.rules.requests.wording import (
    DONT,
    FILLER,
    PLEASE,
    SUBJECT,
    VOCATIVE,
    YOU,
    pattern,
)

_ASKING = rf"""(?:(?:can|could|would|will|cud) {YOU}(?: mind| be able to| be so kind as to)?
    |do {YOU} mind|(?:do {YOU} think|any chance|maybe|perhaps) {YOU} (?:could|can)
    |i(?: want| need|'?d like| would like) {YOU} to|feel free to|be sure to|make sure (?:to|{YOU})
    |(?:i (?:was |am )?wonder(?:ing)?|(?:i'?d|it'?d|it would|i would) \w+ \w+) if {YOU} could
    |(?:remember|{DONT} forget|{DONT} hesitate) to|{PLEASE}(?: do)?)"""
_ALLOWING = rf"""(?:{YOU} (?:can|may|could|should)|{YOU}(?:'?re| are) (?:free|welcome|allowed) to
    |(?:it'?s|it is) (?:ok|okay|fine|alright) (?:for {YOU} )?to|{YOU} have my permission to
    |i'?m (?:happy|fine) for {YOU} to|i {DONT} mind if {YOU}|(?:ok|okay|fine) to)"""
_FILLERS = rf"(?:{FILLER},? ){{0,4}}"
_LEAD = pattern(
    rf"""[^\w\ufffc]*{_FILLERS}(?:(?P<name>{VOCATIVE}),? )??{_FILLERS}
    (?:(?:(?P<asking>{_ASKING})
      |(?P<allowing>{_ALLOWING})),? {_FILLERS}(?:possibly |maybe |go )?)?$"""
)
# These open a request even where no punctuation sets it off from the statement before it.
_RUN_ON = pattern(rf"\b(?:{_ASKING}|(?P<allowing>{_ALLOWING})),? {_FILLERS}$")
_EMBEDDED = pattern(r"\b(?:how|why|when|what|where|who|that|to|not|never|think|if|i|only) $")
_BREAK = pattern(
    r"""[,;:(…–—]|\.\.|\s-\s|[\U0001f300-\U0001faff]|\b(?=(?:and|but|so|then|also)\s)
    |^(?:(?:after|on|from) \w+day|tomorrow)\s"""
)
_JOINED = pattern(r"\W*(?:and|then|also)\b(?! (?:also|btw))")
_HABIT = pattern(r"(?:but|so) (?:(?:then|just) )?forget (?:my|the)\b")
_TELLING = pattern(rf"(?:{VOCATIVE},? )?(?:{PLEASE} )?(?:tell|let|remind) ")
_NARRATIVE = pattern(rf"\b(?:{SUBJECT}|to|will|would|gonna|let'?s|not|never|dont)\b|n't")
_PLAN = pattern(
    r"\b(?:(?:i|we)(?:'ll|'d| will| can| should| could| usually| always)|gonna|going to)\b"
)
_LIST_GOES_ON = pattern(r"[^.!?]{0,80}, (?:and|then)\b")
_PLURAL_SUBJECT = pattern(
    rf"\b(?!{FILLER} )\w+(?:[^\Waeiosu]|[^\Wm]e)s $"
)  # but not Atlas or James
_GERUND = pattern(r"(?!bring\b)\w+ing\b")
_MIND = pattern(r"\bmind (?:\w+ )?$")
_PLEASE = pattern(rf"\b{PLEASE}\b")
_LONGEST = 120


class Opening(NamedTuple):
    start: int
    """Where the request begins, with its vocative and its "could you"."""
    asking: int
    """Where its "could you" or "you can" begins, or else its verb."""
    is_explicit: bool
    """Whether a "please", a "could you" or a vocative shows that it is a request."""
    is_permission: bool


def opening(message: Message, verb: int) -> Opening | None:
    """How the request whose verb is at `verb` opens, or `None` if the verb requests nothing."""
    before = message.before(verb)
    if _GERUND.match(message.own, verb) and not _MIND.search(before):
        return None
    breaks = [0, *(found.end() for found in _BREAK.finditer(before))]
    for cut in (cut for cut in breaks if len(before) - cut <= _LONGEST):
        if not (lead := _LEAD.match(before, cut)):
            continue
        is_asked = bool(lead["asking"] or lead["allowing"] or _PLEASE.search(lead[0]))
        if not is_asked and _PLURAL_SUBJECT.search(lead[0]):
            return None
        if (
            cut
            and not is_asked
            and _continues(before[:cut], lead[0], message.own[verb : verb + _LONGEST])
        ):
            return None
        asking = max(lead.start("asking"), lead.start("allowing"))
        found = Opening(
            start=verb - len(lead[0]),
            asking=verb if asking < 0 else verb - len(before) + asking,
            is_explicit=is_asked or bool(lead["name"]),
            is_permission=bool(lead["allowing"]),
        )
        break
    else:
        run_on = _RUN_ON.search(before, max(0, len(before) - _LONGEST))
        if not run_on or _EMBEDDED.search(before[: run_on.start()][-_LONGEST:]):
            return None
        start = verb - len(run_on[0])
        found = Opening(start, start, is_explicit=True, is_permission=bool(run_on["allowing"]))
    earlier = before[: len(before) - (verb - found.start)]
    return None if is_reported(earlier) else found


def sincere_opening(message: Message, verb: int) -> Opening | None:
    """As `opening`, but also `None` if the request is supposed, a joke or taken back."""
    found = opening(message, verb)
    if not found or is_supposed(message.before(verb)) or is_withdrawn(message, verb):
        return None
    return found


def _continues(earlier: str, lead: str, rest: str) -> bool:
    """Whether the verb shares an earlier subject, as in "I'll ring Ben and tell him"."""
    earlier = earlier.rstrip(":;").rpartition(": ")[2]
    is_set_off = earlier.endswith(",") and ("also" in lead.lower() or _TELLING.match(earlier))
    if (_JOINED.match(lead) and not is_set_off) or _HABIT.match(lead + rest):
        return bool(_NARRATIVE.search(earlier))
    return bool(_PLAN.search(earlier) and _LIST_GOES_ON.match(rest))
