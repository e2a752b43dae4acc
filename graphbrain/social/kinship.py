"""What one person is, or may be, to another.

Chains of roles are followed and folded in `cypher/social/inference/kinship.cypher`. This module
names the result.
"""

from collections.abc import Collection, Iterable, Iterator
from datetime import datetime
from typing import NamedTuple

from graphbrain.graph.raw import native
from graphbrain.graph.store import Later, Row, Tx
from graphbrain.perception import roles
from graphbrain.types.models import Gender, Kinship, Role

_KIN = {
    "parent": "P",
    "child": "C",
    "sibling": "S",
    "spouse": "W",
    "grandparent": "PP",
    "grandchild": "CC",
    "great-grandparent": "PPP",
    "great-grandchild": "CCC",
    "aunt_or_uncle": "PS",
    "niece_or_nephew": "SC",
    "cousin": "PSC",
    "parent-in-law": "WP",
    "child-in-law": "CW",
}
_WORK = {"manager": "M", "report": "R", "colleague": "K"}
FAMILIES = [_KIN, _WORK]
_NAMES = {steps: kind for kind, steps in _KIN.items()} | {
    "WS": "sibling-in-law",
    "SW": "sibling-in-law",
    "PSW": "aunt_or_uncle",
    "WSC": "niece_or_nephew",
}
UNNAMED = "graphbrain:unnamed:"
"""How the id begins of a relative who was first spoken of without a name."""

_PER_STEP = 0.95  # a chain assumes whole siblings and one marriage each, which may not be so
_FROM_TEXT = 0.9


class Party(NamedTuple):
    id: str
    name: str
    gender: Gender | None


class Held(NamedTuple):
    """A role that holds, seen from one of its ends: `other` is `word` of `person`."""

    person: Party
    other: Party
    kind: str | None
    """`None` for the far side of a role that has no inverse."""
    word: str | None
    own_word: str | None
    """What `person` is to `other`."""
    role: Role
    how: str

    @property
    def is_told_by_name(self) -> bool:
        """Whether one end is a relative with no name, who is called after this very role."""
        ends = (self.person, self.other), (self.other, self.person)
        return any(
            one.id.startswith(UNNAMED) and one.name.startswith(f"{of.name.partition(' ')[0]}'s ")
            for one, of in ends
        )


class Inferred(NamedTuple):
    candidates: list[Kinship]
    chain: list[Party]
    """The people of the shortest path, from the one whom it describes."""


def composes(word: str) -> bool:
    """Whether a role can be a link in a chain."""
    return roles.kind_of(word).name in _KIN | _WORK


def held(tx: Tx, people: Collection[str], audiences: list[str], now: datetime) -> list[Held]:
    """The roles of these people, the closest kind first."""
    rows = tx.value("social/relations/holding", people=[*people], audiences=audiences, now=now)
    return seen_from(people, rows)


def seen_from(people: Collection[str], rows: list[Row]) -> list[Held]:
    """The rows of `fragments/roles_of.cypher`, from the side of each of `people`."""
    found = []
    for row in native(rows):
        holder, of = (Party(**end) for end in row["ends"])
        found += both_ways(Role(**row, person=holder.id, of=of.id), holder, of, row["how"])
    return sorted(
        (h for h in found if h.person.id in people), key=lambda h: roles.order(h.kind or "")
    )


def both_ways(role: Role, holder: Party, of: Party, how: str) -> list[Held]:
    """A role as each of its two people sees it."""
    kind, word = roles.kind_of(role.role), roles.spoken(role.role, holder.gender)
    back = kind.inverse and roles.spoken(kind.inverse, of.gender)
    return [
        Held(of, holder, kind.name, word, back, role, how),
        Held(holder, of, kind.inverse, back, word, role, how),
    ]


def meant_by(word: str, ties: Iterable[Held]) -> str | None:
    """The one person that "my mum" or "my boss" can be. "My friend" could be anybody."""
    kind, gender = roles.kind_of(word), roles.gender_of(word)
    if kind.name == "relative" or not (kind.floor or kind.name == "manager"):
        return None
    holders = {tie.other for tie in ties if tie.kind == kind.name}
    if gender:
        holders = {p for p in holders if p.gender == gender} or {p for p in holders if not p.gender}
    # Two rooms may each know of the same mother, one of them by her name.
    holders = {p for p in holders if not p.id.startswith(UNNAMED)} or holders
    return holders.pop().id if len(holders) == 1 else None


def kinship(tx: Tx, a: str, to: str, audiences: list[str], now: datetime) -> list[Kinship]:
    """What `a` is to another: the stated roles, then the inferred ones."""
    stated = [
        Kinship(
            role=tie.word,
            confidence=_trust([tie.how]),
            inferred=False,
            path=(a, to),
            steps=(tie.role,),
        )
        for tie in held(tx, [to], audiences, now)
        if tie.other.id == a and tie.word
    ]
    return stated + [
        k for found in infer(tx, [a], to, audiences, now).get() for k in found.candidates
    ]


def infer(
    tx: Tx, people: Collection[str], to: str, audiences: list[str], now: datetime
) -> Later[Iterator[Inferred]]:
    """For each of `people`, what they may be to `to` in the family, and at work."""
    return tx.rarely(
        "social/inference/kinship",
        ("gender", "chains"),
        bool(people),
        to=to,
        people=list(people),
        audiences=audiences,
        now=now,
        families=FAMILIES,
    ).then(_inferred)


def _inferred(rows: list[Row]) -> Iterator[Inferred]:
    for row in rows:
        for family in FAMILIES:
            chains = [
                chain
                for chain in row["chains"]
                if roles.kind_of(chain["roles"][0]["role"]).name in family
            ]
            is_stated = any(len(chain["roles"]) == 1 for chain in chains)
            if not is_stated and (found := _narrow(chains, row["gender"])):
                yield found


def meanings(chains: Iterable[Iterable[str]]) -> tuple[set[str], int]:
    """The kinds that the first chain with any may mean, less those that other chains rule out.

    Each chain is given as its runs of steps. The index of that first chain is returned too.
    """
    named = [set(filter(None, map(_name, runs))) for runs in chains]
    first, kinds = next((pair for pair in enumerate(named) if pair[1]), (0, set()))
    for others in named:
        kinds = kinds & others or kinds
    return kinds, first


def _narrow(chains: list[Row], gender: Gender | None) -> Inferred | None:
    kinds, first = meanings(chain["runs"] for chain in chains)
    if not kinds:
        return None
    chain = chains[first]
    steps = native(chain["roles"][::-1])
    trust = _trust(step["how"] for step in steps) * _PER_STEP ** (len(steps) - 1)
    people = [Party(**person) for person in chain["people"][::-1]]
    candidates = [
        Kinship(
            role=roles.spoken(kind, gender),
            confidence=round(trust / len(kinds), 4),
            inferred=True,
            path=tuple(person.id for person in people),
            steps=tuple(Role(**step) for step in steps),
        )
        for kind in sorted(kinds, key=roles.order)
    ]
    return Inferred(candidates, people)


def _name(run: str) -> str | None:
    if not run or run[0] not in _WORK.values():
        return _NAMES.get(run)
    if set(run) == {"M"}:
        return "indirect manager"
    if set(run) == {"R"}:
        return "indirect report"
    # People have more than one job, so a colleague's colleague's colleague may be anybody.
    return "colleague" if "K" not in run or len(run) == 2 else None


def _trust(hows: Iterable[str]) -> float:
    return _FROM_TEXT ** sum(how != "host" for how in hows)
