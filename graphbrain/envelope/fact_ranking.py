"""Ranks the current facts by how much each could change the reply to a question.

It uses nothing but visible facts, so hidden text cannot move a line of `<minds>`.
"""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from math import log
from typing import NamedTuple

from graphbrain.audiences.presence import Presence
from graphbrain.memory.question import Question
from graphbrain.perception.grounding import DOUBTED
from graphbrain.social.facts.current import Current

# Points. A word of the question that only one fact has is worth 1.
_MEANING = 0.4  # for each standard deviation of likeness, or half that for a bare quote
_THEN, _ALSO_THEN = 2.0, 1.0  # for a fact of the days asked about: said then, or due then
_PROMISE, _PROMISE_ALONE = 0.6, 2.0  # the second if the question has no other words
_OWN_CONSTRAINT, _OWN_LASTING, _ANY_CONSTRAINT = 1.0, 0.5, 0.5
_THEIRS = 1.5  # a factor, for a match that is about the person asked after
# What a fact needs, in points and as a share of the best, to be told at all and to be sure.
_LEAST, _WEAKEST = 0.45, 0.3
_SURE, _SURE_SHARE = 1.0, 0.85


class Ranked(NamedTuple):
    """Each list has the best first."""

    sure: list[Current]
    """These go into `<minds>`, which the model takes as what matters."""
    possible: list[Current]
    """These go among the search results of `<memories>`."""


def ranked(
    facts: Sequence[Current], alike: Mapping[str, float], question: Question, scene: Presence
) -> Ranked:
    own_terms = {fact.said.id: fact.terms for fact in facts}
    wanted = set(question.terms)
    bearers = Counter(term for terms in own_terms.values() for term in terms & wanted)
    concerned = set(question.people) or {scene.viewer or ""}

    def score(fact: Current) -> float:
        said = fact.said
        match = sum(1 / (1 + log(bearers[term]) / 2) for term in own_terms[said.id] & wanted)
        match += (_MEANING if said.text else _MEANING / 2) * alike.get(said.id, 0)
        if not said.people.isdisjoint(question.people):
            match *= _THEIRS
        # `<memories>` has a quote's words too, with those around them. So a quote goes in only if
        # it is current, and has more than a stray word of the question.
        is_stale = not said.is_standing and (fact.is_faded or fact.status == "past")
        is_stray = len(own_terms[said.id] & wanted) < min(2, len(wanted) / 2)
        if said.text and said.confidence <= DOUBTED:
            return 0.0 if is_stray else match
        if not said.text and (is_stale or is_stray):
            match = min(match / 2 if is_stale else match, _LEAST)
        return match + _timeliness(fact, question) + _standing(fact, question, concerned, scene)

    scores = [(score(fact), fact.said.id, fact) for fact in facts]
    scores.sort(key=lambda entry: entry[:2], reverse=True)
    best = scores[0][0] if scores and question.text else 0
    found = Ranked([], [])
    for points, _, fact in scores:
        if points >= max(_SURE, _SURE_SHARE * best):
            found.sure.append(fact)
        elif points >= max(_LEAST, 0 if fact.said.constraint else _WEAKEST * best):
            found.possible.append(fact)
    return found


def _timeliness(fact: Current, question: Question) -> float:
    said, today = fact.said, question.now.date()
    is_past = bool(question.days) and question.days[0] < today
    weight = 0.5 if question.terms else 1  # "tomorrow" may only be when something else matters
    if is_past and said.text and said.at.date() in question.days:
        return weight * _THEN
    if fact.due and fact.due.date() in question.days:
        return _ALSO_THEN if is_past else weight * _THEN
    return _ALSO_THEN if question.wants_plans and fact.due and fact.due.date() >= today else 0.0


def _standing(
    fact: Current, question: Question, concerned: Collection[str], scene: Presence
) -> float:
    """What a fact is worth whether or not it shares a word with the question."""
    said, is_theirs = fact.said, not fact.said.people.isdisjoint(concerned)
    if not question.text:  # the host asks for the state of the room
        is_here = (
            said.speaker == scene.viewer
            or said.speaker in scene.present
            or said.speaker in scene.focus
        )
        return (2 if said.is_standing else 1) * (is_here and not fact.is_faded) + is_theirs / 10
    if question.wants_promises and fact.status == "open":
        points = _PROMISE if question.terms else _PROMISE_ALONE
        if not question.people or said.speaker in concerned:
            return points
        return points / 2 if is_theirs else 0.0  # it is owed to them
    if question.is_small_talk or fact.is_faded:
        return 0.0
    if question.people and is_theirs and not (question.terms or question.days):
        # "Any news of Ben?"
        return 0.0 if question.wants_promises else 2.0 if said.is_standing else 1.0
    if said.lasts != "always" or question.is_lookup:
        return 0.0
    if is_theirs:
        if said.constraint:
            # In a group, whoever asks for advice mostly asks on behalf of the others.
            is_meant = question.is_named or len(scene.present) == 1
            return _OWN_CONSTRAINT if question.wants_advice and is_meant else _ANY_CONSTRAINT
        return _OWN_LASTING if question.people else 0.0
    return _ANY_CONSTRAINT if said.constraint and not question.is_named else 0.0
