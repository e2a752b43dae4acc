"""Finds that one of the speaker's people has died, which makes them a "late husband", say."""

import re
from collections.abc import Iterator

from graphbrain.perception import roles
from graphbrain.perception.pointers import SPEAKER, Who
from graphbrain.perception.rules.assertion import asserts
from graphbrain.perception.rules.hostility import is_playful
from graphbrain.perception.sentences import sentences
from graphbrain.types.findings import RoleFinding
from graphbrain.types.inputs import MAX_ID_LENGTH

_CUE = re.compile(r"died|passed away|y late ")
_ROLE, _NAME = r"(?P<role>[A-Za-z-]+)", r"(?P<name>[A-Z][^\W\d_]+)"
_PATTERNS = (
    re.compile(
        rf"(?:\b[Mm]y |^){_ROLE}(?:,? {_NAME},?)?"
        r" (?:(?:has|just|sadly|suddenly) )*(?:died|passed away)"
        r"\b(?! (?:laughing|inside|again|a little"
        r"|of (?:shame|boredom|embarrassment)|in (?:the|our) game))"
    ),
    re.compile(rf"\b[Mm]y late {_ROLE},? {_NAME}"),
)
_LONGEST = 4_000


def deaths(text: str) -> Iterator[RoleFinding]:
    if not _CUE.search(text) or is_playful(text):
        return
    for sentence in sentences(text[:_LONGEST]):
        for found in (found for pattern in _PATTERNS for found in pattern.finditer(sentence)):
            role, name = found["role"].lower(), found["name"]
            if (
                role in roles.WORDS
                and len(name or role) <= MAX_ID_LENGTH
                and asserts(text, found[0])
            ):
                holder = Who("name", name) if name else Who("role", role)
                quote = sentence if sentence in text else found[0]
                yield RoleFinding(
                    quote=quote, person=str(holder), role=roles.LATE + role, of=str(SPEAKER)
                )
