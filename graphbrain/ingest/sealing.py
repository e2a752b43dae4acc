"""Moves a stored message between its epoch's ordinary audience and the sealed one."""

from dataclasses import replace

from graphbrain.audiences import audiences, rooms
from graphbrain.audiences.audiences import PUBLIC
from graphbrain.ingest.records import Record
from graphbrain.ingest.rewriting import Writer, rewrite


def seal(writer: Writer, room: str, record: Record) -> bool:
    """Keep it from later members. Returns False if none could hear it anyway."""
    heard_in = audiences.load(writer.tx, [record.heard_in])[record.heard_in]
    if heard_in.kind == "everyone":
        heard_in = audience = rooms.load(writer.tx, room).sealed(record.epoch or 0)
    elif heard_in.history in ("open", "closed"):
        heard_in, audience = heard_in.sealed(), record.audience.sealed()
    else:
        return False
    rewrite(writer, room, record, heard_in=heard_in, audience=audience)
    return True


def unseal(writer: Writer, room: str, record: Record) -> None:
    """Give it the audience that it would have had as an ordinary message."""
    heard_in = audiences.load(writer.tx, [record.heard_in])[record.heard_in]
    if heard_in.history == "sealed":
        state = rooms.load(writer.tx, room)
        heard_in, audience = (
            PUBLIC if state.public else replace(sealed, history=state.history)
            for sealed in (heard_in, record.audience)
        )
        rewrite(writer, room, record, heard_in=heard_in, audience=audience)
