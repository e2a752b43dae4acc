"""Brings a database's schema up to this version's, by the files of `cypher/migrations/`.

A file's number is the version that it leads to. Its statements run one by one, each in a
transaction of its own, and must be safe to repeat: a process may die between any two.
"""

import re

from neo4j.exceptions import ClientError

from graphbrain.graph import queries
from graphbrain.graph.database import Database
from graphbrain.types.errors import DatabaseError, SchemaError

OLDEST_NEO4J = (5, 26)


def migrate(database: Database) -> None:
    files = sorted((queries.ROOT / "migrations").glob("*.cypher"))
    steps = {int(file.stem.partition("_")[0]): f"migrations/{file.stem}" for file in files}
    latest = max(steps)
    if _version(database, latest) == latest:
        return
    _require_recent_neo4j(database)
    _apply(database, "graph/schema/bootstrap")
    with database.session() as session, session.begin_transaction(timeout=0) as lock:
        lock.run(queries.load("graph/schema/lock")).consume()  # other processes wait here
        for version in range(_version(database, latest) + 1, latest + 1):
            _apply(database, steps[version])
        lock.run(queries.load("graph/schema/set_version"), version=latest).consume()


def _version(database: Database, latest: int) -> int:
    query = queries.load("graph/schema/version")
    version: int = database.transact(lambda tx: tx.run(query).value()[0], write=False)
    if version > latest:
        raise SchemaError(
            f"This database has schema version {version}, from a newer graphbrain; this one knows "
            f"up to {latest}. Nothing was changed. Upgrade graphbrain to open it."
        )
    return version


def _require_recent_neo4j(database: Database) -> None:
    with database.session() as session:
        found = session.run(queries.load("graph/schema/neo4j_version")).value()[0]
    if tuple(map(int, re.findall(r"\d+", found)[:2])) < OLDEST_NEO4J:
        raise SchemaError(f"graphbrain needs Neo4j 5.26 or later, and this is {found}: upgrade it")


def _apply(database: Database, name: str) -> None:
    for statement in filter(str.strip, queries.load(name).split(";")):
        _execute(database, statement)


def _execute(database: Database, statement: str) -> None:
    try:
        database.transact(lambda tx: tx.run(statement).consume(), write=True)
    except DatabaseError as error:
        # IF NOT EXISTS still fails when another process creates the same rule at that moment.
        cause = error.__cause__
        if not (isinstance(cause, ClientError) and "AlreadyExists" in str(cause.code)):
            raise
