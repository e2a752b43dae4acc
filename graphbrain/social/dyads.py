"""How two people stand with each other, and the evidence for saying so."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from functools import cache
from typing import Any, Literal, NamedTuple

from graphbrain.graph.store import Later, Row, Tx
from graphbrain.graph.times import millis
from graphbrain.perception import roles
from graphbrain.social import reconciliation
from graphbrain.social.reconciliation import Pair, Peace
from graphbrain.social.ties import HALF_LIFE_MS, SHARP_KEPT

Status = Literal["strained", "tense", "distant", "warm", "steady", "unobserved", "new"]

CLEAR_VALENCE = 0.25
CLEAR_TRUST = 0.5
NEW_UNDER = 5  # interactions
_DAY_MS = 86_400_000
_DISTANT_DAYS = 60
_FELT = 0.15  # the least salience per message of a warm tie. Courtesies have none.


class Dyad(NamedTuple):
    a: str
    """The senior of the two, where their bond has one."""
    b: str
    type: str
    status: Status
    reason: str
    """A sentence in which {a} and {b} stand for their names, and {role} for `role`."""
    role: str
    messages: int
    is_fond: bool = False
    """Whether their good feeling is more than politeness."""
    raters: frozenset[str] = frozenset()
    """Those of the two who have a rating of the other."""

    @property
    def is_troubled(self) -> bool:
        return self.status in ("strained", "tense")

    def because(self, names: Mapping[str, str], role: str) -> str:
        return self.reason.format(a=names[self.a], b=names[self.b], role=role)


class _Talk(NamedTuple):
    """Two people's tallies, summed. Times are in epoch milliseconds."""

    messages: int = 0
    warm: int = 0
    last_at: int = 0
    warm_at: int | None = None
    valence: float = 0.0
    sharp_at: Sequence[Sequence[int]] = ()
    salience: float = 0.0
    amends_at: int | None = None

    @property
    def is_fond(self) -> bool:
        return self.valence >= CLEAR_VALENCE and self.salience >= _FELT * self.messages


class _Rating(NamedTuple):
    value: float
    at: int
    how: str


_Verdict = tuple[Status, str]
_Ratings = Sequence[_Rating | None]


def among(
    tx: Tx, people: Collection[str], audiences: list[str], now: datetime
) -> Later[list[Dyad]]:
    if len(people) < 2:
        return Later.known([])
    found = tx.later(
        "social/ties/dyads",
        people=list(people),
        audiences=audiences,
        now=now,
        half_life_ms=HALF_LIFE_MS,
    )
    return Later(cache(lambda: _dyads(tx, found.get(), audiences, millis(now))))


def _dyads(tx: Tx, found: list[Any], audiences: list[str], now: int) -> list[Dyad]:
    """Messages are read only for a pair in trouble whose tallies show a conciliatory one."""
    talks = {(a, b): _Talk(*totals) for a, b, *totals in found[0]}
    held: dict[Pair, list[Row]] = {(s["pair"][0], s["pair"][1]): s["roles"] for s in found[1]}
    rated: dict[Pair, _Ratings] = {
        (s["pair"][0], s["pair"][1]): [r and _Rating(*r) for r in s["ratings"]] for s in found[1]
    }

    def dyad(pair: Pair, peace: Peace | None = None) -> Dyad | None:
        talk, ratings = talks.get(pair, _Talk()), rated.get(pair, (None, None))
        if peace:
            talk = talk._replace(sharp_at=[peace.sharp_since[-SHARP_KEPT:]])
            ratings = [None if r and _is_grudge(r) and r.at <= peace.at else r for r in ratings]
        return _dyad(pair, talk, held.get(pair, ()), ratings, now)

    dyads = {pair: dyad(pair) for pair in talks.keys() | held.keys()}
    quarrels: dict[Pair, int] = {}
    for pair, talk in talks.items():
        if talk.amends_at is not None and (standing := dyads[pair]) and standing.is_troubled:
            trouble = [at for times in talk.sharp_at for at in times]
            trouble += (r.at for r in rated.get(pair, ()) if r and _is_grudge(r))
            if trouble and min(trouble) <= talk.amends_at:
                quarrels[pair] = min(trouble)
    for pair, peace in reconciliation.among(tx, quarrels, audiences).items():
        dyads[pair] = dyad(pair, peace)
    return list(filter(None, dyads.values()))


def _is_grudge(rating: _Rating) -> bool:
    """Whether making up ends a rating. The host's own stands until the host changes it."""
    return rating.value < 0 and rating.how != "host"


def _dyad(pair: Pair, talk: _Talk, held: Sequence[Row], ratings: _Ratings, now: int) -> Dyad | None:
    a, b = pair
    raters = frozenset(person for person, rating in zip(pair, ratings, strict=True) if rating)
    role = min(held, key=lambda role: roles.order(role["kind"]), default=None)
    if role and (role["person"] == a) == _is_junior(role["kind"]):
        a, b, ratings = b, a, ratings[::-1]
    verdict = (
        _friction(talk, now)
        or _rated(ratings, -1)
        or _distance_or_warmth(talk, now)
        or _rated(ratings, 1)
        or _plain(talk, now, has_role=role is not None)
    )
    if role and (verdict is None or verdict[0] == "steady"):
        stated = "{a} is {b}'s {role}" if role["person"] == a else "{b} is {a}'s {role}"
        verdict = "steady" if verdict else "unobserved", stated
    bond, word = (role["bond"], role["role"]) if role else ("unknown", "")
    return (
        Dyad(a, b, bond, *verdict, word, talk.messages, talk.is_fond, raters) if verdict else None
    )


def _is_junior(kind: str) -> bool:
    """Whether the role comes second in its bond's name, as "child" does in "parent_child"."""
    inverse = roles.kind_of(kind).inverse
    return inverse is not None and roles.order(inverse) < roles.order(kind)


def _friction(talk: _Talk, now: int) -> _Verdict | None:
    """A "tense" or "strained" status if the two have exchanged hostile messages, or else `None`.

    Hostile messages of the past week count unless a warm message followed and the valence is
    clearly positive. Older ones count only while the valence is still clearly negative.
    """
    sharp = [at for times in talk.sharp_at for at in times]
    if not sharp:
        return None
    this_week = sum(now - at < 7 * _DAY_MS for at in sharp)
    answered = talk.warm_at is not None and talk.warm_at > max(sharp)
    if this_week and not (answered and talk.valence >= CLEAR_VALENCE):
        amount = f"{SHARP_KEPT} or more" if this_week >= SHARP_KEPT else this_week
        reason = f"{amount} sharp remark{'s' * (this_week > 1)} in the past week"
        return "strained" if this_week > 1 else "tense", reason
    if talk.valence <= -CLEAR_VALENCE:
        return "tense", f"sharp words {_ago(now - max(sharp))}"
    return None


def _rated(ratings: _Ratings, sign: int) -> _Verdict | None:
    by_a, by_b = (r is not None and sign * r.value >= CLEAR_TRUST for r in ratings)
    if not (by_a or by_b):
        return None
    who, whom = (
        ("each", "the other") if by_a and by_b else ("{a}", "{b}") if by_a else ("{b}", "{a}")
    )
    if sign > 0:
        return "warm", f"{who} thinks well of {whom}"
    return "strained", f"{who} thinks poorly of {whom}"


def _distance_or_warmth(talk: _Talk, now: int) -> _Verdict | None:
    if talk.messages >= NEW_UNDER and now - talk.last_at >= _DISTANT_DAYS * _DAY_MS:
        return "distant", f"last seen talking {_ago(now - talk.last_at)}"
    if talk.is_fond and talk.warm >= max(2, talk.messages / 5):
        return "warm", f"{talk.warm} of {talk.messages} messages were warm"
    return None


def _plain(talk: _Talk, now: int, *, has_role: bool) -> _Verdict | None:
    if not talk.messages:
        return None
    count = f"{talk.messages} message{'s' * (talk.messages > 1)}"
    status: Status = "steady" if has_role or talk.messages >= NEW_UNDER else "new"
    return status, f"{count}, the latest {_ago(now - talk.last_at)}"


def _ago(span_ms: int) -> str:
    days = max(span_ms, 0) // _DAY_MS
    for unit, length in (("year", 365), ("month", 30), ("week", 7)):
        if days >= 2 * length:
            return f"{days // length} {unit}s ago"
    return f"{days} day{'s' * (days > 1)} ago" if days else "within a day"
