"""What the rules find, before anybody in it has been looked up."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Addressee = Literal["certain", "likely", "none"]
"""How well it is known who "you" is. "likely" is for a message that merely follows theirs."""


@dataclass(frozen=True)
class Who:
    """A person as a sentence points to them.

    `word` is a proper name as written, or for "role" the speaker's word for a relative of theirs.
    "anybody" is the unnamed other party of a break-up.
    """

    how: Literal["speaker", "addressee", "name", "role", "anybody"]
    word: str = ""


SPEAKER, ADDRESSEE, ANYBODY = Who("speaker"), Who("addressee"), Who("anybody")


@dataclass(frozen=True)
class Statement:
    """`holder` is `role` of `of`, or with `ended` is so no longer. `quote` is the sentence."""

    holder: Who
    role: str
    of: Who
    quote: str
    ended: bool = False


@dataclass(frozen=True)
class RoleWord:
    """The speaker's own relative, unnamed: "my sister", or with `bare`, "Mum"."""

    word: str
    calls: bool
    bare: bool


class Match(NamedTuple):
    """What one rule makes of a sentence, whether or not the sentence means it."""

    holder: Who
    role: str
    of: Who
    start: int
    """Where it begins in the sentence's shape."""
    ended: bool = False
    needs_certainty: bool = False
    """Whether a likely addressee is too little to go on."""
