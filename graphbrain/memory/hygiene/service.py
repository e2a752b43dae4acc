"""The handle that a brain gives out as `brain.hygiene`."""

from collections.abc import Iterable, Mapping

from graphbrain.graph.raw import native
from graphbrain.ingest.records import missing, node_id
from graphbrain.memory.hygiene.consolidation import Consolidator
from graphbrain.memory.hygiene.forgetting import evict
from graphbrain.memory.hygiene.models import HygieneReflect, HygieneTick, MemorySignal, Reflection
from graphbrain.memory.hygiene.reflection import Reflector
from graphbrain.service import Service
from graphbrain.types import inputs
from graphbrain.types.errors import InvalidInputError, NotFoundError


class Hygiene(Service):
    """Forgets, merges and reflects on memories. Nothing is lost unless `Config` asks for it."""

    def record(self, signal: MemorySignal) -> None:
        """Count a citation of a memory, or replace its importance. A forgotten one stays so."""
        if not isinstance(signal, MemorySignal):
            raise InvalidInputError(f"record takes a MemorySignal, not {type(signal).__name__}")
        self._adjust(signal.id, signal.room, uses=int(signal.cited), importance=signal.importance)

    def pin(self, id: str, *, room: str | None = None) -> None:
        """Keep a memory from being forgotten or merged. A note or a summary has no `room`."""
        if not self._adjust(id, room, pinned=True):
            raise NotFoundError(
                f"Memory {id!r} is already forgotten, so it cannot be pinned: "
                "store its text again with remember"
            )

    def unpin(self, id: str, *, room: str | None = None) -> None:
        self._adjust(id, room, pinned=False)

    def tick(self, limit: int | None = None, *, dry_run: bool = False) -> HygieneTick:
        """Merge similar old memories, then forget the least retained, as far as `Config` asks.

        `limit` bounds the memories newly examined for merging, and those forgotten. A dry run
        writes nothing and calls no LLM.
        """
        most, dry_run = _most(limit), bool(inputs.flag(dry_run, "dry_run"))
        now = self._runtime.time()
        merger = Consolidator(self._runtime, now, dry_run=dry_run)
        merger.run(most)
        forgotten = evict(
            self._runtime, now, most, spare=merger.touched, freed=merger.owed, dry_run=dry_run
        )
        return HygieneTick(
            forgotten=tuple(forgotten),
            consolidated=tuple(merger.done),
            failed=merger.failed,
            dry_run=dry_run,
        )

    def reflect(self, limit: int | None = None) -> HygieneReflect:
        """Draw insights from each audience's new memories, by rules and with any LLM.

        `limit` bounds the memories that the rules take in, and those sent to the LLM.
        """
        return Reflector(self._runtime).run(_most(limit))

    def reflections(self, *, present: Iterable[str] | None = None) -> list[Reflection]:
        """The insights, newest first. With `present`, those that all of them may hear."""
        rows = self._runtime.read_for(
            present, lambda tx, visible: tx.rows("memory/hygiene/reflections", audiences=visible)
        )
        return [Reflection(**native(row)) for row in rows]

    def _upkeep(self, limit: int) -> Mapping[str, int]:
        swept = self.tick(limit)
        merged = sum(len(summary.sources) for summary in swept.consolidated)
        return {"forgotten": len(swept.forgotten) + merged}

    def _reflection(self) -> HygieneReflect:
        return self.reflect()

    def _adjust(self, id: str, room: str | None, **changes: float | None) -> bool:
        """False if the memory is forgotten, and so was left as it is."""
        id = inputs.identifier(id, "id")
        room = None if room is None else inputs.identifier(room, "room")
        given = {"uses": 0, "importance": None, "pinned": None} | changes
        row = self._runtime.write(
            lambda tx: tx.row("memory/hygiene/adjust", id=node_id(room, id), **given)
        )
        if row:
            return bool(row["is_live"])
        if room is None:
            raise NotFoundError(f"No note or summary has the id {id!r}: for a message, give room=")
        raise missing(room, id)


def _most(limit: int | None) -> int:
    return 2**31 - 1 if limit is None else inputs.count(limit, "limit")
