"""Renders the `<minds>` section within its budget."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import timedelta
from typing import NamedTuple

from graphbrain.envelope import lines
from graphbrain.envelope.dating import with_dates
from graphbrain.envelope.fact_ranking import Ranked
from graphbrain.envelope.markup import element, label, tag
from graphbrain.memory.question import Question
from graphbrain.orchestrators.mental_model import Divergence
from graphbrain.social.facts.current import Current, wording
from graphbrain.types.minds import UserProfile

_LONGEST = 240  # characters of a fact or a summary
_MOST_NAMED = 3
_MOST_OUTDATED = 3
_MOST_TRIED = 24  # lines, since each must be counted in tokens
_FRESH = timedelta(days=1)
_TAGS = {"belief": "believes", "desire": "wants", "intention": "plans"}
_CLOSE = ("friend", "confidant")
_WELL_KNOWN = ("familiar", *_CLOSE)


class Minds(NamedTuple):
    section: str = ""
    more: Sequence[str] = ()
    """Lines for `<memories>`: the facts that are less sure to matter, or that had no room."""
    told: Collection[tuple[str, str]] = ()
    """The room and id of the message behind each fact in the section."""
    facts: Mapping[str, Sequence[str]] = {}
    """The ids of the facts that each line gives, whether it is in the section or in `more`."""


def section(
    facts: Ranked,
    outdated: Sequence[Divergence],
    profile: UserProfile | None,
    labels: Mapping[str, str],
    viewer: str,
    question: Question,
    exclude: Collection[tuple[str | None, str]],
    budget: int,
) -> Minds:
    """Of the lines that fit, the lasting facts come first."""
    behind = [d for d in outdated if _matters(d, question, labels, viewer)]
    behind = sorted(behind, key=lambda d: d.missed.id, reverse=True)[:_MOST_OUTDATED]
    told = {statement.id for d in behind for statement in (d.believed, d.missed)}

    def is_new(fact: Current) -> bool:
        # The host's own history holds the words of `exclude`, but not an LLM's reading of them.
        said = fact.said
        return said.id not in told and bool(
            said.text or not said.message or said.message not in exclude
        )

    sure, possible = ([*filter(is_new, some)][:_MOST_TRIED] for some in facts)
    worded = {_fact(fact, labels, question): fact for fact in sure}
    missed = {_outdated(d, labels): [d.believed.id, d.missed.id] for d in behind}
    offered = [*missed, *worded, *_profile(profile, labels, question)]
    chosen = lines.fit("minds", offered, str, budget)
    chosen.sort(key=lambda line: not (line in worded and worded[line].said.lasts == "always"))
    rest = [fact for line, fact in worded.items() if line not in chosen] + possible
    more = {_memory(f, labels, question): f for f in rest if _is_worth_passing_on(f, question)}
    return Minds(
        lines.section("minds", chosen).rstrip(),
        list(more),
        {said.message for line in chosen if line in worded and (said := worded[line].said).message},
        missed | {line: [fact.said.id] for line, fact in (worded | more).items()},
    )


def _is_worth_passing_on(fact: Current, question: Question) -> bool:
    """A quote that merely matches is found better as a message, with the lines around it."""
    is_asked_for = question.wants_promises and fact.status == "open"
    return bool(fact.said.text or is_asked_for or fact.said.constraint)


def _matters(
    divergence: Divergence, question: Question, labels: Mapping[str, str], viewer: str
) -> bool:
    missed = divergence.missed
    if not question.text or not set(question.people).isdisjoint(divergence.people):
        return True
    if not set(question.terms).isdisjoint((missed.terms or "").split()):
        return True
    return question.now - missed.at <= _FRESH or viewer in divergence.people


def _outdated(divergence: Divergence, labels: Mapping[str, str]) -> str:
    attributes = {
        "who": _some([labels[person] for person in divergence.people]),
        "still_believes": label(wording(divergence.believed, labels), _LONGEST),
        "has_not_heard": label(wording(divergence.missed, labels), _LONGEST),
    }
    return tag("outdated", attributes)


def _profile(
    profile: UserProfile | None, labels: Mapping[str, str], question: Question
) -> Iterator[str]:
    """How well somebody is known, and how they write, shape a chat but not a plain answer."""
    if profile is None or question.is_lookup:
        return
    stage = profile.stage if profile.stage in _WELL_KNOWN else None
    is_telling = (
        profile.summary or stage in _CLOSE or (not question.text and (stage or profile.style))
    )
    if is_telling:
        attributes = {
            "name": labels[profile.person],
            "to_you": stage,
            "style": ", ".join(map(label, profile.style)) or None,
            "summary": profile.summary and label(profile.summary, _LONGEST),
        }
        yield tag("person", attributes)


def _fact(fact: Current, labels: Mapping[str, str], question: Question) -> str:
    """An LLM's sentence stands alone. A quote needs its speaker, and the date that it means."""
    said, status = fact.said, None if fact.status == "current" else fact.status
    is_timeless = (
        said.lasts == "always"
        and said.text
        and said.about
        and not question.days
        and not question.is_lookup
    )
    since = None if is_timeless or (fact.due and not question.days) else said.at.date().isoformat()
    if said.text:
        attributes = {"said": since, "status": status}
        return element("fact", label(said.text, _LONGEST), attributes) + "\n"
    attributes = {
        "who": labels.get(said.speaker or ""),
        "to": labels.get(said.owed_to or ""),
        "on": fact.due.date().isoformat() if fact.due else None,
        "said": since if said.at.date() != question.now.date() else None,
        "status": status,
        "faded": "true" if fact.is_faded and not status else None,
    }
    text = said.quote or wording(said, labels)
    text = text if fact.due else with_dates(text, said.at, question.now)
    # They may since have heard otherwise, where not all of those present were listening.
    name = "said" if said.kind == "belief" and said.message else _TAGS[said.kind]
    return element(name if said.speaker else "fact", label(text, _LONGEST), attributes) + "\n"


def _memory(fact: Current, labels: Mapping[str, str], question: Question) -> str:
    said = fact.said
    attributes = {
        "by": None if said.text else labels.get(said.speaker or ""),
        "on": said.at.date().isoformat(),
        "status": None if fact.status == "current" else fact.status,
    }
    text = said.text or with_dates(said.quote or wording(said, labels), said.at, question.now)
    return element("memory", label(text, _LONGEST), attributes) + "\n"


def _some(names: Sequence[str]) -> str:
    return ", ".join(names[:_MOST_NAMED]) + " and others" * (len(names) > _MOST_NAMED)
