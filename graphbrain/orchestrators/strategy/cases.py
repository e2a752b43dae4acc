"""Stores each conversation that has ended as a case."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice

from graphbrain.graph.store import Row, Tx, WriteTx
from graphbrain.graph.times import MICROSECOND, from_micros, micros
from graphbrain.ingest.signals import before
from graphbrain.orchestrators.strategy.engagement import DAY, Turn, conversations, is_over, summary
from graphbrain.orchestrators.strategy.models import StrategyTick
from graphbrain.runtime import Runtime
from graphbrain.social import identity

_PAGE = 2_000  # signals in a read
_BATCH = 100  # conversations in a write


def close(runtime: Runtime, limit: int | None) -> StrategyTick:
    pause = runtime.config.situation_pause // MICROSECOND
    ended = islice(_ended(runtime, pause), limit)
    made: list[Row] = []
    while batch := list(islice(ended, _BATCH)):
        made += runtime.write(partial(_store, runs=batch, pause=pause))
    return StrategyTick(cases=len(made), turns=sum(case["turns"] for case in made))


def _ended(runtime: Runtime, pause: int) -> Iterator[list[Turn]]:
    now, after = micros(runtime.time()), ""
    going_on: list[Turn] = []
    while True:
        page = runtime.store.read(partial(_waiting, after=after))
        is_last = len(page) < _PAGE
        known_until = now if is_last else min(now, page[-1].at)
        runs, going_on = conversations(going_on + page, pause), []
        for run in runs:
            if is_over(run, known_until, pause):
                yield run
            else:
                going_on += run
        if is_last:
            return
        after = page[-1].id


def _waiting(tx: Tx, after: str) -> list[Turn]:
    return [
        Turn(*turn) for turn in tx.value("orchestrators/strategy/waiting", after=after, limit=_PAGE)
    ]


def _store(tx: WriteTx, runs: Sequence[Sequence[Turn]], pause: int) -> list[Row]:
    """Cut `runs` again with the cases beside them, so a late signal ends up where it belongs."""
    (row,) = tx.rows(
        "orchestrators/strategy/adjoining", runs=[_surroundings(run, pause) for run in runs]
    )
    turns = {turn[0]: Turn(*turn) for turn in row["turns"]}
    stored = {frozenset(signals): id for id, signals in row["cases"]}
    cut = {frozenset(t.id for t in run): run for run in conversations(turns.values(), pause)}
    made = [_case(run) for signals, run in cut.items() if signals not in stored]
    if made:
        replaced = [id for signals, id in stored.items() if signals not in cut]
        tx.rows("orchestrators/strategy/store_cases", cases=made, replaced=replaced)
        identity.absorb(tx, (case["person"] for case in made))
    return [case["properties"] for case in made]


def _surroundings(run: Sequence[Turn], pause: int) -> Row:
    day, midnight = _day(run), run[0].at // DAY * DAY
    return {
        "signals": [turn.id for turn in run],
        "person": run[0].person,
        "day": f"{day}:",
        "before": before(day, min(run[-1].at + pause + 1, midnight + DAY)),
        "since": from_micros(max(run[0].at - pause, midnight)),
    }


def _day(run: Sequence[Turn]) -> str:
    """How a case's id begins."""
    return f"case:{from_micros(run[0].at).toordinal():07d}"


def _case(run: Sequence[Turn]) -> Row:
    return {
        "id": f"{_day(run)}:{run[0].id.partition(':')[2]}",
        "person": run[0].person,
        "signals": [turn.id for turn in run],
        "at": from_micros(run[-1].at),
        "properties": summary(run),
    }
