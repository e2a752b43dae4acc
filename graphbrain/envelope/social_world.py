"""Renders the `<social_world>` section within its budget.

Each element takes one line, and o200k never joins tokens across such a line break, so the cost of
the section is exactly the sum of the costs of its lines.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from graphbrain.config import Config
from graphbrain.envelope import tokens
from graphbrain.envelope.markup import distinct_labels, label, tag
from graphbrain.envelope.selection import Candidate, choose
from graphbrain.field.dyads import CLEAR_TRUST, CLEAR_VALENCE, NEW_UNDER, Dyad

_DYNAMICS_SHARE = 0.4  # the most that dyads take while there are people left to describe
_URGENCY = ("strained", "tense", "distant", "warm", "unobserved", "steady")


class _Line(NamedTuple):
    text: str
    tokens: int


class SocialWorld:
    def __init__(
        self,
        viewer: str,
        agent: str,
        names: Mapping[str, str],
        present: frozenset[str],
        budget: int,
        config: Config,
    ) -> None:
        self._viewer, self._agent, self._present = viewer, agent, present
        self.budget, self.config = budget, config
        self._labels = distinct_labels(names)
        self._start = tag("social_world", {"viewer": self._labels[viewer]}, empty=False)
        self._room = budget - tokens.count(f"{self._start}</social_world>") - _tags("participants")
        self._at_odds: set[str] = set()
        self._lines: dict[object, _Line] = {}
        self.participants: list[Candidate] = []
        self.dyads: list[Dyad] = []

    def shortlist(self, candidates: Sequence[Candidate], reserved: int = 0) -> list[Candidate]:
        """Who fits if `reserved` tokens are kept for dyads."""
        return choose(candidates, self.cost, self._room - reserved, self.config.max_participants)

    def fill(self, shortlist: Sequence[Candidate], dyads: Sequence[Dyad]) -> None:
        """Settle on the people and dyads to show."""
        self._at_odds = {
            person
            for dyad in dyads
            if dyad.status in ("strained", "tense") and self._viewer in (dyad.a, dyad.b)
            for person in (dyad.a, dyad.b)
        }
        for person in self._at_odds:
            self._lines.pop(person, None)
        notable = sorted(filter(self.is_notable, dyads), key=self._urgency)
        # Leave room for the dyads that matter more than one more name does.
        wanted = self._fitting(
            [d for d in notable if d.status != "steady"], int(self.budget * _DYNAMICS_SHARE)
        )
        reserved = _tags("dynamics") + sum(map(self.cost, wanted)) if wanted else 0
        self.participants = self.shortlist(shortlist, reserved) or self.shortlist(shortlist)
        shown = {self._viewer, *(candidate.person for candidate in self.participants)}
        spare = self._room - sum(map(self.cost, self.participants))
        self.dyads = self._fitting([d for d in notable if {d.a, d.b} <= shown], spare)

    def render(self) -> str:
        if not self.participants:
            alone = tag("social_world", {"viewer": self._labels[self._viewer]}).rstrip()
            return alone if tokens.count(alone) <= self.budget else ""
        people = self._section("participants", self.participants)
        return f"{self._start}{people}{self._section('dynamics', self.dyads)}</social_world>"

    def cost(self, item: Candidate | Dyad) -> int:
        return self._line(item).tokens

    def is_notable(self, dyad: Dyad) -> bool:
        """Whether it says more than the entities do, which give the viewer's side of each tie."""
        if self._viewer in (dyad.a, dyad.b):
            return dyad.status in ("strained", "tense", "distant", "warm")
        return dyad.status != "new"

    def _urgency(self, dyad: Dyad) -> tuple[object, ...]:
        return (
            min(_URGENCY.index(dyad.status), 2),  # trouble first
            len({dyad.a, dyad.b} - self._present),
            self._viewer in (dyad.a, dyad.b),
            dyad.type == "unknown",
            _URGENCY.index(dyad.status),
            -dyad.messages,
            dyad.a,
            dyad.b,
        )

    def _fitting(self, dyads: Sequence[Dyad], room: int) -> list[Dyad]:
        room -= _tags("dynamics")
        fitting = []
        for dyad in dyads[: self.config.max_dyads]:
            room -= self.cost(dyad)
            if room < 0:
                break
            fitting.append(dyad)
        return fitting

    def _line(self, item: Candidate | Dyad) -> _Line:
        key = (item.a, item.b) if isinstance(item, Dyad) else item.person
        if key not in self._lines:
            text = self._dyad(item) if isinstance(item, Dyad) else self._entity(item)
            self._lines[key] = _Line(text, tokens.count(text))
        return self._lines[key]

    def _section(self, name: str, items: Sequence[Candidate | Dyad]) -> str:
        lines = "".join(self._line(item).text for item in items)
        return f"<{name}>\n{lines}</{name}>\n" if lines else ""

    def _entity(self, candidate: Candidate) -> str:
        person, profile = candidate.person, candidate.profile
        attributes: dict[str, str | int | None] = {"name": self._labels[person]}
        if profile:
            valence = _level(profile.valence, CLEAR_VALENCE, "negative", "positive")
            if valence != "negative" and profile.interactions and person in self._at_odds:
                valence = "mixed"
            attributes |= {
                "role": ", ".join(map(label, profile.roles)) or None,
                "layer": profile.dunbar_layer,
                "valence": valence,
                "trust": _level(profile.trust_score, CLEAR_TRUST, "low", "high"),
            }
        if not profile or (profile.interactions < NEW_UNDER and not profile.roles):
            attributes["new"] = "true"
        if person == self._agent:
            attributes["you"] = "true"
        elif person not in self._present:
            attributes["present"] = "false"
        return tag("entity", attributes)

    def _dyad(self, dyad: Dyad) -> str:
        return tag(
            "dyad",
            {
                "a": self._labels[dyad.a],
                "b": self._labels[dyad.b],
                "type": label(dyad.type),
                "status": dyad.status,
                "reason": dyad.because(self._labels, label(dyad.role)),
            },
        )


@cache
def _tags(section: str) -> int:
    return tokens.count(f"<{section}>\n</{section}>\n")


def _level(value: float, clear: float, low: str, high: str) -> str | None:
    return high if value >= clear else low if value <= -clear else None
