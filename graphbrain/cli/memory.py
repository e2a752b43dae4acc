"""The commands that find, export and restore memories."""

import sys
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from graphbrain import Archive, InvalidInputError
from graphbrain.cli.files import require_people
from graphbrain.cli.options import (
    Agent,
    BaseUrl,
    EmbedderName,
    Folder,
    Json,
    Tenant,
    find_room,
    load_models,
    open_brain,
)
from graphbrain.cli.output import counted, show, show_json, show_table


def recall(
    room: Annotated[str, typer.Argument(help="The room's id.")],
    text: Annotated[
        str, typer.Argument(help='What to look for. May be "" with --since or --speaker.')
    ],
    k: Annotated[int, typer.Option("-k", min=1, help="How many memories at most.")] = 10,
    as_of: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="Only what was said by then, as in 2026-03-02T09:00Z."),
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="TIME", help="Only what was said from then on.")
    ] = None,
    speaker: Annotated[
        str | None, typer.Option(metavar="ID", help="Only what this person said.")
    ] = None,
    embedder: EmbedderName = None,
    base_url: BaseUrl = None,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
    as_json: Json = False,
) -> None:
    """Search the memories that everybody in a room may hear."""
    start, until = _time(since, "--since"), _time(as_of, "--as-of")
    with open_brain(path, agent, tenant, **load_models(None, embedder, base_url)) as brain:
        found = find_room(brain, room).recall(text, k, as_of=until, since=start, speaker=speaker)
        if embedder and (waiting := brain.status().unembedded):
            memories = counted(waiting, "memory", "memories")
            print(f"note: {memories} still to embed: run tick with --embedder", file=sys.stderr)
    if as_json:
        show_json([memory.model_dump() for memory in found])
    elif found:
        show_table(
            ("score", "at", "room", "id", "speaker", "text"),
            (
                (f"{m.score:.2f}", f"{m.at:%Y-%m-%d %H:%M}", m.room, m.id, m.speaker, m.text)
                for m in found
            ),
        )
    else:
        show("Nothing that this room may hear matches.")


def export(
    file: Annotated[Path, typer.Argument(help="The archive to write. It replaces any such file.")],
    person: Annotated[
        str | None, typer.Option(metavar="ID", help="Only this person's data that they may hear.")
    ] = None,
    unheard: Annotated[
        bool, typer.Option("--unheard", help="With --person, also what they may not hear.")
    ] = False,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
    as_json: Json = False,
) -> None:
    """Write a brain to a JSON Lines archive."""
    with open_brain(path, agent, tenant) as brain:
        require_people(brain)
        archive = brain.export(file, person=person, unheard=unheard)
    if as_json:
        show_json(archive.model_dump())
    elif person is None:
        show(f"Exported {_contents(archive)} to {file}.")
    else:
        show(f"Exported {person!r} and {counted(archive.messages, 'message')} to {file}.")


def restore(
    file: Annotated[Path, typer.Argument(help="An archive that export wrote.")],
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
    as_json: Json = False,
) -> None:
    """Fill an empty brain from an archive. If it is interrupted, run it again."""
    if not file.expanduser().exists():  # before a new folder and its server are set up
        raise InvalidInputError(f"There is no file {file}: check the path")
    with open_brain(path, agent, tenant, create=True) as brain:
        archive = brain.restore(file)
    if as_json:
        show_json(archive.model_dump())
    else:
        show(f"Restored {_contents(archive)} as agent {agent!r} in tenant {tenant!r}.")


def _contents(archive: Archive) -> str:
    people = counted(archive.people, "person", "people")
    return f"{counted(archive.messages, 'message')}, {people} and {counted(archive.rooms, 'room')}"


def _time(text: str | None, option: str) -> datetime | None:
    if text is None:
        return None
    try:
        if (at := datetime.fromisoformat(text)).tzinfo:
            return at
    except ValueError:
        pass
    raise InvalidInputError(
        f"{option} takes a time with an offset, as in 2026-03-02T09:00Z, not {text!r}"
    )
