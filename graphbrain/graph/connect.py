"""The three ways to a database, each ending with its schema up to date."""

import os
from contextlib import ExitStack
from typing import Any

import neo4j
from neo4j.exceptions import ConfigurationError

from graphbrain.graph.database import Database
from graphbrain.graph.migrations import migrate
from graphbrain.types.config import Config
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.inputs import identifier

Auth = tuple[str, str] | neo4j.Auth | None

GREETING_SECONDS = 60
"""How long a server that took a connection has to answer. A short `retry_time` does not cut it:
a healthy server may be slow, and only a frozen one never answers."""


def borrowed(driver: neo4j.Driver, name: str | None, config: Config) -> Database:
    database = Database(driver, None if name is None else identifier(name, "database"), config)
    migrate(database)
    return database


def remote(uri: str, auth: Auth, name: str | None, config: Config, **options: Any) -> Database:
    if isinstance(auth, list | tuple) and len(auth) == 2 and all(isinstance(a, str) for a in auth):
        auth = neo4j.basic_auth(*auth)
    if not isinstance(auth, neo4j.Auth | None):  # the driver's own error would quote the password
        raise InvalidInputError("auth must be (username, password), a neo4j.Auth or None")
    timeouts: dict[str, Any] = {
        "connection_timeout": config.retry_time.total_seconds(),
        "connection_acquisition_timeout": GREETING_SECONDS,
    }
    try:
        driver = neo4j.GraphDatabase.driver(
            uri, auth=auth, telemetry_disabled=True, **(timeouts | options)
        )
    except (ConfigurationError, ValueError, TypeError) as error:
        raise InvalidInputError(
            f"Give a URI such as neo4j://localhost:7687. The driver said: {error}"
        ) from error
    with ExitStack() as resources:
        database = borrowed(resources.enter_context(driver), name, config)
        database.resources.push(resources.pop_all())
    return database


def managed(folder: str | os.PathLike[str], config: Config) -> Database:
    # Remote brains never load this.
    from graphbrain.graph.server import START_SECONDS, USERNAME, ManagedServer

    server = ManagedServer(folder, config)
    with ExitStack() as resources:
        resources.callback(server.release)
        database = remote(
            f"bolt://127.0.0.1:{server.acquire()}",
            (USERNAME, server.password()),
            "neo4j",
            config,
            # Asked before each new connection, so a dead server comes back on whichever port.
            resolver=lambda _: [neo4j.Address(("127.0.0.1", server.reach(GREETING_SECONDS)))],
            connection_acquisition_timeout=START_SECONDS,  # which includes the resolver's time
        )
        database.resources.push(resources.pop_all())
    return database
