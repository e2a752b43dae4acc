"""Roles held in memory, so that a batch can use those that its own earlier messages state.

This is the one place outside Cypher that decides which role holds and what a chain of roles means.
It follows `fragments/holds.cypher` and `social/inference/kinship.cypher`, and a property test
holds the two to the same answers.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from datetime import datetime
from typing import NamedTuple

from graphbrain.perception import roles
from graphbrain.social import kinship
from graphbrain.social.kinship import Held, Party
from graphbrain.types.models import Gender, Role

_FOLDS = {"PC": "S", "SP": "P", "SS": "S", "CS": "C", "CP": "W", "WC": "C", "PW": "P"}
_RETURNS = ("PC", "SS", "CP", "WW")
_LONGEST_CHAIN = 12
_MOST_CHAINS = 64


class Edge(NamedTuple):
    """A RELATED edge: `a` is `role` of `b`. The ids are those after merges."""

    id: str
    a: str
    b: str
    role: str
    kind: str
    inverse: str | None
    bond: str
    gender: Gender | None
    since: datetime | None
    until: datetime | None
    at: datetime
    seq: int
    how: str
    audience: str

    def other(self, person: str) -> str:
        return self.b if person == self.a else self.a

    def has_begun(self, now: datetime) -> bool:
        return self.since is None or self.since <= now

    def is_over(self, now: datetime) -> bool:
        return self.until is not None and self.until <= now

    def replaces(self, old: "Edge", now: datetime) -> bool:
        return (
            self.bond == old.bond
            and (self.at, self.seq, self.id) > (old.at, old.seq, old.id)
            and self.has_begun(now)
            and not (old.since and self.is_over(old.since))
            and (not (self.since and self.is_over(now)) or self.kind in (old.kind, old.inverse))
        )


class _Chain(NamedTuple):
    people: tuple[str, ...]
    edges: tuple[Edge, ...]


class RoleGraph:
    """The roles around some people, of several audiences."""

    def __init__(self, edges: Iterable[Edge] = (), genders: Mapping[str, Gender] = {}) -> None:
        self.genders = genders
        """Those that the host has declared."""
        self.edges: dict[str, dict[str, Edge]] = defaultdict(dict)
        for edge in edges:
            self.add(edge)

    def add(self, edge: Edge) -> None:
        """As in the graph, an edge that is stated again keeps its latest statement."""
        old = self.edges[edge.a].get(edge.id)
        if old is None or (old.at, old.seq, old.how) <= (edge.at, edge.seq, edge.how):
            self.edges[edge.a][edge.id] = self.edges[edge.b][edge.id] = edge


class RoleView:
    """The roles as those who may hear `audiences` know them at the time `now`."""

    def __init__(self, graph: RoleGraph, audiences: Collection[str], now: datetime) -> None:
        self._graph, self._audiences, self._now = graph, audiences, now

    def held(self, person: str) -> list[Held]:
        """A person's roles that hold, as `kinship.held` gives them, but without names."""
        found: list[Held] = []
        for edge in self._holding(person):
            holder, of = (Party(id, "", self._gender(id)) for id in (edge.a, edge.b))
            period = {"since": edge.since, "until": edge.until}
            role = Role(id=edge.id, person=edge.a, role=edge.role, of=edge.b, **period)
            found += kinship.both_ways(role, holder, of, edge.how)
        return [tie for tie in found if tie.person.id == person]

    def gender(self, person: str) -> Gender | None:
        """The declared gender or, for somebody with a role that holds, what their roles show."""
        return self._gender(person) if self._holding(person) else self._graph.genders.get(person)

    def inferred(self, person: str, to: str) -> set[str]:
        """The kinds of role that chains of stated roles give `person` to another."""
        kinds: set[str] = set()
        for family in kinship.FAMILIES:
            chains = self._chains(to, person, family)
            if all(len(chain.edges) > 1 for chain in chains):
                meant, _ = kinship.meanings(_runs(chain, family) for chain in chains)
                kinds.update(roles.kind_of(name).name for name in meant)
        return kinds

    def _visible(self, person: str) -> Iterator[Edge]:
        return (e for e in self._graph.edges[person].values() if e.audience in self._audiences)

    def _holding(self, person: str) -> list[Edge]:
        by_other, now = defaultdict(list), self._now
        for edge in self._visible(person):
            if edge.a != edge.b:
                by_other[edge.other(person)].append(edge)
        return [
            edge
            for between in by_other.values()
            for edge in between
            if edge.has_begun(now)
            and not edge.is_over(now)
            and not any(later.replaces(edge, now) for later in between)
        ]

    def _gender(self, person: str) -> Gender | None:
        words = [e for e in self._visible(person) if e.a == person and e.gender]
        words.sort(key=lambda edge: edge.gender or "")
        latest = max(words, key=lambda edge: (edge.at, edge.seq), default=None)
        return self._graph.genders.get(person) or (latest.gender if latest else None)

    def _chains(self, origin: str, target: str, kinds: Collection[str]) -> list[_Chain]:
        """The shortest chains to `target` by way of each of their own relatives."""
        found: list[_Chain] = []
        seen, frontier = {origin}, {origin: [_Chain((origin,), ())]}
        for _ in range(_LONGEST_CHAIN if origin != target else 0):
            reached: dict[str, list[_Chain]] = defaultdict(list)
            for person, chains in frontier.items():
                for edge in self._holding(person):
                    if edge.kind in kinds and (other := edge.other(person)) not in seen:
                        reached[other] += (_Chain((*p, other), (*e, edge)) for p, e in chains)
            frontier = {other: sorted(chains)[:_MOST_CHAINS] for other, chains in reached.items()}
            found += frontier.pop(target, ())
            seen.update(frontier)
        return found[:_MOST_CHAINS]


def _runs(chain: _Chain, family: Mapping[str, str]) -> list[str]:
    """The runs of steps that a chain may mean. The Cypher query explains the notation."""
    runs = [""]
    for person, edge in zip(chain.people, chain.edges, strict=False):
        word = family[edge.kind if edge.b == person else edge.inverse or ""]
        for index, letter in enumerate(word):
            longer = []
            for run in runs:
                two, began = run[-1:].upper() + letter, run[-1:].islower()
                if two in _FOLDS:
                    longer.append(run[:-1] + (_FOLDS[two].lower() if began else _FOLDS[two]))
                else:
                    longer.append(run + (letter if index else letter.lower()))
                if two in _RETURNS and not (began and index == len(word) - 1):
                    longer.append(run[:-1])
            runs = list(dict.fromkeys(longer))
    return [run.upper() for run in runs]
