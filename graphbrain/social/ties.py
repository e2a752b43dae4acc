"""Tallies of who talks to and about whom, per audience, so that no read counts messages."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from graphbrain.graph.store import Row, WriteTx
from graphbrain.graph.times import from_micros, millis
from graphbrain.perception.rules import amends
from graphbrain.social import identity
from graphbrain.social.pairs import dyad_id, redraw
from graphbrain.types.ids import digest

# These constants are built into stored tallies, so they cannot be settings in `Config`.
HALF_LIFE_MS = timedelta(days=7) // timedelta(milliseconds=1)
SHARP_WEIGHT = 3  # bad is stronger than good (Baumeister et al., 2001)
ROUTINE_CHARGE = 0.2  # what a neutral message weighs, so that one kind word in fifty is not warmth
WARM_FROM = 0.35
SHARP_KEPT = 10


@dataclass(frozen=True)
class Contribution:
    """What one message adds to the tie from its speaker to one person."""

    speaker: str
    person: str
    about: bool
    audience: str
    at: datetime
    regard: float
    salience: float
    text: str = ""


def add(tx: WriteTx, contributions: Iterable[Contribution]) -> None:
    _apply(tx, contributions, 1)


def subtract(tx: WriteTx, contributions: Iterable[Contribution]) -> None:
    _apply(tx, contributions, -1)


def rebuild(tx: WriteTx, pairs: Iterable[Sequence[str]]) -> None:
    """Count the tallies between each pair again, from the messages that are stored now."""
    pairs = sorted({tuple(sorted(pair)) for pair in pairs})
    for a, b in pairs:
        rows = tx.value("social/ties/take_apart", a=a, b=b, length=amends.READ_LENGTH)
        add(
            tx,
            (
                Contribution(s, p, about, heard, from_micros(at), *rest)
                for s, p, about, heard, at, *rest in rows
            ),
        )
        identity.absorb(tx, {person for row in rows for person in row[:2]})
    kept = identity.canonical(tx, {person for pair in pairs for person in pair})
    redraw(tx, ((kept[a], kept[b]) for a, b in pairs))


def move(tx: WriteTx, old: Iterable[Contribution], new: Iterable[Contribution]) -> None:
    """Replace one message's contributions with the same ones in a wider audience.

    The old tallies keep their `last_at` and `warm_at`. Whoever sees them sees the wider ones too,
    so the latest time that any reader finds is still right.
    """
    add(tx, new)
    tx.flush()  # send separately: Neo4j has a cached plan for each half, but not for both combined
    subtract(tx, old)


def _apply(tx: WriteTx, contributions: Iterable[Contribution], sign: int) -> None:
    groups = defaultdict(list)
    for c in contributions:
        groups[c.about, c.speaker, c.person, c.audience].append(c)
    talk = [_tally(g, sign) | _feeling(g, sign) for key, g in groups.items() if not key[0]]
    mentions = [_tally(group, sign) for key, group in groups.items() if key[0]]
    tx.queue("social/ties/add_talk", changes=talk, half_life_ms=HALF_LIFE_MS, sharp_kept=SHARP_KEPT)
    tx.queue("social/ties/add_mentions", changes=mentions)


def _tally(group: list[Contribution], sign: int) -> Row:
    first = group[0]
    return {
        "id": digest(first.speaker, first.about, first.person, first.audience),
        "dyad": dyad_id(first.speaker, first.person),
        "a": first.speaker,
        "b": first.person,
        "audience": first.audience,
        "count": sign * len(group),
        "salience": sign * sum(c.salience for c in group),
        "last_at": max(c.at for c in group),
    }


def _feeling(group: list[Contribution], sign: int) -> Row:
    last = millis(max(c.at for c in group))
    decays = [0.5 ** ((last - millis(c.at)) / HALF_LIFE_MS) for c in group]
    felt = [c.regard * (SHARP_WEIGHT if c.regard < 0 else 1) for c in group]
    warm = [c.at for c in group if c.regard >= WARM_FROM]
    return {
        "regard": sign * sum(c.regard for c in group),
        "warmth": sign * sum(f * d for f, d in zip(felt, decays, strict=True)),
        "charge": sign
        * sum((abs(f) or ROUTINE_CHARGE) * d for f, d in zip(felt, decays, strict=True)),
        "warm": sign * len(warm),
        "warm_at": max(warm, default=None),
        "amends_at": max((c.at for c in group if amends.accepts(c.text)), default=None),
        "sharp_at": sorted(c.at for c in group if c.regard < 0)[-SHARP_KEPT:],
    }
