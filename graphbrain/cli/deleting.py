"""The commands that erase a person, and delete a room or a brain. Each asks first."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from graphbrain import ErasedMessage, Erasure, InvalidInputError
from graphbrain.cli.options import Agent, Folder, Json, Tenant, find_room, open_brain
from graphbrain.cli.output import counted, show, show_json, show_table

Yes = Annotated[bool, typer.Option("--yes", help="Do not ask first.")]


def erase(
    person: Annotated[str, typer.Argument(help="The person's id.")],
    all_agents: Annotated[
        bool, typer.Option("--all-agents", help="From every agent of the tenant.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Change nothing, and list what would go.")
    ] = False,
    yes: Yes = False,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
    as_json: Json = False,
) -> None:
    """Erase a person, their messages, those about them, and all that came of these."""
    asks = _must_ask(yes or dry_run, "Erasing")
    with open_brain(path, agent, tenant) as brain:
        if asks:
            whose = "every agent" if all_agents else f"agent {agent!r}"
            _confirm(f"Erase {person!r} from {whose} in tenant {tenant!r}?")
        gone = brain.erase(person, all_agents=all_agents, dry_run=dry_run)
    if as_json:
        show_json(gone.model_dump())
        return
    if gone.brains:
        show(
            f"{'Would erase' if dry_run else 'Erased'} {person!r} from "
            f"{counted(gone.brains, 'brain')}, with {counted(gone.messages, 'message')}, "
            f"{counted(gone.rooms, 'room')} and {counted(gone.roles, 'role')}."
        )
    else:
        show(f"Nothing is stored about {person!r}. If you expected otherwise, check the id.")
    if gone.would_delete:
        _list(gone.would_delete)
    if gone.doubtful:
        show(f"\nDoubtful, and kept unless you retract them: {len(gone.doubtful):,}")
        _list(gone.doubtful)


def delete_room(
    room: Annotated[str, typer.Argument(help="The room's id.")],
    followers: Annotated[
        bool, typer.Option("--followers", help="Also the rooms that follow its member list.")
    ] = False,
    yes: Yes = False,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
    as_json: Json = False,
) -> None:
    """Delete a room, its messages, and all that came of them or was stored for it."""
    asks = _must_ask(yes, "Deleting")
    with open_brain(path, agent, tenant) as brain:
        find_room(brain, room)
        if asks:
            rooms = f"room {room!r}{' and its followers' * followers}"
            _confirm(f"Delete {rooms} of agent {agent!r} in tenant {tenant!r}?")
        _report(brain.delete_room(room, followers=followers), as_json)


def delete_brain(
    yes: Yes = False,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
    as_json: Json = False,
) -> None:
    """Delete all that one agent stores in one tenant. If it is interrupted, run it again."""
    asks = _must_ask(yes, "Deleting")
    with open_brain(path, agent, tenant) as brain:
        if asks:
            _confirm(f"Delete the whole brain of agent {agent!r} in tenant {tenant!r}?")
        _report(brain.delete(), as_json)


def _must_ask(is_settled: bool, action: str) -> bool:
    if not (is_settled or (sys.stdin and sys.stdin.isatty())):
        raise InvalidInputError(f"{action} cannot be undone, and there is no terminal: give --yes")
    return not is_settled


def _confirm(question: str) -> None:
    typer.confirm(f"{question} It cannot be undone.", abort=True, err=True)


def _list(messages: Sequence[ErasedMessage]) -> None:
    show_table(
        ("agent", "at", "room", "id", "speaker", "text"),
        ((m.agent, f"{m.at:%Y-%m-%d %H:%M}", m.room, m.id, m.speaker, m.text) for m in messages),
    )


def _report(gone: Erasure, as_json: bool) -> None:
    if as_json:
        show_json(gone.model_dump())
    elif gone.brains:
        show(f"Deleted {counted(gone.rooms, 'room')} and {counted(gone.messages, 'message')}.")
    else:
        show("Nothing was stored. If you expected otherwise, check --agent and --tenant.")
