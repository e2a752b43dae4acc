"""`Claim`, the belief, desire or intention that one rule finds in a clause."""

from datetime import datetime
from typing import Literal, NamedTuple

from graphbrain.types.findings import Kind

Basis = Literal["fact", "opinion", "news"]


class Claim(NamedTuple):
    """One rule's reading of a clause, with "I" and "my car" still as subjects."""

    subject: str
    key: str
    value: str | bool
    basis: Basis = "fact"
    kind: Kind = "belief"
    due: datetime | None = None
