"""Renders the `<social_world>` section within its budget.

Each element takes one line, and o200k never joins tokens across such a line break, so the cost of
the section is exactly the sum of the costs of its lines.
"""

from collections.abc import Mapping, Sequence

from graphbrain.config import Config
from graphbrain.envelope import tokens
from graphbrain.envelope.markup import distinct_labels, label, tag
from graphbrain.envelope.selection import Candidate, choose
from graphbrain.field.dyads import CLEAR_TRUST, CLEAR_VALENCE, NEW_UNDER, Dyad

_DYNAMICS_SHARE = 0.4  # the most that dyads take while there are people left to describe
_URGENCY = ("strained", "tense", "distant", "warm", "unobserved", "steady")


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
        self._budget, self._config = budget, config
        self._labels = distinct_labels(names)
        self._start = tag("social_world", {"viewer": self._labels[viewer]}, empty=False)
        self._at_odds: set[str] = set()
        self._costs: dict[str, int] = {}
        self.participants: list[Candidate] = []
        self.dyads: list[Dyad] = []

    def shortlist(self, candidates: Sequence[Candidate], reserved: int = 0) -> list[Candidate]:
        """Who fits if `reserved` tokens are kept for dyads."""
        room = self._budget - _cost(self._start, "</social_world>", *_section("participants"))
        return choose(candidates, self.cost, room - reserved, self._config.max_participants)

    def fill(self, shortlist: Sequence[Candidate], dyads: Sequence[Dyad]) -> None:
        """Settle on the people and dyads to show."""
        self._at_odds = {
            person
            for dyad in dyads
            if dyad.status in ("strained", "tense") and self._viewer in (dyad.a, dyad.b)
            for person in (dyad.a, dyad.b)
        }
        for person in self._at_odds:
            self._costs.pop(person, None)
        notable = sorted(filter(self.is_notable, dyads), key=self._urgency)
        # Leave room for the dyads that matter more than one more name does.
        wanted = self._fitting(
            [d for d in notable if d.status != "steady"], int(self._budget * _DYNAMICS_SHARE)
        )
        reserved = _cost(*_section("dynamics", *map(self._dyad, wanted))) if wanted else 0
        self.participants = self.shortlist(shortlist, reserved) or self.shortlist(shortlist)
        shown = {self._viewer, *(candidate.person for candidate in self.participants)}
        spare = self._budget - tokens.count(self.render())
        self.dyads = self._fitting([d for d in notable if {d.a, d.b} <= shown], spare)

    def render(self) -> str:
        if not self.participants:
            alone = tag("social_world", {"viewer": self._labels[self._viewer]}).rstrip()
            return alone if tokens.count(alone) <= self._budget else ""
        lines = [self._start, *_section("participants", *map(self._entity, self.participants))]
        if self.dyads:
            lines += _section("dynamics", *map(self._dyad, self.dyads))
        return "".join([*lines, "</social_world>"])

    def cost(self, item: Candidate | Dyad) -> int:
        if isinstance(item, Dyad):
            return tokens.count(self._dyad(item))
        if item.person not in self._costs:
            self._costs[item.person] = tokens.count(self._entity(item))
        return self._costs[item.person]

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
        room -= _cost(*_section("dynamics"))
        fitting = []
        for dyad in dyads[: self._config.max_dyads]:
            room -= self.cost(dyad)
            if room < 0:
                break
            fitting.append(dyad)
        return fitting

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


def _section(name: str, *lines: str) -> list[str]:
    return [f"<{name}>\n", *lines, f"</{name}>\n"]


def _cost(*lines: str) -> int:
    return sum(map(tokens.count, lines))


def _level(value: float, clear: float, low: str, high: str) -> str | None:
    return high if value >= clear else low if value <= -clear else None
