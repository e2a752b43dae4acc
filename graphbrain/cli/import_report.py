"""What `graphbrain import` ends with: rooms, people, the closest ties and what to run next."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass

from graphbrain import Brain
from graphbrain.cli.options import program
from graphbrain.cli.output import counted, show, show_json, show_table
from graphbrain.importers.export import Export
from graphbrain.importers.storing.importer import Given, Outcome, RoomOutcome
from graphbrain.importers.summary import Summary

_MOST_LISTED = 20
_MOST_TIES = 5
_ORIGINS = {
    "stored": "already stored",
    "given": "--members",
    "export": "the export's",
    "assumed": "assumed",
}


@dataclass(frozen=True)
class Tie:
    person: str
    other: str
    closeness: float
    messages: int
    roles: tuple[str, ...]
    """What the other is to the person."""


def closest_ties(brain: Brain, outcome: Outcome) -> list[Tie]:
    """Those of the people who speak most, as they stood at the file's last message."""
    weights = Counter(outcome.related)
    for room in outcome.rooms:
        weights.update(room.summary.speakers)
    egos = [id for id, _ in weights.most_common() if id in outcome.people and id != brain.agent]
    at = max(filter(None, (room.summary.last_at for room in outcome.rooms)), default=None)
    ties = [
        Tie(ego, other.person, other.closeness_score, other.interactions, other.roles)
        for ego in egos[:_MOST_TIES]
        for other in brain.circle(ego, at=at)
        if other.person in outcome.people and (other.interactions or other.roles)
    ]
    pairs: dict[frozenset[str], Tie] = {}
    for tie in sorted(ties, key=lambda tie: (-tie.closeness, -tie.messages)):
        pairs.setdefault(frozenset((tie.person, tie.other)), tie)
    return list(pairs.values())[:_MOST_TIES]


@dataclass(frozen=True)
class Report:
    export: Export
    summary: Summary
    given: Given
    outcome: Outcome
    ties: list[Tie]
    scope: list[str]
    """The options that name the brain."""

    def show_json(self) -> None:
        rooms = [
            {
                "id": room.id,
                "messages": room.summary.messages,
                "members": room.members,
                "members_from": room.members_from,
            }
            for room in self.outcome.rooms
        ]
        show_json(
            {
                "format": self.export.format,
                "messages": self._messages(),
                "new": self.outcome.new,
                "already_stored": self._already_stored(),
                "refused": self.outcome.refused,
                "unreadable": self.summary.unreadable,
                "faults": [str(fault) for fault in self.summary.first_faults],
                "rooms": rooms,
                "people": sorted(self.outcome.people),
                "relations": len(self.outcome.related),
                "ties": [asdict(tie) for tie in self.ties],
                "notes": list(self._notes()),
                "next": self._commands(),
                "view": self._view(),
            }
        )

    def show(self) -> None:
        show(self._headline())
        if span := self._span():
            show(span)
        if rooms := self.outcome.rooms:
            if len(rooms) > _MOST_LISTED:
                rooms = sorted(rooms, key=lambda room: -room.summary.messages)
            show("")
            show_table(("room", "messages", "members", "list"), map(_row, rooms[:_MOST_LISTED]))
            if len(rooms) > _MOST_LISTED:
                show(f"and {counted(len(rooms) - _MOST_LISTED, 'more room')}, which --json lists")
        if notes := list(self._notes()):
            show("\n" + "\n".join(notes))
        if self.summary.unreadable:
            show(f"\nLeft out {counted(self.summary.unreadable, 'unreadable line')}:")
            show("\n".join(fault_lines(self.summary)))
        show(f"\nPeople ({len(self.outcome.people):,}): {listed(sorted(self.outcome.people))}")
        if self.ties:
            show(f"\nClosest ties{', at the last message' if rooms else ''}:\n")
            show_table(
                ("person", "other", "closeness", "messages", "the other is"),
                (
                    (t.person, t.other, f"{t.closeness:.2f}", f"{t.messages:,}", ", ".join(t.roles))
                    for t in self.ties
                ),
            )
        if commands := [*self._commands(), *filter(None, [self._view()])]:
            show("\nTo look further:\n\n" + "\n".join(f"  {command}" for command in commands))

    def _messages(self) -> int:
        return sum(room.summary.messages for room in self.outcome.rooms)

    def _already_stored(self) -> int | None:
        if self.outcome.new is None or self.outcome.refused is None:
            return None
        return max(0, self._messages() - self.outcome.new - self.outcome.refused)

    def _headline(self) -> str:
        outcome, what = self.outcome, counted(self._messages(), "message")
        if not self.summary.rooms:
            relations = counted(len(outcome.related), "relation")
            what = f"{counted(len(self.summary.contacts), 'contact')} and {relations}"
        read = f"Read {what} from {self.export.path} ({self.export.format})"
        if outcome.new is None:
            return f"{read}. This is a dry run, so nothing was stored."
        if not self.summary.rooms:
            return f"{read}."
        refused = f", {outcome.refused:,} refused as erased or retracted" if outcome.refused else ""
        return f"{read}: {outcome.new:,} new, {self._already_stored():,} already there{refused}."

    def _span(self) -> str | None:
        """A wrong zone or order of dates shows here."""
        rooms = [room.summary for room in self.outcome.rooms]
        times = [at for room in rooms for at in (room.first_at, room.last_at) if at]
        if not times:
            return None
        first, last = (at.isoformat(" ", "minutes") for at in (min(times), max(times)))
        return f"The file runs from {first} to {last}."

    def _notes(self) -> Iterator[str]:
        outcome = self.outcome
        yield from self.summary.notes
        yield from self._member_notes()
        for room in outcome.rooms:
            if room.id != (title := room.summary.chat.room):
                yield (
                    f"{title} was imported before as {room.id}, and went there."
                    if room.members_from == "stored"
                    else f"Room {title} seems to hold another chat, so this one is {room.id}. "
                    "--room chooses the room."
                )
        if outcome.related:
            yield "A relation is known to the two people in it, and to any that --members names."
        if outcome.namesakes:
            yield (
                f"Contacts who have more than one id here: {outcome.namesakes:,}. Each id was "
                "named, and brain.merge makes them one person."
            )
        if outcome.erased:
            rooms = len(self.summary.rooms) - len(outcome.rooms)
            skipped = f", and {counted(rooms, 'room')} with nobody else" if rooms else ""
            yield f"Left out {counted(outcome.erased, 'erased person', 'erased people')}{skipped}."

    def _member_notes(self) -> Iterator[str]:
        rooms, given = self.outcome.rooms, self.given
        if assumed := [room for room in rooms if room.members_from == "assumed"]:
            whom = f"all who speak in {listed([room.id for room in assumed])} were there"
            if self.export.is_from_app and len(assumed) == 1:
                whom = f"{assumed[0].id} had {listed(assumed[0].founders) or 'none of them'}"
            elif self.export.is_from_app:
                whom = whom.replace("speak", "appear without joining", 1)
            yield (
                f"Assumed that {whom} from the start, and nobody else. "
                "--members overrides this when a room is first imported."
            )
        if changes := sum(room.summary.changes for room in rooms):
            yield f"Joins and leaves: {changes:,}. Nobody hears what was said while they were out."
        if self.outcome.disagreeing:
            yield (
                f"The file has joins or leaves that {listed(self.outcome.disagreeing)} did not "
                "know of. Messages that were already stored keep their listeners."
            )
        named = [(r, given.get(r.summary.chat.room) or given.get(None) or []) for r in rooms]
        if kept := [room.id for room, ids in named if ids and room.members_from == "stored"]:
            yield f"--members was not used for {listed(kept)}: an existing room keeps its list."
        new = [(room, ids) for room, ids in named if room.members_from == "given"]
        if late := sorted({id for room, ids in new for id in ids if id in room.summary.newcomers}):
            yield f"In --members, but heard only from their join in the file: {listed(late)}."
        if unknown := sorted({id for _, ids in new for id in ids} - self.summary.people):
            yield f"In --members, but nowhere in the file under that spelling: {listed(unknown)}."
        if any(room.summary.chat.kind == "mail" for room, _ in new):
            yield "--members lets nobody hear a mail that was not sent to them."

    def _commands(self) -> list[str]:
        """Commands about the member who speaks most in the busiest room."""
        outcome = self.outcome
        if outcome.new is None:
            return []
        rooms = [room for room in outcome.rooms if room.members]
        if not rooms:
            return [
                self._command("circle", id) for id, _ in Counter(outcome.related).most_common(1)
            ]
        room = max(rooms, key=lambda room: room.summary.messages)
        person = max(room.members, key=room.summary.speakers.__getitem__)
        return [self._command("context", room.id, person), self._command("circle", person)]

    def _view(self) -> str | None:
        """It is not among `_commands`, which a script may run, because it serves until stopped."""
        return None if self.outcome.new is None else self._command("view")

    def _command(self, name: str, *ids: str) -> str:
        dashed = any(id.startswith("-") for id in ids)
        words = [*self.scope, "--", *ids] if dashed else [*ids, *self.scope]
        return shlex.join([program(), name, *words])


def fault_lines(summary: Summary) -> list[str]:
    lines = [f"  {fault}" for fault in summary.first_faults]
    more = summary.unreadable - len(lines)
    return [*lines, f"  and {more:,} more"] if more else lines


def listed(ids: Sequence[str]) -> str:
    more = len(ids) - _MOST_LISTED
    return ", ".join(ids[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")


def _row(room: RoomOutcome) -> tuple[str, ...]:
    return room.id, f"{room.summary.messages:,}", listed(room.members), _ORIGINS[room.members_from]
