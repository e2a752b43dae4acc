"""The part of the graph that resolving a run of messages needs, held in memory.

Resolving adds each message's people and roles to it, so a later message of the batch is understood
as if the earlier ones had been stored.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from graphbrain.audiences.audiences import Audience
from graphbrain.audiences.knowledge import Knowledge
from graphbrain.ingest.conversation import Conversation
from graphbrain.ingest.records import Record
from graphbrain.perception import names
from graphbrain.perception.names import Text, Words
from graphbrain.social.mentions import Candidate
from graphbrain.social.role_graph import RoleGraph, RoleView


class Directory:
    """The people whom some texts might name."""

    def __init__(self, candidates: Iterable[Candidate] = ()) -> None:
        self._by_key: dict[str, list[Candidate]] = defaultdict(list)
        for candidate in candidates:
            self._by_key[names.key(candidate.words)].append(candidate)

    def all(self) -> list[Candidate]:
        return [candidate for filed in self._by_key.values() for candidate in filed]

    def candidates(self, text: Text) -> list[Candidate]:
        """Those who have a name that ends in one of the text's words."""
        return [c for key in self._by_key.keys() & text.keys() for c in self._by_key[key]]

    def bearers(self, name: Words) -> list[Candidate]:
        return [c for c in self._by_key.get(names.key(name), ()) if c.words == name] if name else []

    def add(self, id: str, name: str, *, introduced: bool) -> None:
        """File somebody who is about to be created, unless they turn out to exist."""
        for words in names.forms(name if introduced else id, name, ()):
            if all(id != c.person and id not in c.merged for c in self.bearers(words)):
                new = Candidate(id, name, words, False, (), (), introduced)
                self._by_key[names.key(words)].append(new)


@dataclass
class Snapshot:
    agent: str
    room: str | None
    """`None` for a note."""
    talk: Conversation
    directory: Directory = field(default_factory=Directory)
    stored: dict[str, Record] = field(default_factory=dict)
    """The messages that are replied to, and those resolved so far, by id."""
    knowledge: dict[Audience, Knowledge] = field(default_factory=dict)
    roles: RoleGraph = field(default_factory=RoleGraph)
    merged: dict[str, str] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    """Those of the people whose roles were loaded."""
    once_unnamed: set[str] = field(default_factory=set)
    """The relatives who had no name, and have been given one."""

    def kept(self, person: str) -> str:
        """The id of the person whom an id stands for."""
        return self.merged.get(person, person)

    def roles_for(self, audience: Audience, at: datetime) -> RoleView:
        return RoleView(self.roles, self.knowledge[audience].audiences, at)

    def acquaint(self, people: Iterable[str], audience: Audience) -> None:
        """Whoever may hear a new role or rating has now heard of its people."""
        for knowledge in self.knowledge.values():
            if audience.id in knowledge.audiences:
                knowledge.acquaintances.update(map(self.kept, people))
