"""Tells whether a role word, such as "my sister", "Ana's boss" or "Mum", means a given person."""

import re
from collections.abc import Collection, Iterator
from datetime import datetime
from functools import cache

from graphbrain.audiences.audiences import ALL
from graphbrain.graph.store import Tx
from graphbrain.memory.traces import Finding
from graphbrain.perception import names, roles
from graphbrain.perception.rules.relations import role_words
from graphbrain.social import kinship, people

_ROLE = "|".join(sorted((re.escape(word) for word in roles.WORDS), key=len, reverse=True))
_ANY = re.compile(rf"\b(?:{_ROLE})\b", re.IGNORECASE)
_OWNED = re.compile(
    r"\b(?:(?P<mine>my|our)|(?P<yours>your|ur)|(?P<owner>\w+)['’]s) "
    r"(?:(?:big|little|lil|baby|older|younger|elder|poor|dear|lovely|own|only) )?"
    rf"(?P<role>{_ROLE})\b(?![ -]in[ -]law|(?-i: [A-Z][a-z]))",
    re.IGNORECASE,
)


def has_role_word(text: str) -> bool:
    return _ANY.search(text) is not None


class RoleTraces:
    """It reads the roles of every audience, and caches them for the length of one transaction."""

    def __init__(self, tx: Tx, person: str, called: Collection[str], now: datetime) -> None:
        """`called` are the role words that are among the person's own names."""
        self._tx, self._person, self._now = tx, person, now
        self._called = {_sense(word) for word in called}
        self._ties = cache(lambda of: kinship.held(tx, [of], ALL, now))
        self._inferred = cache(lambda of: kinship.kinship(tx, person, of, ALL, now))
        self._forms = cache(self._names_of)

    def find(
        self,
        text: str,
        speaker: str | None,
        addressed: Collection[str],
        listeners: Collection[str],
        *,
        speaker_knew: bool,
    ) -> Finding:
        """For a message whose speaker, or one of whose listeners, knew the person."""
        found = [Finding.NONE, *self._owned(text, speaker, addressed, speaker_knew)]
        bare = {word.word for word in role_words(text) if word.bare}
        found += (self._bare(word, speaker, listeners, speaker_knew) for word in bare)
        return max(found)

    def _owned(
        self, text: str, speaker: str | None, addressed: Collection[str], speaker_knew: bool
    ) -> Iterator[Finding]:
        for found in _OWNED.finditer(text):
            word = found["role"].lower()
            if found["mine"]:
                owners = [speaker] if speaker else []
            elif found["yours"]:
                owners = list(addressed)
            else:
                tied = {tie.other.id for tie in self._ties(self._person)}
                owners = [id for id in tied if names.words(found["owner"]) in self._forms(id)]
            for owner in owners:
                finding = self._role_of(owner, word)
                if finding is None and speaker_knew and _sense(word) in self._called:
                    finding = Finding.DOUBTFUL
                yield finding or Finding.NONE

    def _bare(
        self, word: str, speaker: str | None, listeners: Collection[str], speaker_knew: bool
    ) -> Finding:
        """A bare "Mum" is the speaker's own mother, or else whom the room calls that."""
        own = self._role_of(speaker, word) if speaker else None
        if own:
            return own
        is_alias, is_present = _sense(word) in self._called, self._person in listeners
        family = {tie.other.id for tie in self._ties(self._person)}
        is_listeners = any(self._role_of(id, word) for id in family.intersection(listeners))
        if not (is_alias or is_listeners):
            return Finding.NONE
        if own is not None:  # the speaker has another, but may talk as the children do
            return Finding.DOUBTFUL if is_present or speaker in family else Finding.NONE
        is_sure = is_present or speaker in family or (is_alias and speaker_knew)
        return Finding.CERTAIN if is_sure else Finding.DOUBTFUL

    def _role_of(self, owner: str, word: str) -> Finding | None:
        """Whether the person is `owner`'s `word`, or `None` if nobody is known to be."""
        kind, gender = _sense(word)
        if owner == self._person or kind in ("friend", "relative", "colleague", "acquaintance"):
            return Finding.NONE  # anybody has more of these than the graph knows of
        ties = self._ties(owner)
        if meant := kinship.meant_by(word, ties):
            return Finding.CERTAIN if meant == self._person else Finding.NONE
        holders = {
            tie.other.id
            for tie in ties
            if tie.kind == kind and (not gender or tie.other.gender in (gender, None))
        }
        if self._person in holders:
            return Finding.CERTAIN if len(holders) == 1 else Finding.DOUBTFUL
        if holders:
            return Finding.NONE
        if kinship.composes(word):
            senses = {_sense(role.role) for role in self._inferred(owner)}
            if senses & {(kind, gender), (kind, None)}:
                return Finding.CERTAIN if kind == "parent" and gender else Finding.DOUBTFUL
        return None

    def _names_of(self, id: str) -> set[names.Words]:
        person = people.get(self._tx, id)
        return names.forms(id, person.name, person.aliases)


def _sense(word: str) -> tuple[str, str | None]:
    """What "mum", "mom" and "mother" have in common."""
    return roles.kind_of(word).name, roles.gender_of(word)
