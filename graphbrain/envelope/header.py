"""The lines that open `<social_world>`: the situation, the agent's role, and what to avoid."""

from collections.abc import Mapping, Sequence

from graphbrain.envelope import lines
from graphbrain.envelope.markup import label
from graphbrain.social.dyads import Dyad
from graphbrain.types.models import Hint
from graphbrain.types.situation import Situation

_LONGEST_TOPIC = 120
_MOST_HINTS = 10


def host_hints(hints: Sequence[Hint], labels: Mapping[str, str]) -> list[str]:
    return list(
        dict.fromkeys(
            f"{label(hint.topic, _LONGEST_TOPIC)} (around {labels[hint.around]})"
            for hint in hints[:_MOST_HINTS]
        )
    )


def strain_hint(dyad: Dyad, labels: Mapping[str, str]) -> str:
    return f"Reopening the friction between {labels[dyad.a]} and {labels[dyad.b]}"


def header(
    situation: Situation, asked: Sequence[str], strains: Sequence[str], room: int, share: int
) -> str:
    """What the host `asked` for may take all of `room`. The rest has to fit in `share` more."""
    hints: list[str] = []
    for hint in asked:
        if lines.cost(lines.guidance(None, [*hints, hint])) <= room:
            hints.append(hint)
    text = lines.guidance(None, hints)
    room = min(room, share + lines.cost(text))
    top = lines.situation(situation) if situation.confidence else ""
    for fuller in (
        top + lines.role(situation) + lines.guidance(situation, [*hints, *strains]),
        top + lines.role(situation) + lines.guidance(situation, hints),
        top + lines.role(situation) + text,
        top + text,
    ):
        if lines.cost(fuller) <= room:
            return fuller
    return text
