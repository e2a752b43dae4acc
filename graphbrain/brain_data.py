"""The part of a `Brain` that erases, exports and restores what is stored."""

import os
from collections.abc import Iterable

from graphbrain.connection import Connection
from graphbrain.ingest import tombstones
from graphbrain.memory import archive, deletion, erasure
from graphbrain.memory.archive import Archive
from graphbrain.memory.brain_deletion import delete_brain
from graphbrain.types import inputs
from graphbrain.types.erasure import Erasure


class BrainData(Connection):
    def erase(self, person: str, *, all_agents: bool = False, dry_run: bool = False) -> Erasure:
        """Delete a person, their messages, the messages about them, and all that came of those.

        Messages that only may be about them are kept, and returned in `Erasure.doubtful`. If the
        call is interrupted, call it again or `tick`.

        Args:
            person: Any of the person's ids.
            all_agents: Erase them from every brain of this tenant.
            dry_run: Change nothing, and list in `Erasure.would_delete` what would go.

        Raises:
            InvalidInputError: If `person` is the agent.
        """
        person = inputs.identifier(person, "person")
        flags = inputs.flag(all_agents, "all_agents"), inputs.flag(dry_run, "dry_run")
        return erasure.erase(self._runtime, person, *map(bool, flags))

    def delete_room(self, id: str, *, followers: bool = False) -> Erasure:
        """Delete a room, its messages, what came of them, and all that has it as its audience.

        Its members stay. If the call is interrupted, call it again or `tick`.

        Args:
            id: The room's id. If there is no such room, every count returned is 0.
            followers: Also delete the rooms that follow this room's member list.

        Raises:
            InvalidInputError: If other rooms follow it and `followers` is not set.
        """
        id, too = inputs.identifier(id, "id"), bool(inputs.flag(followers, "followers"))
        return deletion.delete_room(self._runtime, id, too)

    def delete(self) -> Erasure:
        """Delete all that this agent stores in this tenant, which leaves an empty brain.

        If the call is interrupted, the brain refuses writes until it is called again.

        Raises:
            GraphbrainError: If another call, such as a restore, fills the brain meanwhile.
        """
        return delete_brain(self._runtime.store)

    def erased(self, ids: Iterable[str]) -> set[str]:
        """Find out which people have been erased from this brain.

            gone = brain.erased(["ana", "ben"])

        Args:
            ids: The people to ask about. The brain cannot list the erased by itself, since it keeps
                only hashes of their ids.

        Returns:
            Those of `ids` that were erased.
        """
        asked = inputs.identifiers(ids, "ids")
        return self._runtime.store.read(lambda tx: tombstones.erased(tx, asked))

    def export(
        self, path: str | os.PathLike[str], *, person: str | None = None, unheard: bool = False
    ) -> Archive:
        """Write the whole brain, or one person's own data, as JSON Lines.

        Args:
            path: The file to write. It replaces any file of that name.
            person: Write only this person's data, and of that only what they may hear.
            unheard: With `person`, add what is stored about them that they may not hear.

        Raises:
            InvalidInputError: If the file cannot be written, or `unheard` has no `person`.
            NotFoundError: If there is no such person.
        """
        person = None if person is None else inputs.identifier(person, "person")
        unheard = bool(inputs.flag(unheard, "unheard"))
        return archive.export(self._runtime, inputs.path(path), person, unheard)

    def restore(self, path: str | os.PathLike[str]) -> Archive:
        """Fill an empty brain from a file that `export` wrote.

            brain.export("family.jsonl")
            brain.for_agent(brain.agent, tenant="copy").restore("family.jsonl")

        The whole file is checked before anything is written. If the call is interrupted, the brain
        refuses writes until you restore again.

        Args:
            path: The export of a whole brain. One person's export cannot be restored.

        Raises:
            InvalidInputError: If the brain is not empty, the file is unreadable, altered or from a
                newer graphbrain, or somebody in it has the id of this brain's agent.
            GraphbrainError: If another restore takes over the brain meanwhile.
        """
        return archive.restore(self._runtime, inputs.path(path))
