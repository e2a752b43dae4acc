"""What stands beside the rings: a person, the lists, the prompt, and the agent's mood."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from graphbrain import Brain, Hub
from graphbrain.viewer.visibility import Json, Sight, query

_MOST_OF_A_KIND = 30  # in a person's panel
_MOST_LISTED = 500
_MOST_ROOMS = 50
_MOOD_STEPS = 56


def person(sight: Sight, id: str, centre: str, *, kinship: bool, stance: bool) -> Json:
    """What is known of somebody and, if asked, what they may be to the centre."""
    brain, present = sight.brain, sight.present
    hub, facts = brain.about(id, present=present), brain.facts(id, present=present)
    listed, mind = {fact.id for fact in facts}, hub.mind
    held = (*mind.beliefs, *mind.intentions, *mind.desires, *mind.history) if mind else ()
    lists: dict[str, Sequence[object]] = {
        "roles": sorted(hub.roles, key=lambda role: centre not in (role.person, role.of)),
        "facts": facts,
        "attitudes": [attitude for attitude in held if attitude.id not in listed],
    }
    panel: Json = {name: _first(items, _MOST_OF_A_KIND) for name, items in lists.items()}
    panel |= {"profile": hub.profile, "taglines": taglines(sight, hub)}
    if kinship and id != centre:
        panel["kinship"] = brain.kinship(id, to=centre, present=present)
    if stance and id != centre:
        panel["stance"] = brain.stance(centre, toward=id, present=present)
    return panel


def taglines(sight: Sight, hub: Hub) -> list[Json]:
    """A hub's tagline and status, each with the id of its node."""
    if not (texts := [*filter(None, (hub.stable_tagline, hub.current_status))]):
        return []
    stored = sight.query("viewer/taglines", person=hub.person)
    ids = {text: row["id"] for row in reversed(stored) for text in row["texts"]}
    return [{"id": ids[text], "text": text} for text in texts if text in ids]


def topics(sight: Sight) -> Json:
    facts = [fact for fact in sight.brain.facts(present=sight.present) if fact.topics]
    return _first(facts)


def promises(sight: Sight) -> Json:
    """The open ones, the soonest due first."""
    every = sight.brain.facts(kind="promise", present=sight.present)
    facts = [fact for fact in every if fact.status == "open"]
    facts.sort(key=lambda fact: fact.due.timestamp() if fact.due else float("inf"))
    return _first(facts)


def requests(brain: Brain) -> Json:
    rooms = (row["room"] for row in query(brain, "viewer/asked_in", count=_MOST_ROOMS))
    found = [r.model_dump() | {"room": id} for id in rooms for r in brain.room(id).requests()]
    found.sort(key=lambda request: request["at"], reverse=True)
    return _first(found)


def prompt(brain: Brain, speaker: str, text: str, present: list[str], room: str | None) -> Json:
    context = brain.context(speaker, text or None, present=present, room=room)
    explanation = context.explain()
    return {
        "prompt": context.prompt,
        "tokens": context.tokens,
        "situation": context.situation,
        "held_back_by": explanation.held_back_by,
        "lines": explanation.lines,
    }


def mood(brain: Brain, span: timedelta, now: datetime) -> list[Json]:
    """The mood at even steps up to now or, after a long calm, up to soon after it moved."""
    end = now
    for last in query(brain, "viewer/last_feeling", count=1):
        if now - last["at"] > span / 2:
            end = last["at"] + span / 4
    times = (end - span * step / _MOOD_STEPS for step in range(_MOOD_STEPS, -1, -1))
    return [brain.mood.current(at).model_dump(exclude={"baseline"}) | {"at": at} for at in times]


def _first(items: Sequence[object], most: int = _MOST_LISTED) -> Json:
    return {"items": items[:most], "total": len(items)}
