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
    """What the agent is like, and how what happens to it changes that a little."""

    _signal = PersonalitySignal
    _signals = staticmethod(signals)
    _fold = FOLD

    def define(self, traits: Mapping[str, float]) -> None:
        """Set the original traits: the Big Five from -1 to 1, or weights of Jung's functions.

        They also give mood its baseline, and hold for all time, the past too.
        """
        whole = drift.checked(traits)
        self._runtime.write(
            lambda tx: tx.rows(
                "orchestrators/personality/define", traits=[*whole], origin=[*whole.values()]
            )
        )

    def record(self, signal: PersonalitySignal) -> Receipt:
        return self._record(signal)

    def tick(self) -> PersonalityTick:
        """Save a checkpoint, which shortens later reads and changes none of their results."""
        return PersonalityTick(folded=folds.tick(FOLD, self._runtime) if self._is_on else 0)

    def current(self, at: datetime | None = None) -> PersonalityState:
        """The traits now, or at `at` from the signals up to then."""
        time = self._runtime.time(at)
        return state(self._runtime.store.read(lambda tx: self._load(tx, time)))

    def reset(self) -> Receipt:
        """Undo all drift so far, and any change that was accepted."""
        if not self._is_on:
            raise InvalidInputError(
                "personality is switched off: open the brain without Config(personality=False)"
            )
        now = self._runtime.time()
        return self._runtime.write(lambda tx: self._decide(tx, now, {"outcome": "reset"}))

    def accept(self) -> Receipt | None:
        """Let the functions of the present proposal lead. With no proposal, it gives `None`."""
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
