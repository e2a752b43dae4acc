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
    """What one `MentalModel.tick` did."""

    statements: int = 0
    """The new beliefs, desires and intentions that it went through."""
    revisions: int = 0
    """Those that go back on an earlier one of their holder's."""


class MentalModel(SignalService):
    """What each person believes, wants and intends: `brain.mental_model`.

    A person believes what they said and what they were there to hear, so two people can disagree
    and one can be out of date. For where a matter stands now, use `Room.facts`.
    """

    _signal = MentalSignal
    _signals = staticmethod(signals)

    def record(self, signal: MentalSignal) -> Receipt:
        """Record a belief, desire or intention that no observed message states.

            brain.mental_model.record(
                MentalSignal(person="ana", audience=["ana"], kind="desire", key="dog")
            )

        Args:
            signal: Who holds what, and who may know that they do.

        Returns:
            A receipt, whose `id` undoes the signal when given to `Brain.retract`.

        Raises:
            InvalidInputError: If the person is the agent, or `Config.mental_model` is off.
        """
        return self._record(signal)

    def state(
        self, person: str, *, present: Iterable[str] | None = None, at: datetime | None = None
    ) -> Mind:
        """Work out a person's beliefs, desires and intentions from what they said, saw and heard.

            for belief in brain.mental_model.state("ana").beliefs:
                print(belief.subject, belief.key, belief.value, belief.confidence)

        Args:
            person: Their id. An unknown id gives an empty `Mind`.
            present: Use only what all of these people have heard. By default, use everything.
            at: The time to which confidence has faded. By default, now. It hides no signal.
        """
        person, now = inputs.identifier(person, "person"), self._runtime.time(at)
        ids = None if present is None else inputs.identifiers(present, "present")
        return self._runtime.read_for(
            ids, lambda tx, visible: minds.mind(tx, person, visible, now, self._config, ids or ())
        )

    def project(
        self, person: str, *, present: Iterable[str] | None = None, at: datetime | None = None
    ) -> Projection:
        """Give a person's attitudes as true-or-false conditions, for a game's planner.

            room.observe("ana", "The meeting is at 3pm")
            assert brain.mental_model.project("ben").beliefs["meeting.time=15:00"]

        Only those held with a confidence of 0.3 or more are included.

        Args:
            person: Their id.
            present: Use only what all of these people have heard. By default, use everything.
            at: The time to which confidence has faded. By default, now. It hides no signal.
        """
        return minds.project(self.state(person, present=present, at=at))

    def tick(self, limit: int | None = None) -> MentalTick:
        """Store changes of mind as `REVISES` edges, for people who browse the graph.

        No read depends on it. `Brain.tick` calls this.

        Args:
            limit: The most new signals to go through. By default, all.
        """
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
