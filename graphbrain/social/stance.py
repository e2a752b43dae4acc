"""How somebody stands toward a person whom they were never seen with.

The formula, after Leskovec, Huttenlocher and Kleinberg (2010), is in
`cypher/social/inference/stance.cypher`.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from graphbrain.graph.store import Later, Row, Tx
from graphbrain.types.models import Stance

CONFIDENT = 0.6  # from here up, inferred dislike was right at least 4 times in 5 on every data set
CLEAR_REGARD = 0.1  # two warm or sharp messages in a short exchange
_MOST_PATHS = 10
_COLUMNS = "u v own back pos_in neg_in pp pn between z".split()


class Bridge(NamedTuple):
    """Somebody between the two, and the signs of the ties on either side."""

    person: str
    name: str
    first: float
    outward: bool
    """Whether `first` is the stance toward them, rather than theirs."""
    second: float


class Guess(NamedTuple):
    stance: Stance
    bridges: list[Bridge]
    """Those that agree with it, the strongest first."""


def stance(tx: Tx, a: str, b: str, audiences: list[str]) -> Stance:
    """Somebody who is not in the graph gets what an unseen person does: the bare prior."""
    if found := infer(tx, [(a, b)], audiences).get():
        return found[0].stance
    return Stance(person=a, toward=b, value=_value(3), confidence=0, observed=False, paths=())


def infer(tx: Tx, pairs: Sequence[tuple[str, str]], audiences: list[str]) -> Later[list[Guess]]:
    given = {"pairs": pairs, "audiences": audiences, "clear": CLEAR_REGARD}
    found = tx.rarely("social/inference/stance", _COLUMNS, bool(pairs), **given)
    return found.then(lambda rows: list(map(_inference, rows)))


def confidence(value: float, positive: float, negative: float) -> float:
    """The strength of a value, times the share of the evidence that agrees. Little counts less."""
    return abs(value) * (positive if value > 0 else negative) / (positive + negative + 1)


def _value(z: float) -> float:
    """The logistic function, stretched to [-1, 1]."""
    return math.tanh(z / 2)


def _inference(row: Row) -> Guess:
    u, v = row["u"], row["v"]
    if row["own"] is not None:
        seen = Stance(
            person=u, toward=v, value=row["own"], confidence=1, observed=True, paths=((u, v),)
        )
        return Guess(seen, [])
    value = _value(row["z"])
    bridges = [bridge for w in row["between"] if (bridge := _bridge(w, value))][:_MOST_PATHS]
    inferred = Stance(
        person=u,
        toward=v,
        value=value,
        confidence=confidence(
            value,
            positive=row["pp"] + 2 * (row["back"] > 0) + row["pos_in"] / 2,
            negative=row["pn"] + 2 * (row["back"] < 0) + row["neg_in"] / 2,
        ),
        observed=False,
        paths=tuple((u, bridge.person, v) for bridge in bridges),
    )
    return Guess(inferred, bridges)


def _bridge(w: Row, value: float) -> Bridge | None:
    for first, outward in ((w["from_u"], True), (w["to_u"], False)):
        if first and max(first, w["to_v"]) > 0 and first * w["to_v"] * value > 0:
            return Bridge(w["id"], w["name"], first, outward, w["to_v"])
    return None
