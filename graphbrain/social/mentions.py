"""Decides whom a name refers to, using only what the message's listeners may know.

A name is first matched against the people whom the host has declared and the listeners themselves.
Remaining names are matched against the listeners' other acquaintances. So somebody whom the
listeners have not heard of can neither be linked nor make a name ambiguous.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from graphbrain.audiences.rooms import Stay
from graphbrain.graph.store import Row
from graphbrain.perception.names import Reference, Text, Words


@dataclass(frozen=True)
class Candidate:
    """A person, and one of the names that they go by."""

    person: str
    name: str
    words: Words
    declared: bool
    stays: tuple[Stay, ...]
    merged: tuple[str, ...]
    introduced: bool

    @classmethod
    def from_row(cls, row: Row) -> "Candidate":
        return cls(
            person=row["person"],
            name=row["name"],
            words=tuple(row["words"]),
            declared=row["declared"],
            stays=tuple(Stay(*epochs) for epochs in row.get("epochs", ())),
            merged=tuple(row.get("merged", ())),
            introduced=row.get("introduced", False),
        )


def resolve(
    text: Text,
    candidates: list[Candidate],
    listening: Collection[str],
    known: Callable[[set[str]], Collection[str]],
) -> tuple[list[Reference], list[Reference]]:
    """Two lists of references: to declared people and listeners, and to other `known` people."""
    plain = text.take(bearers(c for c in candidates if c.declared or c.person in listening))
    rest = [c for c in candidates if text.holds(c.words)]
    acquainted = known({c.person for c in rest}) if rest else ()
    return plain, text.take(bearers(c for c in rest if c.person in acquainted))


def bearers(candidates: Iterable[Candidate]) -> dict[Words, set[str]]:
    people = defaultdict(set)
    for candidate in candidates:
        people[candidate.words].add(candidate.person)
    return people
