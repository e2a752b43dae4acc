"""Decides what goes into the `<social_world>` section, within its budget."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache
from itertools import pairwise, permutations
from typing import TypeVar

from graphbrain.audiences.presence import Presence
from graphbrain.envelope import header, lines, relevance
from graphbrain.envelope.inferences import Inference, Urgency
from graphbrain.envelope.markup import distinct_labels, tag
from graphbrain.envelope.selection import Bearing, Candidate, Priority, choose
from graphbrain.perception.dates import clock
from graphbrain.social.dyads import NEW_UNDER, Dyad
from graphbrain.social.taglines.storage import Tagline
from graphbrain.types.config import Config
from graphbrain.types.situation import Situation

# The most of the budget that each takes while there are people left to describe.
_HEADER_SHARE = 0.3
_HINTS_SHARE = 0.55  # the header, with the host's hints
_DYADS_SHARE = 0.4
_INFERENCES_SHARE = 0.32
_TAGLINES_SHARE = 0.2
_ROOM_FOR_TIME = 100  # tokens. In a smaller budget, people matter more than the time
_FIRST_PEOPLE = 4  # these are seated before anything is set aside for the last three
_URGENCY = ("strained", "tense", "distant", "warm", "unobserved", "steady")
_GRAVE = ("crisis", "support")  # their guidance goes before everything else

_Item = TypeVar("_Item", Dyad, Inference)


class SocialWorld:
    def __init__(
        self,
        viewer: str,
        agent: str,
        scene: Presence,
        names: Mapping[str, str],
        budget: int,
        now: datetime,
        config: Config,
    ) -> None:
        self._viewer, self._agent, self._scene = viewer, agent, scene
        self._present = scene.present | {agent}
        self.budget, self.config = budget, config
        self._now = clock(now) if budget >= _ROOM_FOR_TIME else None
        self._label(names)
        self._count = cache(lines.cost)
        self._dyads: dict[Dyad, str] = {}
        self._header = ""
        self._ties: dict[str, Dyad] = {}
        self._kin: set[str] = set()
        self._shown: dict[str, Tagline] = {}
        self._entities: dict[str, str] = {}
        self.passed_over: set[str | Dyad | tuple[str, str]] = set()
        """The people, dyads and inferences' pairs of which there is nothing worth saying."""
        self.participants: list[Candidate] = []
        self.dyads: list[Dyad] = []
        self.inferences: list[Inference] = []

    def shortlist(self, candidates: Sequence[Candidate], reserved: int = 0) -> list[Candidate]:
        """Who fits if `reserved` tokens are kept for other things."""
        return choose(candidates, self.cost, self._room() - reserved, self.config.max_participants)

    def fill(
        self,
        situation: Situation,
        shortlist: Sequence[Candidate],
        taglines: Mapping[str, Tagline],
        dyads: Sequence[Dyad],
        inferences: Sequence[Inference],
    ) -> None:
        """Settle on what to show: first the header and a few people, then trouble, then colour."""
        on_paths = {id: name for found in inferences for id, name in found.names.items()}
        if not on_paths.keys() <= self._names.keys():
            self._label(on_paths | dict(self._names))
        self._ties = {p: d for d in dyads if self._viewer in (d.a, d.b) for p in (d.a, d.b)}
        self._kin = {found.people[0] for found in inferences if found.urgency is Urgency.KIN}
        self._entities.clear()
        taglines = {c.person: self._tagline(c, taglines.get(c.person)) for c in shortlist}
        notable, inferences = self._telling(shortlist, dyads, inferences)
        trouble = [dyad for dyad in notable if dyad.is_troubled]
        self._header = self._open(situation, trouble)

        bare = {candidate.person for candidate in shortlist if self._is_bare(candidate)}
        self.passed_over |= {person for person in bare if not any(taglines[person])}
        people = [candidate for candidate in shortlist if candidate.person not in self.passed_over]
        reserved = self._reserve(people, taglines, notable, inferences)
        self.participants = self.shortlist(people, reserved) or self.shortlist(people)
        room = min(self._spare_for_dynamics(), self._share(_DYADS_SHARE))
        self.dyads = self._fitting(trouble, room)
        self.inferences = self._fitting(inferences, self._spare_for_dynamics())
        self._top_up(taglines, notable)
        undescribed = bare - self._shown.keys()  # their taglines did not fit
        self.participants = [c for c in self.participants if c.person not in undescribed]
        self._add_bystanders(shortlist)

    def _add_bystanders(self, shortlist: Sequence[Candidate]) -> None:
        """Name the others who are present, with the tokens that are left."""
        for candidate in shortlist:
            is_missing = (
                candidate.person in self._scene.present and candidate not in self.participants
            )
            if is_missing and self.cost(candidate) <= self._spare():
                self.participants.append(candidate)

    def _entity_lines(self) -> list[str]:
        """Those with no description and no part in the message share the last line."""
        rest = [
            c
            for c in self.participants
            if c.person not in self._shown and (c.bearing is Bearing.ASIDE or self._is_bare(c))
        ]
        shared = "".join(self._line(candidate).rstrip() for candidate in rest) + "\n"
        if not rest or self._count(shared) > self._total(rest):
            return [*map(self._line, self.participants)]
        return [*(self._line(c) for c in self.participants if c not in rest), shared]

    def _telling(
        self, shortlist: Sequence[Candidate], dyads: Sequence[Dyad], inferences: Sequence[Inference]
    ) -> tuple[list[Dyad], list[Inference]]:
        """The dyads and inferences that could change the reply, the most urgent first."""
        people = {candidate.person: candidate for candidate in shortlist}
        aside = {c.person for c in shortlist if c.bearing is Bearing.ASIDE}
        for dyad in dyads:
            ends = [people[person] for person in (dyad.a, dyad.b) if person != self._viewer]
            if not relevance.is_notable(dyad, self._viewer, ends):
                self.passed_over.add(dyad)
        self.passed_over |= {i.people for i in inferences if not relevance.is_telling(i, aside)}
        notable = sorted((d for d in dyads if d not in self.passed_over), key=self._urgency)
        return notable, [found for found in inferences if found.people not in self.passed_over]

    def _tagline(self, candidate: Candidate, whole: Tagline | None) -> Tagline:
        stable, status = relevance.tagline(whole or Tagline(), candidate)
        if stable and candidate.profile:
            stable = lines.without_echo(stable, self._names[self._viewer], candidate.profile.roles)
        return Tagline(stable or None, status)

    def _is_bare(self, candidate: Candidate) -> bool:
        """Whether their attributes alone would change no reply."""
        said = self._attributes(candidate)
        is_told = self._ties.get(candidate.person) not in self.passed_over
        if said.get("role") or (is_told and said.get("valence") == "negative"):
            return False
        if candidate.bearing is Bearing.ASIDE:
            return not (said["new"] and candidate.priority is Priority.FOCUS)
        is_felt = said.get("valence") and candidate.bearing is Bearing.UNKNOWN
        return not (is_felt or said.get("trust") or said["new"])

    def _reserve(
        self,
        shortlist: Sequence[Candidate],
        taglines: Mapping[str, Tagline],
        notable: Sequence[Dyad],
        inferences: Sequence[Inference],
    ) -> int:
        """The tokens to keep for dynamics that matter more than one more name does."""
        first = [c for c in shortlist[:_FIRST_PEOPLE] if c.priority is not Priority.CLOSE]
        kept: list[Dyad | Inference] = []

        def spare(share: float) -> int:
            taken = self._total(first) + lines.cost_of_tags("dynamics") + self._total(kept)
            return min(self._room() - taken, self._share(share))

        trouble = [dyad for dyad in notable if dyad.is_troubled]
        kept += self._fitting(trouble, spare(_DYADS_SHARE))
        kept += self._fitting(inferences, spare(_INFERENCES_SHARE))
        self._describe(first, taglines, spare(_TAGLINES_SHARE))
        if not trouble:
            telling = [dyad for dyad in notable if dyad.status in ("distant", "warm")]
            kept += self._fitting(telling, spare(_DYADS_SHARE / 2))
        return self._dynamics(kept)

    def _top_up(self, taglines: Mapping[str, Tagline], notable: Sequence[Dyad]) -> None:
        """Spend what is left. A tagline says more than a bare role does."""
        self._add_dyads(d for d in notable if d.status not in ("unobserved", "steady"))
        self._describe(self.participants, taglines, self._spare(), with_status=True)
        self._add_dyads(d for d in notable if not self._is_told(d))
        self.dyads.sort(key=self._urgency)

    def _add_dyads(self, dyads: Iterable[Dyad]) -> None:
        more = [dyad for dyad in dyads if dyad not in self.dyads]
        self.dyads += self._fitting(more, self._spare_for_dynamics())
        del self.dyads[self.config.max_dyads :]

    def _is_told(self, dyad: Dyad) -> bool:
        """Whether it is a bare role that an inference's path or a tagline already gives."""
        steps = ({*step} for found in self.inferences for step in pairwise(found.chain))
        return dyad.status in ("unobserved", "steady") and (
            {dyad.a, dyad.b} in steps
            or any(
                f"{self._names[other]}'s " in (self._shown.get(person, Tagline()).stable or "")
                for person, other in permutations((dyad.a, dyad.b))
            )
        )

    def render(self) -> str:
        people = lines.section("participants", self._entity_lines())
        dynamics = lines.section(
            "dynamics", [*map(self._line, self.dyads), *map(self._line, self.inferences)]
        )
        if body := self._header + people + dynamics:
            return f"{self._start}{body}</social_world>"
        alone = tag("social_world", self._root()).rstrip()
        return alone if lines.cost(alone) <= self.budget else ""

    def people_by_line(self) -> list[tuple[str, tuple[str, ...]]]:
        """Each entity, dyad and inference that is shown, with the people whose ties it rests on."""
        return [
            *((self._line(c), (self._viewer, c.person)) for c in self.participants),
            *((self._line(dyad), (dyad.a, dyad.b)) for dyad in self.dyads),
            *((self._line(found), found.chain) for found in self.inferences),
        ]

    def cost(self, item: Candidate | Dyad | Inference) -> int:
        return self._count(self._line(item))

    def _label(self, names: Mapping[str, str]) -> None:
        self._names, self.labels = names, distinct_labels(names)
        self._start = tag("social_world", self._root(), empty=False)

    def _root(self) -> lines.Attributes:
        return {"viewer": self.labels[self._viewer], "now": self._now}

    def _open(self, situation: Situation, trouble: Sequence[Dyad]) -> str:
        strained = [d for d in trouble if d.status == "strained" and {d.a, d.b} <= self._present]
        room = self._room() + lines.cost_of_tags("participants")
        notices = header.notices(self._scene.requests, room)
        room -= lines.cost(notices)
        return notices + header.header(
            header.worth_saying(situation, self.config),
            header.host_hints(self._scene.hints, self.labels),
            [header.strain_hint(dyad, self.labels) for dyad in strained[:1]],
            room=room if situation.type in _GRAVE else min(self._share(_HINTS_SHARE), room),
            share=room if situation.type in _GRAVE else self._share(_HEADER_SHARE),
        )

    def _describe(
        self,
        people: Sequence[Candidate],
        taglines: Mapping[str, Tagline],
        room: int,
        *,
        with_status: bool = False,
    ) -> None:
        """Give people their taglines in order, and then their statuses."""
        for parts in (1, 2) if with_status else (1,):
            for candidate in people:
                person = candidate.person
                before = self._shown.get(person, Tagline())
                fuller = Tagline(*taglines.get(person, Tagline())[:parts])
                if fuller == before or before.status:
                    continue
                extra = self._count(lines.entity(self._attributes(candidate), fuller))
                extra -= self.cost(candidate)
                if extra <= room:
                    self._shown[person], room = fuller, room - extra
                    del self._entities[person]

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

    def _fitting(self, items: Sequence[_Item], room: int) -> list[_Item]:
        """The first of some dyads or inferences, up to their cap, that fit in `room`."""
        fitting: list[_Item] = []
        for item in items:
            cap = self.config.max_dyads if isinstance(item, Dyad) else self.config.max_inferences
            room -= self.cost(item)
            if room < 0 or len(fitting) >= cap:
                break
            fitting.append(item)
        return fitting

    def _share(self, share: float) -> int:
        return int(self.budget * share)

    def _total(self, items: Sequence[Candidate | Dyad | Inference]) -> int:
        return sum(map(self.cost, items))

    def _dynamics(self, items: Sequence[Dyad | Inference]) -> int:
        return lines.cost_of_tags("dynamics") + self._total(items) if items else 0

    def _room(self) -> int:
        """The tokens for entities and for `<dynamics>`."""
        frame = self._count(f"{self._start}</social_world>") + self._count(self._header)
        return self.budget - frame - lines.cost_of_tags("participants")

    def _spare(self) -> int:
        dynamics = self._dynamics([*self.dyads, *self.inferences])
        return self._room() - self._total(self.participants) - dynamics

    def _spare_for_dynamics(self) -> int:
        is_open = self.dyads or self.inferences
        return self._spare() - (0 if is_open else lines.cost_of_tags("dynamics"))

    def _line(self, item: Candidate | Dyad | Inference) -> str:
        if isinstance(item, Dyad):
            if item not in self._dyads:
                self._dyads[item] = lines.dyad(item, self.labels)
            return self._dyads[item]
        if isinstance(item, Inference):
            return lines.inference(item, self.labels)
        if item.person not in self._entities:
            self._entities[item.person] = lines.entity(
                self._attributes(item), self._shown.get(item.person, Tagline())
            )
        return self._entities[item.person]

    def _attributes(self, candidate: Candidate) -> lines.Attributes:
        person = candidate.person
        return {
            "name": self.labels[person],
            **lines.standing(candidate.profile, self._viewer, self._ties.get(person)),
            "new": "true" if self._is_new(candidate) else None,
            "you": "true" if person == self._agent else None,
            "present": None if person in self._present else "false",
        }

    def _is_new(self, candidate: Candidate) -> bool:
        """Few interactions mean little in a group, unless the person also joined it late."""
        person, profile, late = candidate.person, candidate.profile, self._scene.latecomers
        if person not in late or self._viewer in late or person in self._kin:
            return False
        return not (profile and (profile.roles or profile.interactions >= NEW_UNDER))
