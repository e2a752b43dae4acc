"""Renders the `<self>` section: the agent's own numbers as plain labels, without their causes."""

from graphbrain.envelope import lines
from graphbrain.envelope.markup import element, label
from graphbrain.orchestrators import folds, mood, personality
from graphbrain.orchestrators.strategy import Advice

_LONGEST = 200  # characters of one line


def section(loaded: folds.Loaded | None, advice: Advice, *, is_private: bool, budget: int) -> str:
    """What works with one person is shown only if the agent is alone with them."""
    parts: list[tuple[str, str | None]] = []
    if loaded and loaded.config.mood:
        parts.append(("mood", mood.state(loaded).label))
    if loaded and loaded.config.personality:
        parts.append(("traits", ", ".join(personality.state(loaded).labels)))
    parts.append(("manner", "; ".join(advice.labels)))
    parts += (("guideline", text) for text in advice.guidelines if is_private)
    offered = [element(name, label(text, _LONGEST)) + "\n" for name, text in parts if text]
    return lines.fitting("self", offered, budget)


def feeling(loaded: folds.Loaded | None) -> tuple[float, float, float] | None:
    """The mood by which recall is weighted."""
    if not (loaded and loaded.config.mood):
        return None
    now = mood.state(loaded)
    return now.pleasure, now.arousal, now.dominance
