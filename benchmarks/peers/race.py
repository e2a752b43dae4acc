"""Puts the same calls to every system in short turns, so that all meet the same machine."""

import random
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from typing import Any

from benchmarks.peers.system import Place, System
from benchmarks.peers.workload import Kind, Probe, Talk
from benchmarks.speed import seconds
from graphbrain.endpoints import tokens

_TURN = 10
_LAP = 100
_FEWEST_SINGLE = 50
_CONTEXT_EVERY = 3


@dataclass
class Figures:
    seconds: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    """By the name of the call."""
    recalls: list[float] = field(default_factory=list)
    tokens: list[int] = field(default_factory=list)
    answered: dict[bool, Counter[Kind]] = field(default_factory=lambda: defaultdict(Counter))
    """By whether the search was kept to the room."""


class Race:
    def __init__(
        self, systems: Mapping[str, System], empty: Callable[[], object] | None, batch: int
    ) -> None:
        self._systems, self._empty, self._batch = systems, empty, batch
        self._random = random.Random(0)
        self.figures = {name: Figures() for name in systems}
        self.floor: list[float] = []

    async def warm_up(self, talk: Talk, calls: int) -> None:
        """Make `calls` single writes and searches, and the other calls in proportion."""
        questions, messages = cycle(talk.questions), talk.messages[: 2 * self._batch + _LAP]
        for n in range(calls // _LAP):
            place = replace(talk.place, world=f"warm{n}", id=f"warm{n}")
            await self.write([Talk(place, messages, [])], single=_LAP)
            await self.read([Talk(place, [], list(islice(questions, _LAP)))])

    async def write(self, talks: Sequence[Talk], single: int = _FEWEST_SINGLE) -> None:
        """Each talk goes in whole batches, but for its last `single` messages or more."""
        for talk in talks:
            await self._create(talk.place)
            batched = max(0, len(talk.messages) - single) // self._batch * self._batch
            for start in range(0, batched, self._batch):
                batch = talk.messages[start : start + self._batch]
                await self._turns("write_batch", [(talk.place, batch)])
            await self._turns("write", [(talk.place, m) for m in talk.messages[batched:]])
        await self._turns("settle", [()])

    async def read(self, talks: Sequence[Talk]) -> None:
        asked = [(talk.place, *question) for talk in talks for question in talk.questions]
        self._random.shuffle(asked)
        calls = [(place, question) for place, question, _ in asked]
        for name, results in (await self._turns("search", calls)).items():
            for hits, (_, _, evidence) in zip(results, asked, strict=True):
                found = evidence & {hit.id for hit in hits}
                self.figures[name].recalls.append(len(found) / len(evidence))
            if not self._systems[name].has_context:
                prompts = ("\n".join(hit.text for hit in hits) for hits in results)
                self.figures[name].tokens += map(tokens.count, prompts)
        for name, prompts in (await self._turns("context", calls[::_CONTEXT_EVERY])).items():
            self.figures[name].tokens += map(tokens.count, prompts)

    async def probe(self, talks: Sequence[Talk], probes: Sequence[Probe]) -> None:
        """Count the answers that a search gives. A secret in a system's prompt counts too."""
        for talk in talks:
            await self._create(talk.place)
        for name, system in self._systems.items():
            for talk in talks:
                await system.write_batch(talk.place, talk.messages)
            await system.settle()
            for by_room in (False,) if system.knows_listeners else (False, True):
                for probe in probes:
                    hits = await system.search(probe.place, probe.question, by_room=by_room)
                    shown = " ".join(hit.text for hit in hits)
                    if probe.kind == "secret" and system.has_context and not by_room:
                        shown += await system.context(probe.place, probe.question)
                    self.figures[name].answered[by_room][probe.kind] += probe.answer in shown

    async def _create(self, place: Place) -> None:
        for system in self._systems.values():
            await system.create(place)

    async def _turns(self, call: str, arguments: Sequence[tuple[Any, ...]]) -> dict[str, list[Any]]:
        """Time each call on every system that has it, in an order drawn anew for each turn."""
        methods: dict[str, Callable[..., Awaitable[Any]]] = {
            name: getattr(system, call)
            for name, system in self._systems.items()
            if call != "context" or system.has_context
        }
        results: dict[str, list[Any]] = {name: [] for name in methods}
        for first in range(0, len(arguments), _TURN):
            for name in self._random.sample(list(methods), len(methods)):
                self._systems[name].begin_turn()
                for given in arguments[first : first + _TURN]:
                    start = time.perf_counter()
                    result = await methods[name](*given)
                    self.figures[name].seconds[call].append(time.perf_counter() - start)
                    results[name].append(result)
            self._time_the_floor()
        return results

    def _time_the_floor(self) -> None:
        if self._empty:
            self.floor += (seconds(self._empty) for _ in range(_TURN))
