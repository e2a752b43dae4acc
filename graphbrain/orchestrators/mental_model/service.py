"""The handle that a brain gives out as `brain.mental_model`."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import datetime
from functools import partial

from graphbrain.graph.store import Row, Tx
from graphbrain.orchestrators.mental_model import minds
from graphbrain.orchestrators.mental_model.mapping import signals
from graphbrain.orchestrators.service import SignalService
from graphbrain.social.facts.signal import MentalSignal
from graphbrain.types import inputs
from graphbrain.types.minds import Mind, Projection
from graphbrain.types.models import Result
from graphbrain.types.signal import Receipt

_AT_ONCE = 500


class MentalTick(Result):
    statements: int = 0
    revisions: int = 0
    """Those that go back on an earlier one of their holder's."""


class MentalModel(SignalService):
    """What each person believes, wants and intends."""

    _signal = MentalSignal
    _signals = staticmethod(signals)

    def record(self, signal: MentalSignal) -> Receipt:
        return self._record(signal)

    def state(
        self, person: str, *, present: Iterable[str] | None = None, at: datetime | None = None
    ) -> Mind:
        """What they said, saw and heard. With `present`, as far as all of those may know.

        `at` is the time to which confidence has faded.
        """
        person, now = inputs.identifier(person, "person"), self._runtime.time(at)
        ids = None if present is None else inputs.identifiers(present, "present")
        return self._runtime.read_for(
            ids, lambda tx, visible: minds.mind(tx, person, visible, now, self._config, ids or ())
        )

    def project(
        self, person: str, *, present: Iterable[str] | None = None, at: datetime | None = None
    ) -> Projection:
        """Their attitudes with a confidence of 0.3 or more, as a planner's conditions."""
        return minds.project(self.state(person, present=present, at=at))

    def tick(self, limit: int | None = None) -> MentalTick:
        """Draw changes of mind as `REVISES` edges. No read depends on it."""
        left, done = 10**9 if limit is None else inputs.count(limit, "limit"), Counter[str]()
        while self._is_on and (most := min(left, _AT_ONCE)):
            step = self._runtime.write(partial(_link, most))
            done.update(step)
            left = left - most if step["statements"] == most else 0
        return MentalTick(**done)

    def _upkeep(self, limit: int) -> Mapping[str, int]:
        return {"statements": self.tick(limit).statements}


def _link(most: int, tx: Tx) -> Row:
    return tx.rows("orchestrators/minds/link", limit=most)[0]
