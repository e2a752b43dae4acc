"""The current facts, plans and promises that those present may hear."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import get_args

from graphbrain.audiences import audiences
from graphbrain.audiences.presence import Presence
from graphbrain.graph.store import Tx
from graphbrain.perception.languages import query_terms
from graphbrain.social import identity
from graphbrain.social.facts import statements
from graphbrain.social.facts.current import Current, current, wording
from graphbrain.social.facts.statements import Statement
from graphbrain.types.config import Config
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.minds import Fact, FactKind
from graphbrain.types.models import MemoryRef

_MOST_READ = 5_000
_AFTERWARDS = timedelta(days=7)  # for which a plan or promise that is over is still listed


def checked_kind(kind: FactKind | None) -> FactKind | None:
    if kind not in (None, *get_args(FactKind)):
        raise InvalidInputError(
            f"kind must be one of {', '.join(get_args(FactKind))}, not {kind!r:.60}"
        )
    return kind


def facts(
    tx: Tx, scene: Presence, about: str | None, kind: FactKind | None, now: datetime, config: Config
) -> list[Fact]:
    """The latest first. `about` is an id, a topic, or the name that `scene` was surveyed for."""
    found = statements.load(tx, audiences.spelled_out(tx, scene.audiences), count=_MOST_READ).get()
    chosen = [c for c in current(found, now, config) if _is_live(c, now) and _is_kind(c, kind)]
    if about is not None:
        person = identity.canonical(tx, [about])[about]
        people = {person} if person in found.names else set(scene.named)
        # "Ana's party" is a topic, though it names a person.
        words = set(query_terms(about)).difference(
            *(query_terms(n) for p in people for n in scene.aliases.get(p, [about]))
        )
        chosen = [c for c in chosen if _is_about(c, people, words)]
    chosen.sort(key=lambda c: c.said.id, reverse=True)
    return [_fact(c, found.names) for c in chosen]


def _is_live(fact: Current, now: datetime) -> bool:
    last = max(fact.said.at, fact.due or fact.said.at)
    return not fact.is_faded or (fact.status != "current" and now - last <= _AFTERWARDS)


def _is_kind(fact: Current, kind: FactKind | None) -> bool:
    return kind in (None, fact.said.kind) or (kind == "promise" and fact.is_promise)


def _is_about(fact: Current, people: set[str], words: set[str]) -> bool:
    said = fact.said
    if words:
        return words <= set((said.terms or "").split()) or words <= set(query_terms(said.subject))
    return not people.isdisjoint(said.people) or (said.kind != "belief" and said.speaker in people)


def sentence(said: Statement, names: Mapping[str, str]) -> str:
    """A statement in words that can be listed beside other people's."""
    if said.quote and not said.text and said.speaker and said.speaker == said.about:
        return f"{names[said.speaker]}: {said.quote}"
    return wording(said, names)


def _fact(fact: Current, names: Mapping[str, str]) -> Fact:
    said = fact.said
    evidence = filter(None, (said.message, *said.context))
    return Fact(
        id=said.id,
        text=sentence(said, names),
        kind=said.kind,
        status=fact.status,
        holder=said.speaker,
        people=tuple(sorted(said.people)),
        topics=said.topics,
        owed_to=said.owed_to,
        at=said.at,
        due=fact.due,
        evidence=tuple(MemoryRef(room=room, id=id) for room, id in evidence),
    )
