"""Keeps a confidence, and the replies about it, to those who heard it.

Their audience is the sealed one of their epoch, which no open room or grant of history reaches.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from graphbrain.audiences import audiences, rooms
from graphbrain.audiences.audiences import PUBLIC
from graphbrain.audiences.outcomes import Decision
from graphbrain.audiences.rooms import RoomState
from graphbrain.graph.store import Later, Row, Tx, WriteTx
from graphbrain.graph.times import micros
from graphbrain.ingest import records
from graphbrain.ingest.records import Record, node_id
from graphbrain.ingest.requests import copies, log, sources
from graphbrain.ingest.requests.log import Asking, Done
from graphbrain.ingest.requests.sources import Line
from graphbrain.ingest.rewriting import Writer, rewrite
from graphbrain.perception import replies

_WATCHED = 10  # confidences of a room, whose later mentions are recognised
_TELLING = 3  # messages that tell a secret
_MOST_REACTIONS = 12
_FOLLOWED = 200  # stored messages that are searched for replies


@dataclass
class Confidence:
    id: str
    epoch: int | None
    lines: list[Line]
    leads_in: bool = False
    """Whether it began with a bare request, so that the secret is its teller's next message."""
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
        return line.reply_to is None and replies.reacts(line.text)


def seek(tx: Tx, room: str) -> Later[list[Confidence]]:
    def confidence(row: Row) -> Confidence:
        lines = [Line(*line) for line in row["lines"]]
        is_current = (row["answered_seq"] or 0) <= max(line.seq for line in lines)
        return Confidence(row["id"], row["epoch"], lines, bool(row["leads_in"]), is_current)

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


def confide(writer: Writer, asking: Asking, *, is_bare: bool = False) -> bool:
    """Seal a stored message and the replies to it. Returns whether any message had to be moved.

    A bare request, such as "keep that between us", also seals what it points to.
    """
    tx, room, record = writer.tx, rooms.load(writer.tx, asking.room), asking.message
    epoch = record.epoch if record.audience.kind == "everyone" else record.audience.epoch
    confidence = Confidence(asking.id, epoch, [line_of(record)])
    confidence.leads_in = is_bare and not replies.points_back(record.text)
    if epoch is not None:  # a whisper has only its listeners anyway
        aloud = [room.audience(epoch).id, room.sealed(epoch).id]
        earlier, later = sources.around(
            tx, room.id, record, aloud, before=sources.LOOK_BACK, after=_FOLLOWED
        )
        if is_bare and not replies.leads_in(record.text):
            confidence.lines[:0] = _pointed_at(tx, room.id, record, earlier)
        for line in later:
            covering([confidence], line, epoch, tx.agent)
    ids = [line.id for line in confidence.lines]
    moved = [_seal(writer, room, old, asking) for old in records.find(tx, room.id, ids).values()]
    done = Done(Decision("kept"), [node_id(room.id, id) for id in ids])
    log.store(tx, asking, done, epoch=epoch, leads_in=confidence.leads_in or None)
    return any(moved)


def unseal(writer: Writer, id: str, messages: Sequence[str]) -> None:
    """Give messages the audience that they would have had as ordinary ones."""
    room = rooms.load(writer.tx, id)
    for record in records.find(writer.tx, id, messages).values():
        heard_in = audiences.load(writer.tx, [record.heard_in])[record.heard_in]
        if heard_in.history == "sealed":
            wider = (
                PUBLIC if room.public else replace(audience, history=room.history)
                for audience in (heard_in, record.audience)
            )
            rewrite(writer, id, record, heard_in=next(wider), audience=next(wider))


def add_reply(tx: WriteTx, confidence: str, room: str, id: str) -> None:
    tx.rows("ingest/requests/cover", id=confidence, memory=node_id(room, id))


def line_of(record: Record) -> Line:
    return Line(
        record.id, record.speaker, record.text, micros(record.at), record.seq, record.reply_to
    )


def _pointed_at(tx: Tx, room: str, request: Record, earlier: list[Line]) -> list[Line]:
    """The lines from the start of the secret up to a bare request, oldest first."""
    if parent := records.find(tx, room, [*filter(None, [request.reply_to])]):
        return [*map(line_of, parent.values())]
    recent = [line for line in earlier if request.at - line.at <= replies.LULL]
    own = [n for n, line in enumerate(recent) if line.speaker == request.speaker]
    first = own[0] if own else 0
    # People tell one thing in several short messages.
    while first + 1 in own[:_TELLING] and not replies.changes_subject(recent[first].text):
        first += 1
    return recent[: first + 1][::-1]


def _seal(writer: Writer, room: RoomState, record: Record, asking: Asking) -> bool:
    tx = writer.tx
    heard_in = audiences.load(tx, [record.heard_in])[record.heard_in]
    if asking.speaker is None or (
        record.speaker == asking.speaker and record.id != asking.message.id
    ):
        copies.withdraw(tx, room.id, record.id)
    if heard_in.kind == "everyone":
        heard_in = audience = room.sealed(record.epoch or 0)
    elif heard_in.history in ("open", "closed"):
        heard_in, audience = heard_in.sealed(), record.audience.sealed()
    else:
        return False
    sources.unread_around(tx, room.id, record, writer.runtime.config)
    rewrite(writer, room.id, record, heard_in=heard_in, audience=audience)
    return True
