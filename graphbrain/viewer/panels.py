"""What stands beside the rings: a person, the prompt, and the agent's mood."""

from datetime import datetime, timedelta

from graphbrain import Attitude, Brain
from graphbrain.ingest.records import node_id
from graphbrain.viewer.visibility import Json, Sight, query

_MOST_ATTITUDES = 12  # of each kind
_MOST_EVIDENCE = 3  # messages for each
_MOOD_STEPS = 56


def person(sight: Sight, id: str, centre: str, *, kinship: bool, stance: bool) -> Json:
    """Somebody's mind with its evidence and, if asked, what they may be to the centre."""
    brain, present = sight.brain, sight.present
    mind = brain.mental_model.state(id, present=present)
    kinds = mind.beliefs, mind.intentions, mind.desires, mind.history
    attitudes = [attitude for kind in kinds for attitude in kind[:_MOST_ATTITUDES]]
    ids = list({message for attitude in attitudes for message in _evidence(attitude)})
    messages = {row.pop("id"): row for row in sight.query("viewer/evidence", ids=ids)}
    panel: Json = {
        "profile": brain.user_model.profile(id, present=present).model_dump(),
        "attitudes": [
            attitude.model_dump(exclude={"id"})
            | {"evidence": [messages[m] for m in _evidence(attitude) if m in messages]}
            for attitude in attitudes
        ],
        "more": sum(map(len, kinds)) - len(attitudes),
    }
    if kinship and id != centre:
        panel["kinship"] = [k.model_dump() for k in brain.kinship(id, to=centre, present=present)]
    if stance and id != centre:
        panel["stance"] = brain.stance(centre, toward=id, present=present).model_dump()
    return panel


def prompt(brain: Brain, speaker: str, text: str, present: list[str], room: str | None) -> Json:
    context = brain.context(speaker, text or None, present=present, room=room)
    return {
        "prompt": context.prompt,
        "tokens": context.tokens,
        "situation": context.situation.model_dump(),
        "held_back_by": context.explain().held_back_by,
    }


def mood(brain: Brain, span: timedelta, now: datetime) -> list[Json]:
    """The mood at even steps up to now or, after a long calm, up to soon after it moved."""
    end = now
    for last in query(brain, "viewer/last_feeling"):
        if now - last["at"] > span / 2:
            end = last["at"] + span / 4
    times = (end - span * step / _MOOD_STEPS for step in range(_MOOD_STEPS, -1, -1))
    return [brain.mood.current(at).model_dump(exclude={"baseline"}) | {"at": at} for at in times]


def _evidence(attitude: Attitude) -> list[str]:
    return [node_id(ref.room, ref.id) for ref in attitude.evidence[-_MOST_EVIDENCE:]]
