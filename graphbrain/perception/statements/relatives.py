"""Finds where speakers refer to their own relatives by role alone: "my sister", "thanks, Mum"."""

import re
from collections.abc import Iterator

from graphbrain.perception.statements import vocabulary
from graphbrain.perception.statements.records import RoleWord
from graphbrain.perception.statements.shapes import FINISHED, Shape, pattern, shapes

_UNNAMED = pattern(r"(?P<my>my (?:ROLE and )?)?(?P<role>ROLE)(?! (?:NAME|ROLE|ROLES|to be) )")
_FIRST_OF_TWO = pattern(r"my (?P<role>ROLE) and ROLE")
_COMPOUND = re.compile(
    r" (?:of|jokes?|bod|jeans|life|mode|group|guilt|figure|tongue|company|process|'s the word) "
)
_DESCRIBES = re.compile(
    r" (?:N\d+|you|he|she|i) (?:am|is|are|'s|was|were)(?: (?:not|no longer|like|still))? $| like $"
)
_SET_OFF = re.compile(
    r"(?:^|[,;!]| (?:oh|hi|hey|hello|thanks|(?:thank|love|miss|see) you|sorry|morning|night"
    r"|goodnight|bye|goodbye|birthday|please|okay|ok|yes|yeah|no|well|look|listen|come on"
    r"|(?:you|i) know|but|so|now))(?: R\d+ and)? $"
)
_PAUSES = re.compile(
    r"(?: and R\d+)? (?:[^\w\s']|$|(?:i|you|please|(?:can|could|do|did|are|will|would) (?:you|i)) )"
)
_LISTED = re.compile(r" , (?:(?:my R|N)\d+ (?:,|and)|R\d+ (?:, )?and|and (?:my |me |[NR]\d))")
_ALONE = re.compile(r" R\d+ (?:\. )?")
_MOST = 20


def role_words(text: str) -> list[RoleWord]:
    """Each once, in order. A question refers to people too; a quotation does not."""
    if not vocabulary.has_cue(text):
        return []
    found = (word for shape in shapes(text) for _, word in in_shape(shape))
    return list(dict.fromkeys(found))[:_MOST]


def in_shape(shape: Shape) -> Iterator[tuple[int, RoleWord]]:
    answers = _ALONE.fullmatch(shape.text) and not shape.following  # as to "Who told you?"
    for found in _UNNAMED.finditer(shape.text):
        start, end, word = found.start(), found.end(), shape.word(found["role"])
        if _DESCRIBES.search(shape.before(start)) or _COMPOUND.match(shape.text, end):
            continue
        if found["my"]:
            if first := _FIRST_OF_TWO.match(shape.text, start):
                yield start, RoleWord(shape.word(first["role"]), calls=False, bare=False)
            if not first or first.end() == end:
                yield start, RoleWord(word, calls=False, bare=False)
        elif shape.is_bare(found["role"], start):
            calls = (
                (_SET_OFF.search(shape.before(start)) or FINISHED.search(shape.before(start)))
                and _PAUSES.match(shape.text, end)
                and not _LISTED.match(shape.text, end)
                and not answers
            )
            yield start, RoleWord(word, calls=bool(calls), bare=True)
