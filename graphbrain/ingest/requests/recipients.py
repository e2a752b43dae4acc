"""Works out whom "Theo", "my parents" or "the others" means, among those the speaker knows."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from graphbrain.audiences import audiences, rooms
from graphbrain.audiences.audiences import Audience
from graphbrain.audiences.presence import Presence, survey
from graphbrain.graph.store import WriteTx
from graphbrain.ingest.requests.log import Asking
from graphbrain.perception import names, roles
from graphbrain.perception.terms import stem
from graphbrain.social import identity, kinship
from graphbrain.types.config import Config

_EVERYBODY = frozenset(
    "everyone everybody others all rest group chat channel gang guys lot".split()
)
_ALIKE = [  # what people call a group, and what a host might call its room
    frozenset("family fam home".split()),
    frozenset("house household housemates flat flatmates roommates home".split()),
    frozenset("team office company colleagues staff work general".split()),
]
_DETERMINERS = frozenset("the my our whole of in else both".split())
_PLURALS = {"children": "child", "kids": "child", "folks": "parent"}
_LEAST_PREFIX = 3  # letters, as "eng" is of "engineers"
_MOST_INFERRED = 30


class _Group(NamedTuple):
    id: str
    members: frozenset[str]


class Recipients:
    """Names and roles are understood as the request's listeners would understand them."""

    def __init__(self, tx: WriteTx, asking: Asking, now: datetime, config: Config) -> None:
        self._tx, self._room, self._now, self._config = tx, asking.room, now, config
        self._speaker = identity.canonical(tx, [asking.speaker or ""])[asking.speaker or ""]
        rows = tx.value("ingest/requests/rooms_of", speaker=self._speaker)
        found = [_Group(row["id"], frozenset(row["members"])) for row in rows]
        self._own = [room for room in found if self._speaker in room.members]
        self._known = {person for room in self._own for person in room.members}
        # Anybody may join an open room, so one whose members they all know is no secret from them.
        self._groups = [
            room for room in found if len(room.members) > 1 and room.members <= self._known
        ]

    def audience(self, to: Sequence[str]) -> Audience | None:
        """One audience for all of them, or `None` if any is unclear."""
        groups, people = list[Audience](), set[str]()
        for name in to:
            if found := self.people(name):
                people |= found
            elif group := self._group(name):
                groups.append(rooms.load(self._tx, group.id).audience())
            else:
                return None
        if not groups:
            return Audience.of(people, self._tx.agent) if people else None
        people = people.union(*(audiences.listeners(self._tx, group) for group in groups[1:]))
        return groups[0].plus(people - audiences.listeners(self._tx, groups[0]))

    def people(self, name: str) -> set[str]:
        """The one person of a name or role word, or all the relatives of a plural."""
        words = [word for word in names.words(name) if word not in _DETERMINERS]
        is_role = name.lower().startswith(("my ", "our "))
        scene = self._scene(name if is_role else f"@{name.removeprefix('@')}")
        ties = kinship.held(self._tx, [self._speaker], scene.audiences, self._now)
        found = set[str]()
        if len(words) == 1 and (is_role or words[0] in roles.WORDS or not scene.named):
            found = self._relatives(words[0], ties, scene)
        if not (found or is_role):
            spelled = {names.words(alias) for p in scene.named for alias in scene.aliases[p]}
            found = set(scene.named) if {names.words(name), tuple(words)} & spelled else set()
        related = {tie.other.id for tie in ties if self._has_a_room(tie.other.id)}
        return found if found <= (self._known | related) - {self._speaker} else set()

    def _relatives(self, word: str, ties: list[kinship.Held], scene: Presence) -> set[str]:
        single = _PLURALS.get(word, word.removesuffix("s"))
        if word in roles.WORDS or single == word:
            return set(filter(None, [kinship.meant_by(word, ties)]))
        kind, gender = roles.kind_of(single), roles.gender_of(single)
        if not kind.floor:  # "my friends" could be anybody
            return set()
        found = {
            t.other.id for t in ties if t.kind == kind.name and gender in (None, t.other.gender)
        }
        others = sorted(self._known - found - {self._speaker})[:_MOST_INFERRED]
        for inferred in kinship.infer(
            self._tx, others, self._speaker, scene.audiences, self._now
        ).get():
            person, kinds = (
                inferred.chain[0],
                {roles.kind_of(k.role).name for k in inferred.candidates},
            )
            if kinds == {kind.name} and gender in (None, person.gender):
                found.add(person.id)
        return found & self._known

    def _group(self, name: str) -> _Group | None:
        words = set(names.words(name)) - _DETERMINERS
        if own := words - _EVERYBODY:
            alike = own.union(*(same for same in _ALIKE if own <= same))
            fitting = [room for room in self._groups if all(_is_called(room, w) for w in own)]
            fitting = fitting or [r for r in self._groups if alike.issuperset(names.words(r.id))]
            return fitting[0] if len(fitting) == 1 else None
        # "Everyone" is clear only if one of their rooms holds all the people of the others.
        whole = (room for room in self._own if room.members == self._known != {self._speaker})
        return min(whole, default=None) if words else None

    def _scene(self, text: str) -> Presence:
        return survey(self._tx, self._room, self._speaker, text, self._now, self._config)

    def _has_a_room(self, person: str) -> bool:
        return bool(self._tx.value("ingest/requests/has_room", person=person))


def _is_called(room: _Group, word: str) -> bool:
    parts = names.words(room.id)
    return any(
        stem(part) == stem(word)
        or (
            len(part) >= _LEAST_PREFIX
            and word.startswith(part)
            and len(parts) == 1
            and word.endswith("s")
        )
        for part in parts
    )
