"""Keeps a confidence, and the replies about it, to those who heard it.

Their audience is the sealed one of their epoch, which no open room or grant of history reaches.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from graphbrain.audiences import audiences, rooms
from graphbrain.audiences.outcomes import Decision
from graphbrain.audiences.rooms import RoomState
from graphbrain.graph.store import Later, Row, Tx, WriteTx
from graphbrain.graph.times import micros
from graphbrain.ingest import records, sealing
from graphbrain.ingest.records import Record, node_id
from graphbrain.ingest.requests import copies, log, sources
from graphbrain.ingest.requests.log import Asking, Done
from graphbrain.ingest.requests.sources import Line
from graphbrain.ingest.rewriting import Writer
from graphbrain.perception import replies

_WATCHED = 10  # confidences of a room, whose later mentions are recognised
_TELLING = 3  # messages that tell a secret
_MOST_REACTIONS = 12
_MOST_MEANT = 10  # earlier messages that a request describes
_BREATH = timedelta(minutes=2)  # within which a teller's next line goes on with the secret
_FOLLOWED = 200  # stored messages that are searched for replies


@dataclass
class Confidence:
    id: str
    epoch: int | None
    lines: list[Line]
    leads_in: bool = False
    """Whether it began with a bare request, so that the secret is its teller's next message."""
    is_worded: bool = False
    """Whether it was asked for in words. A host that marks a message marks each."""
    is_current: bool = True
    """Whether nobody has spoken of anything else since."""

    def covers(self, line: Line, agent: str) -> bool:
        if any(line.reply_to == covered.id for covered in self.lines):
            return True
        teller, since = self.lines[0].speaker, line.at - self.lines[-1].at
        if line.at < self.lines[0].at:
            return False
        told = [covered.text for covered in self.lines if covered.speaker == teller]
        if replies.takes_up(line.text, told[:_TELLING], max(since, timedelta(0))):
            return True
        if not self.is_current or since > replies.LULL or len(self.lines) > _MOST_REACTIONS:
            return False
        if line.speaker == agent or (self.leads_in and line.speaker == teller and len(told) == 1):
            return True
        is_next = self.is_worded and len(told) == len(self.lines) and since <= _BREATH
        if is_next and line.speaker == teller and replies.goes_on(line.text):
            return True
        return line.reply_to is None and replies.reacts(line.text)


def seek(tx: Tx, room: str) -> Later[list[Confidence]]:
    def confidence(row: Row) -> Confidence:
        lines = [Line(*line) for line in row["lines"]]
        is_current = (row["answered_seq"] or 0) <= max(line.seq for line in lines)
        return Confidence(
            row["id"],
            row["epoch"],
            lines,
            row["leads_in"] is True,
            row["leads_in"] is not None,
            is_current,
        )

    found = tx.later("ingest/requests/confidences", room=room, count=_WATCHED)
    return found.then(lambda rows: [confidence(row) for row in rows if row["lines"]])


def covering(watched: Sequence[Confidence], line: Line, epoch: int, agent: str) -> str | None:
    """The id of the confidence that a line said aloud belongs to. It keeps `watched` up to date."""
    found = next((c for c in watched if c.epoch == epoch and c.covers(line, agent)), None)
    for confidence in watched:
        if confidence is found:
            confidence.lines.append(line)
        if line.speaker != agent:
            confidence.is_current = confidence is found
    return found.id if found else None


def confide(writer: Writer, asking: Asking, *, is_bare: bool | None = None) -> bool:
    """Seal a stored message and the replies to it. Returns whether any message had to be moved.

    `is_bare` is given for a request in words, and says whether the secret is in another message,
    as for "keep that between us". Such a request also seals what it points to.
    """
    tx, room, record = writer.tx, rooms.load(writer.tx, asking.room), asking.message
    leads_in = is_bare and not replies.points_back(record.text)
    roots = [] if is_bare is None else _described(tx, asking)
    if is_bare and not (roots or replies.leads_in(record.text)):
        roots = _pointed_at(tx, room, record)
    ids = [
        id
        for root in (*roots, record)
        for id in _thread(tx, room, root, leads_in if root is record else None)
    ]
    stored = records.find(tx, room.id, ids).values()
    moved = [_seal(writer, room, old, asking) for old in stored]
    done = Done(Decision("kept"), [node_id(room.id, old.id) for old in stored])
    log.store(tx, asking, done, epoch=_epoch(record), leads_in=leads_in)
    return any(moved)


def add_reply(tx: WriteTx, confidence: str, room: str, id: str) -> None:
    tx.rows("ingest/requests/cover", id=confidence, memory=node_id(room, id))


def line_of(record: Record) -> Line:
    return Line(
        record.id, record.speaker, record.text, micros(record.at), record.seq, record.reply_to
    )


def _epoch(record: Record) -> int | None:
    """`None` for a whisper, which has only its listeners anyway."""
    return record.epoch if record.audience.kind == "everyone" else record.audience.epoch


def _around(tx: Tx, room: RoomState, record: Record, **count: int) -> tuple[list[Line], list[Line]]:
    if (epoch := _epoch(record)) is None:
        return [], []
    aloud = [room.audience(epoch).id, room.sealed(epoch).id]
    return sources.around(tx, room.id, record, aloud, **count)


def _thread(tx: Tx, room: RoomState, root: Record, leads_in: bool | None) -> list[str]:
    """The ids of a message and of the stored replies about it."""
    confidence = Confidence("", 0, [line_of(root)], bool(leads_in), leads_in is not None)
    for line in _around(tx, room, root, after=_FOLLOWED)[1]:
        covering([confidence], line, 0, tx.agent)
    return [line.id for line in confidence.lines]


def _described(tx: Tx, asking: Asking) -> list[Record]:
    """The speaker's earlier messages here that a short request names, as in "about the car"."""
    record = asking.message
    called = dict(tx.value("social/people/names", ids=[tx.agent, *record.people]))
    if not (about := replies.matter(record.text, called.values())):
        return []
    found = sources.described(tx, asking, about, audiences.ALL)
    ids = [passage.message for passage in found if passage.room == asking.room]
    return [*records.find(tx, asking.room, ids[:_MOST_MEANT]).values()]


def _pointed_at(tx: Tx, room: RoomState, request: Record) -> list[Record]:
    """The message that a bare request replies to, or else those from the secret up to it."""
    if request.reply_to:
        return [*records.find(tx, room.id, [request.reply_to]).values()]
    earlier, _ = _around(tx, room, request, before=sources.LOOK_BACK)
    recent = [line for line in earlier if request.at - line.at <= replies.LULL]
    told = [n for n, line in enumerate(recent) if not replies.is_filler(line.text)]
    own = [n for n in told if recent[n].speaker == request.speaker]
    first = next(iter(own or told), -1)
    # People tell one thing in several short messages.
    while first + 1 in own[:_TELLING] and not replies.changes_subject(recent[first].text):
        first += 1
    return [*records.find(tx, room.id, [line.id for line in recent[: first + 1]]).values()]


def _seal(writer: Writer, room: RoomState, record: Record, asking: Asking) -> bool:
    tx = writer.tx
    if asking.speaker is None or (
        record.speaker == asking.speaker and record.id != asking.message.id
    ):
        copies.withdraw(tx, room.id, record.id)
    if has_moved := sealing.seal(writer, room.id, record):
        sources.unread_around(tx, room.id, record, writer.runtime.config)
    return has_moved
