"""A caller's own read-only Cypher."""

from itertools import chain
from typing import Any

import neo4j
from neo4j.exceptions import ClientError
from neo4j.graph import Node, Path, Relationship

from graphbrain.graph.store import Row, Store
from graphbrain.types.errors import InvalidInputError


def query(store: Store, cypher: str, parameters: dict[str, Any]) -> list[Row]:
    bound = {"tenant": store.tenant, "agent": store.agent} | parameters

    def run(tx: neo4j.ManagedTransaction) -> list[Row]:
        try:
            return [native(dict(row)) for row in tx.run(cypher, bound)]
        except ClientError as error:
            if error.code == "Neo.ClientError.Statement.AccessMode":
                raise InvalidInputError(
                    "cypher() is read-only: change the graph through the API"
                ) from error
            if str(error.code).startswith("Neo.ClientError.Statement."):
                raise InvalidInputError(f"Neo4j cannot run this query: {error.message}") from error
            raise
        except (TypeError, ValueError, OverflowError) as error:
            raise InvalidInputError(f"Cannot send this query or a parameter: {error}") from error

    return store.database.transact(run, write=False)


def native(value: Any) -> Any:
    """`value` with Python's dates and times, and with nodes and edges as their properties."""
    if isinstance(value, Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return native([value.start_node, *chain.from_iterable(steps)])
    if isinstance(value, dict | Node | Relationship):
        return {key: native(item) for key, item in value.items()}
    if type(value) in (list, tuple):
        return [native(item) for item in value]
    return value.to_native() if hasattr(value, "to_native") else value
