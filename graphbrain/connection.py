"""How a brain is opened and closed."""

import os
from collections.abc import Callable
from dataclasses import replace
from typing import Self

import neo4j

from graphbrain.endpoints.embedders import Embedder
from graphbrain.endpoints.llm import LLM
from graphbrain.endpoints.vectors import Vectors
from graphbrain.graph import connect
from graphbrain.graph.database import Database
from graphbrain.graph.store import Store
from graphbrain.runtime import Clock, Runtime
from graphbrain.types import inputs
from graphbrain.types.config import Config
from graphbrain.types.errors import InvalidInputError


class Connection:
    """The part of `Brain` that ties it to a database, a tenant and an agent."""

    def __init__(
        self,
        driver: neo4j.Driver,
        *,
        database: str | None = None,
        agent: str = "agent",
        tenant: str = "default",
        llm: LLM | None = None,
        embedder: Embedder | None = None,
        config: Config | None = None,
        clock: Clock | None = None,
    ) -> None:
        """Open a brain on your own Neo4j driver, which graphbrain never closes.

        Opening creates graphbrain's indexes and constraints, or brings them up to date.

        Args:
            driver: A blocking `neo4j.Driver`, not an `AsyncDriver`.
            database: The Neo4j database to use. By default, the server's default one.
            agent: The agent's id, which is also the speaker of its own messages.
            tenant: Keeps one customer's or user's brains apart from the others in the database.
            llm: An `OpenAIModel`, or a function from `(instructions, text, json_schema)` to the
                reply's text. With one, `tick` finds more in messages, and in any language.
            embedder: A `LocalEmbedder`, an `OpenAIEmbedder`, or a function from a list of texts to
                their vectors. With one, memories are also found by meaning.
            config: The settings. The default is `Config()`.
            clock: A function that returns the current time as an aware datetime, so that a game or
                a test can keep its own. The default is the system's time in UTC.

        Raises:
            SchemaError: If Neo4j is older than 5.26, or a newer graphbrain has used the database.
        """
        self._open(
            lambda c: connect.borrowed(driver, database, c),
            agent,
            tenant,
            llm,
            embedder,
            config,
            clock,
        )

    @classmethod
    def connect(
        cls,
        uri: str,
        auth: tuple[str, str] | neo4j.Auth | None,
        *,
        database: str | None = None,
        agent: str = "agent",
        tenant: str = "default",
        llm: LLM | None = None,
        embedder: Embedder | None = None,
        config: Config | None = None,
        clock: Clock | None = None,
    ) -> Self:
        """Open a brain on a running Neo4j, of version 5.26 or later.

            with Brain.connect("neo4j://localhost:7687", ("neo4j", password)) as brain:
                print(brain.people())

        Opening creates graphbrain's indexes and constraints, or brings them up to date.

        Args:
            uri: The server's address, in any scheme that the Neo4j driver takes.
            auth: `(username, password)`, a `neo4j.Auth`, or `None` if the server needs no login.
            database: The Neo4j database to use. By default, the server's default one.
            agent: The agent's id, which is also the speaker of its own messages.
            tenant: Keeps one customer's or user's brains apart from the others in the database.
            llm: An `OpenAIModel`, or a function from `(instructions, text, json_schema)` to the
                reply's text. With one, `tick` finds more in messages, and in any language.
            embedder: A `LocalEmbedder`, an `OpenAIEmbedder`, or a function from a list of texts to
                their vectors. With one, memories are also found by meaning.
            config: The settings. The default is `Config()`.
            clock: A function that returns the current time as an aware datetime, so that a game or
                a test can keep its own. The default is the system's time in UTC.

        Raises:
            DatabaseError: If the server cannot be reached, or refuses the login.
            SchemaError: If Neo4j is older than 5.26, or a newer graphbrain has used the database.
        """
        brain = cls.__new__(cls)
        brain._open(
            lambda c: connect.remote(uri, auth, database, c),
            agent,
            tenant,
            llm,
            embedder,
            config,
            clock,
        )
        return brain

    @classmethod
    def local(
        cls,
        path: str | os.PathLike[str],
        *,
        agent: str = "agent",
        tenant: str = "default",
        llm: LLM | None = None,
        embedder: Embedder | None = None,
        config: Config | None = None,
        clock: Clock | None = None,
    ) -> Self:
        """Open a brain in a folder, on a Neo4j that graphbrain downloads and starts for you.

            with Brain.local("./family", agent="juno") as brain:
                brain.room("home", members=["ana", "ben"]).observe("ana", "Ben is my brother")

        The first use on a machine downloads Neo4j from Maven Central. Processes that open the same
        folder share one server, which stops once it has been unused for `Config.idle_timeout`.

        Args:
            path: The folder for the database, on a local disk. It is created if it is missing.
            agent: The agent's id, which is also the speaker of its own messages.
            tenant: Keeps one customer's or user's brains apart from the others in the database.
            llm: An `OpenAIModel`, or a function from `(instructions, text, json_schema)` to the
                reply's text. With one, `tick` finds more in messages, and in any language.
            embedder: A `LocalEmbedder`, an `OpenAIEmbedder`, or a function from a list of texts to
                their vectors. With one, memories are also found by meaning.
            config: The settings. The default is `Config()`.
            clock: A function that returns the current time as an aware datetime, so that a game or
                a test can keep its own. The default is the system's time in UTC.

        Raises:
            DatabaseError: If Neo4j cannot be downloaded or started, or the folder is not writable.
            SchemaError: If a newer graphbrain has used the folder.
        """
        if not isinstance(path, str | os.PathLike):
            raise InvalidInputError(f"path must be a folder's path, not {type(path).__name__}")
        brain = cls.__new__(cls)
        brain._open(lambda c: connect.managed(path, c), agent, tenant, llm, embedder, config, clock)
        return brain

    def for_agent(self, agent: str, tenant: str | None = None) -> Self:
        """Get another agent's or tenant's brain on the same connection, without a query.

            innkeeper, smith = brain.for_agent("innkeeper"), brain.for_agent("smith")

        The new brain has its own memories, but this one's settings, models and clock. It works
        until the brain that opened the connection is closed.

        Args:
            agent: The other agent's id. An id that was never used gives an empty brain.
            tenant: The tenant that it belongs to. By default, this brain's.
        """
        store = replace(
            self._runtime.store,
            agent=inputs.identifier(agent, "agent"),
            tenant=self.tenant if tenant is None else inputs.identifier(tenant, "tenant"),
        )
        brain = type(self).__new__(type(self))
        brain._runtime, brain._owner = replace(self._runtime, store=store), False
        return brain

    def close(self) -> None:
        """Release the connection, as leaving a `with` block does.

        Later calls raise `DatabaseError`. A driver that you supplied stays open. On a brain from
        `for_agent`, closing does nothing.
        """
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
        """The agent's id. Observe the agent's own messages with this id as their speaker."""
        return self._runtime.store.agent

    @property
    def tenant(self) -> str:
        """The id of the tenant that this brain belongs to."""
        return self._runtime.store.tenant

    def _open(
        self,
        database: Callable[[Config], Database],
        agent: str,
        tenant: str,
        llm: LLM | None,
        embedder: Embedder | None,
        config: Config | None,
        clock: Clock | None,
    ) -> None:
        agent, tenant = inputs.identifier(agent, "agent"), inputs.identifier(tenant, "tenant")
        if not isinstance(config, Config | None):
            raise InvalidInputError("config must be a Config, as in Config(role_floors=False)")
        if clock is not None and not callable(clock):
            raise InvalidInputError("clock must be a function that returns an aware datetime")
        if llm is not None and not callable(llm):
            raise InvalidInputError(
                "llm must be an OpenAIModel, as in OpenAIModel('name', base_url=...), "
                "or a function of (instructions, text, schema)"
            )
        if embedder is not None and not callable(embedder):
            raise InvalidInputError(
                "embedder must be a function from a list of texts to a list of vectors, "
                "such as LocalEmbedder() or OpenAIEmbedder()"
            )
        vectors = None if embedder is None else Vectors(embedder)
        config = config or Config()
        self._runtime = Runtime(Store(database(config), tenant, agent), config, clock, llm, vectors)
        self._owner = True
