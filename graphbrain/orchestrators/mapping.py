"""Turns observed messages into the services' signals, in the transaction that stores them."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC
from itertools import islice

from graphbrain.graph.store import WriteTx
from graphbrain.ingest import signals
from graphbrain.ingest.feeding import Heard
from graphbrain.ingest.records import node_id
from graphbrain.ingest.signals import MOST_PER_MAPPING, Entry
from graphbrain.orchestrators import (
    folds,
    inner_life,
    mental_model,
    mood,
    personality,
    strategy,
    user_model,
)
from graphbrain.orchestrators.mental_model import MentalSignal
from graphbrain.orchestrators.service import entry
from graphbrain.types.config import Config
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.signal import AsHeard, HeardSignal, Observation, Signal


def default_mapping(observation: Observation) -> Iterator[Signal]:
    """What `observe` tells the services, unless `Config.mapping` is given.

    InnerLife needs no signal for a message, since it reads the room.
    """
    for service in (user_model, mental_model, mood, personality, strategy):
        yield from service.signals(observation)


def feed(config: Config, tx: WriteTx, messages: Sequence[Heard]) -> None:
    known = frozenset(person for heard in messages for person in heard.record.people)
    entries: list[Entry] = []
    for heard in messages:
        for number, signal in enumerate(_mapped(heard.observation, config)):
            if not (isinstance(signal, MentalSignal) and signal.subject == "it"):
                entries.append(_entry(heard, number, signal))
                continue
            signals.append(tx, entries, known)  # one of them may be what "it" stands for
            entries.clear()
            if meant := mental_model.with_antecedent(tx, heard, signal):
                entries.append(_entry(heard, number, meant, by="neighbour"))
    signals.append(tx, entries, known)
    if config.inner_life:
        inner_life.confirm(tx, messages)
    for fold in (mood.FOLD, personality.FOLD):
        folds.keep_up(fold, tx, config)


def _entry(heard: Heard, number: int, signal: Signal, by: str | None = None) -> Entry:
    """Only an attitude that rests on the message's own words goes where that has been shared."""
    record, observation = heard
    audience = None
    if isinstance(signal, HeardSignal):
        is_shared = isinstance(signal, MentalSignal) and by is None
        audience = record.audience.id if is_shared else record.heard_in
    at = signal.at.astimezone(UTC) if signal.at else record.at
    made = entry(signal, observation.agent, at, record.seq, audience)
    properties = made.stored.properties
    properties["by"] = by
    if properties.get("text") == record.text:
        del properties["text"]  # the message has it, until it is forgotten
    return made._replace(number=number, evidence=node_id(observation.room, record.id))


def _mapped(observation: Observation, config: Config) -> list[Signal]:
    given: object = (config.mapping or default_mapping)(observation)
    if not isinstance(given, Iterable) or isinstance(given, Signal):
        raise InvalidInputError("A mapping must yield signals or return a list, which may be empty")
    made = list(islice(given, MOST_PER_MAPPING + 1))
    if len(made) > MOST_PER_MAPPING:
        raise InvalidInputError(f"A mapping may give {MOST_PER_MAPPING} signals for one message")
    for signal in made:
        if not (isinstance(signal, Signal) and hasattr(signal, "_service")):
            raise InvalidInputError(
                f"A mapping must give the six services' signals, not {type(signal).__name__}"
            )
        if isinstance(signal, HeardSignal) and not isinstance(signal.audience, AsHeard):
            raise InvalidInputError(
                "A signal made from a message has its listeners: give audience=observation.audience"
            )
    return [signal for signal in made if getattr(config, signal._service)]
