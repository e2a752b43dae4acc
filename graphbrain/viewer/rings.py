"""What is drawn around the person at the centre."""

from collections import Counter

from graphbrain import RelationalProfile
from graphbrain.social.stance import CONFIDENT
from graphbrain.social.ties import HALF_LIFE_MS
from graphbrain.viewer.visibility import Json, Sight

MOST_PER_RING = 200
_MOST_LINKED = 30  # of the two inner rings, whose ties to each other are drawn
_MOST_GUESSED = 8  # of each kind: every one costs a read
_FAMILY = "parent child sibling spouse grandparent grandchild aunt_or_uncle niece_or_nephew".split()


def rings(sight: Sight, centre: str) -> Json:
    """The closest people of each layer, how many it has in all, and the ties among the inner."""
    sizes = Counter[int]()
    drawn = []
    for profile in sight.brain.circle(centre, present=sight.present):
        sizes[profile.dunbar_layer] += 1
        if sizes[profile.dunbar_layer] <= MOST_PER_RING:
            drawn.append(profile)
    inner = [profile.person for profile in drawn if profile.dunbar_layer <= 2][:_MOST_LINKED]
    return {
        "sizes": [sizes[layer] for layer in range(1, 6)],
        "ties": [_tie(profile) for profile in drawn],
        "links": _links(sight, inner),
    }


def _tie(profile: RelationalProfile) -> Json:
    return {
        "person": profile.person,
        "rank": profile.rank,
        "layer": profile.dunbar_layer,
        "closeness": profile.closeness_score,
        "valence": profile.valence,
        "trust": profile.trust_score,
        "roles": profile.roles,
        "interactions": profile.interactions,
    }


def inferred(sight: Sight, centre: str) -> list[Json]:
    """Kinship that nobody stated, and likely stances toward people whom the centre never met."""
    brain, present = sight.brain, sight.present
    found = []
    for row in sight.query(
        "viewer/candidates", ego=centre, present=present or [], kinds=_FAMILY, limit=_MOST_GUESSED
    ):
        for person in row["kin"]:
            if guesses := [
                k for k in brain.kinship(person, to=centre, present=present) if k.inferred
            ]:
                role = " or ".join(guess.role for guess in guesses)
                found.append({"person": person, "role": role, "valence": 0})
        for person in row["unmet"]:
            if any(guess["person"] == person for guess in found):
                continue
            stance = brain.stance(centre, toward=person, present=present)
            if stance.paths and not stance.observed and stance.confidence >= CONFIDENT:
                found.append({"person": person, "role": None, "valence": stance.value})
    return found


def _links(sight: Sight, people: list[str]) -> list[Json]:
    (row,) = sight.query(
        "social/ties/dyads", people=people, now=sight.now, half_life_ms=HALF_LIFE_MS
    )
    talk, stated = row["dyads"]
    valences = {tuple(said["pair"]): 0.0 for said in stated if said["roles"]}
    valences |= {(a, b): valence for a, b, *_, valence, _ in talk}
    return [{"a": a, "b": b, "valence": valence} for (a, b), valence in sorted(valences.items())]
