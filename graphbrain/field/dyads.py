"""How two people stand with each other, and the evidence for saying so."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from graphbrain.field import roles
from graphbrain.field.ties import HALF_LIFE_MS, SHARP_KEPT, millis
from graphbrain.graph.store import Row, Tx

Status = Literal["strained", "tense", "distant", "warm", "steady", "unobserved", "new"]

CLEAR_VALENCE = 0.25
CLEAR_TRUST = 0.5
NEW_UNDER = 5  # interactions
_DAY_MS = 86_400_000
_DISTANT_DAYS = 60


@dataclass(frozen=True)
class Dyad:
    a: str
    """The senior of the two, where their bond has one."""
    b: str
    type: str
    status: Status
    reason: str
    """A sentence in which {a} and {b} stand for their names, and {role} for `role`."""
    role: str
    messages: int

    def because(self, names: Mapping[str, str], role: str) -> str:
        return self.reason.format(a=names[self.a], b=names[self.b], role=role)


def among(tx: Tx, people: Collection[str], audiences: list[str], now: datetime) -> list[Dyad]:
    if len(people) < 2:
        return []
    rows = tx.value(
        "ties/dyads", people=list(people), audiences=audiences, now=now, half_life_ms=HALF_LIFE_MS
    )
    return [dyad for row in rows if (dyad := _dyad(row, millis(now)))]


def _dyad(row: Row, now: int) -> Dyad | None:
    role = min(row["roles"], key=lambda role: roles.order(role["kind"]), default=None)
    if role and _senior(role, row) == row["b"]:
        row = row | {
            "a": row["b"],
            "b": row["a"],
            "a_rates_b": row["b_rates_a"],
            "b_rates_a": row["a_rates_b"],
        }
    verdict = _friction(row, now) or _rated(row, -1) or _talk(row, now) or _rated(row, 1)
    if verdict is None and role:
        stated = "{a} is {b}'s {role}" if role["person"] == row["a"] else "{b} is {a}'s {role}"
        verdict = "unobserved", stated
    if verdict is None:
        return None
    status, reason = verdict
    if status == "steady" and row["messages"] < NEW_UNDER and not role:
        status = "new"
    bond, word = (role["bond"], role["role"]) if role else ("unknown", "")
    return Dyad(row["a"], row["b"], bond, status, reason, word, row["messages"])


def _senior(role: Row, row: Row) -> str:
    """Who comes first in the bond's name: the parent of "parent_child"."""
    holder: str = role["person"]
    other: str = row["b"] if holder == row["a"] else row["a"]
    inverse = roles.kind_of(role["kind"]).inverse
    return other if inverse and roles.order(inverse) < roles.order(role["kind"]) else holder


def _friction(row: Row, now: int) -> tuple[Status, str] | None:
    """Sharp words count until they are a week old and faded, or are answered and outweighed."""
    sharp = [at for at in row["sharp_at"] if at <= now]
    if not sharp:
        return None
    this_week = sum(now - at < 7 * _DAY_MS for at in sharp)
    made_up = row["warm_at"] is not None and row["warm_at"] > max(sharp)
    if this_week and not (made_up and row["valence"] >= CLEAR_VALENCE):
        amount = f"{SHARP_KEPT} or more" if this_week >= SHARP_KEPT else this_week
        reason = f"{amount} sharp remark{'s' * (this_week > 1)} in the past week"
        return "strained" if this_week > 1 else "tense", reason
    if row["valence"] <= -CLEAR_VALENCE:
        return "tense", f"sharp words {_ago(now - max(sharp))}"
    return None


def _rated(row: Row, sign: int) -> tuple[Status, str] | None:
    by_a, by_b = (sign * (row[key] or 0) >= CLEAR_TRUST for key in ("a_rates_b", "b_rates_a"))
    how = "well" if sign > 0 else "poorly"
    status: Status = "warm" if sign > 0 else "strained"
    if by_a and by_b:
        return status, f"each thinks {how} of the other"
    if by_a or by_b:
        return status, ("{a} thinks %s of {b}" if by_a else "{b} thinks %s of {a}") % how
    return None


def _talk(row: Row, now: int) -> tuple[Status, str] | None:
    messages = row["messages"]
    if not messages:
        return None
    silence = max(now - row["last_at"], 0)
    if messages >= NEW_UNDER and silence >= _DISTANT_DAYS * _DAY_MS:
        return "distant", f"last seen talking {_ago(silence)}"
    if row["valence"] >= CLEAR_VALENCE and row["warm"] >= max(2, messages / 5):
        return "warm", f"{row['warm']} of {messages} messages were warm"
    return _rated(row, 1) or (
        "steady",
        f"{messages} message{'s' * (messages > 1)}, the latest {_ago(silence)}",
    )


def _ago(span_ms: int) -> str:
    days = span_ms // _DAY_MS
    for unit, length in (("year", 365), ("month", 30), ("week", 7)):
        if days >= 2 * length:
            return f"{days // length} {unit}s ago"
    return f"{days} day{'s' * (days > 1)} ago" if days else "within a day"
