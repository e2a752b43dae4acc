"""Dumps and loads a brain with plain Cypher, so that the fixture depends on no graphbrain code.

A line is `[labels, properties]` for a node or `[type, start, end, properties]` for an edge, where
an end is `[labels, id]`. JSON keeps 1 and 1.0 apart, and a datetime is `{"datetime": text}`.
"""

import hashlib
import json
from collections import defaultdict
from pathlib import Path

from neo4j.time import DateTime

FOLDER = Path(__file__).parent
TENANT, AGENT = "released", "juno"


def lines(name):
    return [json.loads(line) for line in (FOLDER / name).read_text(encoding="utf-8").splitlines()]


def dump(driver, tenant):
    nodes = _run(driver, "MATCH (n {tenant: $tenant}) RETURN labels(n), properties(n)", tenant)
    edges = _run(
        driver,
        "MATCH (a {tenant: $tenant})-[r]->(b) "
        "RETURN type(r), labels(a), a.id, labels(b), b.id, properties(r)",
        tenant,
    )
    rows = [[sorted(labels), _encode(properties)] for labels, properties in nodes]
    rows += [
        [type, [sorted(a), a_id], [sorted(b), b_id], _encode(properties)]
        for type, a, a_id, b, b_id, properties in edges
    ]
    return sorted(rows, key=lambda row: (len(row), json.dumps(row)))


def released(tenant):
    """The lines of the store, as the release would have written them in `tenant`."""
    rows = lines("store.jsonl")
    for *_, properties in rows:
        if "tenant" in properties:
            properties["tenant"] = tenant
        if "scope" in properties:
            parts = [tenant, AGENT], [tenant, AGENT, properties["audience"]]
            hashes = (hashlib.blake2b(json.dumps(p).encode(), digest_size=16) for p in parts)
            properties["scope"] = " ".join(digest.hexdigest()[:16] for digest in hashes)
    return rows


def load(driver, tenant):
    nodes, edges, elements = defaultdict(list), defaultdict(list), {}
    for *head, properties in released(tenant):
        if len(head) == 1:
            nodes[tuple(head[0])].append(_decode(properties))
        else:
            edges[head[0]].append((head[1], head[2], _decode(properties)))
    for labels, rows in nodes.items():
        query = (
            f"UNWIND $rows AS row CREATE (n:{':'.join(labels)}) SET n = row "
            "RETURN n.id, elementId(n)"
        )
        elements |= {(labels, id): element for id, element in _run(driver, query, rows=rows)}
    for type, rows in edges.items():
        query = (
            "UNWIND $rows AS row MATCH (a) WHERE elementId(a) = row[0] "
            f"MATCH (b) WHERE elementId(b) = row[1] CREATE (a)-[r:{type}]->(b) SET r = row[2]"
        )
        ends = [[elements[tuple(a[0]), a[1]], elements[tuple(b[0]), b[1]], p] for a, b, p in rows]
        _run(driver, query, rows=ends)


def reset_to_released_schema(driver):
    """Empty the whole database and give it the release's schema. Never use a shared server."""
    _run(driver, "MATCH (n) DETACH DELETE n")
    for (name,) in _run(driver, "SHOW CONSTRAINTS YIELD name"):
        _run(driver, f"DROP CONSTRAINT `{name}`")
    for (name,) in _run(driver, "SHOW INDEXES YIELD name WHERE name STARTS WITH 'graphbrain'"):
        _run(driver, f"DROP INDEX `{name}`")
    for statement in (FOLDER / "schema.cypher").read_text(encoding="utf-8").splitlines():
        _run(driver, statement)
    _run(driver, "CALL db.awaitIndexes()")


def schema_version(driver):
    return _run(driver, "MATCH (n:GraphbrainSchema) RETURN n.version")[0][0]


def _run(driver, query, tenant=None, **parameters):
    return driver.execute_query(query, tenant=tenant, **parameters).records


def _encode(value):
    if isinstance(value, dict):
        return {key: _encode(value[key]) for key in sorted(value)}
    if isinstance(value, list):
        return [_encode(item) for item in value]
    return {"datetime": value.iso_format()} if isinstance(value, DateTime) else value


def _decode(value):
    if isinstance(value, list):
        return [_decode(item) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == {"datetime"}:
        return DateTime.from_iso_format(value["datetime"])
    return {key: _decode(item) for key, item in value.items()}
