"""Turns observed messages into the services' signals, in the transaction that stores them."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC
from itertools import islice

from graphbrain.config import Config
from graphbrain.errors import InvalidInputError
from graphbrain.graph.store import WriteTx
from graphbrain.intake import signals
from graphbrain.intake.feeding import Heard
from graphbrain.intake.records import node_id
from graphbrain.intake.signals import MOST_PER_MAPPING, SHARED_ALONG, Entry
from graphbrain.orchestrators import (
    folds,
    inner_life,
    mental_model,
    mood,
    personality,
    strategy,
    user_model,
)
from graphbrain.orchestrators.service import entry
from graphbrain.signal import AsHeard, HeardSignal, Observation, Signal


def default_mapping(observation: Observation) -> Iterator[Signal]:
    """What `observe` tells the services, unless `Config.mapping` is given.

    InnerLife needs no signal for a message, since it reads the room.
    """
    for service in (user_model, mental_model, mood, personality, strategy):
        yield from service.signals(observation)


def feed(config: Config, tx: WriteTx, messages: Sequence[Heard]) -> None:
    entries = [made for heard in messages for made in _entries(heard, config)]
    signals.append(tx, entries, frozenset(p for heard in messages for p in heard.record.people))
    if config.inner_life:
        inner_life.confirm(tx, messages)
    if folds.is_due(tx):
        mood.catch_up(tx, config)
        personality.catch_up(tx, config)


def _entries(heard: Heard, config: Config) -> Iterator[Entry]:
    record, observation = heard
    memory = node_id(observation.room, record.id)
    for number, signal in enumerate(_checked((config.mapping or default_mapping)(observation))):
        if not getattr(config, signal._service):
            continue
        audience = None
        if isinstance(signal, HeardSignal):
            audience = record.audience.id if signal._service in SHARED_ALONG else record.heard_in
        at = signal.at.astimezone(UTC) if signal.at else record.at
        made = entry(signal, observation.agent, at, record.seq, audience)
        if made.stored.properties.get("text") == record.text:
            del made.stored.properties["text"]  # the message has it, until it is forgotten
        yield made._replace(number=number, evidence=memory)


def _checked(given: object) -> list[Signal]:
    if not isinstance(given, Iterable) or isinstance(given, Signal):
        raise InvalidInputError("A mapping must yield signals or return a list, which may be empty")
    made = list(islice(given, MOST_PER_MAPPING + 1))
    if len(made) > MOST_PER_MAPPING:
        raise InvalidInputError(f"A mapping may give {MOST_PER_MAPPING} signals for one message")
    for signal in made:
        if not isinstance(signal, Signal):
            raise InvalidInputError(
                f"A mapping must give the six services' signals, not {type(signal).__name__}"
            )
        if isinstance(signal, HeardSignal) and not isinstance(signal.audience, AsHeard):
            raise InvalidInputError(
                "A signal made from a message has its listeners: give audience=observation.audience"
            )
    return made
