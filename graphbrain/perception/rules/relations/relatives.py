"""Finds where speakers refer to their own relatives by role alone: "my sister", "thanks, Mum"."""

import re
from collections.abc import Iterator

from graphbrain.perception.rules.relations import vocabulary
from graphbrain.perception.rules.relations.records import RoleWord
from graphbrain.perception.rules.relations.shapes import FINISHED, Pattern, Shape, shapes

_UNNAMED = Pattern(r"(?P<my>my (?:ROLE and )?)?(?P<role>ROLE)(?! (?:NAME|ROLE|ROLES|to be) )")
_FIRST_OF_TWO = Pattern(r"my (?P<role>ROLE) and ROLE")
_COMPOUND = re.compile(
    r" (?:of|jokes?|bod|jeans|life|mode|group|guilt|figure|tongue|company|process|'s the word) "
)
_DESCRIBES = re.compile(
    r" (?:N\d+|you|he|she|i) (?:am|is|are|'s|was|were)(?: (?:not|no longer|like|still))? $| like $"
)
_SET_OFF = re.compile(
    r"(?:^|[,;!]| (?:oh|hi|hey|hello|thanks|(?:thank|love|miss|see) you|sorry|morning|night"
    r"|goodnight|bye|goodbye|birthday|please|okay|ok|yes|yeah|no|well|look|listen|come on"
    r"|(?:you|i) know|but|so|now|sure|wow|wait|alright|yep|nope|congrats|congratulations"
    r"))(?: R\d+ and)? $"
)
_PAUSES = re.compile(
    r"(?: and R\d+)? (?:[^\w\s']|$|(?:i|you|we|please|(?:can|could|do|did|are|will|would) (?:you|i)"
    r"|(?:this|that) is|(?:what|where|when|why|how) (?:is|are|do|did|was)|guess what|thanks"
    r"|thank you|(?:look|listen|stop|wait) [,.!]) )"
)
_LISTED = re.compile(r" , (?:(?:my R|N)\d+ (?:,|and)|R\d+ (?:, )?and|and (?:my |me |[NR]\d))")
_ALONE = re.compile(r" R\d+ (?:\. )?")
_SIGNS = re.compile(r"(?:^|[,;]|(?:lots of|with|all my|much)) love , $|^ (?:from|xx+|xoxo) , $")
_FONDLY = re.compile(r" (?:(?:love|miss|proud of) you(?: too)?|birthday|good ?night)(?: ,)? $")
_GREETED = re.compile(r" (?:hi|hey|hello|thanks|thank you|bye|congrats)(?: ,)? $")
_NOTHING_ELSE = re.compile(r"(?: (?:R\d+|o+h+|a+h+|aw+|no+|poor|[^\w\s]))+ ")
_TRAILS_OFF = re.compile(r"\W*(?:\w+,? )?\w+ ?(?:\.\.|…)")
_CALLED = "|".join(sorted(vocabulary.CALLED))
_TRAILS_ON = re.compile(rf"\b({_CALLED}) ?(?:\.\.+|…) ?\1\b", re.IGNORECASE)
_CHANTED = re.compile(rf"(?:oh,? )?({_CALLED})(?:[,. ]+(?:oh,? )?\1)+[^\w!?]*", re.IGNORECASE)
_THIRD_PERSON = re.compile(r"\b(?:s?he|her|him|his)\b", re.IGNORECASE)
_MOURNS = re.compile(r"\b(?:rip|rest in peace|in heaven|wherever you are|were still here)\b", re.I)
_BY_AGE = frozenset("big little lil baby".split())
_MOST = 20


def role_words(text: str) -> list[RoleWord]:
    """The relatives that `text` refers to by role, each once and in order.

    Questions count, because they refer to people too. Quotations do not, being another's words.
    """
    if not vocabulary.has_cue(text):
        return []
    found = (word for shape in shapes(text) for _, word in in_shape(shape))
    return list(dict.fromkeys(found))[:_MOST]


def in_shape(shape: Shape) -> Iterator[tuple[int, RoleWord]]:
    answers = _ALONE.fullmatch(shape.text) and not shape.following  # as to "Who told you?"
    for found in _UNNAMED.compiled.finditer(shape.text):
        start, end, word = found.start(), found.end(), shape.word(found["role"])
        if _DESCRIBES.search(shape.before(start)) or _COMPOUND.match(shape.text, end):
            continue
        if found["my"]:
            if first := _FIRST_OF_TWO.compiled.match(shape.text, start):
                yield start, RoleWord(shape.word(first["role"]), calls=False, bare=False)
            if not first or first.end() == end:
                yield start, RoleWord(word, calls=False, bare=False)
        elif shape.is_bare(found["role"], start):
            if shape.qualifier(found["role"]).lower() not in _BY_AGE:  # as in "big daddy"
                yield start, RoleWord(word, calls=_is_call(shape, found) and not answers, bare=True)
        elif _is_family_sense(shape, found) and _is_call(shape, found):
            yield start, RoleWord(word, calls=True, bare=True)


def _is_call(shape: Shape, found: re.Match[str]) -> bool:
    before = shape.before(found.start())
    return bool(
        (_SET_OFF.search(before) or FINISHED.search(before) or _FONDLY.search(before))
        and _PAUSES.match(shape.text, found.end())
        and not _LISTED.match(shape.text, found.end())
        and not _SIGNS.search(before)
        and not _is_lament(shape)
    )


def _is_lament(shape: Shape) -> bool:
    """Whether a relative is thought of and not spoken to, as in "Grandma... grandma..."."""
    said = f"{shape.sentence.own} {shape.following}"
    whole = f"{shape.previous.sentence.own} {said}" if shape.previous else said
    if _MOURNS.search(said) or _TRAILS_ON.search(said) or _CHANTED.fullmatch(whole):
        return True
    trails_off = _TRAILS_OFF.match(shape.sentence.own)
    if _NOTHING_ELSE.fullmatch(shape.text):
        return bool(trails_off and "?" not in said)
    return bool(trails_off and _THIRD_PERSON.search(said) and " you" not in shape.text)


def _is_family_sense(shape: Shape, found: re.Match[str]) -> bool:
    """Anybody may be called "son" or "sis", but hardly "big sis", or in "love you, son"."""
    role, before = found["role"], shape.before(found.start())
    if shape.word(role) == "son":
        return not shape.has_capital(role) and _FONDLY.search(before) is not None
    is_greeted = _GREETED.search(before) or _FONDLY.search(before)
    is_sibling = shape.word(role) in ("sis", "sister", "brother")
    return bool(is_sibling and is_greeted and shape.qualifier(role) in _BY_AGE)
