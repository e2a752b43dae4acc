"""The options that say which brain a command works on."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

import typer

from graphbrain import (
    Brain,
    InvalidInputError,
    LocalEmbedder,
    NotFoundError,
    OpenAIEmbedder,
    OpenAIModel,
    Person,
    Room,
)
from graphbrain.cli.configuring import brain_config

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
Present = Annotated[
    list[str] | None, typer.Option(help="Use only what these people all heard, as in ana,ben.")
]
Model = Annotated[str | None, typer.Option(help="An LLM behind an OpenAI-compatible endpoint.")]
EmbedderName = Annotated[
    str | None,
    typer.Option(
        "--embedder",
        metavar="local|MODEL",
        help="`local` for MiniLM in this process, or an embedding model at the endpoint.",
    ),
]
BaseUrl = Annotated[
    str | None,
    typer.Option(help="The endpoint. Default: OPENAI_BASE_URL. Its key is OPENAI_API_KEY."),
]


def open_brain(
    path: Path | None, agent: str, tenant: str, *, create: bool = False, **models: Any
) -> Brain:
    models.setdefault("config", brain_config.get())
    if path is None and (uri := os.environ.get("NEO4J_URI")):
        password = os.environ.get("NEO4J_PASSWORD")
        auth = (os.environ.get("NEO4J_USERNAME") or "neo4j", password) if password else None
        database = os.environ.get("NEO4J_DATABASE") or None
        return Brain.connect(uri, auth, database=database, agent=agent, tenant=tenant, **models)
    folder = path or DEFAULT_FOLDER
    if not create and not (folder.expanduser() / "neo4j").is_dir():
        raise InvalidInputError(
            f"There is no brain in {folder}: give --path or set NEO4J_URI, "
            "or make one with `graphbrain import` or `graphbrain demo`"
        )
    return Brain.local(folder, agent=agent, tenant=tenant, **models)


def load_models(model: str | None, embedder: str | None, base_url: str | None) -> dict[str, Any]:
    """A brain's `llm` and `embedder`, as far as the options name them."""
    is_remote = model is not None or embedder not in (None, "local")
    if base_url and not is_remote:
        raise InvalidInputError("--base-url is unused: name a model at that endpoint too")
    endpoint = base_url or os.environ.get("OPENAI_BASE_URL") or os.environ.get("OPENAI_API_KEY")
    if is_remote and not endpoint:
        raise InvalidInputError("The model needs an endpoint: give --base-url or OPENAI_API_KEY")
    models: dict[str, Any] = {}
    if model is not None:
        models["llm"] = OpenAIModel(model, base_url=base_url)
    if embedder == "local":
        models["embedder"] = LocalEmbedder()
    elif embedder is not None:
        models["embedder"] = OpenAIEmbedder(embedder, base_url=base_url)
    return models


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """Around the imports of a command whose libraries are in an extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise InvalidInputError(
            f"This command needs {error.name}: install graphbrain with the extra [{extra}], "
            f"as in pip install '.[{extra}]'"
        ) from None


def find_room(brain: Brain, id: str) -> Room:
    try:
        return brain.room(id)
    except NotFoundError:
        raise unknown(brain, "room", id, (room.id for room in brain.rooms())) from None


def find_person(brain: Brain, given: str) -> Person:
    """By an id, or else by a name, alias or first name that only one person has."""
    people, name = brain.people(), given.casefold().strip()
    matches = (
        [p for p in people if given in (p.id, *p.merged)]
        or [p for p in people if name in map(str.casefold, (p.id, p.name, *p.aliases))]
        or [p for p in people if name == p.name.casefold().partition(" ")[0]]
    )
    if not matches:
        raise unknown(brain, "person", given, (person.id for person in people))
    if len(matches) > 1:
        ids = ", ".join(f"{p.id!r}" + f" ({p.name})" * (p.name != p.id) for p in matches[:10])
        raise InvalidInputError(f"{given!r} could be any of {ids}: give the id")
    return matches[0]


def unknown(brain: Brain, kind: str, id: str, known: Iterable[str]) -> NotFoundError:
    ids = list(known)
    hint = f"It has {', '.join(ids[:10])}{', …' * (len(ids) > 10)}." if ids else "It has none."
    return NotFoundError(
        f"Agent {brain.agent!r} in tenant {brain.tenant!r} has no {kind} {id!r}. {hint} "
        "Check the id, --agent and --tenant."
    )


def program() -> str:
    """How to call this command again, also from outside an active virtualenv."""
    return "graphbrain" if shutil.which("graphbrain") == sys.argv[0] else sys.argv[0]


def split_ids(values: list[str] | None) -> list[str] | None:
    """The ids of an option that may be repeated, or hold several with commas between."""
    if values is None:
        return None
    return [id.strip() for value in values for id in value.split(",") if id.strip()]
