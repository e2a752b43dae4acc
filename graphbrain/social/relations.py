"""Roles, ratings and hints, as the host states them or a message claims them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from graphbrain.audiences import audiences
from graphbrain.audiences.audiences import Audience
from graphbrain.graph.raw import native
from graphbrain.graph.store import Row, WriteTx
from graphbrain.perception import roles
from graphbrain.social import identity, pairs, people, taglines
from graphbrain.types.errors import InvalidInputError, NotFoundError
from graphbrain.types.ids import digest
from graphbrain.types.models import Hint, Rating, Role


@dataclass(frozen=True)
class Source:
    """The origin, audience and time of a role or rating. The latest by `at` and `seq` counts."""

    how: Literal["host", "rules", "llm"]
    audience: Audience
    at: datetime
    seq: int


def relate(
    tx: WriteTx,
    a: str,
    role: str,
    b: str,
    source: Source,
    *,
    since: datetime | None = None,
    until: datetime | None = None,
) -> Role:
    if since and until and until <= since:
        raise InvalidInputError("until must be later than since")
    row = role_row(a, role, b, source, since=since, until=until)
    _prepare(tx, a, b, source)
    tx.rows("social/relations/relate", roles=[row])
    taglines.mark(tx, (taglines.Mark(p, source.audience, source.seq) for p in (a, b)))
    identity.absorb(tx, {a, b} | source.audience.people)
    return Role(id=row["id"], person=a, role=role, of=b, since=since, until=until)


def correct(tx: WriteTx, id: str, role: str, person: str | None) -> Role:
    """The right role takes over the wrong one's audiences, its time and its messages.

    So it reaches nobody new, later news still replaces it, and it goes when those messages do.
    """
    if not (wrong := native(tx.rows("social/relations/readings", id=id))):
        raise NotFoundError(f"There is no role {id!r}: give the id of a Role")
    a, b = wrong[0]["a"], wrong[0]["b"]
    holder = identity.canonical(tx, [person])[person] if person else a
    if holder not in (a, b):
        raise InvalidInputError(f"That role is between {a!r} and {b!r}: person must be one of them")
    other, seq = b if holder == a else a, tx.next_seq()
    heard_by = audiences.load(tx, (edge["audience"] for edge in wrong))
    rows, claims = {}, list[Row]()
    for edge in wrong:
        source = Source("host", heard_by[edge["audience"]], edge["at"], seq)
        row = role_row(holder, role, other, source, since=edge["since"], until=edge["until"])
        if edge["messages"]:
            row |= {"id": digest("corrected", row["id"]), "corrected": True}
        rows[row["id"]] = row
        claims += (_correcting_claim(message, row) for message in edge["messages"])
    gone = tx.value("social/relations/retract", id=id, only_these_words=True)
    tx.rows("social/relations/relate", roles=list(rows.values()))
    tx.rows("ingest/claims/create", claims=claims)
    tidy(tx, gone)  # only now, or it would drop a person who was known by the wrong role alone
    taglines.mark(tx, (taglines.Mark(p, heard, seq) for p in (a, b) for heard in heard_by.values()))
    return Role(**row, person=holder, of=other)


def _correcting_claim(message: str, role: Row) -> Row:
    """A `Claim` that ties a corrected role to a message. It has no words, so it is never reread."""
    properties = {key: role[key] for key in ("how", "role", "gender", "audience")}
    properties |= {"id": digest(message, role["id"]), "edge": role["id"], "retracted": None}
    return {"memory": message, "properties": properties | {"ended": role["until"] is not None}}


def rate(tx: WriteTx, a: str, b: str, value: float, source: Source) -> Rating:
    row = rating_row(a, b, value, source)
    _prepare(tx, a, b, source)
    tx.rows("social/relations/rate", ratings=[row])
    identity.absorb(tx, {a, b} | source.audience.people)
    return Rating(id=row["id"], person=a, toward=b, value=value, at=source.at)


def role_row(
    a: str,
    role: str,
    b: str,
    source: Source,
    *,
    since: datetime | None = None,
    until: datetime | None = None,
) -> Row:
    """A RELATED edge, as its query takes it."""
    kind = roles.kind_of(role)
    if source.how == "host":
        period = (time.isoformat() if time else None for time in (since, until))
        id = digest("role", a, role, b, source.audience.id, *period)
    else:  # one edge however often it is said, so that reads do not grow with messages
        id = digest("read", a, kind.name, b, source.audience.id, until is None)
    return _edge(id, a, b, source) | {
        "role": role,
        "kind": kind.name,
        "inverse": kind.inverse,
        "bond": kind.bond,
        "gender": roles.gender_of(role),
        "since": since,
        "until": until,
    }


def rating_row(a: str, b: str, value: float, source: Source) -> Row:
    """A RATED edge, as its query takes it."""
    if source.how == "host":
        id = digest("rating", a, b, value, source.audience.id, source.at.isoformat())
    else:
        id = digest("read", a, b, source.audience.id)
    return _edge(id, a, b, source) | {"value": value}


def avoid(tx: WriteTx, topic: str, around: str, audience: Audience) -> Hint:
    id = digest("hint", topic, around, audience.id)
    people.create(tx, {around} | audience.people)
    audiences.create(tx, [audience])
    tx.rows(
        "social/hints/create",
        id=id,
        topic=topic,
        around=around,
        audience=audience.id,
        seq=tx.next_seq(),
    )
    identity.absorb(tx, {around} | audience.people)
    return Hint(id=id, topic=topic, around=around)


def retract(tx: WriteTx, id: str) -> None:
    if gone := tx.value("social/relations/retract", id=id, only_these_words=False):
        tidy(tx, gone)
    elif not tx.value("social/hints/retract", id=id):
        raise NotFoundError(
            f"There is no role, rating, hint, note or signal {id!r}: give the id that was returned"
        )


def tidy(tx: WriteTx, gone: Sequence[Sequence[str]]) -> None:
    """Update dyads and taglines, and drop unused people, after roles or ratings were deleted.

    Each item of `gone` is the [id, a, b] of one deleted edge.
    """
    if ids := sorted({person for _, *pair in gone for person in pair}):
        pairs.redraw(tx, (pair for _, *pair in gone))
        taglines.withdraw(tx, ids, [edge for edge, *_ in gone])
        tx.rows("social/people/forget_unused", ids=ids)


def _prepare(tx: WriteTx, a: str, b: str, source: Source) -> None:
    if a == b:
        raise InvalidInputError(f"A role or rating needs two different people, not {a!r} twice")
    people.create(tx, {a, b} | source.audience.people)
    audiences.create(tx, [source.audience])


def _edge(id: str, a: str, b: str, source: Source) -> Row:
    ends = {"a": a, "b": b, "dyad": pairs.dyad_id(a, b)}
    return vars(source) | ends | {"id": id, "audience": source.audience.id}
