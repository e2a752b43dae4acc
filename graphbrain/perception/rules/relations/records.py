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
    """What one rule makes of a sentence, whether or not the sentence means it."""

    holder: Who
    role: str
    of: Who
    start: int
    """Where it begins in the sentence's shape."""
    ended: bool = False
    needs_certainty: bool = False
    """Whether a likely addressee is too little to go on."""
