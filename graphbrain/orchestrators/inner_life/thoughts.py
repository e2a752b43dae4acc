"""What the agent might bring up, by English rules."""

from collections.abc import Iterator, Sequence
from datetime import UTC, timedelta
from typing import Any, NamedTuple

from graphbrain.config import Config
from graphbrain.field.circle import circle
from graphbrain.field.situation import MICROSECOND, from_micros, micros
from graphbrain.graph.ids import digest
from graphbrain.graph.store import Tx
from graphbrain.intake.signals import before, seq_of
from graphbrain.models import MemoryRef
from graphbrain.orchestrators.inner_life.looking import Line, View
from graphbrain.perception.asking import prose
from graphbrain.perception.terms import terms

_HOUR = timedelta(hours=1) // MICROSECOND
_ASK_AFTER, _ASK_WITHIN = 2 * _HOUR, 72 * _HOUR  # of a plan's date
_FRESH = 24 * _HOUR  # how long an observation stays worth a remark
_TOLD_FROM = 9 * _HOUR  # before a plan's date, which is the end of the day if no hour was given
_CLOSE_FROM = 10  # messages
_ATTEMPTS = 3  # leases for one matter
_MOST = 50
_LONGEST_QUOTE = 200
_FOLLOW_UP, _MISSING = 0.8, 0.7  # motivations

Rows = Sequence[Sequence[Any]]


class Thought(NamedTuple):
    matter: str
    """A hash that is the same whenever this would be brought up again."""
    topic: str
    message: str
    evidence: tuple[MemoryRef, ...]
    motivation: float


class Noticed(NamedTuple):
    """A new observation, and what the rules would say of it."""

    speaker: str | None
    text: str
    thought: Thought


class Musing(NamedTuple):
    concerns: list[Thought]
    """Those that need no new talk."""
    noticed: list[Noticed]


def muse(tx: Tx, view: View, config: Config) -> Musing:
    now = micros(view.opening.at)
    (row,) = tx.rows(
        "initiatives/matters",
        present=view.opening.present,
        audiences=view.scene.audiences,
        due_from=from_micros(now - _ASK_WITHIN),
        due_until=from_micros(now - _ASK_AFTER),
        heard_before=(now - config.missed_after // MICROSECOND) / 1e6,
        first=before("inner_life", now - _FRESH),
        last=before("inner_life", now + 1),
        count=_MOST,
    )
    concerns = [*_follow_ups(row["plans"], view), *_missed(tx, row["quiet"], view, config)]
    noticed = [*_remarks(view, tx.agent, config), *_notices(row["notices"], view, config)]
    matters = [thought.matter for thought in (*concerns, *(n.thought for n in noticed))]
    spent = matters and tx.value(
        "initiatives/spent", matters=matters, now=view.opening.at, attempts=_ATTEMPTS
    )
    return Musing(
        [thought for thought in concerns if thought.matter not in spent],
        [item for item in noticed if item.thought.matter not in spent],
    )


def novelty(text: str, earlier: set[str]) -> float:
    """The share of a text's terms that are new."""
    own = set(terms(text))
    return len(own - earlier) / len(own) if own else 0.0


def _follow_ups(plans: Rows, view: View) -> Iterator[Thought]:
    for id, holder, name, key, quote, due, room, message in plans:
        if not any(_reports_on(line, holder, key, due, message) for line in view.talk):
            said = f'you said "{_quoted(quote)}"' if quote else f'you had "{key}" planned'
            evidence = (MemoryRef(room=room, id=message),)
            yield Thought(digest(id), key, f"{name}, {said}. How did it go?", evidence, _FOLLOW_UP)


def _reports_on(line: Line, holder: str, key: str, due: int, source: str) -> bool:
    """On the day only the past tense is a report. After the date any mention is."""
    if line.speaker != holder or line.id == source or set(terms(key)).isdisjoint(terms(line.text)):
        return False
    is_past = not {"went", "was", "had", "did", "got"}.isdisjoint(line.text.lower().split())
    return line.at >= due - (_TOLD_FROM if is_past else 0)


def _missed(tx: Tx, quiet: Rows, view: View, config: Config) -> Iterator[Thought]:
    """A close tie is in the agent's two inner layers, or is the one person in the room."""
    if not quiet:
        return
    now, is_alone = view.opening.at.astimezone(UTC), len(view.opening.present) == 1
    ties = {p.person: p for p in circle(tx, tx.agent, view.scene.audiences, now, config, only=())}
    for person, name, last, signals, quality in quiet:
        tie = ties.get(person)
        is_close = (tie and (tie.roles or tie.interactions >= _CLOSE_FROM)) or (
            is_alone and signals >= _CLOSE_FROM
        )
        said = [line for line in view.talk if line.speaker == person]
        is_quiet = all(now - from_micros(line.at) >= config.missed_after for line in said)
        if is_close and is_quiet and quality >= 0 and not (tie and tie.trust_score < 0):
            evidence = tuple(MemoryRef(room=view.opening.room, id=line.id) for line in said[-1:])
            message = f"{name}, it has been a while. How have you been?"
            matter = digest("missed", person, last)
            yield Thought(matter, f"{name} has gone quiet", message, evidence, _MISSING)


def _remarks(view: View, agent: str, config: Config) -> Iterator[Noticed]:
    """A message moves the agent as far as it is memorable. It remarks on no event by rules."""
    room, earlier = view.opening.room, set[str]()
    considered = max([view.passed, *(line.seq for line in view.talk if line.speaker == agent)])
    for line in view.talk:
        is_new = line.seq > considered and micros(view.opening.at) - line.at < _FRESH
        if is_new and novelty(line.text, earlier) >= config.min_novelty:
            quote = _quoted(line.text)
            ask = "Do you want to talk about it?" if line.valence < 0 else "Tell me more?"
            thought = Thought(
                digest("remark", room, line.id),
                quote,
                f'{line.name}, you said "{quote}". {ask}',
                (MemoryRef(room=room, id=line.id),),
                line.salience if line.speaker in view.scene.present else 0.0,
            )
            yield Noticed(line.name, line.text, thought)
        earlier.update(terms(line.text))


def _notices(notices: Rows, view: View, config: Config) -> Iterator[Noticed]:
    for id, text, topic, new, motivation in reversed(notices):
        if text and new >= config.min_novelty and seq_of(id) > view.passed:
            matter, evidence = digest(id, view.opening.room), (MemoryRef(room=None, id=id),)
            thought = Thought(matter, topic or _quoted(text), text, evidence, motivation)
            yield Noticed(None, text[:1_000], thought)


def _quoted(text: str) -> str:
    line = (prose(text, _LONGEST_QUOTE + 1) or "").rstrip(".")
    return line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}…"
