"""Turns observed messages into the services' signals, in the transaction that stores them."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from graphbrain.graph.store import WriteTx
from graphbrain.ingest.pipeline import Services
from graphbrain.ingest.records import Record
from graphbrain.ingest.signals import MOST_PER_MAPPING
from graphbrain.orchestrators import folds
from graphbrain.orchestrators.registry import SERVICES
from graphbrain.orchestrators.service import SignalService
from graphbrain.runtime import Runtime
from graphbrain.types.config import Config
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.signal import AsHeard, HeardSignal, Observation, Signal

_FOLDS = [s._fold for s in SERVICES.values() if issubclass(s, SignalService) and s._fold]


def default_mapping(observation: Observation) -> Iterator[Signal]:
    """Turn an observed message into signals for the services.

    `Config(mapping=...)` replaces this function. To add to it, call it from your own:

        def mapping(seen):
            yield from default_mapping(seen)
            if "thunder" in seen.text:
                yield MoodSignal(arousal=0.3)

    A mapping runs while the message is being stored, and again on a retry. So keep it
    quick and free of side effects, and do not call the brain from it. It needs no signal for
    `inner_life`, which reads the room itself.

    Args:
        observation: The message, with what the rules have read in it.
    """
    for service in SERVICES.values():
        yield from service._signals(observation)


def services(runtime: Runtime) -> Services:
    """The services' part in storing messages."""

    def with_messages(tx: WriteTx, room: str, messages: Sequence[Record]) -> None:
        for service in SERVICES.values():
            service(runtime)._after_messages(tx, room, messages)
        folds.keep_up(_FOLDS, tx, runtime.config)

    return Services(partial(_mapped, config=runtime.config), with_messages)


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
