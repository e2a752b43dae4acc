"""`graphbrain graphml`: the social network, for Gephi, Cytoscape, igraph and the like."""

import io
import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from graphbrain.cli import files
from graphbrain.cli.options import Agent, Folder, Present, Tenant, open_brain, split_ids
from graphbrain.cli.output import counted, show

if TYPE_CHECKING:
    import networkx as nx

_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")  # a parser would drop a bare \r, too


def graphml(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    present: Present = None,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
) -> None:
    """Write people, their ties and their communities as GraphML."""
    with open_brain(path, agent, tenant) as brain:
        files.require_people(brain)
        graph = brain.to_networkx(present=split_ids(present))
    files.write(file, _xml(graph))
    ties = counted(graph.number_of_edges(), "tie")
    show(f"Wrote {counted(len(graph), 'person', 'people')} and {ties} to {file}.")


def _xml(graph: "nx.DiGraph[str]") -> bytes:
    import networkx as nx  # slow to import

    plain: nx.DiGraph[str] = nx.DiGraph()
    ids = {}
    for id, attributes in graph.nodes(data=True):
        spelled = _spell(id)
        while spelled != id and (spelled in graph or spelled in plain):  # two people stay two
            spelled += "'"
        ids[id] = spelled
        plain.add_node(spelled, **_plain(attributes))
    for a, b, attributes in graph.edges(data=True):
        plain.add_edge(ids[a], ids[b], **_plain(attributes))
    buffer = io.BytesIO()
    nx.write_graphml_xml(plain, buffer, named_key_ids=True)
    return buffer.getvalue()


def _plain(attributes: Mapping[str, Any]) -> dict[str, Any]:
    """GraphML has neither lists nor nulls."""
    joined = {k: ", ".join(v) if isinstance(v, tuple) else v for k, v in attributes.items()}
    return {k: _spell(v) if isinstance(v, str) else v for k, v in joined.items() if v is not None}


def _spell(text: str) -> str:
    return _NOT_XML.sub(lambda control: f"\\u{ord(control[0]):04x}", text)
