"""Lists the people whom `<social_world>` might describe, and how each bears on the message."""

import re
from collections.abc import Sequence
from datetime import datetime
from math import inf

from graphbrain.audiences.presence import Presence
from graphbrain.envelope import relevance
from graphbrain.envelope.selection import Bearing, Candidate, Priority
from graphbrain.graph.times import MICROSECOND, micros
from graphbrain.perception import roles
from graphbrain.perception.topics import is_foreign
from graphbrain.social import dyads
from graphbrain.social.kinship import UNNAMED
from graphbrain.types.config import Config
from graphbrain.types.ids import digest
from graphbrain.types.models import RelationalProfile

_MADE_ID = re.compile(rf"[0-9a-f]{{{len(digest())}}}")  # of somebody whom a message introduced


def candidates_for(
    scene: Presence,
    profiles: Sequence[RelationalProfile],
    viewer: str,
    agent: str,
    text: str | None,
    now: datetime,
    config: Config,
) -> list[Candidate]:
    """Everybody who might be described, in order of priority.

    Given a message, somebody absent needs a part in it or in the conversation that is going on.
    """
    known = {profile.person: profile for profile in profiles}

    def standing(person: str) -> tuple[float, float, str]:
        profile = known.get(person)
        return (profile.dunbar_layer, profile.rank, person) if profile else (inf, inf, person)

    by_standing, named = sorted(known, key=standing), set(scene.named)
    pause = config.situation_pause // MICROSECOND
    is_going_on = bool(scene.talk) and micros(now) - scene.talk[-1].at <= pause
    reasons = {
        person: (Priority.FOCUS, reason)
        for person, reason in scene.focus.items()
        if person in named or is_going_on or not text
    }
    asked = relevance.kinds_asked_about(text or "")
    asked -= {kind for person in named & known.keys() for kind in _kinds(known[person])}
    for person in by_standing:
        if asked & _kinds(known[person]):
            named.add(person)
            reasons.setdefault(person, (Priority.FOCUS, "has a role that this message names"))
    for person in sorted(scene.present, key=standing):
        reasons.setdefault(person, (Priority.PRESENT, "is in the room"))
    # The rules cannot tell whether a message in another language says "my sister".
    may_be_meant = not text or is_foreign(text)
    for person in by_standing:
        if person.startswith(UNNAMED) and person not in scene.focus:
            continue  # "Ana's mum" says nothing that her role does not
        if may_be_meant and _is_worth_knowing(known[person]) and (not text or known[person].roles):
            reasons.setdefault(person, (Priority.CLOSE, "is absent, and close to the viewer"))
    for person in [viewer, *_doubles(profiles, scene)]:
        reasons.pop(person, None)
    if not (agent in known and known[agent].roles):
        reasons.pop(agent, None)

    def bearing(person: str) -> Bearing:
        return Bearing.UNKNOWN if not text else Bearing.NAMED if person in named else Bearing.ASIDE

    return [Candidate(p, *why, known.get(p), bearing(p)) for p, why in reasons.items()]


def _doubles(profiles: Sequence[RelationalProfile], scene: Presence) -> list[str]:
    """The people who are most likely a second node for somebody whom the viewer knows in full.

    "My friend Rachel", said among strangers, has to introduce somebody new: to link Rachel Green
    would tell them of her. Those who know both should not be told that there are two.
    """
    own_kin = {p.person for p in profiles if not _kinds(p).isdisjoint(roles.FLOORS)}
    others = {p.person: p.name for p in profiles if p.interactions}
    others |= {id: scene.names[id] for id in scene.present}
    first_names = {name.split()[0] for name in others.values() if " " in name}
    names = scene.names | {p.person: p.name for p in profiles}
    return [
        person
        for person, name in names.items()
        if name in first_names and person not in {*others, *own_kin} and _MADE_ID.fullmatch(person)
    ]


def _kinds(profile: RelationalProfile) -> set[str]:
    return {roles.kind_of(role).name for role in profile.roles}


def _is_worth_knowing(profile: RelationalProfile) -> bool:
    """In a small circle everybody ranks high, so an absent person needs more than their rank."""
    return profile.dunbar_layer <= 2 and (
        bool(profile.roles)
        or profile.interactions >= dyads.NEW_UNDER
        or abs(profile.valence) >= dyads.CLEAR_VALENCE
        or abs(profile.trust_score) >= dyads.CLEAR_TRUST
    )
