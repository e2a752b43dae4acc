"""Resolves a message's facts, and the services' other signals, to entries of the signal log."""

from collections.abc import Sequence
from datetime import UTC

from graphbrain.ingest import signals
from graphbrain.ingest.changes import Changes
from graphbrain.ingest.records import Record, node_id
from graphbrain.ingest.signals import MOST_PER_MAPPING
from graphbrain.ingest.snapshot import Snapshot
from graphbrain.perception import names
from graphbrain.social.facts.signal import MentalSignal, from_finding
from graphbrain.types.findings import FactFinding
from graphbrain.types.signal import HeardSignal, Signal

_MOST_LATER = 8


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


def add_later_findings(
    snapshot: Snapshot, record: Record, found: Sequence[FactFinding], changes: Changes
) -> None:
    """Log an LLM's facts, unless the message has already given one of the same kind."""
    linked = {record.speaker, *(k.person for k in record.links if k.how in ("mention", "name"))}
    fresh = {}
    for fact in found[:_MOST_LATER]:
        bearers = snapshot.directory.bearers(names.words(fact.subject or ""))
        about = next((id for c in bearers for id in (c.person, *c.merged) if id in linked), None)
        signal = from_finding(fact, record.speaker, about)
        if signal and signal.kind not in record.fact_kinds:
            fresh[signal.kind, signal.subject, signal.about, signal.key] = signal
    for number, signal in enumerate(fresh.values(), MOST_PER_MAPPING + len(record.fact_kinds)):
        _add(snapshot, record, signal, number, "llm", changes)


def _add(
    snapshot: Snapshot,
    record: Record,
    signal: Signal,
    number: int,
    by: str | None,
    changes: Changes,
) -> None:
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
    if properties.get("text") == record.text:
        del properties["text"]  # the message has it, until it is forgotten
    for person in entry.people - record.people:
        changes.people.setdefault(person, None)
    changes.signals.append(entry)
    if isinstance(signal, MentalSignal):
        changes.accepted += 1
        if signal.kind == "belief" and signal.subject:
            snapshot.talk.note_subject(record, entry.id, signal.subject, signal.key)
