"""Finds requests to pass something on, such as "tell Ben that I'm late"."""

import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import islice

from graphbrain.perception.rules.assertion import QUOTED
from graphbrain.perception.rules.requests.content import (
    confided,
    following,
    is_conditional,
    preceding,
)
from graphbrain.perception.rules.requests.message import MOST_VERBS, REACH, Message, Placed
from graphbrain.perception.rules.requests.opening import Opening
from graphbrain.perception.rules.requests.recipients import RECIPIENTS, recipients
from graphbrain.perception.rules.requests.secrecy import secrecy
from graphbrain.perception.rules.requests.statements import is_clause, says_something
from graphbrain.perception.rules.requests.timing import WHEN, start_of, timed_opening
from graphbrain.perception.rules.requests.wording import (
    COURTESY,
    DETERMINER,
    NAME,
    SUBJECT,
    VOCATIVE,
    YOU,
    Span,
    pattern,
)
from graphbrain.types.findings import RequestFinding

_SAID = rf"(?:what|everything) i(?:'ve)?(?: just)? (?:said|told {YOU})"
_IT = rf"(?:(?:all (?:of )?)?(?:this|that|it)(?: (?:message|news|one))?|the (?:good )?news|{_SAID})"
_THING = rf"(?:{_IT}|(?:{_SAID} about |(?=my ))(?P<about>(?:[\w'-]+ ){{0,4}}?[\w'-]+))"
_VERB = pattern(
    r"""\b(?:tell(?:ing)?|let(?:ting)?|remind(?:ing)?|inform|notify|warn|make sure|pass(?:ing)?
    |shar(?:e|ing)|mention(?:ing)?|forward|relay|announce|give|message|text
    |i(?= want| would like|'?d like))\b"""
)
_FORMS = [
    pattern(form)
    for form in (
        rf"(?:tell(?:ing)?|remind(?:ing)?|inform|notify|warn) {RECIPIENTS}",
        rf"let(?:ting)? {RECIPIENTS} know\b",
        rf"make sure (?:that )?{RECIPIENTS} (?:knows?|(?:is|are) (?:aware|told)|hears?)\b",
        rf"(?:message|text) {RECIPIENTS}(?= that )",
        rf"i(?: want| would like|'?d like) {RECIPIENTS} to know(?= that | {SUBJECT}\b)",
        rf"give {RECIPIENTS} a heads.up\b",
        rf"pass(?:ing)? (?:(?:on|along) )?(?:{_THING} )?(?:(?:on|along) ?)?to {RECIPIENTS}",
        rf"shar(?:e|ing) (?:{_THING} )?with {RECIPIENTS}",
        rf"(?:mention(?:ing)?|forward|relay|announce|tell) (?:{_THING} )?to {RECIPIENTS}",
    )
]
_ASIDE = pattern(rf"(?:,? (?:{COURTESY}|from me)\b)*+")
_SOON = pattern(rf",? (?P<when>{WHEN})(?= (?:that|about|{SUBJECT})\b| ?[,:.!?]| {COURTESY}\b|$)")
_LATE = pattern(rf"(?:,? but|,) (?:only |not (?:until|till|before) )(?P<when>{WHEN})\W*$")
_DATED = pattern(rf",? (?=after|from|once|tomorrow|next)(?P<when>{WHEN})\W*$")
_TOPIC = pattern(rf" (?:(?:all )?about|of|re|{_SAID} about) (?!{_IT}\W*$)| (?=my )")
_NOTHING_MORE = pattern(
    rf"""(?P<pointer> (?:about )?{_IT})?(?:,? {COURTESY}\b)*+
    (?:(?:,|(?(pointer)|(?:(?<=know)|(?<=others)|(?<=everyone)|(?<=please)|(?<=pls)))) {VOCATIVE})?
    (?:,? {COURTESY}\b)*+[^\w{QUOTED}]*$"""
)
_GAP = pattern(r"(?:,| ?[–—-])? ")
_MARKED = pattern(rf"(?: this| the following)? ?:\s*| that (?=\S+ \S)|,? (?={QUOTED})")
_SUBJECT_FIRST = pattern(rf"(?:{SUBJECT}|{DETERMINER})\b")
_MESSAGE = pattern(
    rf"""(?:not )?to (?!{DETERMINER}\b|me\b)\w+ \w|(?:hi|hello|thanks|thank you|sorry|congrat\w+
    |happy \w+|good (?:luck|night)|well done)\b"""
)
_POINTS_BACK = pattern(r" (?:that|it) ")
_EXCEPT = pattern(rf",? (?:except|but(?: not)?|apart from|other than|bar) {NAME}")


def passings(message: Message, at: datetime) -> Iterator[Placed]:
    secrets: list[Span] | None = None
    done = 0
    for verb in islice(_VERB.finditer(message.own), MOST_VERBS):
        start = verb.start()
        limit = min(message.end(start), start + REACH)
        form = next(filter(None, (f.match(message.own, start, limit) for f in _FORMS)), None)
        if start < done or not form or not (timed := timed_opening(message, start, at)):
            continue
        if secrets is None:
            secrets = secrecy(message, form.end())
        if placed := _request(message, form, *timed, secrets, at):
            done = placed.end
            yield placed


def _request(
    message: Message,
    form: re.Match[str],
    opening: Opening,
    after: datetime | None,
    secrets: Sequence[Span],
    at: datetime,
) -> Placed | None:
    position, end = form.end(), message.end(form.start())
    if _EXCEPT.match(message.own, position, end) or end - position > 5 * REACH:
        return None
    if aside := _ASIDE.match(message.own, position, end):
        position = aside.end()
    is_topic = bool(_TOPIC.match(message.own, position, end))
    soon = _SOON.match(message.own, position, end)
    late = _LATE.search(message.own, position, end)
    late = late or (_DATED.search(message.own, position, end) if is_topic else None)
    if dated := soon or late:
        if not (after := start_of(dated["when"], at)):
            return None
        position, end = (dated.end(), end) if soon else (position, dated.start())
    if is_conditional(message.own[position:end]):
        return None

    topic = form.span("about") if form.groupdict().get("about") else None
    # In "share that with Ben, he should know", what follows the comma is only a reason.
    points_back = bool(_POINTS_BACK.search(form[0])) and message.own[position:end][:1] == ","
    words = None if topic or points_back else _words(message, position, end, opening, secrets)
    if not words and not topic and (about := _TOPIC.match(message.own, position, end)):
        first, last = following(message, about.end(), secrets)
        topic = first, min(last, end)
    elif not words:
        own_end = min([end, *(a for a, _ in secrets if a >= position)])
        rest = message.own[:own_end].removesuffix("but ")
        if not (points_back or _NOTHING_MORE.match(rest, position)):
            return None
        if not topic and not (words := _pointed_at(message, form, opening, secrets)):
            return None
    if topic and not message.description(*topic):
        return None
    first, last = words or (position, position)
    finding = RequestFinding(
        quote=message.text[form.start() : form.end()],
        kind="pass_on",
        to=recipients(message.text[slice(*form.span("to"))]),
        words=(message.text[first:last],) if first < last else (),
        about=message.description(*topic) if topic else None,
        after=after,
    )
    # A secret that is released later, or to one person, is still a secret for everybody else.
    start = (
        opening.start if any(a < opening.start for a, _ in secrets) else min(opening.start, first)
    )
    return Placed(start, max(position, last, topic[1] if topic else 0), finding)


def _words(
    message: Message, position: int, end: int, opening: Opening, secrets: Sequence[Span]
) -> Span | None:
    """The news that follows the recipients in the request's own sentence."""
    marked = _MARKED.match(message.own, position, end)
    if not (gap := marked or _GAP.match(message.own, position, end)):
        return None
    first, last = following(message, gap.end(), secrets)
    last = min(last, end)
    news = message.plain[first:last]
    if not news or _NOTHING_MORE.match(message.own, position, end):
        return None
    if marked:
        return first, last
    # "You can tell her hair is dyed" is an observation.
    if (
        opening.is_permission
        and not _SUBJECT_FIRST.match(news)
        and "know" not in message.own[position - 5 : position]
    ):
        return None
    return (first, last) if is_clause(news) or _MESSAGE.match(news) else None


def _pointed_at(
    message: Message, form: re.Match[str], opening: Opening, secrets: Sequence[Span]
) -> Span | None:
    """The news for a request that holds none. It is empty where an earlier message holds it."""
    words = preceding(message, opening.start, secrets)
    if words is None and opening.is_permission:
        return confided(message, opening.start, secrets)
    start, end = message.sentence(form.start(), 1)
    announces = " this" in form[0].lower() or message.own[: message.end(form.start())][-1] in "!:"
    if words and words[0] == words[1] and announces and is_clause(message.plain[start:end]):
        words = following(message, start, secrets)
        return words if says_something(message.plain[slice(*words)]) else None
    return words
