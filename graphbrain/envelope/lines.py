"""Fits lines into a section, and words each element of `<social_world>` as one.

o200k never joins tokens across such a line break, so a section costs exactly the sum of its lines.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TypeVar

from graphbrain.endpoints import tokens
from graphbrain.envelope.inferences import Inference
from graphbrain.envelope.markup import element, label, tag
from graphbrain.social.dyads import CLEAR_TRUST, CLEAR_VALENCE, Dyad
from graphbrain.social.taglines.storage import Tagline
from graphbrain.types.models import RelationalProfile
from graphbrain.types.situation import Situation

T = TypeVar("T")
Attributes = dict[str, str | int | None]

_LONGEST_PROSE = 256


def cost(line: str) -> int:
    return tokens.count(line) if line else 0


@lru_cache(maxsize=8)
def cost_of_tags(section: str) -> int:
    return cost(f"<{section}>\n</{section}>\n")


def section(name: str, lines: Sequence[str]) -> str:
    return f"<{name}>\n{''.join(lines)}</{name}>\n" if lines else ""


def fit(name: str, offered: Iterable[T], line: Callable[[T], str], budget: int) -> list[T]:
    """Each item, in order, for whose line the section `name` still has room."""
    room, chosen = budget - cost_of_tags(name), []
    for item in offered:
        if (needed := cost(line(item))) <= room:
            room -= needed
            chosen.append(item)
    return chosen


def fitting(name: str, offered: Iterable[str], budget: int) -> str:
    """A section with the lines that fit."""
    return section(name, fit(name, offered, str, budget)).rstrip()


def situation(found: Situation) -> str:
    return tag("situation", {"type": label(found.type), "confidence": f"{found.confidence:.2f}"})


def role(found: Situation) -> str:
    return element("your_role", _prose(found.role)) + "\n" if found.role else ""


def guidance(found: Situation | None, hints: Sequence[str]) -> str:
    approach, avoid, tone = (found.approach, found.avoid, found.tone) if found else (None,) * 3
    parts = {"approach": approach, "avoid": "; ".join(filter(None, [*hints, avoid])), "tone": tone}
    given = {name: label(text, 2**31) for name, text in parts.items() if text}
    return tag("guidance", given) if given else ""


def standing(profile: RelationalProfile | None, viewer: str, tie: Dyad | None) -> Attributes:
    """What somebody is to the viewer. A feeling is given only if their dyad bears it out.

    Courtesies raise valence and inferred trust, and a quarrel lowers both long after it is made up.
    """
    if profile is None:
        return {}
    at_odds = tie is not None and tie.is_troubled
    valence = _level(profile.valence, CLEAR_VALENCE, "negative", "positive")
    if at_odds:
        valence = valence if valence == "negative" else "mixed" if profile.interactions else None
    elif not (tie and tie.is_fond):
        valence = None
    trust = _level(profile.trust_score, CLEAR_TRUST, "low", "high")
    if not ((tie and viewer in tie.raters) or (at_odds and trust == "low")):
        trust = None
    return {
        "role": ", ".join(map(label, profile.roles)) or None,
        "layer": profile.dunbar_layer,
        "valence": valence,
        "trust": trust,
    }


def entity(attributes: Attributes, tagline: Tagline) -> str:
    parts = zip(("tagline", "status"), tagline, strict=True)
    if inner := "".join(element(part, _prose(text)) for part, text in parts if text):
        return f"{tag('entity', attributes, empty=False).rstrip()}{inner}</entity>\n"
    return tag("entity", attributes)


def without_echo(tagline: str, viewer: str, roles: Sequence[str]) -> str:
    """A tagline less any sentence that the entity's attributes repeat."""
    for sentence in (f"{viewer}'s {word}." for word in roles):
        echo = re.escape(sentence)
        tagline = re.sub(rf"(?:^|(?<=\. )){echo} ?", "", tagline).rstrip()
    return tagline


def dyad(pair: Dyad, labels: Mapping[str, str]) -> str:
    return tag(
        "dyad",
        {
            "a": labels[pair.a],
            "b": labels[pair.b],
            "type": label(pair.type) if pair.role else None,
            "status": pair.status,
            "reason": pair.because(labels, label(pair.role)),
        },
    )


def inference(found: Inference, labels: Mapping[str, str]) -> str:
    names = [labels[person] for person in found.chain]
    return tag(
        "inference", {"claim": found.claim.format(*names), "path": found.path.format(*names)}
    )


def _prose(text: str) -> str:
    return label(text, _LONGEST_PROSE)


def _level(value: float, clear: float, low: str, high: str) -> str | None:
    return high if value >= clear else low if value <= -clear else None
