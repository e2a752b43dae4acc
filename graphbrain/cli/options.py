"""The options that say which brain a command works on."""

import os
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from graphbrain import Brain, InvalidInputError

DEFAULT_FOLDER = Path(".graphbrain")

Folder = Annotated[
    Path | None,
    typer.Option(
        "--path",
        help="The folder of a local brain. Default: the server at NEO4J_URI, or else .graphbrain.",
    ),
]
Agent = Annotated[str, typer.Option(help="Whose memory it is.")]
Tenant = Annotated[str, typer.Option(help="Which tenant it belongs to.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def open_brain(path: Path | None, agent: str, tenant: str, *, create: bool = False) -> Brain:
    if path is None and (uri := os.environ.get("NEO4J_URI")):
        password = os.environ.get("NEO4J_PASSWORD")
        auth = (os.environ.get("NEO4J_USERNAME") or "neo4j", password) if password else None
        database = os.environ.get("NEO4J_DATABASE") or None
        return Brain.connect(uri, auth, database=database, agent=agent, tenant=tenant)
    folder = path or DEFAULT_FOLDER
    if not create and not (folder.expanduser() / "neo4j").is_dir():
        raise InvalidInputError(
            f"There is no brain in {folder}: give --path or set NEO4J_URI, "
            "or make one with `graphbrain import` or `graphbrain demo`"
        )
    return Brain.local(folder, agent=agent, tenant=tenant)


def program() -> str:
    """How to call this command again, also from outside an active virtualenv."""
    return "graphbrain" if shutil.which("graphbrain") == sys.argv[0] else sys.argv[0]


def split_ids(values: list[str] | None) -> list[str] | None:
    """The ids of an option that may be repeated, or hold several with commas between."""
    if values is None:
        return None
    return [id.strip() for value in values for id in value.split(",") if id.strip()]
