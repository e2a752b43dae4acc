"""`graphbrain import`: an export becomes rooms, people and ties."""

import sys
from collections.abc import Collection
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from graphbrain import InvalidInputError
from graphbrain.cli.options import Agent, Folder, Json, Tenant, open_brain, split_ids
from graphbrain.cli.output import counted, progress

if TYPE_CHECKING:  # the importers are slow to load, and no other command needs them
    from graphbrain.importers.export import Export
    from graphbrain.importers.summary import Summary


def import_file(
    file: Annotated[
        Path,
        typer.Argument(
            help="An export of WhatsApp, Telegram, Slack, Discord, Messenger, Instagram or "
            "ChatGPT, an mbox, a vCard file, JSON or CSV. It may be a zip or a folder."
        ),
    ],
    room: Annotated[
        str | None,
        typer.Option(help="The room of a single chat. Default: its title, or the file's stem."),
    ] = None,
    members: Annotated[
        list[str] | None,
        typer.Option(
            help="Who was in a new room from the start, as in ana,ben, or home=ana,ben for one of "
            "several rooms. Default: the export's list, or all who appear without joining. "
            "For contacts, who else knows of their relations."
        ),
    ] = None,
    timezone: Annotated[
        str | None, typer.Option(help="For times with no offset, as in Europe/Berlin.")
    ] = None,
    date_order: Annotated[
        str | None, typer.Option(help="dmy, mdy or ymd, if the file's dates leave it open.")
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Say what the file holds, and open no brain.")
    ] = False,
    skip_unreadable: Annotated[
        bool,
        typer.Option(
            "--skip-unreadable", help="Import a JSON or CSV file without its unreadable lines."
        ),
    ] = False,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
    as_json: Json = False,
) -> None:
    """Import chats, mail or contacts. Importing again adds only what is new."""
    from rich.console import Console

    from graphbrain.cli import import_report
    from graphbrain.importers.export import Export
    from graphbrain.importers.storing import importer
    from graphbrain.importers.summary import summarise

    with Console(stderr=True).status("Reading") if sys.stderr.isatty() else nullcontext():
        # A single name in --members is also the user of an assistant's history.
        names = split_ids(members) or []
        user = names[0] if len(names) == 1 and "=" not in names[0] else None
        export = Export(
            file, timezone=timezone, date_order=date_order, room=room, agent=agent, user=user
        )
        summary = summarise(export.events())
    _check(export, summary, skip_unreadable)
    given = _given_members(members or [], summary.rooms)
    if user and all(set(each.people) <= {user, agent} for each in summary.rooms.values()):
        given = {id: [user] for id in summary.rooms} or given
    if dry_run:
        outcome, ties = importer.preview(summary, given), []
    else:
        with open_brain(path, agent, tenant, create=True) as brain:
            with progress("Importing", summary.messages or len(summary.contacts)) as advance:
                outcome = importer.store(brain, export, summary, given, advance)
            ties = import_report.closest_ties(brain, outcome)
    outcome.people.discard(agent)
    scope = ["--path", str(path)] if path else []
    scope += ["--agent", agent] if agent != "agent" else []
    scope += ["--tenant", tenant] if tenant != "default" else []
    report = import_report.Report(export, summary, given, outcome, ties, scope)
    report.show_json() if as_json else report.show()


def _check(export: "Export", summary: "Summary", skip_unreadable: bool) -> None:
    """A file that its user can correct is stored whole or not at all."""
    from graphbrain.cli.import_report import fault_lines

    is_empty = not (summary.rooms or summary.contacts)
    if summary.unreadable and (is_empty or not (export.is_from_app or skip_unreadable)):
        count = counted(summary.unreadable, "unreadable line")
        way_on = [] if is_empty else ["Correct them, or leave them out with --skip-unreadable."]
        first = f"{export.path} has {count}, so nothing was stored."
        raise InvalidInputError("\n".join([first, *fault_lines(summary), *way_on]))
    if is_empty:
        what = f"was read as {export.format}, and has" if export.is_from_app else "has a header but"
        lacks = "contacts" if export.format == "vCard" else "messages"
        first = f"{export.path} {what} no {lacks}: check the export"
        raise InvalidInputError("\n".join([first, *summary.notes]))


def _given_members(values: list[str], rooms: Collection[str]) -> dict[str | None, list[str]]:
    """The lists of `--members` by room. A list that names no room is under `None`."""
    from graphbrain.cli.import_report import listed

    given: dict[str | None, list[str]] = {}
    for value in values:
        room = max((id for id in rooms if value.startswith(f"{id}=")), key=len, default=None)
        if room is None and "=" in value:
            raise InvalidInputError(
                f"--members {value} names no room of the file, which has {listed(list(rooms))}"
            )
        if not (ids := split_ids([value.removeprefix(f"{room}=") if room else value])):
            raise InvalidInputError("--members names nobody: write it as in --members ana,ben")
        given.setdefault(room, []).extend(ids)
    return given
