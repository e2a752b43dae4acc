"""Hashes of what was retracted or erased, so that sending it again brings nothing back."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from graphbrain.graph.raw import native
from graphbrain.graph.store import Later, Tx
from graphbrain.graph.times import micros
from graphbrain.ingest.message_audience import involved
from graphbrain.ingest.records import node_id
from graphbrain.types.ids import digest
from graphbrain.types.models import Memory, Message


def of_person(id: str) -> str:
    return digest("erased", "person", id)


def of_words(at: datetime, text: str) -> str:
    """A tombstone id from time and text, to catch a message resent under another id or room."""
    return digest("erased", micros(at), text)


def create(tx: Tx, ids: Collection[str], until: datetime | None = None) -> None:
    tx.rows("ingest/tombstones/create", ids=list(ids), until=until)


def erased(tx: Tx, people: Collection[str]) -> set[str]:
    found = _find(tx, map(of_person, people)).get()
    return {person for person in people if of_person(person) in found}


def exists(tx: Tx, id: str) -> bool:
    return bool(_find(tx, [id]).get())


def screen(
    tx: Tx, room: str, ids: Sequence[str], messages: Sequence[Message]
) -> Later[list[Message | None]]:
    """The messages, with `None` in place of each one that was retracted or whose speaker was
    erased.

    In the others, a person erased after the message was said is removed from `to` and `heard_by`.
    """
    marks = [
        {node_id(room, id), *([of_words(m.at, m.text)] if m.at else ())}
        for id, m in zip(ids, messages, strict=True)
    ]
    people = {person: of_person(person) for person in involved(messages)}

    def allowed(found: dict[str, datetime]) -> list[Message | None]:
        until = {person: found[mark] for person, mark in people.items() if mark in found}
        return [
            _without(message, until) if mark.isdisjoint(found) else None
            for message, mark in zip(messages, marks, strict=True)
        ]

    return _find(tx, set(people.values()).union(*marks)).then(allowed)


def _without(message: Message, erased: dict[str, datetime]) -> Message | None:
    gone = {person for person, until in erased.items() if message.at and message.at <= until}
    if not gone:
        return message
    if message.speaker in gone:
        return None
    lists = {"to": message.to, "heard_by": message.heard_by}
    rest = {key: tuple(p for p in ids if p not in gone) for key, ids in lists.items() if ids}
    return message.model_copy(update=rest)


def stub(room: str | None, id: str, at: datetime) -> Memory:
    """What `observe` returns for a message that it refused."""
    blank = {"valence": 0, "salience": 0, "importance": 0, "addressed": (), "mentioned": ()}
    return Memory.model_validate(
        {"id": id, "room": room, "speaker": None, "text": "", "at": at} | blank
    )


def _find(tx: Tx, ids: Iterable[str]) -> Later[dict[str, datetime]]:
    return tx.later("ingest/tombstones/find", ids=list(ids)).then(lambda rows: dict(native(rows)))
