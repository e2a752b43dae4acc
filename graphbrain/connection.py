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
        """A brain on the caller's own driver, which it never closes."""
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
        """A brain on any Neo4j 5.26 or later."""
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
        """A brain on a managed Neo4j in the folder `path`, fetched and started as needed."""
        if not isinstance(path, str | os.PathLike):
            raise InvalidInputError(f"path must be a folder's path, not {type(path).__name__}")
        brain = cls.__new__(cls)
        brain._open(lambda c: connect.managed(path, c), agent, tenant, llm, embedder, config, clock)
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
