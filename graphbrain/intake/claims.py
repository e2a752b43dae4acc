"""Turns what a message says of people into roles and ratings.

A `Claim` node keeps the words, and the edge keeps whom they were taken to mean. That depends on
what the listeners know, so it is worked out again when more people may hear the message.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass, replace
from functools import cache, partial
from typing import Literal, NamedTuple

from graphbrain.field import audiences, relations, taglines, ties
from graphbrain.field.audiences import Audience
from graphbrain.field.relations import Source
from graphbrain.graph.ids import digest
from graphbrain.graph.store import Row, WriteTx
from graphbrain.intake import records
from graphbrain.intake.records import SELF_EVIDENT, Record
from graphbrain.intake.referents import Description, Referents
from graphbrain.perception import roles
from graphbrain.perception.statements import Addressee, Who, role_words, statements

Reach = Literal["message", "heard_in", "sealed"]
"""Whose it is: the message's audience, the one before any sharing, or just those who were there."""

_YOU = re.compile(r"\byour?\b", re.IGNORECASE)
_ALSO_NAMES = re.compile(r"\b(?:Ma|Pa|Nana)\b")
_LISTED = 5  # words, as in "my kids Leo, Tom and Mia"


@dataclass(frozen=True)
class Claim:
    """`holder` is `role` of another, or else stands toward them as `value` says."""

    how: Literal["rules", "llm"]
    reach: Reach
    holder: Who
    of: Who
    quote: str
    role: str | None = None
    ended: bool = False
    value: float | None = None


class Understood(NamedTuple):
    claim: Claim
    audience: Audience
    pair: tuple[str, str] | None

    def named(self) -> Iterable[str]:
        sides = zip((self.claim.holder, self.claim.of), self.pair or (), strict=False)
        return (person for who, person in sides if who.how == "name")


def read(record: Record) -> list[Claim]:
    """The claims that the rules find in a linked message."""
    link = record.addressee
    addressee: Addressee = "none" if not link else "likely" if link.how == "follow" else "certain"
    claims = []
    for said in statements(record.text, addressee):
        claim = Claim("rules", "message", said.holder, said.of, said.quote, said.role, said.ended)
        if _is_unnamed_break_up(claim):
            claim = replace(claim, holder=Who("anybody"), of=Who("speaker"))
        if (
            link
            and link.how == "name"
            and _is_form_of_address(claim)
            and _ALSO_NAMES.search(claim.quote)
        ):
            continue
        hows = {claim.holder.how, claim.of.how}
        if hows & {"role", "anybody"} or _is_form_of_address(claim):
            claim = replace(claim, reach="sealed")
        elif link and "addressee" in hows and link.how not in SELF_EVIDENT:
            is_sealed = link.audience != record.heard_in
            claim = replace(claim, reach="sealed" if is_sealed else "heard_in")
        claims.append(claim)
    return claims


def understand(
    tx: WriteTx, room: str, record: Record, claims: Iterable[Claim], heard_in: Audience
) -> list[Understood]:
    """Find the people of each claim, creating those whom it introduces."""
    reached = {"message": record.audience, "heard_in": heard_in, "sealed": heard_in.sealed()}
    referents = cache(partial(Referents, tx, room, record))
    return [
        Understood(claim, reached[claim.reach], _pair(claim, referents(reached[claim.reach])))
        for claim in claims
    ]


def store(tx: WriteTx, room: str, record: Record, found: Sequence[Understood]) -> None:
    """Write claims and their edges, once their message is in the graph."""
    memory, rows = records.node_id(room, record.id), []
    for position, (claim, audience, pair) in enumerate(found):
        edge, role = None, claim.role and roles.plain(claim.role)
        source = Source(claim.how, audience, record.at, record.seq)
        if pair and role and not any(_overrules(other, found[position]) for other in found):
            until = record.at if claim.ended else None
            edge = relations.relate(tx, pair[0], role, pair[1], source, until=until).id
        elif pair and claim.value is not None:
            edge = relations.rate(tx, *pair, claim.value, source).id
        is_informed = "name" in (claim.holder.how, claim.of.how) or _kind(claim) == "partner"
        may_change = is_informed and claim.reach != "sealed"
        holder, of = astuple(claim.holder), astuple(claim.of)
        row = {
            "id": digest(memory, claim.how, *holder, role, *of, claim.ended),
            "holder": holder,
            "role": role,
            "of": of,
            "gender": role and roles.gender_of(role),
            "audience": audience.id,
            "roster": audience.room if may_change else None,
            "edge": edge,
            "position": position,
        }
        rows.append(vars(claim) | row)
    if rows:
        tx.rows("claims/create", memory=memory, claims=rows)


def reconsider(tx: WriteTx, *, memory: str | None = None, roster: str | None = None) -> None:
    """Work out again the claims of a message that was shared, or of a past that was opened."""
    widened = tx.rows("claims/widened", memory=memory, roster=roster)
    if not widened:
        return
    gone = tx.value("claims/withdraw", ids=[c["id"] for row in widened for c in row["claims"]])
    for row in widened:
        record = records.find(tx, row["room"], [row["message"]])[row["message"]]
        heard_in = audiences.load(tx, [record.heard_in])[record.heard_in]
        claims = map(_from_row, row["claims"])
        store(tx, row["room"], record, understand(tx, row["room"], record, claims, heard_in))
    for edge, *pair in gone:
        taglines.withdraw(tx, pair, edge)
    ties.redraw(tx, (pair for _, *pair in gone))
    tx.rows("people/forget_unused", ids=list({person for _, *pair in gone for person in pair}))


def _pair(claim: Claim, referents: Referents) -> tuple[str, str] | None:
    """The surer side is found first, and then describes the other."""
    if claim.role is None:
        holder, of = (referents.find(who, None, create=False) for who in (claim.holder, claim.of))
    elif claim.of.how == "name" and claim.holder.how not in ("name", "anybody"):
        holder, inverse = (
            referents.find(claim.holder, None, create=False),
            roles.kind_of(claim.role).inverse,
        )
        described = Description(inverse, holder) if holder and inverse else None
        of = holder and referents.find(claim.of, described, create=not claim.ended)
    else:
        of = referents.find(claim.of, None, create=claim.holder.how == "name" and not claim.ended)
        if of is None:
            return None
        described = Description(claim.role, of, _introduces(claim))
        holder = referents.find(claim.holder, described, create=not claim.ended)
        if holder and _is_form_of_address(claim) and referents.contradicts(holder, described):
            return None
    if not (holder and of) or holder == of:
        return None
    # "We have been together for years" does not unmarry anybody.
    is_less = _kind(claim) == "partner" and not claim.ended and referents.are_married(holder, of)
    return None if is_less else (holder, of)


def _introduces(claim: Claim) -> bool:
    """Whether the name comes after the role, as in "my boss Sam" and unlike "Sam is my boss"."""
    if claim.holder.how != "name" or claim.role is None:
        return False
    before, kind = claim.quote.partition(claim.holder.word)[0], roles.kind_of(claim.role)
    said = re.findall(r"[\w-]+", before)[-_LISTED:]
    return any(roles.kind_of(w) == kind for word in said for w in (word, word.removesuffix("s")))


def _is_unnamed_break_up(claim: Claim) -> bool:
    """As in "We broke up", which is mostly said to a confidant."""
    is_between_them = {claim.holder.how, claim.of.how} == {"speaker", "addressee"}
    return is_between_them and _kind(claim) == "ex-partner" and not _YOU.search(claim.quote)


def _kind(claim: Claim) -> str | None:
    return claim.role and roles.kind_of(claim.role).name


def _is_form_of_address(claim: Claim) -> bool:
    """As in "Thanks, Mum"."""
    return claim.holder.how == "addressee" and any(word.calls for word in role_words(claim.quote))


def _overrules(one: Understood, other: Understood) -> bool:
    """In "my girlfriend Mia and I broke up", only the ending counts."""
    if not (one.pair and other.pair and one.claim.role and other.claim.role):
        return False
    kinds = roles.kind_of(one.claim.role), roles.kind_of(other.claim.role)
    ends = [
        c.claim.ended or k.name == "ex-partner" for c, k in zip((one, other), kinds, strict=True)
    ]
    is_one_bond = set(one.pair) == set(other.pair) and kinds[0].bond == kinds[1].bond
    return is_one_bond and one.claim.reach == other.claim.reach and ends[0] > ends[1]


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
