"""Who is in a room, what they may all hear, and who is at the centre of the talk."""

from dataclasses import dataclass

from graphbrain.config import Config
from graphbrain.field import audiences, mentions, rooms
from graphbrain.graph.store import Tx
from graphbrain.perception.names import Text


@dataclass(frozen=True)
class Presence:
    present: frozenset[str]
    public: bool
    audiences: list[str]
    focus: dict[str, str]
    """Those taking part or just mentioned, the most recent first, each with the reason."""
    names: dict[str, str]
    held_back_by: list[str]


_REASONS = {
    "spoke": "spoke recently",
    "addressed": "was addressed recently",
    "mentioned": "was mentioned recently",
}


def survey(
    tx: Tx,
    room: str,
    viewer: str,
    text: str | None,
    exclude: tuple[str, ...],
    config: Config,
) -> Presence:
    words = Text(text or "")
    (row,) = tx.rows(
        "audiences/scene",
        room=room,
        people=[viewer],
        count=config.recent_messages,
        exclude=exclude,
        keys=list(words.keys()),
    )
    if row["roster"] is None:
        raise rooms.missing(room)
    visible, public = row["audiences"], row["public"]
    names = {viewer: viewer} | {id: name for id, name, _ in row["present"]}
    present = frozenset(names)
    if not public:
        audiences.require_somebody(present, tx.agent)

    candidates = [mentions.Candidate.from_row(name) for name in row["names"]]
    listeners = None if public else present
    plain, acquainted = mentions.resolve(
        words, candidates, present, lambda ids: mentions.known_to(tx, listeners, visible, ids)
    )
    focus = {reference.person: "is named in this message" for reference in plain + acquainted}
    names |= {c.person: c.name for c in candidates if c.person in focus}
    for id, name, how in row["recent"]:
        names[id] = name
        focus.setdefault(id, _REASONS[how])

    latecomers = present - {tx.agent, *(id for id, _, hears_all in row["present"] if hears_all)}
    held_back_by = []
    if latecomers and not public:
        held_back_by = tx.value(
            "audiences/held_back_by",
            roster=row["roster"],
            people=sorted(latecomers),
            audiences=visible,
        )
    return Presence(present, public, visible, focus, names, held_back_by)
