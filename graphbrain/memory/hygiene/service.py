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
    """Forgets memories, merges repeats and draws insights: `brain.hygiene`.

    Nothing is lost unless `Config` sets `forget_below`, `max_memories` or `consolidate_after`.
    """

    def record(self, signal: MemorySignal) -> None:
        """Count a use of a memory, or replace its importance. Both decide how soon it fades.

            said = room.observe("ana", "The key is under the mat")
            brain.hygiene.record(MemorySignal(id=said.id, room=room.id, cited=True))

        Args:
            signal: Which memory, and what to change. A forgotten memory stays forgotten.

        Raises:
            NotFoundError: If there is no such memory.
        """
        if not isinstance(signal, MemorySignal):
            raise InvalidInputError(f"record takes a MemorySignal, not {type(signal).__name__}")
        self._adjust(signal.id, signal.room, uses=int(signal.cited), importance=signal.importance)

    def pin(self, id: str, *, room: str | None = None) -> None:
        """Keep a memory from being forgotten or merged. Retracting or erasing still deletes it.

            said = room.observe("ana", "The key is under the mat")
            brain.hygiene.pin(said.id, room=room.id)

        Args:
            id: The id of a message, note or summary.
            room: The id of a message's room. Leave it out for a note or a summary.

        Raises:
            NotFoundError: If there is no such memory, or it is already forgotten.
        """
        if not self._adjust(id, room, pinned=True):
            raise NotFoundError(
                f"Memory {id!r} is already forgotten, so it cannot be pinned: "
                "store its text again with remember"
            )

    def unpin(self, id: str, *, room: str | None = None) -> None:
        """Let a pinned memory be forgotten or merged like any other.

        Args:
            id: The id of a message, note or summary.
            room: The id of a message's room. Leave it out for a note or a summary.

        Raises:
            NotFoundError: If there is no such memory.
        """
        self._adjust(id, room, pinned=False)

    def tick(self, limit: int | None = None, *, dry_run: bool = False) -> HygieneTick:
        """Merge similar old memories and then forget the most faded, as far as `Config` asks.

            would_go = brain.hygiene.tick(dry_run=True).forgotten

        Neither can be undone, so try new settings with a dry run. `Brain.tick` calls this.

        Args:
            limit: The most memories to examine for merging, and the most to forget. By default,
                there is no limit.
            dry_run: Report what would happen, without writing anything or calling an LLM.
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

        The rules find topics that somebody keeps raising. A failed LLM call is reported in the
        result, and its memories wait for the next call. `Brain.reflect` calls this.

        Args:
            limit: The most memories for the rules to read, and the most to send to the LLM. By
                default, there is no limit.
        """
        return Reflector(self._runtime).run(_most(limit))

    def reflections(self, *, present: Iterable[str] | None = None) -> list[Reflection]:
        """List the insights that `reflect` has drawn, newest first.

        Prompts and `Room.recall` leave them out, so this is the way to use them.

        Args:
            present: List only those that all of these people may hear. By default, list all.
        """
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
