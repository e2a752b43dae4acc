"""What the agent might bring up, by English rules."""

from collections.abc import Iterator, Sequence
from datetime import UTC, timedelta
from functools import cache
from typing import Any, NamedTuple

from graphbrain.endpoints.asking import prose
from graphbrain.graph.raw import native
from graphbrain.graph.store import Row, Tx
from graphbrain.graph.times import MICROSECOND, YEAR_ONE, from_micros, micros
from graphbrain.ingest.signals import before, seq_of
from graphbrain.orchestrators.inner_life.room_state import View
from graphbrain.perception.rules.sentiment import sentiment
from graphbrain.perception.terms import terms, words
from graphbrain.social.circle import circle
from graphbrain.types.config import Config
from graphbrain.types.ids import digest
from graphbrain.types.models import MemoryRef

_HOUR = timedelta(hours=1) // MICROSECOND
_ASK_AFTER, _ASK_WITHIN = 2 * _HOUR, 72 * _HOUR  # time after a plan's date in which to ask about it
_FRESH = 24 * _HOUR  # how long an observation stays worth a remark
_TOLD_FROM = 9 * _HOUR  # before a plan's date, which is the end of the day if no hour was given
_CLOSE_FROM = 10  # messages
_ATTEMPTS = 3  # the most leases that are taken for one subject
_MOST = 50
_SEARCHED = 200  # of somebody's messages, for a report on their plan
_PAST = frozenset("went was had did got".split())
_CHANGED = frozenset("cancelled canceled postponed moved rescheduled".split())
_LONGEST_QUOTE = 200
_FOLLOW_UP, _MISSING = 0.8, 0.7  # motivations

Rows = Sequence[Sequence[Any]]


class Thought(NamedTuple):
    matter: str
    """A stable hash of the subject, so that the agent does not raise the same subject twice."""
    topic: str
    message: str
    evidence: tuple[MemoryRef, ...]
    motivation: float


class Noticed(NamedTuple):
    """A new observation, and what the rules would say of it."""

    speaker: str | None
    text: str
    thought: Thought


class Candidates(NamedTuple):
    concerns: list[Thought]
    """Follow-ups on plans and check-ins with quiet people, which need no new message to trigger."""
    noticed: list[Noticed]


def gather_candidates(tx: Tx, view: View, config: Config) -> Candidates:
    now = micros(view.opening.at)
    (row,) = tx.rows(
        "orchestrators/initiatives/matters",
        present=view.opening.present,
        audiences=view.scene.audiences,
        due_from=from_micros(max(now - _ASK_WITHIN, YEAR_ONE)),
        due_until=from_micros(max(now - _ASK_AFTER, YEAR_ONE)),
        heard_before=(now - config.missed_after // MICROSECOND) / 1e6,
        first=before("inner_life", now - _FRESH),
        last=before("inner_life", now + 1),
        count=_MOST,
    )
    missed = list(_missed(tx, row["quiet"], view, config))
    noticed = [*_remarks(view, tx.agent, config), *_notices(row["notices"], view, config)]
    matters = [thought.matter for thought in (*missed, *(n.thought for n in noticed))]
    matters += (digest(id) for id, *_ in row["plans"])
    spent = matters and tx.value(
        "orchestrators/initiatives/spent", matters=matters, now=view.opening.at, attempts=_ATTEMPTS
    )
    plans = [plan for plan in row["plans"] if digest(plan[0]) not in spent]
    return Candidates(
        [*_follow_ups(tx, plans, view), *(t for t in missed if t.matter not in spent)],
        [item for item in noticed if item.thought.matter not in spent],
    )


def novelty(text: str, earlier: set[str]) -> float:
    """The share of a text's terms that are new."""
    own = set(terms(text))
    return len(own - earlier) / len(own) if own else 0.0


def _follow_ups(tx: Tx, plans: Rows, view: View) -> Iterator[Thought]:
    @cache
    def latest(person: str) -> list[Row]:
        scope = {"audiences": view.scene.audiences, "count": _SEARCHED, "by_salience": False}
        return list(
            native(tx.value("social/people/messages", person=person, links=["SAID"], **scope))
        )

    for id, holder, name, key, quote, at, due, room, message in plans:
        since = (m for m in latest(holder) if micros(m["at"]) >= at and m["id"] != message)
        if key.startswith("be ") or any(_reports_on(said, key, due) for said in since):
            continue
        said = f'you said "{_quoted(quote)}"' if quote else f'you had "{key}" planned'
        ask = "How are you doing?" if sentiment([key]) < 0 else "How did it go?"
        evidence = (MemoryRef(room=room, id=message),)
        yield Thought(digest(id), key, f"{name}, {said}. {ask}", evidence, _FOLLOW_UP)


def _reports_on(said: Row, key: str, due: int) -> bool:
    """Whether a message already says how a plan went, so that the agent need not ask.

    After the due date any mention of the plan counts. Shortly before it the past tense counts, and
    at any time a word such as "cancelled" does.
    """
    if set(terms(key)).isdisjoint(terms(said["text"])):
        return False
    used, early = set(words(said["text"])), due - micros(said["at"])
    return early <= 0 or bool(used & _CHANGED) or (early <= _TOLD_FROM and bool(used & _PAST))


def _missed(tx: Tx, quiet: Rows, view: View, config: Config) -> Iterator[Thought]:
    """Check-ins with close people who have gone quiet.

    Somebody is close if they are in the agent's two inner layers or are the only person in the
    room, and the agent has enough history with them.
    """
    if not quiet:
        return
    now, is_alone = view.opening.at.astimezone(UTC), len(view.opening.present) == 1
    inner = circle(tx, tx.agent, view.scene.audiences, now, config, only=()).get()
    ties = {tie.person: tie for tie in inner}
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
    """Possible remarks on new messages, each with the message's salience as its motivation.

    Narrated events and messages from absent people get motivation 0, as there is nobody to ask.
    """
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
            matter, evidence = digest(id), (MemoryRef(room=None, id=id),)
            thought = Thought(matter, topic or _quoted(text), text, evidence, motivation)
            yield Noticed(None, text[:1_000], thought)


def _quoted(text: str) -> str:
    line = (prose(text, _LONGEST_QUOTE + 1) or "").rstrip(".")
    return line if len(line) <= _LONGEST_QUOTE else f"{line[:_LONGEST_QUOTE]}…"
