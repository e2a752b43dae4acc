"""What the rules read, and what they give back."""

from datetime import datetime
from typing import Literal, NamedTuple

from graphbrain.types.minds import Kind

Basis = Literal["fact", "opinion", "news"]


class Stated(NamedTuple):
    kind: Kind
    subject: str | None
    """As written. None is the speaker, and "it" is whatever was last spoken of."""
    key: str
    """Within one subject, a later value supersedes an earlier one under the same key."""
    value: str | bool
    """Equal for two wordings of one value. "not X" ends X and leaves any other value alone."""
    basis: Basis
    """Hearers do not take up an opinion. News announces a change."""
    quote: str
    due: datetime | None


class Claim(NamedTuple):
    """One rule's reading of a clause, with "I" and "my car" still as subjects."""

    subject: str
    key: str
    value: str | bool
    basis: Basis = "fact"
    kind: Kind = "belief"
    due: datetime | None = None
