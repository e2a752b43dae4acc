"""Sends stored messages down the pipeline again, with an LLM's findings or their old claims."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from graphbrain.audiences import audiences
from graphbrain.graph.store import WriteTx
from graphbrain.ingest import claims, pipeline, records
from graphbrain.ingest.arrival import Arrival
from graphbrain.ingest.changes import Changes
from graphbrain.ingest.message_audience import Hearing
from graphbrain.ingest.reach import Claim
from graphbrain.ingest.reading import Reading
from graphbrain.social import relations
from graphbrain.types.config import Config


def reread(
    tx: WriteTx,
    room: str | None,
    found: Mapping[str, tuple[Reading, tuple[Claim, ...]]],
    config: Config,
) -> Changes:
    """Store what has been `found` in some messages of a room, by their ids and in that order."""
    stored = records.find(tx, room, found)
    heard_in = audiences.load(tx, (record.heard_in for record in stored.values()))
    arrivals = []
    for id, (reading, stated) in found.items():
        audience = heard_in[stored[id].heard_in]
        hearing = Hearing(audience, audience.epoch, None)
        arrivals.append(Arrival("reread", stored[id], hearing, reading, stated))
    return pipeline.run(tx, room, arrivals, config)


def reconsider(
    tx: WriteTx,
    config: Config,
    *,
    memory: str | None = None,
    roster: str | None = None,
    made_for: Sequence[str] = (),
    after: int = 0,
) -> None:
    """Work out again whom claims mean, because their listeners have changed.

    These are the claims of a shared `memory`, of a `roster` whose past was opened, or those
    `made_for` some audiences since the sequence number `after`.
    """
    rows = tx.rows(
        "ingest/claims/find", memory=memory, roster=roster, audiences=made_for, seq=after
    )
    if not rows:
        return
    ids = [claim["id"] for row in rows for claim in row["claims"]]
    gone, kept = tx.value("ingest/claims/withdraw", ids=ids), set[str]()
    for room, run in groupby(rows, key=lambda row: row["room"]):
        found = {m["message"]: (Reading(), tuple(map(claims.from_row, m["claims"]))) for m in run}
        changes = reread(tx, room, found, config)
        kept.update(changes.roles, changes.ratings)
    relations.tidy(tx, [edge for edge in gone if edge[0] not in kept])
