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
from graphbrain.envelope.selection import Candidate
from graphbrain.social.dyads import CLEAR_TRUST, CLEAR_VALENCE, NEW_UNDER, Dyad
from graphbrain.social.taglines.storage import Tagline
from graphbrain.types.situation import Situation

T = TypeVar("T")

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


def entity(
    candidate: Candidate,
    name: str,
    tagline: Tagline,
    *,
    at_odds: bool,
    is_kin: bool,
    **marks: str | None,
) -> str:
    profile = candidate.profile
    attributes: dict[str, str | int | None] = {"name": name}
    if profile:
        valence = _level(profile.valence, CLEAR_VALENCE, "negative", "positive")
        if valence != "negative" and profile.interactions and at_odds:
            valence = "mixed"
        attributes |= {
            "role": ", ".join(map(label, profile.roles)) or None,
            "layer": profile.dunbar_layer,
            "valence": valence,
            "trust": _level(profile.trust_score, CLEAR_TRUST, "low", "high"),
        }
    if not (is_kin or (profile and (profile.roles or profile.interactions >= NEW_UNDER))):
        attributes["new"] = "true"
    parts = zip(("tagline", "status"), tagline, strict=True)
    if inner := "".join(element(part, _prose(text)) for part, text in parts if text):
        return f"{tag('entity', attributes | marks, empty=False).rstrip()}{inner}</entity>\n"
    return tag("entity", attributes | marks)


def without_echo(tagline: str, viewer: str, roles: Sequence[str]) -> str:
    """A tagline less any sentence that the entity's attributes repeat."""
    for sentence in (f"Talks with {viewer}.", *(f"{viewer}'s {word}." for word in roles)):
        echo = re.escape(sentence)
        tagline = re.sub(rf"(?:^|(?<=\. )){echo} ?", "", tagline).rstrip()
    return tagline


def dyad(pair: Dyad, labels: Mapping[str, str]) -> str:
    return tag(
        "dyad",
        {
            "a": labels[pair.a],
            "b": labels[pair.b],
            "type": label(pair.type),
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
