"""`to_networkx`, communities and GraphML."""

import subprocess
import sys
from itertools import combinations

import networkx as nx
import pytest
from support import START, minute

from graphbrain import EVERYONE, InvalidInputError
from graphbrain.cli.demo import tell_story
from graphbrain.social import network


def test_each_persons_edges_are_their_circle(brain, monkeypatch):
    monkeypatch.setattr(network, "_EGOS", 2)
    tell_story(brain, START)
    brain.person("hermit")
    graph = brain.to_networkx(at=minute(600))
    assert dict(graph.nodes(data="name")) == {p.id: p.name for p in brain.people()}
    for ego in graph:
        assert dict(graph[ego]) == {
            tie.person: {
                "closeness": tie.closeness_score,
                "layer": tie.dunbar_layer,
                "rank": tie.rank,
                "valence": tie.valence,
                "trust": tie.trust_score,
                "interactions": tie.interactions,
                "roles": tie.roles,
            }
            for tie in brain.circle(ego, at=minute(600))
        }
    assert graph.edges["ben", "ana"]["roles"] == ("sister",)


def test_what_somebody_present_did_not_hear_leaves_no_trace(brain, home):
    home.observe("ben", "My sister Ana is here")
    before = nx.to_dict_of_dicts(graph := brain.to_networkx(present=["mum"])), dict(graph.nodes)
    home.observe("ana", "My boyfriend Sam says you are an idiot", to=["ben"], heard_by=["ben"])
    graph = brain.to_networkx(present=["mum"])
    assert (nx.to_dict_of_dicts(graph), dict(graph.nodes)) == before
    assert set(graph) == {"ana", "ben", "juno", "mum"}
    assert "Sam" in dict(brain.to_networkx(present=["ben"]).nodes(data="name")).values()
    with pytest.raises(InvalidInputError, match="present is empty"):
        brain.to_networkx(present=[])


def test_two_cliques_with_a_bridge_are_two_communities_without_the_agent(brain):
    assert len(brain.to_networkx()) == 0
    pairs = [*combinations("abc", 2), *combinations("wxyz", 2), "cw", ("juno", "a"), ("juno", "z")]
    for a, b in pairs:
        brain.relate(a, "friend", of=b, audience=EVERYONE)
    assert dict(brain.to_networkx().nodes(data="community")) == (
        dict.fromkeys("wxyz", 0) | dict.fromkeys("abc", 1) | {"juno": None}
    )


def test_merged_ids_and_the_seats_of_the_erased_are_nobody(brain, home):
    home.observe("ana", "Hello", to=["ben"])
    brain.person("ben2")
    brain.merge("ben", "ben2")
    brain.erase("mum")
    assert set(brain.to_networkx()) == {"ana", "ben", "juno"}


def test_graphml_reads_back_whatever_people_are_called(cli, brain, tmp_path):
    brain.person("a\x00", "<b>&\x1b\uffff 😀")
    brain.relate("a\x00", "boss\x07", of=r"a\u0000", audience=EVERYONE)
    brain.relate("sam", "partner", of="ana", audience=["ana"])
    file = tmp_path / "ties.graphml"
    assert cli("graphml", file)[:2] == (0, f"Wrote 5 people and 4 ties to {file}.\n")
    graph = nx.read_graphml(file)
    assert graph.nodes[r"a\u0000'"]["name"] == r"<b>&\u001b\uffff 😀"
    assert graph.edges[r"a\u0000", r"a\u0000'"]["roles"] == r"boss\u0007"
    assert graph.edges["ana", "sam"]["closeness"] == brain.circle("ana")[0].closeness_score
    assert file.stat().st_mode & 0o777 == 0o600
    cli("graphml", file, "--present", "sam")
    assert "ana" not in nx.read_graphml(file)


@pytest.mark.parametrize("command", ["graphml", "bloom"])
def test_an_empty_brain_or_a_bad_path_is_explained(cli, brain, tmp_path, command):
    assert "holds nothing" in cli(command, tmp_path / "file")[2]
    brain.person("ana")
    assert "Cannot write" in cli(command, tmp_path / "no/file")[2]
    assert list(tmp_path.iterdir()) == []


def test_the_command_line_starts_without_networkx_or_neomodel():
    code = "import sys, graphbrain.cli; sys.exit(bool({'networkx', 'neomodel'} & {*sys.modules}))"
    subprocess.run([sys.executable, "-c", code], check=True)
