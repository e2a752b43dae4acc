"""The three ways to a database, each ending with its schema up to date."""

import os
from contextlib import ExitStack
from typing import Any

import neo4j
from neo4j.exceptions import ConfigurationError

from graphbrain.config import Config
from graphbrain.errors import InvalidInputError
from graphbrain.graph.database import Database
from graphbrain.graph.migrations import migrate
from graphbrain.inputs import identifier

Auth = tuple[str, str] | neo4j.Auth | None


def borrowed(driver: neo4j.Driver, name: str | None, config: Config) -> Database:
    database = Database(driver, None if name is None else identifier(name, "database"), config)
    migrate(database)
    return database


def remote(uri: str, auth: Auth, name: str | None, config: Config, **options: Any) -> Database:
    if isinstance(auth, list | tuple) and len(auth) == 2 and all(isinstance(a, str) for a in auth):
        auth = neo4j.basic_auth(*auth)
    if not isinstance(auth, neo4j.Auth | None):  # the driver's own error would quote the password
        raise InvalidInputError("auth must be (username, password), a neo4j.Auth or None")
    try:
        driver = neo4j.GraphDatabase.driver(
            uri,
            auth=auth,
            telemetry_disabled=True,
            connection_timeout=config.retry_time.total_seconds(),
            **options,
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
    from graphbrain.graph.server import USERNAME, ManagedServer  # remote brains never load it

    server = ManagedServer(folder, config)
    with ExitStack() as resources:
        resources.callback(server.release)
        database = remote(
            f"bolt://127.0.0.1:{server.acquire()}",
            (USERNAME, server.password()),
            "neo4j",
            config,
            # Asked before each new connection, so a dead server comes back on whichever port.
            resolver=lambda _: [neo4j.Address(("127.0.0.1", server.acquire()))],
        )
        database.resources.push(resources.pop_all())
    return database
