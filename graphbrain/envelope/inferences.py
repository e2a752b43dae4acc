"""What nobody said, but follows from what everybody present has heard."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from enum import IntEnum
from typing import NamedTuple

from graphbrain.envelope.markup import label
from graphbrain.envelope.selection import Candidate, Priority
from graphbrain.graph.store import Later, Tx
from graphbrain.social import kinship, stance
from graphbrain.social.dyads import Dyad
from graphbrain.social.stance import CONFIDENT
from graphbrain.types.models import RelationalProfile


class Urgency(IntEnum):
    DISLIKE = 0
    KIN = 1
    COLLEAGUE = 2
    LIKING = 3


class Inference(NamedTuple):
    people: tuple[str, str]
    claim: str
    """With `path`, a template in which {0}, {1} and so on stand for the people of `chain`."""
    path: str
    chain: tuple[str, ...]
    names: Mapping[str, str]
    urgency: Urgency
    confidence: float


def infer(
    tx: Tx,
    viewer: str,
    shortlist: Sequence[Candidate],
    circle: Sequence[RelationalProfile],
    dyads: Later[list[Dyad]],
    audiences: list[str],
    now: datetime,
) -> Later[list[Inference]]:
    """How the viewer stands with those taking part, where nothing direct is known."""
    others = [c for c in shortlist if c.priority is not Priority.CLOSE and c.person != tx.agent]
    unplaced, unmet = [], []
    if any(map(_composes, circle)):
        unplaced = [c.person for c in others if not (c.profile and _composes(c.profile))]
    if any(p.trust_score or p.valence for p in circle):
        unmet = [c.person for c in others if not (c.profile and _has_met(c.profile))]
    kin = kinship.infer(tx, unplaced, viewer, audiences, now)
    guesses = stance.infer(
        tx, [pair for other in unmet for pair in ((viewer, other), (other, viewer))], audiences
    )

    def found(pairs: list[Dyad]) -> list[Inference]:
        tied = [{dyad.a, dyad.b} for dyad in pairs]
        likely = (g for g in guesses.get() if g.bridges and g.stance.confidence >= CONFIDENT)
        new = (g for g in likely if {g.stance.person, g.stance.toward} not in tied)
        return _most_urgent([*map(_role, kin.get()), *map(_stance, new)], others)

    return dyads.then(found)


def _has_met(profile: RelationalProfile) -> bool:
    return bool(profile.interactions or profile.roles)


def _most_urgent(found: list[Inference], others: Sequence[Candidate]) -> list[Inference]:
    """One inference for each pair, the most urgent first."""
    order = {candidate.person: index for index, candidate in enumerate(others)}
    found.sort(key=lambda i: (i.urgency, max(order.get(p, 0) for p in i.people), -i.confidence))
    one_per_pair: dict[frozenset[str], Inference] = {}
    for inference in found:
        one_per_pair.setdefault(frozenset(inference.people), inference)
    return list(one_per_pair.values())


def _composes(profile: RelationalProfile) -> bool:
    return any(map(kinship.composes, profile.roles))


def _role(found: kinship.Inferred) -> Inference:
    first = found.candidates[0]
    slot = {person: f"{{{index}}}" for index, person in enumerate(first.path)}
    either = " or ".join(candidate.role for candidate in found.candidates)
    steps = (f"{slot[s.person]} is {slot[s.of]}'s {_literal(s.role)}" for s in first.steps)
    return Inference(
        people=(first.path[0], first.path[-1]),
        claim=f"{{0}} is probably {slot[first.path[-1]]}'s {either}",
        path="; ".join(steps),
        chain=first.path,
        names={person.id: person.name for person in found.chain},
        urgency=Urgency.COLLEAGUE if either == "colleague" else Urgency.KIN,
        confidence=first.confidence,
    )


def _stance(guess: stance.Guess) -> Inference:
    found, bridge = guess.stance, guess.bridges[0]
    first = "{0} %s {1}" if bridge.outward else "{1} %s {0}"
    return Inference(
        people=(found.person, found.toward),
        claim=f"{{0}} may {'like' if found.value > 0 else 'dislike'} {{2}}",
        path=f"{first % _feels(bridge.first)}; {{1}} {_feels(bridge.second)} {{2}}",
        chain=found.paths[0],
        names={bridge.person: bridge.name},
        urgency=Urgency.LIKING if found.value > 0 else Urgency.DISLIKE,
        confidence=found.confidence,
    )


def _feels(sign: float) -> str:
    return "is warm to" if sign > 0 else "is cold to"


def _literal(role: str) -> str:
    return label(role).replace("_or_", " or ").replace("{", "{{").replace("}", "}}")
