"""Connections, tenants and raw Cypher."""

import socket
from datetime import timedelta

import pytest
from support import START

from graphbrain import EVERYONE, Brain, Config, DatabaseError, NotFoundError


def live(brain, role, text):
    brain.person("ana", f"Ana the {role}", aliases=[role])
    home = brain.room("home", members=["ana", "ben", role])
    stated = brain.relate("ana", role, of="ben", audience=EVERYONE)
    brain.rate("ben", "ana", len(role) / 10, audience=EVERYONE)
    home.share(home.observe("ana", text, id="1", to=["ben"]).id, f"friend of {role}")
    brain.room(role, public=True).observe("ben", "Ana, ask the rival and Sister")
    return stated


def everything_readable(brain):
    home = brain.room("home")
    return (
        brain.people(),
        [(room.id, room.members) for room in brain.rooms()],
        brain.circle("ben"),
        brain.circle("ben", present=["ana"]),
        home.context("ben", "Is Rival or Sister here?").prompt,
        home.context("ben").explain(),
        home.who_knows("1"),
        home.observe("ana", "again", id="1"),
    )


@pytest.mark.parametrize("differs", ["agent", "tenant"])
def test_brains_with_the_same_ids_see_nothing_of_each_other(brain, new_tenant, differs):
    other = brain.for_agent("vega") if differs == "agent" else brain.for_agent("juno", new_tenant())
    stated = live(brain, "sister", "I love you")
    alone = everything_readable(brain)
    assert (other.people(), other.rooms(), other.circle("ben")) == ([], [], [])

    live(other, "rival", "I hate you")
    with pytest.raises(NotFoundError):
        other.retract(stated.id)
    assert everything_readable(brain) == alone
    assert "sister" not in repr(everything_readable(other))


def test_another_applications_people_are_untouched(brain, driver, server):
    if not server.disposable:
        pytest.skip("it writes outside the suite's tenants")
    driver.execute_query(
        "CREATE (:Person {id: 'ana', name: 'Ana', app: 1})-[:RATED {value: 5}]->"
        "(:Person {id: 'ben', app: 1}), (:Person {id: 'ana', app: 1}), (:Room {id: 'home', app: 1})"
    )
    theirs = "MATCH (n {app: 1}) RETURN n, labels(n), COUNT { (n)--() } ORDER BY elementId(n)"
    before = brain.cypher(theirs)
    live(brain, "sister", "hello")
    everything_readable(brain)
    assert brain.cypher(theirs) == before
    assert len(brain.people()) == 5


def test_every_node_has_a_tenant_an_agent_and_an_id_and_the_agent_is_a_person(brain):
    live(brain, "sister", "hello")
    rows = brain.cypher(
        """MATCH (:Person {tenant: $tenant, agent: $agent, id: 'ana'})-[*0..3]-(n)
           RETURN DISTINCT n.tenant AS tenant, n.agent AS agent, n.id IS NULL AS nameless"""
    )
    assert rows == [{"tenant": brain.tenant, "agent": "juno", "nameless": False}]
    assert [person.id for person in brain.people() if person.is_agent] == ["juno"]


def test_cypher_gives_plain_python_values(brain, home):
    home.observe("ana", "hello")
    query = "MATCH (m:Memory {tenant: $tenant}) RETURN m.at AS at, [m {.at}] AS nested, $query AS q"
    (row,) = brain.cypher(query, query="mine")
    assert row == {"at": START, "nested": [{"at": START}], "q": "mine"}
    assert type(row["nested"][0]["at"]) is type(START)


def test_cypher_gives_nodes_edges_and_paths_as_their_properties(brain):
    brain.relate("ana", "sister", of="ben", audience=EVERYONE)
    (row,) = brain.cypher("MATCH p = (a:Person {tenant: $tenant})-[r:RELATED]->(b) RETURN *")
    assert (row["a"]["id"], row["r"]["role"], row["r"]["at"]) == ("ana", "sister", START)
    assert row["p"] == [row["a"], row["r"], row["b"]]


def test_closing_a_brain_leaves_a_borrowed_driver_open(brain, driver):
    child = brain.for_agent("vega")
    child.close()
    assert brain.people() == []
    brain.close()
    with pytest.raises(DatabaseError, match="closed"):
        child.people()
    assert driver.execute_query("RETURN 1").records[0][0] == 1


def test_connect_works_through_routing(server, new_tenant):
    uri = server.uri.replace("bolt", "neo4j", 1)
    with Brain.connect(uri, server.auth, tenant=new_tenant()) as brain:
        brain.person("ana")
        assert [person.id for person in brain.people()] == ["agent", "ana"]


def test_a_wrong_password_or_database_is_named(server):
    with pytest.raises(DatabaseError, match="username and password"):
        Brain.connect(server.uri, ("nobody", "wrong"))
    with pytest.raises(DatabaseError, match="no-such-graph"):
        Brain.connect(server.uri, server.auth, database="no-such-graph")


def test_a_server_that_is_away_is_named():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        uri = f"bolt://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(DatabaseError, match="Cannot reach Neo4j"):
            Brain.connect(uri, None, config=Config(retry_time=timedelta(seconds=1)))
