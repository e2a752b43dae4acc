"""Dunbar circles. The arithmetic is in `cypher/social/ties/circle.cypher`."""

from collections.abc import Collection
from datetime import datetime

from graphbrain.graph.store import Later, Row, Tx
from graphbrain.perception import roles
from graphbrain.social.ties import HALF_LIFE_MS
from graphbrain.types.config import Config
from graphbrain.types.models import Gender, RelationalProfile


def circle(
    tx: Tx,
    ego: str,
    audiences: list[str],
    now: datetime,
    config: Config,
    only: Collection[str] | None = None,
) -> Later[list[RelationalProfile]]:
    """The ego's ties by rank. With `only`, just those people and the two inner layers."""
    return tx.later(
        "social/ties/circle",
        ego=ego,
        audiences=audiences,
        only=None if only is None else list(only),
        now=now,
        **settings(config),
    ).then(lambda rows: list(map(_profile, rows)))


def settings(config: Config) -> Row:
    """The parameters of the query that do not depend on the call."""
    return {
        "floors": roles.FLOORS if config.role_floors else {},
        "weights": {
            "volume": config.volume_weight,
            "recency": config.recency_weight,
            "trust": config.trust_weight,
            "salience": config.salience_weight,
            "mention": config.mention_weight,
        },
        "recency_half_life_ms": config.recency_half_life.total_seconds() * 1000,
        "half_life_ms": HALF_LIFE_MS,
        "infer_trust": config.infer_trust,
    }


def _profile(row: Row) -> RelationalProfile:
    return RelationalProfile.model_validate(row | {"roles": _words(row["roles"], row["gender"])})


def _words(stated: list[Row], gender: Gender | None) -> list[str]:
    """What a person is to the ego, whichever way round each role was stated."""
    words = []
    for role in sorted(stated, key=lambda role: roles.order(role["kind"])):
        _, inverse = max(role["their_words"], default=(0, role["inverse"]))
        if word := role["role"] if role["theirs"] else inverse:
            words.append(roles.spoken(word, gender))
        else:
            words.append(f"{role['holder']} is their {role['role']}")
    return words
