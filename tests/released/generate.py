"""Writes this folder's fixtures. README.md says how to run it against the released commit."""

import json
import os
import subprocess
from pathlib import Path

import neo4j

import graphbrain
from released import store, story, surface

COMMIT = "7873790"
CLEAR = "MATCH (n {tenant: $tenant}) DETACH DELETE n"


def main():
    checkout = Path(graphbrain.__file__).parents[1]
    differs = ["git", "-C", checkout, "diff", "--quiet", COMMIT, "--", "graphbrain", "cypher"]
    if subprocess.run(differs).returncode:
        raise SystemExit(f"{checkout} differs from {COMMIT}: put that commit on PYTHONPATH")
    auth = os.environ.get("NEO4J_USERNAME", "neo4j"), os.environ["NEO4J_PASSWORD"]
    with neo4j.GraphDatabase.driver(os.environ["NEO4J_URI"], auth=auth) as driver:
        driver.execute_query(CLEAR, tenant=store.TENANT)
        try:
            brain = story.tell(driver)
            backdate_wall_clock(driver)
            # First, because the release cannot restore an export made during an erasure.
            brain.export(store.FOLDER / "archive.jsonl")
            story.begin_erasure(driver)
            write_lines("store.jsonl", store.dump(driver, store.TENANT))
            write_schema(driver)
            entries = surface.current(brain, driver, os.environ)
            write_lines("surface.jsonl", sorted(entries.items()))
        finally:
            driver.execute_query(CLEAR, tenant=store.TENANT)


def backdate_wall_clock(driver):
    """These follow the server's clock. In the past, the failed batch is due on any machine."""
    for key in ("retry_at", "failed_at", "ticked_at", "llm_due_at"):
        driver.execute_query(
            f"MATCH (n {{tenant: $tenant}}) WHERE n.{key}.year > 1 "
            f"SET n.{key} = datetime('2025-01-01T00:00Z')",
            tenant=store.TENANT,
        )


def write_schema(driver):
    """The constraints and indexes, as Neo4j reports them, and the node that holds the version."""
    if store.schema_version(driver) != 1:
        raise SystemExit("A later release has used this database: give an empty one")
    ours = "YIELD * WHERE name STARTS WITH 'graphbrain'"
    statements = [
        statement
        for show in (f"CONSTRAINTS {ours}", f"INDEXES {ours} AND owningConstraint IS NULL")
        for (statement,) in driver.execute_query(f"SHOW {show} RETURN createStatement").records
    ]
    statements.append(
        "CREATE (:GraphbrainSchema {tenant: '', agent: '', id: 'schema', version: 1, "
        "migrated_at: datetime()})"
    )
    write("schema.cypher", [f"{statement};" for statement in statements])


def write_lines(name, rows):
    write(name, [json.dumps(row, ensure_ascii=False, separators=(",", ":")) for row in rows])


def write(name, lines):
    (store.FOLDER / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


if __name__ == "__main__":
    main()
