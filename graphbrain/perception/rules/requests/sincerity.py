"""Tells a request that is meant from one that is negated, supposed, reported or a joke."""

import re
from itertools import islice

from graphbrain.perception.rules.assertion import SUPPOSED
from graphbrain.perception.rules.requests.message import REACH, Message
from graphbrain.perception.rules.requests.wording import DONT, FILLER, YOU, pattern

_LAUGH = pattern(
    r"""[😂🤣😆😹😜😝🤪😛😏🙃💀]|(?<!\S)(?:/s|[:;]-?p|xd)\b
    |\b(?:lo+l+z?|lmf?ao+|rofl|a?(?:ha){2,9}h?|(?:he){2,9}|(?:ja){2,9}|ha(?=[,!.]| ha\b))\b"""
)
_KIDDING = pattern(
    r"""\b(?:jk|j/k|(?:just|only|i'?m|i am|i was) (?:kidding|joking|messing|teasing)|yeah right)\b
    |(?:^|[,.!?(]) ?(?:kidding|joking|joke|as if|not really)(?: ?[,.!)]|\s*$)"""
)
_TAKEN_BACK = pattern(
    rf"""(?:^|[,.!?…–—-]|\b(?=actually|wait)) ?(?:(?:{FILLER}|no|nah)\b[,.\s]{{0,3}}){{0,4}}
    (?:(?:{DONT}|never ?mind|nvm|scratch that|cancel that|better not|not (?:just )?(?:yet|now))
        (?:,? (?:though|tho|please|actually))? ?(?:[,.!]|$)
      |(?:wait|hold off) (?:until|till|for)|(?:actually|wait|but),? no(?: ?[,.!]|$))"""
)
_POLITE_IF = pattern(
    rf"""\b(?:if|whether) (?:{YOU} (?:could|can|would|like|want|{DONT} mind|wouldn'?t mind
        |(?:get|have) (?:a|the) (?:chance|moment|minute|sec))|possible|(?:that|it)'?s ok(?:ay)?)\b
    |\b(?:maybe|perhaps)(?= {YOU} c)"""
)
_REPORTED = pattern(
    r"""(?<!\bas\si\s)(?<!\blike\si\s)
    \b(?:said|says?|saying|asked|asks|begged|wrote|writes|texted|whispered|shouted|goes
        |(?:told|tells|telling|asked|begged) (?:me|us|him|her|them)|(?:was|were|is|'s) (?:all )?like
        |(?:phrase|words|command|example))
    (?: to (?:me|us|him|her))?[\s,:]{0,4}(?:\w+,? )?$"""
)
_NEGATED = pattern(r"\b(?:not|never|cannot|dont|cant|wont|didnt|shouldnt|mustnt|no need)\b|n't\b")
_ASKS_DESPITE_NEGATION = pattern(
    rf"""\b{DONT} (?:forget to|hesitate to|mind|(?:ever )?(?:remember|keep|store|retain|save)
        |want {YOU} (?:to (?:remember|keep|store)|remembering|keeping|storing))\b
    |\bwhy (?:not|don'?t {YOU})\b|\bwouldn'?t mind\b"""
)
_VERB = pattern(
    r"""\b(?:tell|let|pass|share|remind|mention|inform|catch|fill|bring|forget|delete|erase|remove
    |wipe|remember|keep|store|retain|save)\b"""
)
_BREAK = pattern(r"[,;:–—]|\bbut\b")
_SHORT = 25  # characters of a sentence that is only a reaction to its neighbour
_FIRST_WORDS = 3
_OCCURRENCES = 20


def is_sincere(text: str, quote: str) -> bool:
    """Whether a request to pass on, catch up or forget, proposed with this quote, may be meant.

    It is not if the quote is missing from `text`, lies in quoted or pasted text, or is plainly
    negated, supposed, reported or a joke. Only English words and emoji are read, so a request in
    another language passes unless it is quoted or laughed at.
    """
    if not (quote := quote.strip()) or quote not in text:
        return False
    message = Message(text)
    places = islice(re.finditer(re.escape(quote), text), _OCCURRENCES)
    return any(_is_meant(message, *place.span()) for place in places)


def is_supposed(words: str) -> bool:
    """Whether `words` set a condition other than a courtesy such as "if you don't mind"."""
    return bool(SUPPOSED.search(_POLITE_IF.sub("", words)))


def is_reported(before: str) -> bool:
    """Whether what follows `before` is somebody else's request, as after "she said"."""
    return bool(_REPORTED.search(before[-2 * _SHORT :]))


def is_withdrawn(message: Message, position: int) -> bool:
    """Whether the request at `position` is laughed at, or taken back straight away."""
    rest = message.own[position : min(message.end(position), position + REACH)]
    previous, following = message.neighbour(position, -1), message.neighbour(position, 1)
    nearby = [message.before(position), rest]
    nearby += [words for words in (previous, following) if len(words) <= _SHORT]
    return bool(
        any(map(_LAUGH.search, nearby))
        or _KIDDING.search(f"{message.before(position)}{rest} {following}")
        or _TAKEN_BACK.search(rest)
        or _TAKEN_BACK.match(following)
    )


def _is_meant(message: Message, start: int, end: int) -> bool:
    quoted = message.own[start : min(end, start + REACH)]
    if not re.match(r"[^\w\ufffc]*\w", quoted):
        return False
    # Beyond its verb a quote holds the content, which may well be negative.
    opening = " ".join(quoted.split()[:_FIRST_WORDS])
    if verb := _VERB.search(quoted):
        opening = quoted[: verb.end()]
    lead = message.before(start) + opening
    clause = _ASKS_DESPITE_NEGATION.sub("", _BREAK.split(lead)[-1])
    is_second_hand = is_reported(message.before(start).removesuffix("to "))
    return not (
        _NEGATED.search(clause)
        or is_supposed(lead)
        or is_second_hand
        or is_withdrawn(message, start)
    )
