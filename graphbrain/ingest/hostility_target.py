"""Decides which addressees a hostile message is aimed at. If that is unclear, nobody is blamed."""

import re
from collections.abc import Mapping

from graphbrain.ingest.records import How
from graphbrain.perception.names import Text
from graphbrain.social import mentions

_MACHINE = re.compile(r"\b(?:bot|chatbot|robot|assistant|machine|ai)\b", re.IGNORECASE)


def blamed(
    sharp: str,
    listeners: list[mentions.Candidate],
    addressed: Mapping[str, How],
    implied: str | None,
) -> set[str]:
    """The ids of the people whom the hostile sentences in `sharp` are aimed at.

    `implied` is an addressee that was inferred and that the text does not name.
    """
    named = Text(sharp).take(mentions.bearers(listeners))
    if called := {reference.person for reference in named if reference.calls}:
        return called & addressed.keys()
    if given := {person for person, how in addressed.items() if how == "to"}:
        return given
    if addressed:
        return set(addressed) if len(addressed) == 1 and not named else set()
    may_mean_another = any(r.person != implied for r in named) or _MACHINE.search(sharp)
    return {implied} if implied and not may_mean_another else set()
