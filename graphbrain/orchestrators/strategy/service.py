"""The handle that a brain gives out as `brain.strategy`."""

from collections.abc import Mapping

from graphbrain.graph.store import Tx
from graphbrain.graph.times import MICROSECOND
from graphbrain.orchestrators.service import SignalService
from graphbrain.orchestrators.strategy import cases, reading, reflection
from graphbrain.orchestrators.strategy.dimensions import DIMENSIONS, Dimension
from graphbrain.orchestrators.strategy.effects import effects, trend
from graphbrain.orchestrators.strategy.engagement import Turn, conversations, summary
from graphbrain.orchestrators.strategy.models import (
    Strategy,
    StrategyReflect,
    StrategySignal,
    StrategyTick,
    SubjectInsights,
)
from graphbrain.orchestrators.strategy.turns import signals
from graphbrain.social import identity
from graphbrain.types import inputs
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.signal import Receipt


class StrategyLearning(SignalService):
    """Learns which ways of talking work, in general and with each person."""

    _signal = StrategySignal
    _signals = staticmethod(signals)

    def record(self, signal: StrategySignal) -> Receipt:
        """Store a turn. `observe` does this for the agent's messages and the replies to them."""
        if isinstance(signal, StrategySignal) and signal.person == self._runtime.store.agent:
            raise InvalidInputError(
                f"{signal.person!r} is the agent: give as person the one whom it spoke to"
            )
        return self._record(signal)

    def tick(self, limit: int | None = None) -> StrategyTick:
        """Store up to `limit` conversations that have ended as cases, the oldest first."""
        most = None if limit is None else inputs.count(limit, "limit")
        return cases.close(self._runtime, most) if self._is_on else StrategyTick()

    def reflect(self) -> StrategyReflect:
        """Move the dimensions and revise the guidelines, wherever enough new cases have come in."""
        return reflection.reflect(self._runtime) if self._is_on else StrategyReflect()

    def current(self, person: str | None = None) -> Strategy:
        """How to talk to `person`, or to anybody."""
        id = None if person is None else inputs.identifier(person, "person")

        def read(tx: Tx) -> Strategy:
            kept = id and identity.canonical(tx, [id])[id]
            return reading.current(tx, kept, self._config).get()

        return self._runtime.store.read(read)

    def subject_insights(self, person: str) -> SubjectInsights:
        """How talking to `person` has gone. It draws on every audience, so it is for the host."""
        id = inputs.identifier(person, "person")
        return self._runtime.store.read(
            lambda tx: self._insights(tx, identity.canonical(tx, [id])[id])
        )

    def bound(self, dimension: Dimension, low: float, high: float) -> None:
        """Keep a dimension within limits, for everybody. Equal ones lock it; 0 and 1 free it."""
        if dimension not in DIMENSIONS:
            raise InvalidInputError(
                f"{dimension!r} is not a dimension: give one of {', '.join(DIMENSIONS)}"
            )
        low, high = inputs.number(low, "low", 0, 1), inputs.number(high, "high", 0, 1)
        if low > high:
            raise InvalidInputError(f"low is {low:g} and high is {high:g}: give the lower first")
        self._runtime.write(
            lambda tx: tx.rows("orchestrators/strategy/bound", bounds={dimension: [low, high]})
        )

    def _insights(self, tx: Tx, person: str) -> SubjectInsights:
        (row,) = tx.rows("orchestrators/strategy/counters", person=person)
        pause = self._config.situation_pause // MICROSECOND
        waiting = conversations((Turn(*turn) for turn in row["waiting"]), pause)
        talks = row["cases"] + [summary(run) for run in waiting]
        turns, answered, unanswered = (
            sum(talk[name] for talk in talks) for name in ("turns", "answered", "unanswered")
        )
        scores = [talk["engagement"] for talk in talks if talk["engagement"] is not None]
        samples = reflection.samples(reflection.cases(tx, person))
        if len(samples) < self._config.strategy_cases:
            samples = []
        return SubjectInsights(
            person=person,
            turns=turns,
            response_rate=answered / (answered + unanswered) if answered + unanswered else None,
            engagement=sum(scores) / len(scores) if scores else None,
            cases=len(row["cases"]),
            trend=trend(samples),
            correlations=tuple(effect.correlation for effect in effects(samples).values()),
            guidelines=tuple(g for g in reading.state(tx, person).get().guidelines if g.person),
        )

    def _upkeep(self, limit: int) -> Mapping[str, int]:
        return {"cases": self.tick(limit).cases}

    def _reflection(self) -> StrategyReflect:
        return self.reflect()
