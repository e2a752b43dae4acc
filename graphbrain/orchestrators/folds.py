"""Mood and personality as folds over their signals, and the checkpoints that keep a read short.

A checkpoint has the id of the last signal folded into it. One stays after every `_STRIDE` signals,
for reads of the past and for late signals, and one more moves along with the end of the log. It
holds the very floats that the fold had reached, so using it changes no result.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any, Literal, NamedTuple, Protocol

from graphbrain.graph.store import Later, Row, Tx, WriteTx
from graphbrain.graph.times import MICROSECOND, from_micros, micros
from graphbrain.ingest.signals import before, time_of
from graphbrain.runtime import Runtime
from graphbrain.types.config import Config

BIG_FIVE = "openness", "conscientiousness", "extraversion", "agreeableness", "neuroticism"

_DUE_EVERY = 127  # events; a prime, so that writes of several kinds in rotation each get a turn
_STRIDE = 128
_PAGE = 16_384  # signals folded in one transaction
_HORIZON = 40  # time constants, after which less than 1e-17 of a mood is left
_ALL = 2**62

Name = Literal["mood", "personality"]
State = tuple[float, ...]
Traits = Mapping[str, float]


class Rule(Protocol):
    """The arithmetic of one service."""

    @property
    def start(self) -> State: ...

    def relax(self, state: State, seconds: float) -> State: ...

    def apply(self, state: State, signal: Sequence[Any]) -> State: ...


class Checkpoint(NamedTuple):
    id: str
    signals: int
    """How many were folded since the last checkpoint that stays."""
    state: Sequence[float]


class Log(NamedTuple):
    checkpoint: Checkpoint | None
    signals: Sequence[Sequence[Any]]
    """Those after it: each an id, and then what `Rule.apply` takes."""


_Logs = tuple[Traits, dict[str, Log]]


class Loaded(NamedTuple):
    at: datetime
    config: Config
    temperament: Traits
    mood: Log
    personality: Log


class Fold(NamedTuple):
    service: Name
    rule: Callable[[Traits, Config], Rule]


def load(tx: Tx, at: datetime, config: Config, only: Name | None = None) -> Later[Loaded]:
    """All that the two services need to say how things stood at `at`."""
    end = micros(at) + 1
    horizon = end - _HORIZON * (config.mood_time_constant // MICROSECOND)
    starts: dict[Name, str] = {"mood": before("mood", horizon), "personality": "personality:"}
    ranges = {
        service: _range(service, start, before(service, end), config)
        for service, start in starts.items()
        if getattr(config, service) and only in (None, service)
    }
    return _read(tx, ranges, _ALL).then(lambda found: Loaded(at, config, found[0], **found[1]))


def value(rule: Rule, log: Log, at: datetime) -> State:
    """The state at `at`, which is no earlier than the end of `log`."""
    last, state = (log.checkpoint.id, log.checkpoint.state) if log.checkpoint else ("", ())
    for step in _steps(rule, log):
        last, state = step
    return rule.relax(tuple(state), (micros(at) - time_of(last)) / 1e6) if last else rule.start


def keep_up(folds: Iterable[Fold], tx: WriteTx, config: Config) -> None:
    """Every so many events a write saves checkpoints, so that a host need never tick."""
    if (tx.events.stop - 1) // _DUE_EVERY > (tx.events.start - 1) // _DUE_EVERY:
        tx.flush()  # or the read below would join the queue, in a statement that is new to Neo4j
        _catch_up(folds, tx, config)


def tick(fold: Fold, runtime: Runtime) -> int:
    """Fold all that waits. With nothing waiting it takes no lock. Returns how many signals."""
    config = runtime.config
    if not runtime.store.read(lambda tx: _waiting([fold], tx, config, 1)[1][fold.service].signals):
        return 0
    total, folded = 0, _PAGE
    while folded == _PAGE:
        folded = runtime.write(lambda tx: _catch_up([fold], tx, config))
        total += folded
    return total


def _catch_up(folds: Iterable[Fold], tx: WriteTx, config: Config) -> int:
    """Fold a page of each service's waiting signals into checkpoints. Returns how many."""
    if not (folds := [fold for fold in folds if getattr(config, fold.service)]):
        return 0
    temperament, logs = _waiting(folds, tx, config, max(_PAGE, 4 * len(tx.events)))
    return sum(_save(fold, temperament, logs[fold.service], tx, config) for fold in folds)


def _save(fold: Fold, temperament: Traits, log: Log, tx: WriteTx, config: Config) -> int:
    if not log.signals:
        return 0
    first, since = f"{fold.service}:", 0
    if log.checkpoint:
        since = log.checkpoint.signals % _STRIDE
        first = log.checkpoint.id if since else f"{log.checkpoint.id}+"
    made = []
    for count, (id, state) in enumerate(_steps(fold.rule(temperament, config), log), since):
        held = count % _STRIDE + 1
        if held == _STRIDE or id == log.signals[-1][0]:
            made.append({"id": id, "at": from_micros(time_of(id)), "signals": held, "state": state})
    settings = _settings(fold.service, config)
    tx.rows(
        "orchestrators/folds/save", first={fold.service: first}, checkpoints=made, settings=settings
    )
    return len(log.signals)


def _steps(rule: Rule, log: Log) -> Iterator[tuple[str, State]]:
    """Each signal's id, and the state just after it."""
    state, then = rule.start, None
    if log.checkpoint:
        state, then = tuple(log.checkpoint.state), time_of(log.checkpoint.id)
    for id, *signal in log.signals:
        now = time_of(id)
        if then is not None:
            state = rule.relax(state, (now - then) / 1e6)
        state, then = rule.apply(state, signal), now
        yield id, state


def _waiting(folds: Iterable[Fold], tx: Tx, config: Config, limit: int) -> _Logs:
    whole = {name: _range(name, f"{name}:", f"{name};", config) for name, _ in folds}
    return _read(tx, whole, limit).get()


def _settings(service: Name, config: Config) -> list[float]:
    if service == "mood":
        return [config.mood_time_constant.total_seconds()]
    return [float(config.drift_ceiling), config.drift_half_life.total_seconds()]


def _range(service: Name, after: str, end: str, config: Config) -> Row:
    return {"after": after, "before": end, "settings": _settings(service, config)}


def _read(tx: Tx, ranges: Mapping[Name, Row], limit: int) -> Later[_Logs]:
    return tx.later(
        "orchestrators/folds/load",
        mood=ranges.get("mood"),
        personality=ranges.get("personality"),
        limit=limit,
    ).then(_logs)


def _logs(loaded: list[Any]) -> _Logs:
    stored, *found = loaded
    temperament = dict.fromkeys(BIG_FIVE, 0.0)
    if stored:
        temperament = dict(zip(stored["traits"], stored["origin"], strict=True))
    mood, personality = (Log(point and Checkpoint(*point), signals) for point, signals in found)
    return temperament, {"mood": mood, "personality": personality}
