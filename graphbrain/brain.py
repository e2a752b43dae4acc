"""The operator's handle on one agent's social memory."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime
from typing import Any, Self

import neo4j

from graphbrain import inputs
from graphbrain.config import Config
from graphbrain.errors import InvalidInputError
from graphbrain.field import audiences, membership, people, relations, rooms
from graphbrain.field.audiences import Audience
from graphbrain.field.circle import circle
from graphbrain.graph import connect, raw
from graphbrain.graph.database import Database
from graphbrain.graph.store import Store, Tx
from graphbrain.models import EVERYONE, Everyone, History, Person, Rating, RelationalProfile, Role
from graphbrain.room import Room
from graphbrain.runtime import Clock, Runtime


class Brain:
    """One agent's memory within one tenant. It may be shared between threads.

    A brain sees everything unless a read is given `present`. To speak to people, use a `Room`.
    """

    def __init__(
        self,
        driver: neo4j.Driver,
        *,
        database: str | None = None,
        agent: str = "agent",
        tenant: str = "default",
        config: Config | None = None,
        clock: Clock | None = None,
    ) -> None:
        """A brain on the caller's own driver, which it never closes."""
        self._open(lambda c: connect.borrowed(driver, database, c), agent, tenant, config, clock)

    @classmethod
    def connect(
        cls,
        uri: str,
        auth: tuple[str, str] | neo4j.Auth | None,
        *,
        database: str | None = None,
        agent: str = "agent",
        tenant: str = "default",
        config: Config | None = None,
        clock: Clock | None = None,
    ) -> Self:
        """A brain on any Neo4j 5.26 or later."""
        brain = cls.__new__(cls)
        brain._open(lambda c: connect.remote(uri, auth, database, c), agent, tenant, config, clock)
        return brain

    @classmethod
    def local(
        cls,
        path: str | os.PathLike[str],
        *,
        agent: str = "agent",
        tenant: str = "default",
        config: Config | None = None,
        clock: Clock | None = None,
    ) -> Self:
        """A brain on a managed Neo4j in the folder `path`, fetched and started as needed."""
        if not isinstance(path, str | os.PathLike):
            raise InvalidInputError(f"path must be a folder's path, not {type(path).__name__}")
        brain = cls.__new__(cls)
        brain._open(lambda c: connect.managed(path, c), agent, tenant, config, clock)
        return brain

    def for_agent(self, agent: str, tenant: str | None = None) -> Self:
        """Another brain on the same connection. It is usable until this one is closed."""
        store = replace(
            self._runtime.store,
            agent=inputs.identifier(agent, "agent"),
            tenant=self.tenant if tenant is None else inputs.identifier(tenant, "tenant"),
        )
        brain = type(self).__new__(type(self))
        brain._runtime, brain._owner = replace(self._runtime, store=store), False
        return brain

    def close(self) -> None:
        """Let go of the connection. It does nothing on a brain from `for_agent`."""
        if self._owner:
            self._runtime.store.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Brain(agent={self.agent!r}, tenant={self.tenant!r})"

    @property
    def agent(self) -> str:
        return self._runtime.store.agent

    @property
    def tenant(self) -> str:
        return self._runtime.store.tenant

    def person(
        self,
        id: str,
        name: str | None = None,
        *,
        aliases: Iterable[str] = (),
        gender: str | None = None,
    ) -> Person:
        """Create or update a person. What is given here has no audience: anybody may see it."""
        id = inputs.identifier(id, "id")
        name = None if name is None else inputs.identifier(name, "name")
        also = inputs.identifiers(aliases, "aliases", inputs.MAX_ALIASES)
        known_gender = None if gender is None else people.parse_gender(gender)
        return self._runtime.write(lambda tx: people.declare(tx, id, name, also, known_gender))

    def people(self) -> list[Person]:
        return self._runtime.store.read(people.everybody)

    def room(
        self,
        id: str,
        members: Iterable[str] | Room | None = None,
        *,
        history: History | None = None,
        public: bool | None = None,
    ) -> Room:
        """Open a room. A new one needs `members` or `public=True`.

        `members` replaces the list of an existing room. Given another room, this one follows that
        room's list. With `history="open"`, newcomers may hear the past.
        """
        id, public = inputs.identifier(id, "id"), inputs.flag(public, "public")
        if history not in (None, "closed", "open"):
            raise InvalidInputError(f"history must be 'closed' or 'open', not {history!r}")
        follows = listed = None
        if isinstance(members, Room):
            follows = self._own(members).id
        elif members is not None:
            listed = inputs.identifiers(members, "members")
        if members is None and not public:
            state = self._runtime.store.read(lambda tx: rooms.load(tx, id))
            membership.check_settings(state, history, public)
        else:
            state = self._runtime.write(
                lambda tx: membership.open_room(
                    tx,
                    id,
                    members=listed,
                    follows=follows,
                    history=history,
                    public=public,
                    now=self._runtime.time(),
                )
            )
        return Room(self._runtime, id, state.history, state.public)

    def rooms(self) -> list[Room]:
        rows = self._runtime.store.read(lambda tx: tx.rows("rooms/all"))
        return [Room(self._runtime, **row) for row in rows]

    def relate(
        self,
        a: str,
        role: str,
        *,
        of: str,
        audience: Iterable[str] | Room | Everyone,
        since: datetime | None = None,
        until: datetime | None = None,
    ) -> Role:
        """State that `a` is `role` of another person, as known to `audience`."""
        a, of = inputs.identifier(a, "a"), inputs.identifier(of, "of")
        role = inputs.identifier(role, "role").strip()
        since, until = inputs.utc(since, "since"), inputs.utc(until, "until")
        heard_by, now = self._audience(audience), self._runtime.time()
        return self._runtime.write(
            lambda tx: relations.relate(
                tx, a, role, of, heard_by(tx), since=since, until=until, now=now
            )
        )

    def rate(
        self,
        a: str,
        b: str,
        value: float,
        *,
        audience: Iterable[str] | Room | Everyone,
        at: datetime | None = None,
    ) -> Rating:
        """Record `a`'s stance toward `b`, from -1 to 1. The latest visible rating counts."""
        a, b = inputs.identifier(a, "a"), inputs.identifier(b, "b")
        value, when = inputs.number(value, "value", -1, 1), self._runtime.time(at)
        heard_by = self._audience(audience)
        return self._runtime.write(lambda tx: relations.rate(tx, a, b, value, heard_by(tx), when))

    def retract(self, id: str) -> None:
        """Undo a `relate` or `rate`, by the id of what it returned."""
        id = inputs.identifier(id, "id")
        self._runtime.write(lambda tx: relations.retract(tx, id))

    def circle(
        self, ego: str, *, present: Iterable[str] | None = None, at: datetime | None = None
    ) -> list[RelationalProfile]:
        """Everybody tied to `ego`, closest first. With `present`, by what they all have heard."""
        ego, now = inputs.identifier(ego, "ego"), self._runtime.time(at)
        listeners = None if present is None else inputs.identifiers(present, "present")

        def read(tx: Tx) -> list[RelationalProfile]:
            visible = None if listeners is None else audiences.visible(tx, listeners)
            return circle(tx, ego, visible, now, self._runtime.config)

        return self._runtime.store.read(read)

    def cypher(self, query: str, /, **params: Any) -> list[dict[str, Any]]:
        """Run a read-only query. `$tenant` and `$agent` are bound, but nothing enforces them."""
        return raw.query(self._runtime.store, inputs.text(query, "query"), params)

    def _open(
        self,
        database: Callable[[Config], Database],
        agent: str,
        tenant: str,
        config: Config | None,
        clock: Clock | None,
    ) -> None:
        agent, tenant = inputs.identifier(agent, "agent"), inputs.identifier(tenant, "tenant")
        if not isinstance(config, Config | None):
            raise InvalidInputError("config must be a Config, as in Config(role_floors=False)")
        if clock is not None and not callable(clock):
            raise InvalidInputError("clock must be a function that returns an aware datetime")
        config = config or Config()
        self._runtime = Runtime(Store(database(config), tenant, agent), config, clock)
        self._owner = True

    def _own(self, room: Room) -> Room:
        store = room._runtime.store
        if (store.tenant, store.agent) != (self.tenant, self.agent):
            raise InvalidInputError(
                f"{room!r} belongs to another agent or tenant: open the room on this brain"
            )
        return room

    def _audience(self, audience: Iterable[str] | Room | Everyone) -> Callable[[Tx], Audience]:
        """Check an audience now; a room's is read later, under the write's lock."""
        if audience is EVERYONE:
            return lambda _: audiences.PUBLIC
        if isinstance(audience, Room):
            id = self._own(audience).id
            return lambda tx: rooms.load(tx, id).audience()
        if isinstance(audience, str | None) or not (
            ids := inputs.identifiers(audience, "audience")
        ):
            raise InvalidInputError(
                "audience must say who knows this: a list of ids, a Room or graphbrain.EVERYONE"
            )
        return lambda tx: Audience.of(ids, tx.agent)
