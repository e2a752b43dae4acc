"""Finds whether two people have made up after a quarrel.

It is decided when reading, over the messages that those present heard. So an apology in private
mends nothing in front of others, and retracting either message brings the quarrel back.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from graphbrain.graph.store import Tx
from graphbrain.perception.rules import amends

Pair = tuple[str, str]

_ANSWER_WITHIN_MS = 86_400_000
_ANSWER_AMONG = 3  # messages to the one who apologised; a later "it's fine" is about something else


class Said(NamedTuple):
    """A message from one of the two. Times are in epoch milliseconds."""

    speaker: str
    at: int
    text: str
    is_to_other: bool
    is_sharp: bool


class Peace(NamedTuple):
    at: int
    sharp_since: list[int]
    """The times of the sharp messages that came after it."""


def among(tx: Tx, quarrels: Mapping[Pair, int], audiences: list[str]) -> dict[Pair, Peace]:
    """The pairs who have made up. `quarrels` gives the time at which each pair's trouble began."""
    if not quarrels:
        return {}
    rows = tx.later(
        "social/ties/aftermath",
        quarrels=[{"a": a, "b": b, "since": since} for (a, b), since in quarrels.items()],
        audiences=audiences,
        length=amends.READ_LENGTH,
    ).get()
    found = {(a, b): latest(Said(*said) for said in talk) for a, b, talk in rows}
    return {pair: peace for pair, peace in found.items() if peace}


def latest(talk: Iterable[Said]) -> Peace | None:
    """The last time that one of the two forgave the other, or accepted the other's apology."""
    peace: Peace | None = None
    apology, answers = None, 0
    for said in talk:
        if said.is_sharp:
            apology = None
            if peace:
                peace.sharp_since.append(said.at)
            continue
        is_answer = False
        if said.is_to_other and apology and apology.speaker != said.speaker:
            answers += 1
            is_answer = answers <= _ANSWER_AMONG and said.at - apology.at <= _ANSWER_WITHIN_MS
        if said.is_to_other and (amends.accepts if is_answer else amends.forgives)(said.text):
            peace, apology = Peace(said.at, []), None
        elif amends.apologises(said.text):
            apology, answers = said, 0
    return peace
