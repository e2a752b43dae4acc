"""The requests that the host makes by a call. It may ask for anything, of anybody's words."""

from dataclasses import replace
from datetime import datetime

from graphbrain.audiences.audiences import Audience
from graphbrain.audiences.outcomes import Decision
from graphbrain.ingest import records
from graphbrain.ingest.requests import confidences, copies, log
from graphbrain.ingest.requests.log import Asking
from graphbrain.ingest.rewriting import Writer
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.ids import digest
from graphbrain.types.models import Request

_MOST_NAMED = 20


def pass_on(
    writer: Writer, room: str, id: str, to: Audience, quote: str | None, after: datetime | None
) -> Request:
    tx, record = writer.tx, records.load(writer.tx, room, id)
    text = record.text if quote is None else quote
    if not text.strip() or text not in record.text:
        raise InvalidInputError(
            f"Message {id!r} does not hold those words: copy the quote from its text exactly"
        )
    if to.kind == "list" and not to.people:
        raise InvalidInputError("to names only the agent, which has heard it: name a person")
    key = digest(text, replace(to, opens_at=after).id)
    asking = Asking("pass_on", room, record, None, tx.next_seq(), writer.runtime.time(), key)
    for earlier in log.listed(tx, room, id=asking.id):
        if earlier.status == "done":
            return earlier
    named = tuple(sorted(to.people)[:_MOST_NAMED]) or (to.room or "everyone",)
    decision = Decision("passed", named, after)
    copies.release(writer, asking, room, record, text, to, decision)
    return log.listed(tx, room, id=asking.id)[0]


def confide(writer: Writer, room: str, id: str) -> Request:
    tx, record = writer.tx, records.load(writer.tx, room, id)
    for earlier in log.listed(tx, room, message=id):
        if (earlier.kind, earlier.status) == ("confide", "done"):
            copies.withdraw(tx, room, id)
            return earlier
    asking = Asking("confide", room, record, None, tx.next_seq(), writer.runtime.time(), "host")
    confidences.confide(writer, asking)
    return log.listed(tx, room, id=asking.id)[0]
