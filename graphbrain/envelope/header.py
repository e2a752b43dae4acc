"""The lines that open `<social_world>`: requests, the situation, a role, and what to avoid."""

from collections.abc import Mapping, Sequence

from graphbrain.audiences.outcomes import Decision
from graphbrain.envelope import lines
from graphbrain.envelope.markup import element, label
from graphbrain.social.dyads import Dyad
from graphbrain.types.config import Config
from graphbrain.types.models import Hint
from graphbrain.types.situation import NEUTRAL, Situation

_LONGEST_TOPIC = 120
_LONGEST_NOTICE = 200
_THEN = {"unclear": " Ask.", "refused": " Say so.", "ignored": " Say so."}
MOST_HINTS = 10
_EVERYDAY = (NEUTRAL, "work", "brainstorm", "planning", "family", "casual")
_SELF_EXPLANATORY = ("celebration",)


def worth_saying(situation: Situation, config: Config) -> Situation | None:
    """A situation less what any model does unprompted. A host's own type is given whole."""
    if any(kind.name == situation.type for kind in config.situation_types):
        return situation
    if situation.type in _SELF_EXPLANATORY:
        return Situation(**situation.model_dump(include={"type", "confidence", "scores"}))
    return None if situation.type in _EVERYDAY else situation


def notices(decisions: Sequence[Decision], room: int) -> str:
    """What came of the viewer's requests, so that the agent promises nothing false."""
    text = ""
    for decision in decisions:
        sentence = label(decision.sentence() + _THEN.get(decision.status, ""), _LONGEST_NOTICE)
        line = element("request", sentence, {"status": decision.status}) + "\n"
        if line not in text and lines.cost(text + line) <= room:
            text += line
    return text


def host_hints(hints: Sequence[Hint], labels: Mapping[str, str]) -> list[str]:
    return list(dict.fromkeys(host_hint(hint, labels) for hint in hints[:MOST_HINTS]))


def host_hint(hint: Hint, labels: Mapping[str, str]) -> str:
    return f"{label(hint.topic, _LONGEST_TOPIC)} (around {labels[hint.around]})"


def strain_hint(dyad: Dyad, labels: Mapping[str, str]) -> str:
    return f"Reopening the friction between {labels[dyad.a]} and {labels[dyad.b]}"


def header(
    situation: Situation | None, asked: Sequence[str], strains: Sequence[str], room: int, share: int
) -> str:
    """What the host `asked` for may take all of `room`. The rest has to fit in `share` more."""
    hints: list[str] = []
    for hint in asked:
        if lines.cost(lines.guidance(None, [*hints, hint])) <= room:
            hints.append(hint)
    text = lines.guidance(None, hints)
    room = min(room, share + lines.cost(text))
    top = lines.situation(situation) if situation and situation.confidence else ""
    role = lines.role(situation) if situation else ""
    for fuller in (
        top + role + lines.guidance(situation, [*hints, *strains]),
        top + role + lines.guidance(situation, hints),
        top + role + text,
        top + text,
    ):
        if lines.cost(fuller) <= room:
            return fuller
    return text
