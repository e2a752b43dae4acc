"""The small words around a request: courtesies, fillers, and what cannot be a name."""

import re
from functools import cached_property
from typing import cast


class _Deferred:
    """Compiles on first use, since compiling every pattern would slow each import by a second."""

    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        source = re.sub(r"\n\s*", "", self._source).replace(" ?", r"\x20{0,3}")
        return re.compile(source.replace(" ", " {1,3}"), re.IGNORECASE)

    def __getattr__(self, name: str) -> object:
        return getattr(self._compiled, name)


def pattern(source: str) -> re.Pattern[str]:
    r"""A pattern that ignores case. Line breaks in `source` are only layout.

    A space matches up to three, so write `\s` inside a character class or a lookbehind.
    """
    return cast("re.Pattern[str]", _Deferred(source))


def one_of(words: str) -> str:
    """A group that matches any of `words`, in which an underscore stands for a space."""
    return f"(?:{'|'.join(words.split()).replace('_', ' ')})"


YOU = "(?:you|u|ya)"
DONT = "(?:don'?t|do not)"
PLEASE = one_of("please pls plz plse pleas kindly")
COURTESY = one_of(
    f"""{PLEASE} thanks thank_{YOU} thx ty ta cheers ok okay alright yeah though tho too as_well
    for_me now right_now right_away straight_away asap immediately then will_{YOU} would_{YOU}
    can_{YOU} could_{YOU} if_{YOU}_(?:can|could|would|like|want(?:_to)?|{DONT}_mind) x+
    (?:if|when)_{YOU}_(?:get|have)_(?:a|the)_(?:chance|moment|minute|sec) when_{YOU}_can"""
)
FILLER = one_of(
    f"""{PLEASE} oh+ ah um+ er+ hey hi hello yo ok okay so and but also then now just actually
    well right anyways? btw by_the_way yes yeah yep sure fine sorry oops wait ugh look listen
    obviously seriously honestly really quickly ps fyi again plus thanks go_(?:ahead_)?and go_on
    on_second_thoughts? one_more_thing do_me_a_favou?r"""
)
SUBJECT = one_of(
    """i(?:'?m|'?ve|'?ll|'?d)? (?:we|you|they)(?:'?re|'?ve|'ll|'d)? (?:he|she|it)(?:'?s|'ll|'d)?
    u theyll youll itll there(?:'?s)? (?:some|no|every)(?:one|body)"""
)
DETERMINER = one_of("my our your ur his her their the this that these those an?")
AUXILIARY = one_of(
    """(?:is|are|was|were|has|have|had|do|does|did|could|would|should|must)(?:n'?t)? am
    can(?:'?t|not)? will won'?t might shall"""
)
ORDINARY = one_of(
    f"""{SUBJECT} {DETERMINER} {AUXILIARY} {PLEASE} me us him them its to of in on at by for from
    with about as if or and but so not no never ever always often sometimes usually rarely also
    just only even still really already maybe who what when where why how which whether because
    cos than until once after before unless while lets? let's gonna gotta wanna better cant be been
    rather said says say saying told asked all both each any some many most more one two other
    another any(?:one|body|thing) (?:some|every|no)thing people kids friends parents men women
    (?:your|my|him|her|it)self yourselves apart off out up down over away back here now then later
    soon yet today tonight tomorrow again first instead too very straight lies stories tales jokes
    time things exactly almost totally completely easily simply probably definitely clearly
    literally constantly might may need needs help cannot except like go tell forget ha+ lol"""
)
NAME = rf"(?!{ORDINARY}(?![\w'-]))@?[^\W\d_][\w-]{{0,30}}(?![\w'-])"
VOCATIVE = rf"{NAME}(?: {NAME})?"

_PADDING_BEFORE = pattern(rf"(?:[\s,;:.!?…–—)-]|(?:{FILLER}|unrelated|separately)(?=[\s,:?]))*+")
_PADDING_AFTER = pattern(
    rf"""(?:, (?:{COURTESY}|(?-i:[A-Z][a-z]+))\b|[\s,;:.!?…–—(-]
    |\b(?:{PLEASE}|and|but|so|also|thanks|thx|cheers|btw|tho|though|lol)\b)++$"""
)
_LONGEST_PADDING = 60

Span = tuple[int, int]


def trimmed(text: str, start: int, end: int) -> Span:
    """The span without the punctuation, fillers, courtesies and vocative at its edges."""
    if padding := _PADDING_BEFORE.match(text, start, end):
        start = padding.end()
    if padding := _PADDING_AFTER.search(text, max(start, end - _LONGEST_PADDING), end):
        end = padding.start()
    return start, max(start, end)
