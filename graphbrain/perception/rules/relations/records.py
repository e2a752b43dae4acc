"""What the rules find, before anybody in it has been looked up."""

from dataclasses import dataclass
from typing import NamedTuple

from graphbrain.perception.pointers import Who


@dataclass(frozen=True)
class RoleWord:
    """The speaker's own relative, unnamed: "my sister", or with `bare`, "Mum"."""

    word: str
    calls: bool
    bare: bool


class Match(NamedTuple):
    """A role that one rule matched, before the checks for jokes, guesses and reported speech."""

    holder: Who
    role: str
    of: Who
    start: int
    """The offset of the match in the text of the sentence's shape."""
    ended: bool = False
    needs_certainty: bool = False
    """Whether to drop the role when the addressee is only a guess."""
