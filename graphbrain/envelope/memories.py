"""Renders the `<memories>` section within its budget."""

from collections.abc import Sequence

from graphbrain.envelope import lines
from graphbrain.envelope.markup import distinct_labels, element, label
from graphbrain.memory.recall import Found
from graphbrain.perception.sentences import sentences
from graphbrain.perception.terms import terms

_LONGEST = 400  # characters of one memory
_WEAKEST = 0.4  # of the best score: what lies far below it is padding


def section(
    found: Sequence[Found], question: str, agent: str, budget: int
) -> tuple[str, list[Found]]:
    """The best memories that fit, in the order of their times, and which those are."""
    labels = distinct_labels({f.memory.speaker: f.name or "" for f in found if f.memory.speaker})
    labels[agent] = "you"
    wanted = set(terms(question))
    offered: dict[tuple[str | None, str], tuple[Found, str]] = {}
    for candidate in (f for f in found if f.memory.score >= _WEAKEST * found[0].memory.score):
        memory = candidate.memory
        attributes = {"by": labels.get(memory.speaker or ""), "on": memory.at.date().isoformat()}
        text = _excerpt(memory.text, wanted)
        line = element("memory", text, attributes) + "\n"
        offered.setdefault((memory.speaker, text), (candidate, line))
    chosen = lines.fit("memories", offered.values(), lambda pair: pair[1], budget)
    in_order = sorted(chosen, key=lambda pair: pair[0].memory.at)
    text = lines.section("memories", [line for _, line in in_order])
    return text.rstrip(), [candidate for candidate, _ in in_order]


def _excerpt(text: str, wanted: set[str]) -> str:
    """A long text from the sentence that has most of the wanted terms."""
    if len(text) > _LONGEST and (parts := sentences(text)):
        best = max(range(len(parts)), key=lambda i: len(wanted.intersection(terms(parts[i]))))
        text = ("… " if best else "") + " ".join(parts[best : best + 20])
    return label(text, _LONGEST)
