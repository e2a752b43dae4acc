"""Works out minds when they are read, from the statements that may be seen."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from graphbrain.audiences import audiences
from graphbrain.audiences.presence import Presence
from graphbrain.graph.store import Later, Tx
from graphbrain.orchestrators.mental_model.revision import Held, revise
from graphbrain.social import identity
from graphbrain.social.facts import statements
from graphbrain.social.facts.signal import plain
from graphbrain.social.facts.statements import Hearers, Statement, Statements
from graphbrain.types.config import Config
from graphbrain.types.minds import Attitude, Mind, Projection
from graphbrain.types.models import MemoryRef

_MOST_READ = 5_000  # statements, for one person's mind
_MOST_PRESENT = 20  # who are asked after, beside those taking part
_LISTENERS = 12  # of each statement in dispute, beside those who are asked after
_ACTS_FROM = 0.3


class Divergence(NamedTuple):
    """People who still hold a belief, because they missed what replaced it."""

    people: list[str]
    believed: Statement
    missed: Statement


class Outdated(NamedTuple):
    divergences: list[Divergence]
    names: dict[str, str]


def mind(
    tx: Tx,
    person: str,
    visible: list[str],
    now: datetime,
    config: Config,
    present: Collection[str] = (),
) -> Mind:
    kept = identity.canonical(tx, [person, *present])
    person, is_present = kept[person], any(kept[id] == kept[person] for id in present)
    if person == tx.agent:
        return Mind(person=person)
    is_operator = visible == audiences.ALL
    matters, *_ = statements.load(
        tx,
        audiences.visible(tx, [person]) if is_operator else visible,
        count=_MOST_READ,
        held_by=person if is_operator else None,
    ).get()
    # Sharing a message does not tell who heard it first.
    told = (s for t in matters for s in t if is_operator or is_present or s.heard_in in visible)
    heard, _ = statements.hearers(tx, told, [person]).get()
    every = [_attitude(h, now) for matter in matters for h in _held(person, matter, heard, config)]
    every.sort(key=lambda attitude: attitude.id, reverse=True)
    live = sorted((a for a in every if a.status == "live"), key=lambda a: -a.confidence)
    return Mind(
        person=person,
        beliefs=tuple(a for a in live if a.kind == "belief"),
        desires=tuple(a for a in live if a.kind == "desire"),
        intentions=tuple(a for a in live if a.kind == "intention"),
        history=tuple(a for a in every if a.status != "live"),
    )


def project(mind: Mind) -> Projection:
    def conditions(attitudes: Sequence[Attitude]) -> dict[str, bool]:
        return dict(_condition(a) for a in reversed(attitudes) if a.confidence >= _ACTS_FROM)

    return Projection(
        beliefs=conditions(mind.beliefs),
        desires=conditions(mind.desires),
        intentions=conditions(mind.intentions),
    )


def outdated(
    tx: Tx, said: Statements, scene: Presence, now: datetime, config: Config
) -> Later[Outdated]:
    """Who still holds a belief, among the matters of `said`, because they missed a change."""
    people = {scene.viewer or tx.agent, *scene.focus, *sorted(scene.present)[:_MOST_PRESENT]}
    disputed = [matter for matter in said.matters if _is_disputed(matter)]

    def found(hearers: Hearers) -> Outdated:
        heard = hearers.by_statement
        behind = [d for matter in disputed for d in _outdated(matter, heard, scene, now, config)]
        return Outdated(behind, said.names | hearers.names)

    stated = (statement for matter in disputed for statement in matter)
    return statements.hearers(tx, stated, people - {tx.agent}, _LISTENERS).then(found)


def _is_disputed(matter: Sequence[Statement]) -> bool:
    """An LLM's facts under one key, such as two allergies, need not contradict each other."""
    is_rival = any(s.by != "llm" or s.basis == "news" for s in matter[1:])
    return is_rival and len({s.meaning for s in matter}) > 1


def _held(
    person: str, matter: Sequence[Statement], heard: Mapping[str, set[str]], config: Config
) -> list[Held]:
    """Nobody takes another's word about themselves."""
    reached = (
        s
        for s in matter
        if s.speaker == person
        or (person in heard.get(s.id, ()) and (s.about != person or s.is_event))
    )
    return revise(person, reached, config)


def _outdated(
    matter: Sequence[Statement],
    heard: Mapping[str, set[str]],
    scene: Presence,
    now: datetime,
    config: Config,
) -> Iterator[Divergence]:
    """Each person is held against somebody who has heard everything."""
    best = revise("", (s for s in matter if s.spreads and s.basis != "relayed"), config)
    if not (best and best[-1].is_live(now)):
        return
    truth = best[-1]

    def aware(of: Iterable[Statement]) -> set[str]:
        return {person for s in of for person in (s.speaker, *heard.get(s.id, ())) if person}

    knowing, everybody = aware(truth.support), aware(matter)
    if any(s.heard_in not in scene.audiences for s in matter):  # shared, but not who heard it first
        everybody &= scene.present
    behind: dict[str | bool, list[Held]] = defaultdict(list)
    for person in sorted(everybody - knowing - {truth.latest.about}):
        for held in _held(person, matter, heard, config)[-1:]:
            if held.is_live(now) and held.latest.meaning != truth.latest.meaning:
                behind[held.latest.meaning].append(held)
    for group in behind.values():
        # Somebody who neither knew the old value nor tells of a change means another "meeting".
        knew = aware(group[0].support)
        if any(s.basis == "news" or s.is_event or s.speaker in knew for s in truth.support):
            yield Divergence([held.holder for held in group], group[0].latest, truth.latest)


def _attitude(held: Held, now: datetime) -> Attitude:
    latest = held.latest
    messages = dict.fromkeys(s.message for s in held.support if s.message)
    return Attitude(
        id=latest.id,
        kind=latest.kind,
        holder=held.holder,
        subject=latest.subject,
        about=latest.about,
        key=latest.key,
        value=latest.value,
        confidence=held.confidence(now),
        entrenchment=held.entrenchment,
        source=held.source,
        at=latest.at,
        due=held.due,
        status="superseded" if held.superseded else "live" if held.is_live(now) else "dormant",
        evidence=tuple(MemoryRef(room=room, id=id) for room, id in messages),
    )


def _condition(attitude: Attitude) -> tuple[str, bool]:
    name = f"{attitude.about or plain(attitude.subject)}.{plain(attitude.key)}"
    if isinstance(attitude.value, bool):
        return name, attitude.value
    value = plain(attitude.value)
    return f"{name}={value.removeprefix('not ')}", not value.startswith("not ")
