"""Joining two ids into one person, and parting them again."""

from graphbrain.errors import InvalidInputError, NotFoundError
from graphbrain.field import audiences, identity, people, taglines, ties
from graphbrain.graph.store import Tx, WriteTx
from graphbrain.models import Person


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
        tx.rows("identity/merge", keep=kept[keep], other=other)
        tx.has_merges = True
        identity.absorb(tx, [other])
    return people.get(tx, kept[keep])


def unmerge(tx: WriteTx, other: str) -> Person:
    keep = _require(tx, other)[other]
    if keep == other:
        raise NotFoundError(
            f"{other!r} is not merged into anybody: give the second id that merge was given"
        )
    # A tagline may hold what only the one id had heard, or take the two for one.
    taglines.withdraw(tx, [keep], renamed=[keep], made_for=audiences.visible(tx, [keep]))
    ties.redraw(tx, tx.value("identity/unmerge", other=other))
    return people.get(tx, other)


def _require(tx: Tx, *ids: str) -> dict[str, str]:
    kept = dict(tx.value("identity/canonical", ids=ids))
    if missing := [id for id in ids if id not in kept]:
        raise NotFoundError(f"There is no person {missing[0]!r}: give an id from brain.people()")
    return kept
