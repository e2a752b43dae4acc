"""What the host states outright: roles and ratings."""

from datetime import datetime

from graphbrain.errors import InvalidInputError, NotFoundError
from graphbrain.field import audiences, people
from graphbrain.field.audiences import Audience
from graphbrain.field.ties import dyad_id
from graphbrain.graph.ids import digest
from graphbrain.graph.store import Row, Tx, WriteTx
from graphbrain.models import Rating, Role
from graphbrain.perception import roles


def relate(
    tx: WriteTx,
    a: str,
    role: str,
    b: str,
    audience: Audience,
    *,
    since: datetime | None,
    until: datetime | None,
    now: datetime,
) -> Role:
    if since and until and until <= since:
        raise InvalidInputError("until must be later than since")
    kind = roles.kind_of(role)
    period = (time.isoformat() if time else None for time in (since, until))
    id = digest("role", a, role, b, audience.id, *period)
    tx.rows(
        "relations/relate",
        **_prepare(tx, a, b, audience),
        id=id,
        role=role,
        kind=kind.name,
        inverse=kind.inverse,
        bond=kind.bond,
        since=since,
        until=until,
        at=now,
    )
    return Role(id=id, person=a, role=role, of=b, since=since, until=until)


def rate(tx: WriteTx, a: str, b: str, value: float, audience: Audience, at: datetime) -> Rating:
    id = digest("rating", a, b, value, audience.id, at.isoformat())
    tx.rows("relations/rate", **_prepare(tx, a, b, audience), id=id, value=value, at=at)
    return Rating(id=id, person=a, toward=b, value=value, at=at)


def retract(tx: Tx, id: str) -> None:
    if not tx.value("relations/retract", id=id):
        raise NotFoundError(f"There is no role or rating {id!r}: give the id of what was returned")


def _prepare(tx: WriteTx, a: str, b: str, audience: Audience) -> Row:
    if a == b:
        raise InvalidInputError(f"A role or rating needs two different people, not {a!r} twice")
    people.create(tx, {a, b} | audience.people)
    audiences.create(tx, [audience])
    return {"a": a, "b": b, "dyad": dyad_id(a, b), "audience": audience.id, "seq": tx.next_seq()}
