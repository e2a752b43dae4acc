"""Keeps a forgotten value out of whatever is said later. Only a hash of the value is stored."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from graphbrain.audiences import audiences
from graphbrain.audiences.audiences import Audience
from graphbrain.graph.store import Tx, WriteTx
from graphbrain.perception import values
from graphbrain.social import identity
from graphbrain.types.ids import digest


class Screened(NamedTuple):
    text: str
    unmasked: str | None = None
    """The words as they were said, if they are somebody else's and so must stay stored."""


class Circle:
    """Those who heard a value from whoever first said it. From others, it is a coincidence."""

    def __init__(
        self, tx: Tx, heard_by: Collection[Audience], owners: Collection[str] = ()
    ) -> None:
        self._tx = tx
        self._is_public = any(audience.kind == "everyone" for audience in heard_by)
        self._people = set(owners).union(*map(self._listeners, heard_by))

    def is_among(self, audience: Audience) -> bool:
        if self._is_public or audience.kind == "everyone":
            return True
        return not self._people.isdisjoint(self._listeners(audience))

    def _listeners(self, audience: Audience) -> set[str]:
        ids = audiences.listeners(self._tx, audience)
        return set(identity.canonical(self._tx, ids).values())


class _Mask(NamedTuple):
    id: str
    key: str
    owners: list[str]
    """Every id of the person who had it forgotten."""
    circle: Circle


class Masks:
    """The forgotten values that occur in some texts. It takes no query if the brain has none."""

    def __init__(self, tx: WriteTx, texts: Iterable[str]) -> None:
        self._tx, self._masks = tx, list[_Mask]()
        if not tx.mask_lengths:
            return
        keys = {_hash(s.key): s.key for text in texts for s in values.spans(text, tx.mask_lengths)}
        for row in tx.rows("ingest/masks/find", hashes=list(keys)) if keys else ():
            circle = Circle(tx, [*map(Audience.from_row, row["audiences"])], row["owners"])
            self._masks.append(_Mask(row["id"], keys[row["hash"]], row["owners"], circle))

    def screen(
        self, text: str, speaker: str | None, audience: Audience, *, may_retell: bool = True
    ) -> Screened:
        """The text to store. A value that its owner tells afresh is no longer forgotten."""
        removed, masked = set[str](), set[str]()
        for mask in [mask for mask in self._masks if values.holds(text, mask.key)]:
            if may_retell and speaker in mask.owners and values.is_told_afresh(text, mask.key):
                self._tx.rows("ingest/masks/delete", id=mask.id)
                self._masks.remove(mask)
            elif mask.circle.is_among(audience):
                (removed if speaker in (*mask.owners, self._tx.agent) else masked).add(mask.key)
        kept = values.without(text, removed)
        return Screened(values.without(kept, masked), kept if masked else None)


def create(tx: WriteTx, key: str, owner: str, heard_by: Collection[Audience]) -> None:
    tx.rows(
        "ingest/masks/create",
        id=f"{_hash(key)}:{digest(owner)}",
        length=len(key),
        owner=owner,
        audiences=[audience.id for audience in heard_by],
    )
    tx.mask_lengths = [*{*tx.mask_lengths, len(key)}]
    identity.absorb(tx, [owner])


def _hash(key: str) -> str:
    return digest("mask", key)
