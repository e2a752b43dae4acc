"""What the six services that keep a log of signals have in common."""

from datetime import UTC
from typing import ClassVar

from graphbrain.audiences import audiences
from graphbrain.graph.store import WriteTx
from graphbrain.ingest import signals
from graphbrain.ingest.signals import Entry
from graphbrain.orchestrators import folds
from graphbrain.service import Service
from graphbrain.social import identity, people
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.signal import HeardSignal, Receipt, Signal


class SignalService(Service):
    _signal: ClassVar[type[Signal]]
    _fold: ClassVar[folds.Fold | None] = None
    """Set by a service whose state is a fold over its signals."""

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
            made = signals.entry(
                signal, tx.agent, at, tx.next_seq(), audience.id if audience else None
            )
            self._append(tx, made)
            return Receipt(id=made.id)

        return self._runtime.write(write)

    def _append(self, tx: WriteTx, entry: Entry) -> None:
        signals.append(tx, entry)
        tx.rows("orchestrators/upkeep/wake")
        folds.keep_up(filter(None, [self._fold]), tx, self._config)
