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
    """Which ways of talking get people to answer, overall and by person: `brain.strategy`.

    It learns five dimensions, each from 0 to 1 and at first 0.5: verbosity, formality, initiative,
    directness and question_rate. `observe` measures the agent's messages and the replies, `tick`
    sums up each ended conversation as a case, and `reflect` learns from the cases.
    """

    _signal = StrategySignal
    _signals = staticmethod(signals)

    def record(self, signal: StrategySignal) -> Receipt:
        """Record a turn that you measured yourself, as with a user's rating of an answer.

            brain.strategy.record(
                StrategySignal(person="ana", audience=room, verbosity=0.8, sentiment_shift=0.5)
            )

        `observe` already records the agent's messages and the replies to them.

        Args:
            signal: How the agent spoke, how the person took it, or both.

        Returns:
            A receipt, whose `id` undoes the signal when given to `Brain.retract`.

        Raises:
            InvalidInputError: If the person is the agent, or `Config.strategy` is off.
        """
        if isinstance(signal, StrategySignal) and signal.person == self._runtime.store.agent:
            raise InvalidInputError(
                f"{signal.person!r} is the agent: give as person the one whom it spoke to"
            )
        return self._record(signal)

    def tick(self, limit: int | None = None) -> StrategyTick:
        """Store each conversation that has ended as a case for `reflect`, the oldest first.

        A conversation ends after `Config.situation_pause`, at midnight UTC, or with a signal that
        has `continued=False`. `Brain.tick` calls this.

        Args:
            limit: The most conversations to store. By default, all.
        """
        most = None if limit is None else inputs.count(limit, "limit")
        return cases.close(self._runtime, most) if self._is_on else StrategyTick()

    def reflect(self) -> StrategyReflect:
        """Move the dimensions toward what has worked, and revise the guidelines.

        It acts wherever `Config.strategy_cases` new cases have come in. Any LLM words the new
        guidelines, and a failed call is reported in the result. `Brain.reflect` calls this.
        """
        return reflection.reflect(self._runtime) if self._is_on else StrategyReflect()

    def current(self, person: str | None = None) -> Strategy:
        """Get the way of talking that has been learned so far.

            is_brief = brain.strategy.current("ana").trial["verbosity"] < 0.4

        Args:
            person: The id of somebody whose own values and guidelines overrule the general ones. By
                default, the general strategy is returned.
        """
        id = None if person is None else inputs.identifier(person, "person")

        def read(tx: Tx) -> Strategy:
            kept = id and identity.canonical(tx, [id])[id]
            return reading.current(tx, kept, self._config).get()

        return self._runtime.store.read(read)

    def subject_insights(self, person: str) -> SubjectInsights:
        """Report how talking to a person has gone: their response rate, engagement and trend.

        It draws on every audience, so it is for the host and not for a prompt.

        Args:
            person: Their id. An unknown id gives a report with no turns.
        """
        id = inputs.identifier(person, "person")
        return self._runtime.store.read(
            lambda tx: self._insights(tx, identity.canonical(tx, [id])[id])
        )

    def bound(self, dimension: Dimension, low: float, high: float) -> None:
        """Keep a dimension within limits for everybody, whatever is learned.

            brain.strategy.bound("formality", 0.7, 1)

        Equal limits lock the dimension, and 0 and 1 free it again.

        Args:
            dimension: "verbosity", "formality", "initiative", "directness" or "question_rate".
            low: The least value allowed, from 0 to 1.
            high: The greatest value allowed, from 0 to 1.

        Raises:
            InvalidInputError: If the dimension is unknown, or `low` is above `high`.
        """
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
