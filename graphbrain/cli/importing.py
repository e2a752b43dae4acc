"""`graphbrain import`: a file of messages becomes rooms, people and ties."""

import shlex
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from graphbrain import Brain, InvalidInputError, NotFoundError, Room
from graphbrain.cli.options import Agent, Folder, Json, Tenant, open_brain, program, split_ids
from graphbrain.cli.output import counted, progress, show, show_json, show_table

if TYPE_CHECKING:  # the importers are slow to load, and no other command needs them
    from graphbrain.importers.export import Export
    from graphbrain.importers.summary import Summary

_MOST_LISTED = 20
_IDS_PER_CALL = 5_000
_ORIGINS = {"stored": "already stored", "given": "--members", "assumed": "assumed"}

Origin = Literal["stored", "given", "assumed"]


@dataclass(frozen=True)
class _Imported:
    id: str
    messages: int
    members: tuple[str, ...]
    members_from: Origin


def import_file(
    file: Annotated[Path, typer.Argument(help="A JSON Lines or CSV file of messages.")],
    room: Annotated[
        str | None, typer.Option(help="The room, if the file names none. Default: the file's stem.")
    ] = None,
    members: Annotated[
        list[str] | None,
        typer.Option(
            help="Who was in a new room from the start, as in ana,ben, or home=ana,ben for one of "
            "several rooms. Default: all who speak in it."
        ),
    ] = None,
    timezone: Annotated[
        str | None, typer.Option(help="For times with no offset, as in Europe/Berlin.")
    ] = None,
    date_order: Annotated[
        str | None, typer.Option(help="dmy, mdy or ymd, if the file's dates leave it open.")
    ] = None,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
    as_json: Json = False,
) -> None:
    """Import messages from a file. Importing it again adds only what is new."""
    from graphbrain.importers.export import Export

    export = Export(file, timezone=timezone, date_order=date_order, room=room)
    summary = _check(export)
    given = _given_members(members or [], summary.messages)
    with open_brain(path, agent, tenant, create=True) as brain:
        erased = _erased(brain, summary.people.union(*given.values()))
        rooms, origins = _open_rooms(brain, summary, given, erased)
        _store(export, rooms, summary.messages.total())
        imported = [
            _Imported(id, count, rooms[id].members, origins[id])
            for id, count in summary.messages.items()
            if id in rooms
        ]

    people = sorted(summary.people - erased - {agent})
    notes = summary.notes + _member_notes(imported, given)
    if erased:
        notes.append(_erasure_note(len(erased), len(summary.messages) - len(rooms)))
    commands = _next_commands(imported, summary, path, agent, tenant)
    if as_json:
        counts = {
            "messages": sum(r.messages for r in imported),
            "rooms": list(map(asdict, imported)),
        }
        show_json(counts | {"people": people, "notes": notes, "next": commands})
    else:
        _report(file, imported, people, notes, commands)


def _check(export: "Export") -> "Summary":
    from graphbrain.importers.summary import summarise

    summary = summarise(export.events())
    if summary.unreadable:
        lines = [f"  line {fault.line}: {fault.cause}" for fault in summary.first_faults]
        if more := summary.unreadable - len(lines):
            lines.append(f"  and {more:,} more")
        count = counted(summary.unreadable, "unreadable line")
        raise InvalidInputError(
            "\n".join([f"{export.path} has {count}, so nothing was stored.", *lines])
        )
    if not summary.messages:
        raise InvalidInputError(f"{export.path} has a header but no messages: check the export")
    return summary


def _given_members(values: list[str], rooms: Collection[str]) -> dict[str | None, list[str]]:
    """The lists of `--members` by room. A list that names no room is under `None`."""
    given: dict[str | None, list[str]] = {}
    for value in values:
        room = max((id for id in rooms if value.startswith(f"{id}=")), key=len, default=None)
        if room is None and "=" in value:
            raise InvalidInputError(
                f"--members {value} names no room of the file, which has {_list(list(rooms))}"
            )
        if not (ids := split_ids([value.removeprefix(f"{room}=") if room else value])):
            raise InvalidInputError("--members names nobody: write it as in --members ana,ben")
        given.setdefault(room, []).extend(ids)
    return given


def _erased(brain: Brain, people: set[str]) -> set[str]:
    ids = list(people)
    starts = range(0, len(ids), _IDS_PER_CALL)
    return {id for start in starts for id in brain.erased(ids[start : start + _IDS_PER_CALL])}


def _open_rooms(
    brain: Brain, summary: "Summary", given: dict[str | None, list[str]], erased: set[str]
) -> tuple[dict[str, Room], dict[str, Origin]]:
    rooms: dict[str, Room] = {}
    origins: dict[str, Origin] = {}
    for id in summary.messages:
        try:
            rooms[id], origins[id] = brain.room(id), "stored"
        except NotFoundError:
            origins[id] = "given" if id in given or None in given else "assumed"
    new = [id for id in summary.messages if id not in rooms]
    if None in given and len(unnamed := [id for id in new if id not in given]) > 1:
        raise InvalidInputError(
            f"One --members list would let the same people hear all of {_list(unnamed)}, so "
            f"nothing was stored: give each room its own, as in --members {unnamed[0]}=ana,ben"
        )
    for id in new:
        listed = given.get(id) or given.get(None) or list(summary.speakers[id])
        involved = {*listed, *summary.speakers[id]} - {brain.agent}
        if not involved or involved - erased:
            rooms[id] = brain.room(id, [person for person in listed if person not in erased])
    return rooms, origins


def _store(export: "Export", rooms: dict[str, Room], total: int) -> None:
    from graphbrain.importers.chunks import by_room

    checked = islice(export.messages(), total)  # a live log may have grown since
    with progress("Importing", total) as advance:
        for id, chunk in by_room(checked):
            if id in rooms:
                rooms[id].observe_many(chunk)
            advance(len(chunk))


def _member_notes(rooms: list[_Imported], given: dict[str | None, list[str]]) -> list[str]:
    notes = []
    if assumed := [room.id for room in rooms if room.members_from == "assumed"]:
        notes.append(
            f"Assumed that all who speak in {_list(assumed)} were there from the start, and "
            "nobody else. --members overrides this when a room is first imported."
        )
    stored = (room.id for room in rooms if room.members_from == "stored")
    if kept := [id for id in stored if id in given or None in given]:
        notes.append(f"--members was not used for {_list(kept)}: an existing room keeps its list.")
    return notes


def _erasure_note(people: int, rooms: int) -> str:
    skipped = f", and {counted(rooms, 'room')} with nobody else" if rooms else ""
    return f"Left out {counted(people, 'erased person', 'erased people')}{skipped}."


def _next_commands(
    rooms: list[_Imported], summary: "Summary", path: Path | None, agent: str, tenant: str
) -> list[str]:
    """Commands about the member who speaks most in the busiest room."""
    room = max(rooms, key=lambda room: (bool(room.members), room.messages), default=None)
    if not (room and room.members):
        return []
    person = max(room.members, key=summary.speakers[room.id].__getitem__)
    options = ["--path", str(path)] if path else []
    options += ["--agent", agent] if agent != "agent" else []
    options += ["--tenant", tenant] if tenant != "default" else []

    def command(name: str, *ids: str) -> str:
        dashed = any(id.startswith("-") for id in ids)
        words = [*options, "--", *ids] if dashed else [*ids, *options]
        return shlex.join([program(), name, *words])

    return [command("context", room.id, person), command("circle", person)]


def _report(
    file: Path, rooms: list[_Imported], people: list[str], notes: list[str], commands: list[str]
) -> None:
    total = counted(sum(room.messages for room in rooms), "message")
    show(f"Read {total} from {file}. Any that were already stored were not added again.\n")
    show_table(
        ("room", "messages", "members", "list"),
        ((r.id, f"{r.messages:,}", ", ".join(r.members), _ORIGINS[r.members_from]) for r in rooms),
    )
    show(f"\nPeople ({len(people):,}): {_list(people)}")
    for note in notes:
        show(note)
    if commands:
        show("\nTo look further:\n\n" + "\n".join(f"  {command}" for command in commands))


def _list(ids: Sequence[str]) -> str:
    more = len(ids) - _MOST_LISTED
    return ", ".join(ids[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")
