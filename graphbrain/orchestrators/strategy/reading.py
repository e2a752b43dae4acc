"""Reads the strategy that holds now, in one statement."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from graphbrain.graph.store import Later, Row, Tx
from graphbrain.orchestrators.strategy import policy
from graphbrain.orchestrators.strategy.dimensions import DIMENSIONS, NEUTRAL, Dimension, direction
from graphbrain.orchestrators.strategy.models import Guideline, Strategy
from graphbrain.types.config import Config
from graphbrain.types.ids import digest


class Advice(NamedTuple):
    labels: tuple[str, ...] = ()
    """The agent's own numbers in words, which any room may see."""
    guidelines: tuple[str, ...] = ()
    """The person's own, for when they are alone with the agent."""
    to_vary: Strategy | None = None
    """What has been learned, if a conversation may try a variation of it."""


class State(NamedTuple):
    bounds: dict[Dimension, tuple[float, float]]
    general: dict[Dimension, float]
    own: dict[Dimension, float]
    """Only where the person differs from `general`."""
    guidelines: list[Guideline]
    latest: str | None
    """What changes when a conversation has become a case."""
    is_learning: bool
    """Whether `reflect` has drawn on any case. Where it never runs, a trial would teach nothing."""


def scope(person: str | None) -> str:
    """The id of a `Strategy` node, with which those of its guidelines begin."""
    return "general" if person is None else digest("strategy", person)


def advice(tx: Tx, person: str | None, config: Config) -> Later[Advice]:
    """For a prompt. After a merge, `person` must be the id that was kept."""
    if not config.strategy:
        return Later.known(Advice())

    def advise(stored: State) -> Advice:
        learned = _strategy(stored._replace(latest=None), person, config)
        own = tuple(g.text for g in learned.guidelines if g.person)
        explores = stored.is_learning and config.strategy_exploration
        return Advice(learned._labels(), own, learned if explores else None)

    return state(tx, person).then(advise)


def current(tx: Tx, person: str | None, config: Config) -> Later[Strategy]:
    return state(tx, person).then(lambda stored: _strategy(stored, person, config))


def _strategy(stored: State, person: str | None, config: Config) -> Strategy:
    bounds, general, own, guidelines, latest, _ = stored
    values = general | own
    size = config.strategy_exploration if latest else 0
    shown: dict[Dimension, Guideline] = {}
    for found in guidelines:
        name = found.dimension
        low, high = bounds[name]
        is_allowed = found.direction in {
            direction(policy.clamp(x, (low, high))) for x in (0, 0.5, 1)
        }
        is_overruled = not found.person and name in own and direction(own[name]) != found.direction
        if is_allowed and not is_overruled:
            shown.setdefault(name, found)
    return Strategy(
        dimensions=values,
        trial=policy.trial(values, bounds, digest(person, latest), size),
        bounds=bounds,
        guidelines=tuple(shown.values()),
    )


def state(tx: Tx, person: str | None) -> Later[State]:
    found = tx.later(
        "orchestrators/strategy/current", person=person, scope=person and scope(person)
    )
    return found.then(lambda row: _state(row, person))


def _state(row: Row, person: str | None) -> State:
    limits, general, own = (row[name] or {} for name in ("bounds", "general", "own"))
    bounds = {name: tuple(limits.get(name, (0.0, 1.0))) for name in DIMENSIONS}
    guidelines = [
        guideline(found, None if found["id"].startswith(scope(None)) else person)
        for found in row["guidelines"]
    ]
    return State(
        bounds,
        {name: policy.clamp(general.get(name, NEUTRAL), bounds[name]) for name in DIMENSIONS},
        {name: policy.clamp(own[name], bounds[name]) for name in DIMENSIONS if name in own},
        sorted(guidelines, key=lambda g: (g.person is None, -g.log_odds, g.dimension)),
        row["latest"],
        row["general"] is not None,
    )


def guideline(stored: Mapping[str, Any], person: str | None) -> Guideline:
    return Guideline.model_validate({**stored, "person": person})
