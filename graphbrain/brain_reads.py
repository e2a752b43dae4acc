"""The part of a `Brain` that reads. Each read sees everything unless it is given `present`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING, Any, TypeVar

from graphbrain.audiences import audiences
from graphbrain.audiences.presence import Presence, survey
from graphbrain.connection import Connection
from graphbrain.envelope import assembly, reads
from graphbrain.envelope.context import Context
from graphbrain.graph.store import Tx
from graphbrain.memory.evidence import evidence
from graphbrain.social import cookbook, identity
from graphbrain.social.circle import circle
from graphbrain.social.facts import listing
from graphbrain.social.kinship import kinship
from graphbrain.social.network import network
from graphbrain.social.stance import stance
from graphbrain.types import inputs
from graphbrain.types.config import Budget
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.evidence import Evidence
from graphbrain.types.minds import Fact, FactKind, Hub
from graphbrain.types.models import Kinship, RelationalProfile, Stance

if TYPE_CHECKING:
    import networkx as nx

T = TypeVar("T")


class BrainReads(Connection):
    def context(
        self,
        viewer: str,
        text: str | None = None,
        *,
        present: Iterable[str],
        room: str | None = None,
        at: datetime | None = None,
        budget: Budget | None = None,
        exclude: Iterable[str] = (),
    ) -> Context:
        """The prompt if exactly `viewer` and `present` were listening. It stores nothing.

        `room` is the id of the room whose talk is going on. Its members count only if you name
        them, so to answer in a room, use `Room.context`. A public room stays public.
        """
        return assembly.context(
            self._runtime,
            None if room is None else inputs.identifier(room, "room"),
            viewer,
            text,
            others=present,
            with_members=False,
            at=at,
            budget=budget,
            exclude=exclude,
        )

    def about(self, person: str, *, present: Iterable[str] | None = None) -> Hub:
        """All that is known of a person: their roles, ties, tagline, profile and mind.

        Args:
            person: Their id, or a name that they were given with `Brain.person`.
            present: Use only what all of these people have heard. By default, use everything.
        """
        person, config = inputs.identifier(person, "person"), self._runtime.config
        return self._read(
            present, person, lambda tx, scene, now: reads.about(tx, scene, person, now, config)
        )

    def facts(
        self,
        about: str | None = None,
        *,
        kind: FactKind | None = None,
        present: Iterable[str] | None = None,
    ) -> list[Fact]:
        """The current facts, plans and promises, the latest first.

        Args:
            about: A person's id, a name that they were given with `Brain.person`, or a topic.
            kind: "belief", "desire", "intention" or "promise".
            present: Use only what all of these people have heard. By default, use everything.
        """
        about = None if about is None else inputs.identifier(about, "about")
        kind, config = listing.checked_kind(kind), self._runtime.config
        return self._read(
            present,
            about,
            lambda tx, scene, now: listing.facts(tx, scene, about, kind, now, config),
        )

    def evidence(self, id: str) -> Evidence:
        """Why the brain holds something: the messages behind it, and who may know it.

        It is for the host, since it quotes messages whoever heard them.

            for role in brain.about("ana").roles:
                print(role.role, [message.text for message in brain.evidence(role.id).messages])

        Args:
            id: That of a role, rating, fact, tagline, hint, request, note or signal.

        Raises:
            NotFoundError: If nothing has that id, as after `retract`.
        """
        id = inputs.identifier(id, "id")
        return self._runtime.store.read(lambda tx: evidence(tx, id))

    def circle(
        self, ego: str, *, present: Iterable[str] | None = None, at: datetime | None = None
    ) -> list[RelationalProfile]:
        """Everybody tied to `ego`, closest first. With `present`, by what they all have heard."""
        ego, now = inputs.identifier(ego, "ego"), self._runtime.time(at)
        config = self._runtime.config
        return self._runtime.read_for(
            present, lambda tx, visible: circle(tx, ego, visible, now, config).get()
        )

    def kinship(self, a: str, *, to: str, present: Iterable[str] | None = None) -> list[Kinship]:
        """What `a` is to another person: the stated roles, then those that chains of them imply."""
        a, to, now = inputs.identifier(a, "a"), inputs.identifier(to, "to"), self._runtime.time()
        return self._runtime.read_for(
            present, lambda tx, visible: kinship(tx, *_two(tx, a, to), visible, now)
        )

    def stance(self, a: str, *, toward: str, present: Iterable[str] | None = None) -> Stance:
        """How `a` stands toward another: as observed, or else as the ties around them suggest."""
        a, toward = inputs.identifier(a, "a"), inputs.identifier(toward, "toward")
        return self._runtime.read_for(
            present, lambda tx, visible: stance(tx, *_two(tx, a, toward), visible)
        )

    def cypher(self, query: str, /, **params: Any) -> list[dict[str, Any]]:
        """Run a read-only query, or the one of that name in the cookbook.

        `$tenant` and `$agent` are bound, but nothing enforces them.
        """
        query, runtime = inputs.text(query, "query"), self._runtime
        return cookbook.run(runtime.store, query, params, runtime.config, runtime.time())

    def to_networkx(
        self, *, present: Iterable[str] | None = None, at: datetime | None = None
    ) -> "nx.DiGraph[str]":
        """People, each with a `community`, and an edge to everybody in their `circle`."""
        listeners = None if present is None else inputs.identifiers(present, "present")
        runtime, now = self._runtime, self._runtime.time(at)
        visible = runtime.read_for(listeners, lambda _, visible: visible)
        return network(runtime.store, visible, listeners or (), now, runtime.config)

    def _read(
        self,
        present: Iterable[str] | None,
        name: str | None,
        work: Callable[[Tx, Presence, datetime], T],
    ) -> T:
        """Run a read for `present`, or for the operator. `name` is looked up among the people."""
        others = () if present is None else inputs.identifiers(present, "present")
        now, config, text = self._runtime.time(), self._runtime.config, name and f"@{name}"

        def read(tx: Tx) -> T:
            scene = survey(
                tx, None, None, text, now, config, others=others, may_be_empty=present is None
            )
            return work(tx, scene if others else replace(scene, audiences=audiences.ALL), now)

        return self._runtime.store.read(read)


def _two(tx: Tx, a: str, b: str) -> tuple[str, str]:
    """The people whom two ids stand for."""
    kept = identity.canonical(tx, [a, b])
    if kept[a] == kept[b]:
        raise InvalidInputError(f"{a!r} and {b!r} are the same person: give two different people")
    return kept[a], kept[b]
