"""Tells whether the viewer would get a better answer with nobody else listening."""

from collections.abc import Callable, Iterable

from graphbrain.audiences.presence import Presence
from graphbrain.graph import search
from graphbrain.graph.store import Tx
from graphbrain.memory.question import Question
from graphbrain.perception import values
from graphbrain.perception.languages import search_terms

_MATCHES = 10


def is_better(tx: Tx, scene: Presence, question: Question) -> Callable[[Iterable[str]], bool]:
    """A test of the prompt's lines: whether something private has more of the question's words.

    It must have at least half of them, so that one stray word does not count.
    """
    asked = set(question.terms).difference(question.asides) if not question.is_small_talk else set()
    searches = search.among(tx, scene.private, sorted(asked))
    found = tx.later(
        "memory/in_private", searches=searches, audiences=scene.private, count=_MATCHES
    )

    def beats(lines: Iterable[str]) -> bool:
        told = (terms for text, terms in found.get() if not _is_no_answer(text))
        private = max((len(asked.intersection(terms.split())) for terms in told), default=0)
        if not private or 2 * private < len(asked):
            return False
        answers = (line for line in lines if not _is_no_answer(line))
        return all(len(asked.intersection(search_terms(line))) < private for line in answers)

    return beats


def _is_no_answer(text: str) -> bool:
    return text.rstrip().endswith("?") or values.GAP in text
