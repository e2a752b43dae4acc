"""Step 4, commit: queues the changes, which the transaction then sends as one statement.

Neo4j plans each different run of queries anew, which takes seconds. So a group of queries is queued
whole even if only one of them has rows, and plain messages always give the same statement.
"""

from collections.abc import Iterable

from graphbrain.audiences.audiences import PUBLIC
from graphbrain.graph import search
from graphbrain.graph.store import Row, Tx, WriteTx
from graphbrain.ingest import records, signals
from graphbrain.ingest.arrival import Arrival
from graphbrain.ingest.changes import Changes
from graphbrain.social import people, taglines, ties


def commit(tx: WriteTx, room: str | None, changes: Changes) -> None:
    marks = _tagline_marks(tx, changes)
    audiences = changes.audiences | {mark.audience for mark in marks}
    new_people = [people.row(id, name) for id, name in sorted(changes.people.items())]
    tx.queue("social/people/create", people=new_people)
    tx.queue("audiences/create", audiences=[audience.row() for audience in audiences])
    if changes.texts:
        _queue_texts(tx, room, changes)
    else:
        tx.queue("social/situations/read_as", seen=changes.situations_seen)
    if changes.claims:
        tx.queue("social/relations/relate", roles=list(changes.roles.values()))
        tx.queue("social/relations/rate", ratings=list(changes.ratings.values()))
        tx.queue("social/taglines/mark", marks=[mark.row() for mark in marks])
        tx.queue("ingest/claims/create", claims=list(changes.claims.values()))
    signals.queue(tx, changes.signals)
    if changes.readings or changes.named:
        tx.flush()  # these are rare, and would make the statement above a new one to plan
        tx.queue("ingest/signals/link_readings", facts=changes.readings)
        tx.queue("social/people/name", people=list(changes.named.values()))
    if changes.named:
        taglines.withdraw(tx, renamed=list(changes.named))


def linked_people(changes: Changes) -> Iterable[str]:
    """Everybody who gets a new edge."""
    for arrival in changes.texts:
        yield from arrival.record.people | arrival.record.audience.people
    for audience in changes.audiences:
        yield from audience.people
    for edge in (*changes.roles.values(), *changes.ratings.values()):
        yield from (edge["a"], edge["b"])
    for entry in changes.signals:
        yield from entry.people


def _queue_texts(tx: WriteTx, room: str | None, changes: Changes) -> None:
    texts, (kind,) = changes.texts, {arrival.kind for arrival in changes.texts}
    vector = texts[-1].reading.vector
    given = {"embedder": vector and vector.embedder, "texts": [_row(tx, room, a) for a in texts]}
    if kind == "message":
        tx.queue("ingest/messages/create", room=room, **_progress(tx, texts), **given)
        tx.queue("ingest/messages/replied_to", ids=changes.replied_to)
        tx.queue("social/situations/record", room=room, situations=changes.situations)
    elif kind == "edit":
        tx.queue("ingest/messages/rewrite", **given)
    else:
        tx.queue("ingest/messages/note", kind=kind, **given)
    if kind != "note":
        ties.add(tx, (c for arrival in texts for c in arrival.record.contributions(tx.agent)))
    records.embed(
        tx, ((records.node_id(room, a.record.id), a.record.text, a.reading.vector) for a in texts)
    )


def _row(tx: Tx, room: str | None, arrival: Arrival) -> Row:
    record = arrival.record
    return {
        "id": records.node_id(room, record.id),
        "message_id": record.id,
        "speaker": record.speaker,
        "text": record.verbatim,
        "masked": record.unmasked and record.text,
        "at": record.at,
        "utc_offset": record.utc_offset,
        "seq": record.seq,
        "terms": arrival.reading.terms,
        "scope": search.scope(tx, record.audience.id),
        "epoch": arrival.hearing.epoch if record.heard_in == PUBLIC.id else None,
        "reply_to": record.reply_to,
        "metadata": record.metadata,
        "importance": record.importance,
        "given": arrival.reading.importance is not None or None,
        "valence": record.affect.valence,
        "regard": record.affect.regard,
        "salience": record.affect.salience,
        "salient": record.salient,
        "audience": record.audience.id,
        "addressed": [link for link in record.links if not link.is_mention],
        "mentions": [link for link in record.links if link.is_mention],
    }


def _progress(tx: Tx, messages: list[Arrival]) -> Row:
    """How far the room's times move, and when a person last spoke there.

    Private messages advance neither, or a hidden one could make a later message count as backdated.
    """
    latest = [arrival.record.at for arrival in messages if arrival.is_latest]
    aloud = [arrival for arrival in messages if arrival.heard_until]
    answers = [
        {"answered_seq": arrival.record.seq, "utc_offset": arrival.record.utc_offset}
        for arrival in aloud
        if arrival.record.speaker not in (None, tx.agent)
    ]
    return {
        "settled_at": latest[-1] if latest else None,
        "heard_until": aloud[-1].heard_until if aloud else None,
        "answer": answers[-1] if answers else {},
    }


def _tagline_marks(tx: Tx, changes: Changes) -> list[taglines.Mark]:
    """A new role makes the taglines of both its people due."""
    by_id = {audience.id: audience for audience in changes.audiences}
    marks = (
        taglines.Mark(person, by_id[role["audience"]].sealed(), role["seq"])
        for role in sorted(changes.roles.values(), key=lambda role: role["seq"])
        for person in (role["a"], role["b"])
        if person != tx.agent
    )
    return list({mark.id: mark for mark in marks}.values())
