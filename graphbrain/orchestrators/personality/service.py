"""`brain.personality`, and its share of the default mapping."""

import math
from collections.abc import Iterable, Mapping
from datetime import datetime

from graphbrain.graph.store import Row, Tx, WriteTx
from graphbrain.ingest.signals import Entry
from graphbrain.orchestrators import folds
from graphbrain.orchestrators.personality import drift
from graphbrain.orchestrators.personality.labels import labels
from graphbrain.orchestrators.personality.models import (
    PersonalitySignal,
    PersonalityState,
    PersonalityTick,
    Proposal,
)
from graphbrain.orchestrators.service import SignalService
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.signal import Observation, Receipt, Signal, Stored

FOLD = folds.Fold("personality", drift.Rule)
_ADDRESSED, _OVERHEARD = 0.5, 0.1
_HEARTFELT = 0.25  # a salience that mere courtesy does not reach


def state(loaded: folds.Loaded) -> PersonalityState:
    rule = drift.Rule(loaded.temperament, loaded.config)
    now = folds.value(rule, loaded.personality, loaded.at)
    traits, places = rule.split(now)
    leading = [rule.names[int(place)] for place in places]
    proposal = None
    if rule.is_jungian and (proposed := rule.proposed(now)) != places:
        dominant, auxiliary = (rule.names[int(place)] for place in proposed)
        proposal = Proposal(dominant=dominant, auxiliary=auxiliary)
    return PersonalityState(
        traits=dict(zip(rule.names, traits, strict=True)),
        drift=math.dist(traits, rule.origin),
        labels=tuple(labels(rule, traits, leading)),
        dominant=leading[0] if leading else None,
        auxiliary=leading[1] if leading else None,
        proposal=proposal,
    )


def signals(observation: Observation) -> Iterable[Signal]:
    """Sharp words are conflict, even overheard. Warmth must be heartfelt and said to the agent."""
    if observation.speaker in (observation.agent, None):
        return ()
    is_addressed = observation.agent in observation.addressed
    intensity = abs(observation.regard) * (_ADDRESSED if is_addressed else _OVERHEARD)
    if observation.regard < 0:
        return (PersonalitySignal(outcome="conflict", intensity=intensity),)
    if observation.regard and is_addressed and observation.salience >= _HEARTFELT:
        return (PersonalitySignal(outcome="warmth", intensity=intensity),)
    return ()


class PersonalityEvolution(SignalService):
    """What the agent is like, and how experience changes that a little: `brain.personality`.

    The traits drift from those given to `define`, by at most `Config.drift_ceiling`, and the drift
    fades over weeks. There is one personality for all rooms.
    """

    _signal = PersonalitySignal
    _signals = staticmethod(signals)
    _fold = FOLD

    def define(self, traits: Mapping[str, float]) -> None:
        """Set the original traits, from which the personality drifts.

            brain.personality.define({"extraversion": 0.6, "neuroticism": -0.3})

        They also set the baseline of the mood. They hold for the past too, so it is safe to call
        this at every start.

        Args:
            traits: Either the Big Five ("openness", "conscientiousness", "extraversion",
                "agreeableness", "neuroticism"), each from -1 to 1, or weights of Jung's functions
                ("Ti", "Te", "Fi", "Fe", "Ni", "Ne", "Si", "Se"). One that is left out is 0.

        Raises:
            InvalidInputError: If a name is unknown, the two sets are mixed, or the weights of the
                functions do not sum to 1.
        """
        whole = drift.checked(traits)
        self._runtime.write(
            lambda tx: tx.rows(
                "orchestrators/personality/define", traits=[*whole], origin=[*whole.values()]
            )
        )

    def record(self, signal: PersonalitySignal) -> Receipt:
        """Record an experience that moves the traits a little.

            brain.personality.record(PersonalitySignal(outcome="success", cause="won the case"))

        Observed messages already give warmth and conflict. Success, failure and discovery come only
        from you.

        Args:
            signal: How it turned out, and how strongly.

        Returns:
            A receipt, whose `id` undoes the signal when given to `Brain.retract`.

        Raises:
            InvalidInputError: If `Config.personality` is off.
        """
        return self._record(signal)

    def tick(self) -> PersonalityTick:
        """Save a checkpoint, which speeds up later reads and changes none of their results.

        `Brain.tick` calls this.
        """
        return PersonalityTick(folded=folds.tick(FOLD, self._runtime) if self._is_on else 0)

    def current(self, at: datetime | None = None) -> PersonalityState:
        """Work out the traits from the original ones and the signals. No tick is needed first.

        Args:
            at: The time to ask about, past or future. Later signals are ignored. By default, now.
        """
        time = self._runtime.time(at)
        return state(self._runtime.store.read(lambda tx: self._load(tx, time)))

    def reset(self) -> Receipt:
        """Return to the original traits, undoing all drift and any proposal that was accepted.

        Returns:
            A receipt, whose `id` undoes the reset when given to `Brain.retract`.

        Raises:
            InvalidInputError: If `Config.personality` is off.
        """
        if not self._is_on:
            raise InvalidInputError(
                "personality is switched off: open the brain without Config(personality=False)"
            )
        now = self._runtime.time()
        return self._runtime.write(lambda tx: self._decide(tx, now, {"outcome": "reset"}))

    def accept(self) -> Receipt | None:
        """Make the proposed pair of Jungian functions the dominant and the auxiliary one.

            if brain.personality.current().proposal:
                brain.personality.accept()

        Drift only proposes a new leading pair, so that the agent's character never changes type
        without your consent. No weight changes.

        Returns:
            A receipt for `Brain.retract`, or `None` if there is no proposal, as with the Big Five.
        """
        now = self._runtime.time()

        def write(tx: WriteTx) -> Receipt | None:
            loaded = self._load(tx, now)
            if not (proposal := state(loaded).proposal):
                return None
            leading = [proposal.dominant, proposal.auxiliary]
            origin = [*loaded.temperament.values()]
            return self._decide(
                tx, now, {"outcome": "accept", "leading": leading, "origin": origin}
            )

        return self._runtime.write(write)

    def _load(self, tx: Tx, at: datetime) -> folds.Loaded:
        return folds.load(tx, at, self._config, "personality").get()

    def _decide(self, tx: WriteTx, at: datetime, properties: Row) -> Receipt:
        made = Entry("personality", Stored(properties | {"intensity": 1.0}), at, tx.next_seq())
        self._append(tx, made)
        return Receipt(id=made.id)

    def _upkeep(self, limit: int) -> Mapping[str, int]:
        return {"folded": self.tick().folded}
