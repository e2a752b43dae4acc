"""`graphbrain bloom`: a perspective for Neo4j Bloom."""

import json
from pathlib import Path
from typing import Annotated

import typer

from graphbrain.cli import files
from graphbrain.cli.options import Agent, Folder, Tenant, open_brain
from graphbrain.cli.output import show


def bloom(
    file: Annotated[Path, typer.Argument(help="The JSON file to write.")],
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
) -> None:
    """Write a Bloom perspective, and store in the brain the values that it styles by."""
    from graphbrain.cli.perspective import perspective  # no other command needs it

    with open_brain(path, agent, tenant) as brain:
        files.require_people(brain)
        files.write(file, json.dumps(perspective(), indent=2).encode())
        brain.annotate()
    show(f"Wrote {file}. Import it in Bloom's perspective gallery, and search for:")
    show(f"  Everybody in {tenant} for {agent}")
