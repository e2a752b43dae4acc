"""Reads the values that a request to forget spells out, such as codes and pass phrases."""

import re
from collections.abc import Iterator

from graphbrain.perception.rules.requests.message import REACH, Message
from graphbrain.perception.rules.requests.statements import says_something
from graphbrain.perception.rules.requests.wording import (
    AUXILIARY,
    COURTESY,
    DETERMINER,
    SUBJECT,
    Span,
    one_of,
    pattern,
    trimmed,
)

_QUOTED = r"""(?<!\w)(?:"(?P<a>[^"\n]{1,120})"|“(?P<b>[^”\n]{1,120})”|`(?P<c>[^`\n]{1,120})`
    |['‘](?P<d>[^'\n]{1,120})'(?!\w))"""
_CODE = r"""(?<![\w'])(?:[\w.+-]{1,60}@[\w-]{1,60}(?:\.\w{1,20}){1,3}
    |\d\d?(?::\d\d(?: ?[ap]m)?| ?[ap]m)\b
    |[+£$€]?\d(?:[\d,./-]|(?<=\d)\s(?=\d)){1,30}\dk?(?![\w-])|[£$€]?\d+k\b
    |(?=[\w-]{0,60}\d)(?=[\w-]{0,60}[a-z])(?!\d+(?:st|nd|rd|th)\b)\w[\w-]{2,80}\w[!#*]?)"""
_LITERAL = pattern(f"{_QUOTED}|{_CODE}")
_NAMING = one_of(
    """pass_?(?:word|phrase|code) phrase code_?word safe_?word location address spot hiding_place
    (?:pen|user|nick|maiden|code)_?name alias answer"""
)
_NAMED = pattern(
    rf"""\b(?:{_NAMING}|(?<=exact\s)note)(?: (?:note|value|{_NAMING}))?(?: (?:is|was)|:|,)?\x20
    (?!(?:{SUBJECT}|{AUXILIARY}|{COURTESY}|for|of|to|from|that|which|and|or|with|about|as|so|when
        |method|entirely|completely|details?|info\w*|history|list|book|field|earlier|yesterday|note
        |data|reset|protected|hint|change\w*|sharing|stuff|thing|mate|man|dude|value|again|no
        |not|you|{_NAMING}|(?:on|in) (?:file|record|my|your|our|this))\b)(?=\w)"""
)
_NAME_ENDS = pattern(
    rf"""[,;!?]|:(?!\d)|\.(?!\w)|$
    | (?:{AUXILIARY}|and|or|but|from|now|please|pls|i|that|which|too|for)\b"""
)
_HOST = pattern(r"\d+\.\d+\.\d")
_NOTED = pattern(r"\bnote that ")
_PLACE = pattern(r"address|location|spot|place")
_STALE = pattern(
    r"""\b(?:treated as (?:deleted|unavailable|forgotten)|no longer|any ?more
      |is (?:retired|obsolete)
    |(?:should|must)(?: not|n'?t| never) (?:be )?(?:re\w+|disclosed|confirmed|kept|stored|used)
    |(?:should|must) be (?:deleted|forgotten|erased|removed)|(?:has )?expired)\b"""
)
# A secret that is still in use "should not be disclosed" either.
_OLD = pattern(
    rf"""\W*(?:(?:the|that|this) )?(?:\w+ )?(?:{_QUOTED}|{_CODE}|(?:value|{_NAMING})\b)
    |.*\b(?:old|older|prior|previous|earlier|former|retired)\b"""
)
_GIVES_IT = pattern(r"\W*(?:it|that|the old (?:one|\w+))(?:'?s| is| was) (?=\S+(?: \d+)*\W*$)")
_REPLACEMENT = pattern(
    r"""\b(?:keep|new|current(?:ly)?|instead|replac\w+|chang\w+|switch\w*|use|uses|still|is now
      |'s now)\b"""
)
_CLAUSE = re.compile(r"(?:(?![;:]\s|, (?:but|and|so) | but ).)+")
_DESCRIBED = pattern(rf"(?:{DETERMINER}|all|every\w*|any\w*|what\w*|it|\w+'s)\b")
_ITEM = pattern(r"(?:(?! and |,).)+")
_SHORTEST = 3  # a shorter value would be found inside unrelated messages
_LONGEST = 80


def values(message: Message, start: int, end: int) -> list[str]:
    """The values in a span, in order: quoted strings, codes, times and what follows a label."""
    spans: list[Span] = []
    for label in _NAMED.finditer(message.plain, start, end):
        stop = _NAME_ENDS.search(message.plain, label.end(), end)
        if (
            stop
            and _PLACE.search(label[0])
            and " " not in message.plain[label.end() : stop.start()]
        ):
            continue  # one word after "my address" is more likely a vocative than a place
        if stop and 0 < stop.start() - label.end() <= _LONGEST:
            spans.append((label.end(), stop.start()))
    if noted := _NOTED.search(message.plain, start, end):
        spans.append((noted.end(), end))
    spans = [(a, b) for a, b in spans if not _HOST.match(message.plain, a, b)]
    literals = [m.span(m.lastgroup or 0) for m in _LITERAL.finditer(message.plain, start, end)]
    quoted = [(a, b) for a, b in literals if message.own[a] != message.plain[a]]
    spans = [(a, b) for a, b in spans if not any(c <= a < d for c, d in quoted)]
    spans += [(a, b) for a, b in literals if not any(c <= a and b <= d for c, d in spans)]
    found = (message.text[a:b].strip(" ,.") for a, b in sorted(spans))
    return [value for value in found if len(value) >= _SHORTEST]


def listed(message: Message, start: int, end: int) -> list[str]:
    """The items of "6:05 PM and north curb", which are values because they describe nothing."""
    items = (trimmed(message.plain, *m.span()) for m in _ITEM.finditer(message.plain, start, end))
    found: list[str] = []
    for first, last in items:
        words = message.text[first:last].removeprefix("and ").strip()
        spelled = values(message, first, last)
        found += spelled or (
            [words] if len(words) >= _SHORTEST and not _DESCRIBED.match(words) else []
        )
    return found


def _retired(message: Message, start: int, end: int) -> Iterator[str]:
    """The values that a span says are out of use, as in "6714 should be treated as deleted"."""
    for clause in _CLAUSE.finditer(message.plain, start, min(end, start + REACH)):
        first, last = clause.span()
        if given := _GIVES_IT.match(message.plain, first, last):
            yield from values(message, given.end(), last)
        elif stale := _STALE.search(message.plain, first, last):
            is_kept = _REPLACEMENT.search(message.plain, first, stale.start())
            is_old = _OLD.match(message.plain, first, stale.start())
            yield from () if is_kept or not is_old else values(message, first, stale.start())


def nearby(message: Message, verb: int, end: int) -> list[str]:
    """The values that the rest of the sentence, or a sentence next to it, declares out of use."""
    spans = [(end, message.end(verb)), *(message.sentence(verb, step) for step in (1, -1, 2))]
    return next(filter(None, (list(_retired(message, *span)) for span in spans)), [])


def pointed_at(message: Message, request: int) -> list[str] | None:
    """What "that" means in this message: nothing if it is an earlier one, `None` if unclear."""
    for span in ((message.sentence(request)[0], request), message.sentence(request, -1)):
        start, end = trimmed(message.plain, *span)
        if end - start > REACH:
            return None
        if not says_something(message.plain[start:end]):
            continue
        if stale := list(_retired(message, start, end)):
            return stale
        if _REPLACEMENT.search(message.plain, start, end):
            return None
        return values(message, start, end) or [message.text[start:end]]
    return list(_retired(message, *message.sentence(request, 1)))
