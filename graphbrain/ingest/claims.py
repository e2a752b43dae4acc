"""Resolves what a message claims to roles and ratings.

A `Claim` node keeps the words, and the edge keeps whom they were taken to mean. That depends on
what the listeners know, so it is worked out again when the listeners change.
"""

from collections.abc import Sequence
from dataclasses import astuple
from functools import cache, partial
from typing import NamedTuple

from graphbrain.audiences.audiences import Audience
from graphbrain.graph.store import Row
from graphbrain.ingest.arrival import Arrival
from graphbrain.ingest.changes import Changes
from graphbrain.ingest.reach import Claim
from graphbrain.ingest.records import Record, node_id
from graphbrain.ingest.referents import Referents
from graphbrain.ingest.snapshot import Snapshot
from graphbrain.perception import roles
from graphbrain.perception.pointers import Who
from graphbrain.social import relations
from graphbrain.social.relations import Source
from graphbrain.social.role_graph import Edge
from graphbrain.types.ids import digest


class _Understood(NamedTuple):
    claim: Claim
    audience: Audience
    pair: tuple[str, str] | None


def resolve(
    snapshot: Snapshot, arrival: Arrival, claims: Sequence[Claim], changes: Changes
) -> set[str]:
    """Add a message's claims and their edges to `changes`. Returns the people whom they name."""
    if not claims:
        return set()
    record, reached = arrival.record, arrival.audiences
    referents = cache(partial(Referents, snapshot, changes, record))
    found = [_Understood(c, reached[c.reach], referents(reached[c.reach]).pair(c)) for c in claims]
    memory = node_id(snapshot.room, record.id)
    for position, understood in enumerate(found):
        edge = None
        if not any(_overrules(other, understood) for other in found):
            edge = _add_edge(snapshot, record, understood, changes)
        row: Row = _row(memory, understood) | {"edge": edge, "position": position}
        changes.claims[row["id"]] = {"memory": memory, "properties": row}
        changes.accepted += understood.pair is not None
    return {
        person
        for claim, _, pair in found
        for who, person in zip((claim.holder, claim.of), pair or (), strict=False)
        if who.how == "name"
    }


def from_row(row: Row) -> Claim:
    """A stored `Claim` node."""
    return Claim(
        how=row["how"],
        reach=row["reach"],
        holder=Who(*row["holder"]),
        of=Who(*row["of"]),
        quote=row["quote"],
        role=row.get("role"),
        ended=row["ended"],
        value=row.get("value"),
    )


def _add_edge(
    snapshot: Snapshot, record: Record, understood: _Understood, changes: Changes
) -> str | None:
    claim, audience, pair = understood
    if pair is None:
        return None
    source = Source(claim.how, audience, record.at, record.seq)
    if claim.role:
        until = record.at if claim.ended else None
        row = relations.role_row(pair[0], roles.plain(claim.role), pair[1], source, until=until)
        edge = Edge(*(row[name] for name in Edge._fields))
        snapshot.roles.add(edge._replace(a=snapshot.kept(edge.a), b=snapshot.kept(edge.b)))
        rows = changes.roles
    else:
        row, rows = relations.rating_row(*pair, claim.value or 0.0, source), changes.ratings
    # An edge that a batch states twice is written once, as its latest statement has it.
    rows[row["id"]] = max(
        row, rows.get(row["id"], row), key=lambda r: (r["at"], r["seq"], r["how"])
    )
    snapshot.acquaint(pair, audience)
    changes.audiences.add(audience)
    return str(row["id"])


def _row(memory: str, understood: _Understood) -> Row:
    claim, audience, _ = understood
    role, holder, of = claim.role and roles.plain(claim.role), claim.holder, claim.of
    # Whether a grant of history could change whom it means, or whether it holds.
    is_informed = claim.pointers - {"speaker", "addressee"} or claim.kind == "partner"
    pointers = *astuple(holder), role, *astuple(of)
    return {
        "id": digest(memory, claim.how, claim.reach, *pointers, claim.ended),
        "how": claim.how,
        "reach": claim.reach,
        "holder": astuple(holder),
        "role": role,
        "of": astuple(of),
        "gender": role and roles.gender_of(role),
        "ended": claim.ended,
        "value": claim.value,
        "quote": claim.quote,
        "audience": audience.id,
        "roster": audience.room if is_informed and claim.reach != "sealed" else None,
    }


def _overrules(one: _Understood, other: _Understood) -> bool:
    """In "my girlfriend Mia and I broke up", only the ending counts."""
    if not (one.pair and other.pair and one.claim.role and other.claim.role):
        return False
    return (
        set(one.pair) == set(other.pair)
        and roles.kind_of(one.claim.role).bond == roles.kind_of(other.claim.role).bond
        and one.claim.reach == other.claim.reach
        and one.claim.is_ending > other.claim.is_ending
    )
