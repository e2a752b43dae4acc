"""Finds requests to show a newcomer what was said before they joined."""

from collections.abc import Iterator
from datetime import datetime
from itertools import islice

from graphbrain.perception.rules.requests.content import following, is_conditional
from graphbrain.perception.rules.requests.message import MOST_VERBS, REACH, Message, Placed
from graphbrain.perception.rules.requests.recipients import RECIPIENTS, ROLE, recipients
from graphbrain.perception.rules.requests.timing import timed_opening
from graphbrain.perception.rules.requests.wording import COURTESY, VOCATIVE, pattern
from graphbrain.types.findings import RequestFinding

_HISTORY = r"""(?:(?:all )?(?:the|our
      |this) (?:(?:whole|full|entire|chat|room|channel|group)(?:'s)? ){0,2}
    (?:history|backlog|scrollback)
    |(?:all )?(?:the|our) (?:earlier|old|older|previous|past) messages)"""
_BEFORE = r"""(?: (?:from |said |that happened |we said )?before \w+ (?:joined|arrived|came
      |got here|was added))"""
_MISSED = r"(?:what(?:ever)?|everything|anything|all)(?: that)? \w+(?:'s|'ve| has| have)? missed"
_PAST = rf"(?:{_HISTORY}{_BEFORE}?|(?:everything|what was|what){_BEFORE}|{_MISSED})"
_FORMS = [
    pattern(form)
    for form in (
        rf"\bcatch(?:ing)? {RECIPIENTS} up\b",
        rf"\bfill(?:ing)? {RECIPIENTS} in\b",
        rf"\b(?:bring|get)(?:t?ing)? {RECIPIENTS} (?:up to (?:speed|date)|(?:all )?caught up)\b",
        rf"\b(?:share|open(?: up)?) {_PAST} (?:with|to) {RECIPIENTS}",
        rf"\b(?:let|show|give|tell) {RECIPIENTS} (?:see |read |access to |know )?{_PAST}",
    )
]
_ALLOWED = pattern(
    rf"""\b{RECIPIENTS.replace("?P<to>", "?P<to>s?he|they|")}
    \x20(?:can|may|(?:is|are) (?:allowed|welcome|free) to) (?:see|read|have) {_PAST}"""
)
_CUE = pattern(r"catch|fill|up to|caught|history|backlog|scrollback|messages|before|missed")
_EVERYTHING = pattern(
    rf"""(?: (?:on|with|about) (?:{_PAST}|everything|it all|all of it|things
      |the (?:chat|conversation)
        |what(?:'?s| has) (?:been )?(?:happened|happening|going on|said)|what happened
        |what we(?:'ve| have)? (?:said|discussed|talked about|been (?:discussing|talking about))))?
    (?: (?:so far|(?:in )?here|in this \w+))?(?:,? {COURTESY}\b)*+(?:,? {VOCATIVE})?
    (?:,? {COURTESY}\b)*+(?:[^\w]*$|, (?:s?he|they)(?:'?s|'re| is| are| just| has| have)\b)"""
)
_LIMITED = pattern(r"\b(?:except|but|only|apart from|other than|leave out|skip|not the|without)\b")
_A_THING = pattern(rf"(?:the|my|our) (?!{ROLE}|other|rest|new|intern|\w+(?:er|or|ee|ist)s?$)\w+")
_TOPIC = pattern(r" (?:on|about|with|regarding|re) ")


def catch_ups(message: Message, at: datetime) -> Iterator[Placed]:
    """A catch-up on one topic is a request to pass on, so that it does not open everything."""
    for wording in (*_FORMS, _ALLOWED) if _CUE.search(message.own) else ():
        for form in islice(wording.finditer(message.own), MOST_VERBS):
            start, position = form.span()
            end = message.end(start)
            if end - start > REACH or not (timed := timed_opening(message, start, at)):
                continue
            opening, after = timed
            rest = message.own[position:end]
            if is_conditional(rest) or _LIMITED.search(rest):
                continue
            if wording is _ALLOWED and "?" in rest:
                continue
            if _A_THING.fullmatch(form["to"]):
                continue
            about = None
            if not _EVERYTHING.match(rest):
                if not (topic := _TOPIC.match(message.own, position, end)):
                    continue
                if not (about := message.description(*following(message, topic.end(), ()))):
                    continue
            finding = RequestFinding(
                quote=message.text[start:position],
                kind="pass_on" if about else "catch_up",
                to=recipients(message.text[slice(*form.span("to"))]),
                about=about,
                after=after,
            )
            yield Placed(opening.start, end, finding)
