"""The agent's own state, and the `<self>` section: plain labels, without their causes."""

from datetime import datetime
from math import hypot
from typing import NamedTuple

from graphbrain.envelope import lines
from graphbrain.envelope.markup import element, label
from graphbrain.graph.store import Later, Tx
from graphbrain.orchestrators import folds, mood, personality
from graphbrain.orchestrators.mood import MoodState
from graphbrain.orchestrators.strategy import Advice
from graphbrain.types.config import Config

_LONGEST = 200  # characters of one line
# The length of the mood's vector from which it could show in a reply. Mere courtesies keep the
# agent slightly cheerful, while it takes an insult or bad news to make it slightly tense.
_PLAINLY_GOOD, _PLAINLY_BAD = 0.35, 0.2


class Inner(NamedTuple):
    mood: MoodState | None = None
    traits: tuple[str, ...] = ()

    @property
    def feeling(self) -> tuple[float, float, float] | None:
        """The mood by which recall is weighted."""
        return (self.mood.pleasure, self.mood.arousal, self.mood.dominance) if self.mood else None


def inner(tx: Tx, now: datetime, config: Config, *, with_traits: bool) -> Later[Inner]:
    with_traits = with_traits and config.personality
    if not (config.mood or with_traits):
        return Later.known(Inner())
    return folds.load(tx, now, config, None if with_traits else "mood").then(
        lambda loaded: Inner(
            mood.state(loaded) if config.mood else None,
            personality.state(loaded).labels if with_traits else (),
        )
    )


def _mood(felt: MoodState | None) -> str | None:
    if felt is None:
        return None
    least = _PLAINLY_BAD if felt.pleasure < 0 else _PLAINLY_GOOD
    return felt.label if hypot(felt.pleasure, felt.arousal, felt.dominance) >= least else None


def section(state: Inner, advice: Advice, *, is_private: bool, budget: int) -> str:
    """What works with one person is shown only if the agent is alone with them."""
    parts = [
        ("mood", _mood(state.mood)),
        ("traits", ", ".join(state.traits)),
        ("manner", "; ".join(advice.labels)),
        *(("guideline", text) for text in advice.guidelines if is_private),
    ]
    offered = [element(name, label(text, _LONGEST)) + "\n" for name, text in parts if text]
    return lines.fitting("self", offered, budget)
