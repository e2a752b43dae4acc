"""The five ways in which the agent's talk can vary, and the words for each."""

from collections.abc import Mapping
from typing import Literal, get_args

Dimension = Literal["verbosity", "formality", "initiative", "directness", "question_rate"]
Direction = Literal["low", "middle", "high"]

DIMENSIONS: tuple[Dimension, ...] = get_args(Dimension)
NEUTRAL = 0.5
_MILD, _STRONG = 0.1, 0.3  # distances from neutral

_LABELS: dict[Dimension, tuple[str, str, str, str]] = {
    "verbosity": (
        "keep answers very short",
        "keep answers short",
        "give longer answers",
        "give long, detailed answers",
    ),
    "formality": ("be very casual", "be casual", "be formal", "be very formal"),
    "initiative": (
        "only do what is asked",
        "let them lead",
        "offer a suggestion",
        "take the lead with suggestions",
    ),
    "directness": ("put things very gently", "put things gently", "be direct", "be very direct"),
    "question_rate": (
        "ask no questions",
        "ask few questions",
        "ask a question or two",
        "ask several questions",
    ),
}
_MANNERS: dict[Dimension, tuple[str, str, str]] = {
    "verbosity": ("Short answers work", "Answers of middling length work", "Long answers work"),
    "formality": ("A casual tone works", "A plain, polite tone works", "A formal tone works"),
    "initiative": ("Following works", "An occasional suggestion works", "Taking the lead works"),
    "directness": ("Gentle wording works", "Tactful frankness works", "Direct wording works"),
    "question_rate": ("Asking little works", "A single question works", "Asking questions works"),
}


def direction(value: float) -> Direction:
    offset = round(value - NEUTRAL, 6)
    return "low" if offset < -_MILD else "high" if offset > _MILD else "middle"


def labels(values: Mapping[Dimension, float]) -> tuple[str, ...]:
    """An imperative for each value that is off neutral, the furthest first."""
    offsets = {name: round(value - NEUTRAL, 6) for name, value in values.items()}
    return tuple(
        _LABELS[name][(offset >= -_STRONG) + (offset > 0) + (offset > _STRONG)]
        for name, offset in sorted(offsets.items(), key=lambda item: -abs(item[1]))
        if abs(offset) > _MILD
    )


def guideline(dimension: Dimension, way: Direction, *, personal: bool) -> str:
    manner = _MANNERS[dimension][get_args(Direction).index(way)]
    return f"{manner} best with this person." if personal else f"{manner} best."
