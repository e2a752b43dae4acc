"""Reads who is to be told, as in "Ben and my sister"."""

from graphbrain.perception.roles import WORDS
from graphbrain.perception.rules.requests.wording import (
    AUXILIARY,
    NAME,
    SUBJECT,
    one_of,
    pattern,
)

_GROUP = one_of(
    """team group house household family chat channel room crew gang lot guys folks lads girls boys
    kids children staff office class club squad department board committee company people"""
)
ROLE = rf"(?:{one_of(' '.join(word.replace(' ', '_') for word in WORDS))}s?|{_GROUP})(?![\w'-])"
_NO_PERSON = one_of("truth time difference story tale joke world future news secret same rest")
_EVERYONE = r"""(?:every(?:one|body|1)(?: else| here| in (?:here|the (?:group|chat)))?
    |(?:all )?the others|the rest(?: of (?:them|the group|the gang))?|them all|all of them
    |the (?:whole )?group(?: chat)?)"""
# "Tell Ben Smith that ..." has one name of two words, and "tell Ben Sam is late" has two names.
_SURNAME = rf"""(?: (?=(?-i:[A-Z])){NAME}
    (?= (?:that|about|know|knows|up|in|and|the|my|{SUBJECT})\b| ?[:,.]|$))?"""
_ONE = rf"""(?:every(?:one|body) (?:in|at|on|from) (?:the |my |our )?{NAME}(?: {ROLE})?
    |{_EVERYONE}\b
    |(?:(?:the rest of|all|both) )?(?:my|our|the) (?!{_NO_PERSON}\b)
        (?:(?:(?:other|{NAME}) ){{0,2}}?{ROLE}(?: {ROLE})?(?! {ROLE})|(?:other |new )?{NAME})
        (?: (?!{ROLE}|knows?\b|hears?\b){NAME}(?= (?:that|know|i|im|i'm)\b)|{_SURNAME})
    |(?:his|her|their) {ROLE}(?! {AUXILIARY}\b)|{NAME}'s {ROLE}(?! {AUXILIARY}\b)
    |(?:him|her|them)\b(?: both\b)?
    |(?:(?:dr|mr|mrs|ms|prof)\.? |(?:aunt|auntie|uncle) )?{NAME}{_SURNAME})"""
# A comma only joins names in a list that ends with "and": "tell Ben, Sam left" has one recipient.
_ITEM = r"(?:(?:my|our|the) )?[\w-]+"
_JOIN = rf"(?:,? (?:and|&) |, (?=(?:{_ITEM}, ){{0,5}}{_ITEM},? (?:and|&) ))"
RECIPIENTS = rf"(?P<to>(?:(?>{_ONE}){_JOIN}?){{1,8}}(?<!\s))"

_SEPARATOR = pattern(r",? (?:and|&) |, ")
_IS_EVERYONE = pattern(_EVERYONE)


def recipients(written: str) -> tuple[str, ...]:
    """Each recipient of a `RECIPIENTS` match, with "everyone" for "the others" and its like."""
    names = (" ".join(name.split()).removeprefix("@") for name in _SEPARATOR.split(written))
    return tuple(dict.fromkeys("everyone" if _IS_EVERYONE.fullmatch(n) else n for n in names))
