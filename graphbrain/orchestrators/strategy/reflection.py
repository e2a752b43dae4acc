"""Draws moves and guidelines from the cases: first everybody's, then each person's own."""

from collections.abc import Iterable, Mapping
from functools import partial
from math import log
from typing import NamedTuple

from graphbrain.audiences import audiences
from graphbrain.graph.store import Row, Tx, WriteTx
from graphbrain.orchestrators.strategy import dimensions, policy, reading, wording
from graphbrain.orchestrators.strategy.dimensions import DIMENSIONS, NEUTRAL, Dimension
from graphbrain.orchestrators.strategy.effects import Effect, Sample, effects, trend
from graphbrain.orchestrators.strategy.models import Guideline, StrategyMove, StrategyReflect
from graphbrain.runtime import Runtime
from graphbrain.social import identity

WINDOW = 300  # the latest cases that count, so that a change of taste is followed


class _Lesson(NamedTuple):
    fresh: set[str]
    moves: list[StrategyMove]
    guidelines: list[Guideline]
    samples: list[Sample]
    effects: Mapping[Dimension, Effect]


def reflect(runtime: Runtime) -> StrategyReflect:
    (due,) = runtime.store.read(
        lambda tx: tx.rows(
            "orchestrators/strategy/due", window=WINDOW, least=runtime.config.strategy_cases
        )
    )
    if due["outdated"]:
        runtime.write(lambda tx: tx.rows("orchestrators/strategy/drop", ids=due["outdated"]))
    lessons: dict[str | None, _Lesson] = {}
    start = None
    for person in [None] * due["general"] + due["people"]:
        work = partial(_learn, runtime=runtime, person=person, people=due["tested"], start=start)
        if lesson := runtime.write(work):
            lessons[person] = lesson
            if person is None:
                start = {move.dimension: move.before for move in lesson.moves}
    worded, errors = wording.reword(runtime)
    made = [guideline for lesson in lessons.values() for guideline in lesson.guidelines]
    guidelines = {(g.person, g.dimension): g for g in made + worded}
    general = lessons.get(None)
    return StrategyReflect(
        cases=len({id for lesson in lessons.values() for id in lesson.fresh}),
        moves=tuple(move for lesson in lessons.values() for move in lesson.moves),
        guidelines=tuple(sorted(guidelines.values(), key=lambda g: -g.log_odds)),
        trend=trend(general.samples) if general else None,
        correlations=tuple(e.correlation for e in general.effects.values()) if general else (),
        errors=tuple(errors),
    )


def cases(tx: Tx, person: str | None) -> list[Row]:
    """The latest cases of a person, or of everybody, oldest first."""
    query = (
        "orchestrators/strategy/cases" if person is None else "orchestrators/strategy/cases_about"
    )
    return list(tx.value(query, person=person, scope=reading.scope(person), window=WINDOW))[::-1]


def samples(rows: Iterable[Row]) -> list[Sample]:
    return [
        Sample(row["person"], score, {k: v for k, v in row["values"].items() if v is not None})
        for row in rows
        if (score := row["values"]["engagement"]) is not None
    ]


def _learn(
    tx: WriteTx, runtime: Runtime, person: str | None, people: int, start: policy.Values | None
) -> _Lesson | None:
    """`start` is where the general dimensions were before this reflection moved them."""
    rows = usable = cases(tx, person)
    fresh = {row["id"] for row in rows if row["is_fresh"]}
    if len(fresh) < runtime.config.strategy_cases:
        return None
    if person:
        heard = set(audiences.visible(tx, [person]))
        usable = [row for row in rows if row["audience"] in heard]
    data = samples(usable)
    found = effects(data)
    state = reading.state(tx, person).get()
    news = samples(row for row in usable if row["is_fresh"])
    kept = dict(state.own if person else state.general)
    moves = []
    for name in DIMENSIONS:
        if not any(name in sample.values for sample in news):
            continue
        default = state.general[name] if person else NEUTRAL
        goal = policy.target(found.get(name))
        if goal is None and name not in kept:
            continue
        before = kept.get(name, (start or {}).get(name, default))
        wanted = policy.clamp(default if goal is None else goal, state.bounds[name])
        kept[name] = after = policy.toward(before, wanted, runtime.config.strategy_step)
        if goal is None and after == default:
            del kept[name]
        if after != before:
            moves.append(StrategyMove(person=person, dimension=name, before=before, after=after))
    proven = policy.proven(found, people) if person else policy.proven_in_general(found, data)
    about = sorted({person, *(row["given_as"] for row in rows)}) if person else []
    stored = tx.value(
        "orchestrators/strategy/learn",
        scope=reading.scope(person),
        # A bound is no lesson: it must leave nothing behind when it is lifted.
        values={
            name: value
            for name, value in kept.items()
            if len(set(state.bounds[name])) > 1
            and (person or value != policy.clamp(NEUTRAL, state.bounds[name]))
        },
        guidelines=[_guideline(name, effect, person, len(data)) for name, effect in proven.items()],
        cases=[row["id"] for row in rows],
        about=about,
    )
    identity.absorb(tx, about)
    return _Lesson(fresh, moves, [reading.guideline(row, person) for row in stored], data, found)


def _guideline(name: Dimension, effect: Effect, person: str | None, cases: int) -> Row:
    way = dimensions.direction(effect.best)
    return {
        "dimension": name,
        "direction": way,
        "text": dimensions.guideline(name, way, personal=person is not None),
        "by": "rules",
        "cases": cases,
        "log_odds": effect.evidence / log(10),
    }
