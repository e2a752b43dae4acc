"""Finds the latest word on a matter, which often shares no word with the question.

"Who is our broadband with?" finds "Zipfibre is cheap, let's switch broadband". Two days later comes
"Zipfibre don't do our street". What joins the two is a rare word of the first exchange.
"""

from collections.abc import Iterator
from datetime import timedelta
from itertools import islice

from graphbrain.audiences.presence import Presence
from graphbrain.graph import search
from graphbrain.graph.store import Later, Tx
from graphbrain.memory.question import Question
from graphbrain.memory.recall import Found, Query, Recalled, recalled
from graphbrain.perception.languages import query_terms
from graphbrain.perception.topics import everyday

PAUSE = timedelta(hours=2)
"""The silence that ends an exchange."""

_LEADS = 3  # matches that are followed up
_MOST_CLUES = 30
_RARE = 5  # messages
_FOLLOWED = 3
_SHARE = 0.7  # of a lead's score, for each clue
_BESIDE = 0.8  # of that, for a word of a line beside the lead
_NEAR = 3  # lines


def followed_up(
    tx: Tx, scene: Presence, question: Question, query: Query, count: int, first: Recalled
) -> Later[Recalled]:
    """`first`, and the later exchanges that take up its best matches, by up to `count` clues."""
    said: dict[str, tuple[Found, float]] = {}
    known = {*question.terms, *(t for name in scene.names.values() for t in query_terms(name))}
    most = min(count, _MOST_CLUES)
    for line, weight in sorted(_leads(first), key=lambda lead: -lead[1]):
        if len(said) >= most:
            break
        for term in query_terms(line.memory.text):
            if term not in known:
                said.setdefault(term, (line, weight))
    # Each clue costs a search, and a word such as "great" would hardly ever prove rare.
    clues = [
        {
            "searches": search.among(tx, scene.audiences, [term]),
            "weight": weight,
            "after": line.memory.at,
        }
        for term, (line, weight) in islice(said.items(), most)
        if term not in everyday("empty")
    ]
    if not (clues and question.terms):
        return Later.known(first)
    return tx.later(
        "memory/follow_up",
        audiences=scene.audiences,
        clues=clues,
        pause=PAUSE.seconds,
        rare=_RARE,
        count=_FOLLOWED,
        wide=_FOLLOWED,
        skip=list(query.skip),
    ).then(lambda row: _joined(first, recalled(row)))


def _leads(first: Recalled) -> Iterator[tuple[Found, float]]:
    leads = {f.node: f for f in [found for found in first.best if found.is_match][:_LEADS]}
    for lead in leads.values():
        yield lead, _SHARE * lead.memory.score
    for line, steps in first.around:
        for node, step in steps:
            of = leads.get(node)
            if of and abs(step) <= _NEAR and abs(line.memory.at - of.memory.at) <= PAUSE:
                yield line, _BESIDE * _SHARE * of.memory.score


def _joined(first: Recalled, later: Recalled) -> Recalled:
    """A later message adds to any score that it had, but never outranks the best match."""
    best = {found.node: found for found in first.best}
    most = first.best[0].memory.score
    for found in later.best:
        before = best[found.node].memory.score if found.node in best else 0.0
        memory = found.memory.model_copy(update={"score": min(found.memory.score + before, most)})
        best[found.node] = found._replace(memory=memory)
    return Recalled(list(best.values()), [*first.around, *later.around])
