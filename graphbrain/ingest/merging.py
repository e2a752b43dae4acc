"""Merges two ids into one person, and undoes such a merge."""

from datetime import datetime

from graphbrain.audiences import audiences, knowledge, membership
from graphbrain.graph.store import Tx, WriteTx
from graphbrain.ingest import records
from graphbrain.ingest.rereading import reconsider
from graphbrain.social import identity, pairs, people, taglines, ties
from graphbrain.types.config import Config
from graphbrain.types.errors import InvalidInputError, NotFoundError
from graphbrain.types.models import Person


def merge(tx: WriteTx, keep: str, other: str) -> Person:
    if keep == other:
        raise InvalidInputError(f"merge needs two different ids, not {keep!r} twice")
    if tx.agent in (keep, other):
        raise InvalidInputError(
            "The agent hears everything, so nobody can be merged with it: "
            "observe its messages under its own id"
        )
    kept = _require(tx, keep, other)
    if kept[keep] != kept[other]:
        if kept[other] != other:
            raise InvalidInputError(
                f"{other!r} is already merged into {kept[other]!r}: unmerge it first, "
                f"or merge {kept[other]!r}"
            )
        taglines.withdraw(tx, renamed=[other])
        tx.rows("social/identity/merge", keep=kept[keep], other=other)
        tx.has_merges = True
        identity.absorb(tx, [other])
    return people.get(tx, kept[keep])


def unmerge(tx: WriteTx, other: str, now: datetime, config: Config) -> Person:
    keep = _require(tx, other)[other]
    if keep == other:
        raise NotFoundError(
            f"{other!r} is not merged into anybody: give the second id that merge was given"
        )
    # Redo what was derived during the merge: it may use facts that only one of the two knew.
    heard = audiences.visible(tx, [keep])
    (pooled,) = tx.rows("social/identity/pooled_links", other=other, audiences=heard)
    taglines.withdraw(tx, [keep], renamed=[keep], made_for=heard)
    pairs.redraw(tx, tx.value("social/identity/unmerge", other=other))
    reconsider(tx, config, made_for=heard, after=pooled["seq"])
    for audience, person, messages in pooled["links"]:
        kept = identity.canonical(tx, [person])[person]
        known = knowledge.of(tx, audiences.load(tx, [audience])[audience], [kept])
        if not (known.acquaintances or person in (known.listeners or ())):
            _unlink(tx, person, messages)
    membership.readmit(tx, [keep, other], now)
    return people.get(tx, other)


def _unlink(tx: WriteTx, person: str, messages: list[list[str]]) -> None:
    for room, id in messages:
        record = records.find(tx, room, [id])[id]
        ties.subtract(
            tx, (c for c in record.contributions(tx.agent) if c.about and c.person == person)
        )
        tx.rows("ingest/messages/unlink", id=records.node_id(room, id), person=person)
        pairs.redraw(tx, [(record.speaker or person, person)])
    tx.rows("social/people/forget_unused", ids=[person])


def _require(tx: Tx, *ids: str) -> dict[str, str]:
    kept = dict(tx.value("social/identity/canonical", ids=ids))
    if missing := [id for id in ids if id not in kept]:
        raise NotFoundError(f"There is no person {missing[0]!r}: give an id from brain.people()")
    return kept
