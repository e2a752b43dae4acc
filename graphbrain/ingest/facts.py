"""Resolves a message's facts, and the services' other signals, to entries of the signal log."""

from collections.abc import Mapping, Sequence
from datetime import UTC
from itertools import count

from graphbrain.ingest import signals
from graphbrain.ingest.arrival import Arrival
from graphbrain.ingest.changes import Changes
from graphbrain.ingest.records import Record, RuleFact, node_id
from graphbrain.ingest.referents import Referents
from graphbrain.ingest.signals import MOST_PER_MAPPING, Entry
from graphbrain.ingest.snapshot import Snapshot
from graphbrain.perception import names
from graphbrain.perception.grounding import DOUBTED
from graphbrain.perception.languages import query_terms
from graphbrain.perception.pointers import SPEAKER
from graphbrain.perception.terms import terms
from graphbrain.social.facts.signal import FoundFact, MentalSignal, from_finding
from graphbrain.social.facts.statements import Statement
from graphbrain.types.findings import FactFinding, ReadFact
from graphbrain.types.signal import HeardSignal, Signal

_MOST_READ = 12  # facts of one message
_MOST_CONTEXT = 40  # messages that one fact points to beside the one that it quotes


def add_signals(
    snapshot: Snapshot, record: Record, given: Sequence[Signal], changes: Changes
) -> None:
    """Log what the mapping made of a message. A fact about "it" needs an antecedent to be kept."""
    for number, signal in enumerate(given):
        by = None
        if isinstance(signal, MentalSignal) and signal.subject == "it":
            if not (subject := snapshot.talk.antecedent(record, signal.key)):
                continue
            signal, by = signal.model_copy(update={"subject": subject, "quote": None}), "neighbour"
        _add(snapshot, record, signal, number, by, changes)


def stated(arrival: Arrival, named: Mapping[str, str]) -> list[FoundFact]:
    """The facts of a text that no mapping sees. `named` gives the person whom each name means."""

    def meant(name: str) -> str | None:
        return named.get(" ".join(names.words(name)))

    found = arrival.reading.of(FactFinding)
    return [*filter(None, (from_finding(fact, arrival.record.speaker, meant) for fact in found))]


def add_read_facts(snapshot: Snapshot, arrival: Arrival, changes: Changes) -> None:
    """Log an LLM's facts. Each replaces what the rules found of the same matter in its message."""
    record, reading = arrival.record, arrival.reading
    if not (found := reading.of(ReadFact)[:_MOST_READ]):
        return
    referents = Referents(snapshot, changes, record, arrival.hearing.audience)

    def meant(name: str) -> str | None:
        person = record.speaker if name == str(SPEAKER) else referents.only_bearer(name)
        return None if person == snapshot.agent else person

    numbers = count(MOST_PER_MAPPING)
    for fact in {(f.kind, f.subject, f.key, f.value): f for f in found}.values():
        if not (signal := from_finding(fact, record.speaker, meant)):
            continue
        replaces = [old.id for old in record.facts if _covers(signal, old)]
        if replaces and not fact.text:
            continue  # it is no better than what the rules have
        signal = signal.model_copy(update={"keywords": fact.keywords})
        # "Dev will do billing" is Dev's promise, whoever says so.
        if signal.status and signal.about:
            signal = _held_by(signal, signal.about, record)
        elif signal.status and signal.subject and (fact.text or "").startswith(signal.subject):
            # Somebody unknown has taken it on, so it is no promise of the speaker's.
            signal = signal.model_copy(update={"kind": "belief", "basis": "fact", "status": None})
        context = [reading.cited[number] for number in fact.also if number in reading.cited]
        if earlier := _revised(fact, reading.known):
            signal = _revising(signal, earlier, record)
            context += (
                node_id(*source) for source in (earlier.message, *earlier.context) if source
            )
        entry = _add(snapshot, record, signal, next(numbers), "llm", changes)
        context = [*dict.fromkeys(node for node in context if node != entry.evidence)]
        changes.readings.append(
            {
                "id": entry.id,
                "context": context[:_MOST_CONTEXT],
                "revises": signal.revises,
                "replaces": replaces,
            }
        )


def _revised(fact: ReadFact, known: Sequence[Statement]) -> Statement | None:
    """The known fact that this one revises. A wrong number must not hide, say, an allergy."""
    if not 1 <= fact.revises <= len(known):
        return None
    earlier = known[fact.revises - 1]
    words = set(query_terms(f"{fact.text} {fact.subject} {fact.key} {fact.topic}"))
    words.difference_update(query_terms(earlier.subject) if earlier.about else ())
    return None if words.isdisjoint((earlier.terms or "").split()) else earlier


def _revising(signal: FoundFact, earlier: Statement, record: Record) -> FoundFact:
    """A revision is filed under the matter that it revises, whatever words the model used."""
    is_of_speaker = earlier.about == record.speaker
    update = {
        "revises": earlier.id,
        "basis": "news",
        "kind": earlier.kind,
        "subject": None if earlier.about else earlier.subject,
        "about": None if is_of_speaker else earlier.about,
        "key": earlier.key,
        "status": (signal.status or earlier.status) if earlier.kind == "intention" else None,
        "lasts": "always" if earlier.lasts == "always" else signal.lasts,
        "constraint": signal.constraint or bool(earlier.constraint),
        "owed_to": signal.owed_to or earlier.owed_to,
    }
    revised = signal.model_copy(update=update)
    # Somebody else may report a promise done. Only an open one can have changed hands.
    if earlier.kind != "belief" and earlier.speaker and revised.status != "open":
        return _held_by(revised, earlier.speaker, record)
    return revised


def _held_by(signal: FoundFact, holder: str, record: Record) -> FoundFact:
    if holder == record.speaker:
        return signal
    return signal.model_copy(update={"person": holder, "basis": "inferred"})


def _covers(signal: FoundFact, old: RuleFact) -> bool:
    """Whether an LLM's fact says what the rules found. In doubt, a lasting fact is kept too."""
    if signal.confidence <= DOUBTED:
        return False
    quoted = set(terms(old.quote or ""))
    if old.lasts == "always":
        matter = quoted.intersection(terms(old.key)) or quoted
        told = set(terms(f"{signal.text} {signal.key} {signal.value}"))
        return signal.lasts == "always" and matter <= told
    if old.status and not signal.status:
        return False
    return 2 * len(quoted.intersection(terms(f"{signal.text} {signal.quote}"))) >= len(quoted)


def _add(
    snapshot: Snapshot,
    record: Record,
    signal: Signal,
    number: int,
    by: str | None,
    changes: Changes,
) -> Entry:
    """Only a fact that rests on nothing but the message's own words follows it when shared."""
    audience = None
    if isinstance(signal, HeardSignal):
        is_shared = isinstance(signal, MentalSignal) and by is None
        audience = record.audience.id if is_shared else record.heard_in
    at = signal.at.astimezone(UTC) if signal.at else record.at
    entry = signals.entry(signal, snapshot.agent, at, record.seq, audience)
    entry = entry._replace(number=number, evidence=node_id(snapshot.room, record.id))
    properties = entry.stored.properties
    properties["by"] = by
    if not isinstance(signal, MentalSignal) and properties.get("text") == record.text:
        del properties["text"]  # the message has it, until it is forgotten
    for person in entry.people - record.people:
        changes.people.setdefault(person, None)
    changes.signals.append(entry)
    if isinstance(signal, MentalSignal):
        changes.accepted += 1
        if signal.kind == "belief" and signal.subject:
            snapshot.talk.note_subject(record, entry.id, signal.subject, signal.key)
    return entry
