"""Every query file, held against the planner."""

import pytest

from graphbrain.graph import queries

NAMES = sorted(
    f"{path.parent.name}/{path.stem}"
    for path in queries.ROOT.glob("*/*.cypher")
    if path.parent.name not in ("migrations", "schema")
)


def operators(plan):
    yield plan["operatorType"].partition("@")[0]
    for child in plan.get("children", ()):
        yield from operators(child)


@pytest.mark.parametrize("name", NAMES)
def test_a_query_starts_from_an_index_and_scans_nothing(brain, driver, name):
    plan = driver.execute_query(f"EXPLAIN {queries.load(name)}").summary.plan
    assert [operator for operator in operators(plan) if "Scan" in operator] == []
