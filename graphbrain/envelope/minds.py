"""Renders the `<minds>` section within its budget."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime, timedelta

from graphbrain.envelope import lines
from graphbrain.envelope.markup import element, label, tag
from graphbrain.orchestrators.mental_model import Divergence, Held, Statement, Survey
from graphbrain.perception.terms import terms
from graphbrain.types.minds import UserProfile

_LONGEST = 160  # characters of a quote or a summary
_MOST_NAMED = 3
_MOST_OUTDATED = 3
_MOST_TRIED = 12  # lines, since each must be counted in tokens
_FRESH = timedelta(days=1)
_UNSURE = 0.3
_PREPOSITIONS = {"time": "at", "day": "on"}
_TAGS = {"belief": "believes", "desire": "wants", "intention": "plans"}


def section(
    found: Survey,
    profile: UserProfile | None,
    labels: Mapping[str, str],
    viewer: str,
    question: str,
    exclude: Collection[str],
    now: datetime,
    budget: int,
) -> str:
    """Outdated beliefs go first, then the viewer's profile, then what people have said they think.

    Within each, what shares words with the question leads.
    """
    wanted, disputed = set(terms(question)), {d.missed.topic for d in found.outdated}

    def bearing(statement: Statement) -> int:
        text = f"{statement.subject} {statement.key} {statement.value}"
        return len(wanted.intersection(terms(text))) if wanted else 0

    def is_worth_saying(held: Held) -> bool:
        said = held.own or held.latest
        if (said.message and said.message[1] in exclude) or said.topic in disputed:
            return False
        is_personal = (
            said.kind == "belief" and said.about == held.holder and said.basis != "opinion"
        )
        is_aim = said.kind != "belief" and said.value is not False
        return is_aim or is_personal or not question or bearing(said) > 0

    def urgency(held: Held) -> tuple[object, ...]:
        is_viewers, is_belief = held.holder == viewer, held.latest.kind == "belief"
        return bearing(held.latest), not is_belief, is_viewers, held.confidence(now), held.latest.id

    def matters(divergence: Divergence) -> bool:
        is_fresh = now - divergence.missed.at <= _FRESH
        is_named = any(wanted.intersection(terms(labels[p])) for p in divergence.people)
        is_asked = not question or is_named or bearing(divergence.missed) > 0
        return is_fresh or is_asked or viewer in divergence.people

    outdated = sorted(
        filter(matters, found.outdated),
        key=lambda d: (bearing(d.missed), d.missed.id),
        reverse=True,
    )
    stated = sorted(filter(is_worth_saying, found.stated), key=urgency, reverse=True)
    offered = [
        *(_outdated(divergence, labels) for divergence in outdated[:_MOST_OUTDATED]),
        *_profile(profile, labels),
        *(_attitude(held, labels, now) for held in stated[:_MOST_TRIED]),
    ]
    return lines.fitting("minds", list(dict.fromkeys(offered)), budget)


def _outdated(divergence: Divergence, labels: Mapping[str, str]) -> str:
    attributes = {
        "who": _some([labels[person] for person in divergence.people]),
        "still_believes": _worded(divergence.believed, labels),
        "has_not_heard": _worded(divergence.missed, labels),
    }
    return tag("outdated", attributes)


def _profile(profile: UserProfile | None, labels: Mapping[str, str]) -> Iterator[str]:
    if profile and (profile.stage != "stranger" or profile.style or profile.summary):
        attributes = {
            "name": labels[profile.person],
            "to_you": profile.stage,
            "style": ", ".join(map(label, profile.style)) or None,
            "summary": profile.summary and label(profile.summary, _LONGEST),
        }
        yield tag("person", attributes)


def _attitude(held: Held, labels: Mapping[str, str], now: datetime) -> str:
    said = held.own or held.latest
    attributes = {
        "who": labels[held.holder],
        "on": held.due.date().isoformat() if held.due else None,
        "faded": "true" if held.confidence(now) < _UNSURE else None,
    }
    text = label(said.quote, _LONGEST) if said.quote else _worded(said, labels)
    # They may since have heard otherwise, where not all of those present were listening.
    name = "said" if said.kind == "belief" and said.message else _TAGS[said.kind]
    return element(name, text, attributes) + "\n"


def _worded(statement: Statement, labels: Mapping[str, str]) -> str:
    """In words that do not depend on who said them."""
    subject = labels[statement.about] if statement.about else statement.subject
    if statement.quote and not statement.about:
        return label(statement.quote, _LONGEST)
    if isinstance(statement.value, bool):
        return label(f"{subject}: {'' if statement.value else 'not '}{statement.key}", _LONGEST)
    if preposition := _PREPOSITIONS.get(statement.key):
        value = statement.value.removeprefix("not ")
        denial = "" if value == statement.value else "not "
        return label(f"{subject} is {denial}{preposition} {value}", _LONGEST)
    return label(f"{subject}'s {statement.key} is {statement.value}", _LONGEST)


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + " and others" * (len(names) > _MOST_NAMED)
