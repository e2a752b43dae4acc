"""Sums a person's visible tallies into a profile."""

from collections import Counter
from datetime import datetime, timedelta

from graphbrain.graph.store import Later, Row, Tx
from graphbrain.graph.times import from_micros
from graphbrain.perception.rules.manner import Manner
from graphbrain.perception.topics import topics
from graphbrain.types.config import Config
from graphbrain.types.minds import Stage, UserProfile

_STAGES: tuple[Stage, ...] = ("stranger", "acquaintance", "familiar", "friend", "confidant")
_LEAST_QUALITY = 0.05  # of a friend
_LEAST_TEXTS = 5  # that show a style
_TEXTS_READ = 100  # for topics
_MOST_LISTED = 5


def familiarity(signals: int, age: timedelta, silence: timedelta, half_life: timedelta) -> float:
    """`n / (n + 10)`, which halves with each `half_life + age` of silence.

    `age` runs from the first signal to the last, so an old tie fades more slowly.
    """
    halvings = max(silence.total_seconds(), 0) / (half_life.total_seconds() + age.total_seconds())
    return float(signals / (signals + 10) * 0.5**halvings)


def stage(familiarity: float, quality: float) -> Stage:
    """A stage begins at each 0.2, and the last two also need dealings that went well."""
    earned = min(int(5 * familiarity + 1e-9), 4)
    return _STAGES[earned if quality >= _LEAST_QUALITY else min(earned, 2)]


def style(total: Manner) -> list[str]:
    if total.texts < _LEAST_TEXTS:
        return []
    _, words, questions, emoji, formality = (count / total.texts for count in total)
    marks = {
        "terse": words < 5,
        "wordy": words > 30,
        "formal": formality >= 0.3,
        "casual": formality <= -0.3,
        "asks a lot": questions >= 0.5,
        "uses emoji": emoji >= 0.3,
    }
    return [mark for mark, holds in marks.items() if holds]


def profile(
    tx: Tx,
    person: str,
    audiences: list[str],
    now: datetime,
    config: Config,
    *,
    with_topics: bool = True,
) -> Later[UserProfile]:
    count = _TEXTS_READ if with_topics else 0
    return tx.later(
        "orchestrators/profiles/sum", person=person, audiences=audiences, count=count
    ).then(lambda row: _summed(row, now, config) if row else UserProfile(person=person))


def _summed(row: Row, now: datetime, config: Config) -> UserProfile:
    first, last = from_micros(row["first_at"]), from_micros(row["last_at"])
    known = familiarity(row["signals"], last - first, now - last, config.familiarity_half_life)
    quality, written = round(row["quality"] / row["signals"], 10), row["written"] or {}
    given = Counter(topic for _, listed, _ in row["latest"] for topic in listed or ())
    names = {name for *_, linked in row["latest"] for name in linked} | {row["name"]}
    found = topics([text for text, *_ in row["latest"] if text], names, _MOST_LISTED)
    return UserProfile(
        person=row["person"],
        familiarity=known,
        stage=stage(known, quality),
        quality=quality,
        signals=row["signals"],
        last_at=last,
        style=_listed(style(Manner(*row["manner"])), written.get("style")),
        topics=_listed([topic for topic, _ in given.most_common()], written.get("topics"), found),
        summary=written.get("summary"),
    )


def _listed(*sources: list[str] | None) -> tuple[str, ...]:
    items: dict[str, str] = {}
    for item in (item for source in sources for item in source or ()):
        items.setdefault(item.casefold().removeprefix("the "), item)
    return tuple(items.values())[:_MOST_LISTED]
