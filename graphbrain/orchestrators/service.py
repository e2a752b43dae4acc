"""What the six services have in common."""

from datetime import UTC, datetime
from typing import ClassVar

from graphbrain.audiences import audiences
from graphbrain.graph.store import WriteTx
from graphbrain.ingest import signals
from graphbrain.ingest.signals import Entry
from graphbrain.runtime import Runtime
from graphbrain.social import identity, people
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.signal import HeardSignal, Receipt, Signal


class Service:
    _signal: ClassVar[type[Signal]]

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._config = runtime.config

    @property
    def _is_on(self) -> bool:
        return bool(getattr(self._config, self._signal._service))

    def _record(self, signal: Signal) -> Receipt:
        service = self._signal._service
        if not isinstance(signal, self._signal):
            raise InvalidInputError(
                f"{service}.record takes a {self._signal.__name__}, not {type(signal).__name__}"
            )
        if not self._is_on:
            raise InvalidInputError(
                f"{service} is switched off: open the brain without Config({service}=False)"
            )
        heard_by = None
        if isinstance(signal, HeardSignal):
            heard_by = self._runtime.audience(signal.audience)
        at = (signal.at or self._runtime.now()).astimezone(UTC)

        def write(tx: WriteTx) -> Receipt:
            audience = heard_by(tx) if heard_by else None
            if audience:
                people.create(tx, audience.people)
                audiences.create(tx, [audience])
                identity.absorb(tx, audience.people)
            made = entry(signal, tx.agent, at, tx.next_seq(), audience.id if audience else None)
            signals.append(tx, [made])
            self._after_writing(tx)
            return Receipt(id=made.id)

        return self._runtime.write(write)

    def _after_writing(self, tx: WriteTx) -> None:
        """A service's own work in the transaction that stored a signal."""


def entry(signal: Signal, agent: str, at: datetime, seq: int, audience: str | None) -> Entry:
    stored = signal._stored(at)
    if agent in (stored.holder, stored.profile_of):
        raise InvalidInputError(
            f"A {type(signal).__name__} is about a person, and {agent!r} is the agent"
        )
    return Entry(signal._service, stored, at, seq, audience=audience)
