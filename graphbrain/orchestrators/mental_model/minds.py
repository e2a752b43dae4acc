"""Works out minds when they are read, from the statements that may be seen."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from graphbrain.audiences import audiences
from graphbrain.audiences.presence import Presence
from graphbrain.graph.store import Later, Tx
from graphbrain.graph.times import YEAR_ONE, from_micros, micros
from graphbrain.orchestrators.mental_model import statements
from graphbrain.orchestrators.mental_model.revision import Held, revise
from graphbrain.orchestrators.mental_model.statements import Hearers, Statement, Statements
from graphbrain.social import identity
from graphbrain.social.facts.signal import plain
from graphbrain.types.config import Config
from graphbrain.types.minds import LONGEST_LIFE, Attitude, Mind, Projection
from graphbrain.types.models import MemoryRef

_MOST_READ = 5_000  # statements, for one person's mind
_MOST_FOR_A_PROMPT = 60
_MOST_PRESENT = 20  # who are asked after, beside those taking part
_LISTENERS = 12  # of each statement in dispute, beside those who are asked after
_ACTS_FROM = 0.3


class Divergence(NamedTuple):
    """People who still hold a belief, because they missed what replaced it."""

    people: list[str]
    believed: Statement
    missed: Statement


class Survey(NamedTuple):
    stated: list[Held]
    """What people have said themselves, and still hold."""
    outdated: list[Divergence]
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
    topics, _ = statements.load(
        tx,
        audiences.visible(tx, [person]) if is_operator else visible,
        count=_MOST_READ,
        since=None,
        held_by=person if is_operator else None,
    ).get()
    # Sharing a message does not tell who heard it first.
    told = (s for t in topics for s in t if is_operator or is_present or s.heard_in in visible)
    heard, _ = statements.hearers(tx, told, [person]).get()
    every = [_attitude(h, now) for topic in topics for h in _held(person, topic, heard, config)]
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


def survey(tx: Tx, scene: Presence, now: datetime, config: Config) -> Later[Later[Survey]]:
    """What a prompt may say: the words of those in the scene, and anybody's outdated beliefs.

    It takes two reads, since who heard a statement is asked only for the matters in dispute.
    """
    reach = int(LONGEST_LIFE * max(config._half_lives.values()) * 1e6)
    since = from_micros(max(micros(now) - reach, YEAR_ONE))
    said = statements.load(tx, scene.audiences, count=_MOST_FOR_A_PROMPT, since=since)
    return said.then(lambda found: _survey(tx, found, scene, now, config))


def _survey(
    tx: Tx, said: Statements, scene: Presence, now: datetime, config: Config
) -> Later[Survey]:
    topics, names = said
    people = {scene.viewer or tx.agent, *scene.focus, *sorted(scene.present)[:_MOST_PRESENT]}
    people -= {tx.agent}
    disputed = [topic for topic in topics if len({s.meaning for s in topic}) > 1]

    def surveyed(hearers: Hearers) -> Survey:
        heard = hearers.by_statement
        outdated = [d for topic in disputed for d in _outdated(topic, heard, scene, now, config)]
        behind = {(p, found.believed.topic) for found in outdated for p in found.people}
        current = (
            _held(speaker, topic, heard, config)[-1]
            for topic in topics
            for speaker in sorted({s.speaker for s in topic if s.speaker and s.speaker in people})
            if (speaker, topic[0].topic) not in behind
        )
        stated = [held for held in current if held.own and held.is_live(now)]
        return Survey(stated, outdated, names | hearers.names)

    return statements.hearers(tx, (s for t in disputed for s in t), people, _LISTENERS).then(
        surveyed
    )


def _held(
    person: str, topic: Sequence[Statement], heard: Mapping[str, set[str]], config: Config
) -> list[Held]:
    """Nobody takes another's word about themselves."""
    reached = (
        s
        for s in topic
        if s.speaker == person
        or (person in heard.get(s.id, ()) and (s.about != person or s.is_event))
    )
    return revise(person, reached, config)


def _outdated(
    topic: Sequence[Statement],
    heard: Mapping[str, set[str]],
    scene: Presence,
    now: datetime,
    config: Config,
) -> Iterator[Divergence]:
    """Each person is held against somebody who has heard everything."""
    best = revise("", (s for s in topic if s.spreads and s.basis != "relayed"), config)
    if not (best and best[-1].is_live(now)):
        return
    truth = best[-1]

    def aware(of: Iterable[Statement]) -> set[str]:
        return {person for s in of for person in (s.speaker, *heard.get(s.id, ())) if person}

    knowing, everybody = aware(truth.support), aware(topic)
    if any(s.heard_in not in scene.audiences for s in topic):  # shared, but not who heard it first
        everybody &= scene.present
    behind: dict[str | bool, list[Held]] = defaultdict(list)
    for person in sorted(everybody - knowing - {truth.latest.about}):
        for held in _held(person, topic, heard, config)[-1:]:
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
