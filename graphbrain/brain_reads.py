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
        """Build the prompt as it would be if exactly `viewer` and `present` were listening.

            brain.context("ben", "When is the party?", present=["ana"], room="home").prompt

        Use it when a member has stepped out, or to see what a group would be told. To answer in a
        room, use `Room.context`, which cannot leave a member out. Nothing is stored.

        Args:
            viewer: The id of the person being answered. People are described from their side.
            text: What they have just said, which decides the memories and facts to include.
            present: The other listeners. Give `[]` if the viewer is alone with the agent.
            room: The id of the room whose conversation is going on. Its members count only if you
                name them, and a public room still uses only what is public.
            at: The time for which ties fade and roles hold. By default, now. It hides no message.
            budget: The token limits of the prompt. The default is `Config.budget`.
            exclude: The ids of messages not to quote, such as those in your own chat history.

        Raises:
            NotFoundError: If there is no such room.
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
        """Rank everybody who is tied to a person, closest first.

            closest = [tie.name for tie in brain.circle("ana")[:5]]

        Closeness weighs how much and how recently two people have talked, how memorable the talk
        was, and trust. `Config` has the weights.

        Args:
            ego: The id of the person at the centre. An unknown id gives an empty list.
            present: Use only what all of these people have heard. By default, use everything.
            at: The time for which ties fade and roles hold. By default, now.
        """
        ego, now = inputs.identifier(ego, "ego"), self._runtime.time(at)
        config = self._runtime.config
        return self._runtime.read_for(
            present, lambda tx, visible: circle(tx, ego, visible, now, config).get()
        )

    def kinship(self, a: str, *, to: str, present: Iterable[str] | None = None) -> list[Kinship]:
        """Work out what one person is to another, from stated roles and chains of them.

            brain.relate("ana", "sister", of="ben", audience=EVERYONE)
            brain.relate("leo", "son", of="ben", audience=EVERYONE)
            assert brain.kinship("leo", to="ana")[0].role == "nephew"

        Args:
            a: The id of the person whose role is wanted.
            to: The id of the other person.
            present: Use only what all of these people have heard. By default, use everything.

        Returns:
            The stated roles and then the inferred ones, or an empty list if none is known. A chain
            with two meanings, such as father or father-in-law, gives both.

        Raises:
            InvalidInputError: If both ids stand for the same person.
        """
        a, to, now = inputs.identifier(a, "a"), inputs.identifier(to, "to"), self._runtime.time()
        return self._runtime.read_for(
            present, lambda tx, visible: kinship(tx, *_two(tx, a, to), visible, now)
        )

    def stance(self, a: str, *, toward: str, present: Iterable[str] | None = None) -> Stance:
        """Estimate how one person feels about another, from -1 to 1.

            stance = brain.stance("ana", toward="ben")
            is_hostile = stance.value < 0 and stance.confidence > 0.5

        The stance is observed if there is a rating or clear feeling in their talk, and is otherwise
        inferred from the ties around the two. With no evidence the value is about 0.9, since most
        ties are friendly, and the confidence is 0, so read the two together.

        Args:
            a: The id of the person who has the feeling.
            toward: The id of the person whom it is about.
            present: Use only what all of these people have heard. By default, use everything.

        Raises:
            InvalidInputError: If both ids stand for the same person.
        """
        a, toward = inputs.identifier(a, "a"), inputs.identifier(toward, "toward")
        return self._runtime.read_for(
            present, lambda tx, visible: stance(tx, *_two(tx, a, toward), visible)
        )

    def cypher(self, query: str, /, **params: Any) -> list[dict[str, Any]]:
        """Run a read-only Cypher query, or one of the named queries that come with graphbrain.

            brain.cypher("roles", person="ana")
            brain.cypher("strained_dyads", limit=10)

        `$tenant` and `$agent` are bound, but nothing enforces them or any audience: a query can
        read every brain in the database. So never run one that a user or a model wrote.

        Args:
            query: Cypher, or a query's name. The command `graphbrain cypher` lists the names.
            **params: The values of the query's `$parameters`.

        Returns:
            A dict for each row. A node or edge comes as a dict of its properties, and a path as a
            list of those.

        Raises:
            InvalidInputError: If the query writes or is invalid, no query has that name, or a named
                query's parameter is missing or unknown.
        """
        query, runtime = inputs.text(query, "query"), self._runtime
        return cookbook.run(runtime.store, query, params, runtime.config, runtime.time())

    def to_networkx(
        self, *, present: Iterable[str] | None = None, at: datetime | None = None
    ) -> "nx.DiGraph[str]":
        """Build a directed networkx graph of the people and their ties.

            graph = brain.to_networkx()
            closeness = graph.edges["ana", "ben"]["closeness"]

        Args:
            present: Use only what all of these people have heard. By default, use everything.
            at: The time for which ties fade and roles hold. By default, now.

        Returns:
            A node for each person's id, with `name`, `is_agent` and `community` (a Louvain group's
            number, or `None` for the agent). An edge leads to everybody in their `circle`, with
            `closeness`, `layer`, `rank`, `valence`, `trust`, `interactions` and `roles`.
        """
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
