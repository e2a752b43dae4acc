"""Turns what a message claims into roles and ratings.

A `Claim` node keeps the words, and the edge keeps whom they were taken to mean. That depends on
what the listeners know, so it is worked out again when the listeners change.
"""

from collections.abc import Iterable, Sequence
from dataclasses import astuple
from functools import cache, partial
from typing import NamedTuple

from graphbrain.audiences import audiences
from graphbrain.audiences.audiences import Audience
from graphbrain.graph.store import Row, WriteTx
from graphbrain.ingest import records
from graphbrain.ingest.assertions import Claim
from graphbrain.ingest.records import Record
from graphbrain.ingest.referents import Referents
from graphbrain.perception import roles
from graphbrain.perception.rules.relations import Who
from graphbrain.social import relations
from graphbrain.social.relations import Source
from graphbrain.types.ids import digest


class Understood(NamedTuple):
    claim: Claim
    audience: Audience
    pair: tuple[str, str] | None

    def named(self) -> Iterable[str]:
        sides = zip((self.claim.holder, self.claim.of), self.pair or (), strict=False)
        return (person for who, person in sides if who.how == "name")


def understand(
    tx: WriteTx, room: str, record: Record, claims: Iterable[Claim], heard_in: Audience
) -> list[Understood]:
    """Find the people of each claim, creating those whom it introduces."""
    reached = {"message": record.audience, "heard_in": heard_in, "sealed": heard_in.sealed()}
    referents = cache(partial(Referents, tx, room, record))
    return [
        Understood(claim, reached[claim.reach], referents(reached[claim.reach]).pair(claim))
        for claim in claims
    ]


def store(tx: WriteTx, room: str, record: Record, found: Sequence[Understood]) -> set[str | None]:
    """Write claims, once their message is in the graph. Returns the ids of their edges."""
    memory, rows = records.node_id(room, record.id), list[Row]()
    for position, (claim, audience, pair) in enumerate(found):
        edge, role = None, claim.role and roles.plain(claim.role)
        source = Source(claim.how, audience, record.at, record.seq)
        if pair and role and not any(_overrules(other, found[position]) for other in found):
            until = record.at if claim.ended else None
            edge = relations.relate(tx, pair[0], role, pair[1], source, until=until).id
        elif pair and claim.value is not None:
            edge = relations.rate(tx, *pair, claim.value, source).id
        is_informed = claim.pointers - {"speaker", "addressee"} or claim.kind == "partner"
        holder, of = astuple(claim.holder), astuple(claim.of)
        row = {
            "id": digest(memory, claim.how, claim.reach, *holder, role, *of, claim.ended),
            "holder": holder,
            "role": role,
            "of": of,
            "gender": role and roles.gender_of(role),
            "audience": audience.id,
            "roster": audience.room if is_informed and claim.reach != "sealed" else None,
            "edge": edge,
            "position": position,
        }
        rows.append(vars(claim) | row)
    if rows:
        tx.rows("ingest/claims/create", memory=memory, claims=rows)
    return {row["edge"] for row in rows}


def reconsider(
    tx: WriteTx,
    *,
    memory: str | None = None,
    roster: str | None = None,
    made_for: Sequence[str] = (),
    after: int = 0,
) -> None:
    """Work out again the claims of a shared message, of an opened past, or of some audiences."""
    messages = tx.rows(
        "ingest/claims/find", memory=memory, roster=roster, audiences=made_for, seq=after
    )
    if not messages:
        return
    gone = tx.value(
        "ingest/claims/withdraw", ids=[c["id"] for row in messages for c in row["claims"]]
    )
    kept: set[str | None] = set()
    for row in messages:
        record = records.find(tx, row["room"], [row["message"]])[row["message"]]
        heard_in = audiences.load(tx, [record.heard_in])[record.heard_in]
        found = understand(tx, row["room"], record, map(_from_row, row["claims"]), heard_in)
        kept |= store(tx, row["room"], record, found)
    relations.tidy(tx, [edge for edge in gone if edge[0] not in kept])


def _overrules(one: Understood, other: Understood) -> bool:
    """In "my girlfriend Mia and I broke up", only the ending counts."""
    if not (one.pair and other.pair and one.claim.role and other.claim.role):
        return False
    return (
        set(one.pair) == set(other.pair)
        and roles.kind_of(one.claim.role).bond == roles.kind_of(other.claim.role).bond
        and one.claim.reach == other.claim.reach
        and one.claim.is_ending > other.claim.is_ending
    )


def _from_row(row: Row) -> Claim:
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
