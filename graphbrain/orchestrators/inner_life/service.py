"""The handle that a brain gives out as `brain.inner_life`."""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime

from graphbrain.endpoints.asking import cause
from graphbrain.graph.store import Tx, WriteTx
from graphbrain.ingest.records import Record
from graphbrain.orchestrators.inner_life import leases
from graphbrain.orchestrators.inner_life.civility import objection
from graphbrain.orchestrators.inner_life.llm_motivation import weigh
from graphbrain.orchestrators.inner_life.models import Initiated, InnerLifeSignal, Opening, Silent
from graphbrain.orchestrators.inner_life.room_state import View, read_room
from graphbrain.orchestrators.inner_life.thoughts import Candidates, Thought, gather_candidates
from graphbrain.orchestrators.service import SignalService
from graphbrain.types import inputs
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.models import Place
from graphbrain.types.signal import Receipt

Gate = Callable[[Opening], str | None]


class InnerLife(SignalService):
    """When the agent speaks unasked, and about what: `brain.inner_life`.

    It may ask how a plan went, greet a close tie who has gone quiet, or remark on something new.
    `Brain.tick` never runs it: call its own `tick` on a timer for each room.
    """

    _signal = InnerLifeSignal

    def record(self, signal: InnerLifeSignal) -> Receipt:
        """Tell the agent of something outside the conversation that it might bring up.

            brain.inner_life.record(
                InnerLifeSignal(audience=room, text="The parcel has come", motivation=0.9)
            )

        The agent waits for `Config.min_observations` new things. Set that to 1 if one is enough.

        Args:
            signal: What to say, how much it matters, and who may hear it.

        Returns:
            A receipt, whose `id` undoes the signal when given to `Brain.retract`.

        Raises:
            InvalidInputError: If `Config.inner_life` is off.
        """
        return self._record(signal)

    def tick(self, room: Place | str, *, gates: Iterable[Gate] = ()) -> Silent | Initiated:
        """Decide whether the agent should speak in a room now, from what all there have heard.

            def weekdays_only(opening):
                return "weekend" if opening.at.weekday() >= 5 else None

            if thought := brain.inner_life.tick(room, gates=[weekdays_only]):
                send(thought.message)
                room.observe(brain.agent, thought.message)

        It may call the LLM, and falls back on the rules if that fails.

        Args:
            room: A `Room` of this brain, or its id.
            gates: Your own checks, which run after the rate limits and quiet hours of `Config`.
                Each takes an `Opening` and returns a reason for silence, or `None` to pass.

        Returns:
            `Initiated`, with the message for you to send and observe, or `Silent`, which is falsy.

        Raises:
            NotFoundError: If there is no such room.
        """
        id = self._runtime.own(room) if isinstance(room, Place) else inputs.identifier(room, "room")
        gates, now = _checked(gates), self._runtime.now()
        if not self._is_on:
            return Silent(reason="switched_off")
        seen = self._runtime.store.read(lambda tx: self._read_candidates(tx, id, now))
        if isinstance(seen, Silent):
            return seen
        view, candidates = seen
        if reason := next(filter(None, (gate(view.opening) for gate in gates)), None):
            return Silent(reason=str(reason))
        thought = self._choose(view, candidates)
        if isinstance(thought, Silent):
            return thought

        def lease(tx: WriteTx) -> Silent | Initiated:
            again = self._read_candidates(tx, id, now)
            if isinstance(again, Silent):
                return again
            if (again[0].scene.listeners, again[1]) != (view.scene.listeners, candidates):
                return Silent(reason="overtaken")
            return leases.take(tx, id, thought, now.astimezone(UTC), self._config)

        return self._runtime.write(lease)

    def _read_candidates(
        self, tx: Tx, room: str, now: datetime
    ) -> Silent | tuple[View, Candidates]:
        view = read_room(tx, room, now, self._config)
        if view is None:
            return Silent(reason="nobody_there")
        if reason := objection(view.opening, self._config):
            return Silent(reason=reason)
        return view, gather_candidates(tx, view, self._config)

    def _choose(self, view: View, candidates: Candidates) -> Thought | Silent:
        least, llm = self._config.min_motivation, self._runtime.llm
        if concern := _strongest(candidates.concerns, least):
            return concern
        if len(candidates.noticed) < max(self._config.min_observations, 1):
            return Silent(reason="unmotivated" if candidates.concerns else "nothing_new")
        by_rules = _strongest([item.thought for item in candidates.noticed], least)
        if llm is None:
            return by_rules or Silent(reason="unmotivated")
        try:
            thought = weigh(llm, candidates.noticed, least, self._runtime.config.llm_prompt_tokens)
        except Exception as error:  # a host's own callable may raise anything
            return by_rules or Silent(reason=f"llm_failed: {cause(error)}")
        if thought is None:
            self._runtime.write(lambda tx: leases.record_silence(tx, view))
        return thought or Silent(reason="unmotivated")

    def _after_messages(self, tx: WriteTx, room: str, messages: Sequence[Record]) -> None:
        if self._is_on:
            leases.confirm(tx, room, messages)


def _strongest(thoughts: Iterable[Thought], least: float) -> Thought | None:
    strong = (thought for thought in thoughts if thought.motivation >= least)
    return max(strong, key=lambda thought: thought.motivation, default=None)


def _checked(gates: object) -> list[Gate]:
    if isinstance(gates, Iterable) and all(map(callable, listed := list(gates))):
        return listed
    raise InvalidInputError("gates must be a list of functions, each of which takes an Opening")
