"""Decides whom a claim is about, from what its listeners know. An unclear claim gets nobody."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from graphbrain.audiences.audiences import Audience
from graphbrain.ingest.changes import Changes
from graphbrain.ingest.message_audience import Hearing
from graphbrain.ingest.reach import Claim
from graphbrain.ingest.records import Record, node_id
from graphbrain.ingest.snapshot import Snapshot
from graphbrain.perception import names, roles
from graphbrain.perception.names import Words
from graphbrain.perception.pointers import Who
from graphbrain.perception.rules.relations.vocabulary import CALLED, GREETED
from graphbrain.social import kinship, mentions, people
from graphbrain.social.kinship import UNNAMED
from graphbrain.types.ids import digest


class Description(NamedTuple):
    """Somebody is `role` of the person `of`."""

    role: str
    of: str
    introduces: bool = False
    """Whether the role identifies the person, as in "my boss Sam", rather than being news of them.
    """


class Referents:
    """The people of one message, as one audience would understand it."""

    def __init__(
        self, snapshot: Snapshot, changes: Changes, record: Record, audience: Audience
    ) -> None:
        self._snapshot, self._changes = snapshot, changes
        self._record, self._audience = record, audience
        self._roles, self._kept = snapshot.roles_for(audience, record.at), snapshot.kept
        self._named: dict[Words, str | None] = {}

    def pair(self, claim: Claim) -> tuple[str, str] | None:
        """The ids of a claim's two people, or `None` if either is unclear.

        The less ambiguous person is resolved first, so that their roles help to identify the other.
        """
        find = partial(self._find, claim)
        if claim.role is None:
            holder, of = find(claim.holder), find(claim.of)
        elif claim.of.how == "name" and claim.holder.how not in ("name", "anybody"):
            holder, inverse = find(claim.holder), roles.kind_of(claim.role).inverse
            of = holder and find(claim.of, Description(inverse or claim.role, holder))
        else:
            of = find(claim.of)
            holder = of and find(claim.holder, Description(claim.role, of, claim.introduces))
        if not (holder and of) or holder == of or self._contradicts_known(claim, holder, of):
            return None
        return holder, of

    def only_bearer(self, name: str) -> str | None:
        """The one person of that name whom the listeners know of, if there is just one."""
        known = self._known_as(name)
        return min(known) if len(known) == 1 else None

    def _find(self, claim: Claim, who: Who, description: Description | None = None) -> str | None:
        speaker = self._record.speaker
        match who.how:
            case "speaker":
                return speaker
            case "addressee":
                return self._record.addressee.person if self._record.addressee else None
            case "role":
                return kinship.meant_by(who.word, self._ties(speaker)) if speaker else None
            case "anybody":
                if description and claim.how == "llm" and not claim.is_ending:
                    return self._unnamed(description)
                return self._left_by(description) if description else None
        name = names.words(who.word)
        if name not in self._named or (description and description.introduces):
            self._named[name] = self._bearer(claim, who.word, description) if name else None
        return self._named[name]

    def _contradicts_known(self, claim: Claim, holder: str, of: str) -> bool:
        if claim.role is None or claim.ended:
            return False
        kept = self._kept(holder)
        if claim.is_by_title and self._speaks_for_the_children(claim, kept):
            return True
        if claim.is_form_of_address:  # a father may call his wife "Mum"
            others = self._kinds([kept], of)[kept] - {claim.kind}
            if not others.isdisjoint(roles.FLOORS) or self._other_gender(kept, claim.role):
                return True
        # Neither "we have been together for years" nor "my mum loved this" undoes what is known.
        return any(
            (tie.kind, claim.kind) == ("spouse", "partner")
            or (tie.kind == claim.kind and roles.is_late(tie.role.role) > roles.is_late(claim.role))
            for tie in self._ties(of)
            if tie.other.id == kept
        )

    def _speaks_for_the_children(self, claim: Claim, holder: str) -> bool:
        """Whether the speaker is "Dad" to this family, and so says "Mum" as its children do."""
        speaker = self._kept(self._record.speaker or "")
        if any(speaker in self._known_as(title) for title in CALLED - GREETED):
            return True
        is_parent = any(tie.kind == "child" for tie in self._ties(speaker))
        return is_parent and holder in self._known_as(claim.role or "")

    def _bearer(self, claim: Claim, name: str, description: Description | None) -> str | None:
        known = fitting = self._known_as(name)
        if description:
            of = self._kept(description.of)
            if of in known and claim.is_by_title:
                return None  # Rachel calls herself "Aunt Rachel" to a child
            fitting = self._fitting({id: c for id, c in known.items() if id != of}, description)
            fitting = fitting or self._met_by_first_name(name, description)
        if fitting:
            return min(fitting) if len(fitting) == 1 else None
        # A model that contradicts what is known has more likely erred than met a namesake.
        is_doubtful = claim.how == "llm" and bool(known)
        if is_doubtful or claim.ended or not claim.role or claim.holder.how == "anybody":
            return None
        if claim.only_guesses(name):
            return None
        if description and (relative := self._named_now(name, description)):
            return relative
        # The same words give the same person, in whichever audience they are said.
        anchor = description.of if description else self._record.speaker
        id = _introduced_id(anchor, name, description.role if description else None)
        self._snapshot.directory.add(id, name, introduced=True)
        self._changes.people.setdefault(id, name)
        return id

    def _unnamed(self, description: Description) -> str | None:
        """The relative whom "my mum" means. If none is known, they are introduced with no name."""
        kind, ties = roles.kind_of(description.role), self._ties(description.of)
        gender = roles.gender_of(description.role)
        if any(
            t.kind == kind.name and (not gender or t.other.gender in (gender, None)) for t in ties
        ):
            return kinship.meant_by(description.role, ties)
        of = self._snapshot.names.get(self._kept(description.of))
        if not (of and kind.floor):
            return None
        id, name = (
            self._unnamed_id(description),
            f"{of.split()[0]}'s {roles.plain(description.role)}",
        )
        self._snapshot.directory.add(id, name, introduced=True)
        self._changes.people.setdefault(id, name)
        return id

    def _named_now(self, name: str, description: Description) -> str | None:
        """The unnamed relative whom a name now turns out to belong to."""
        id = self._unnamed_id(description)
        is_waiting = any(tie.other.id == id for tie in self._ties(description.of))
        if not is_waiting or id in self._changes.named or id in self._snapshot.once_unnamed:
            return None
        memory = node_id(self._snapshot.room, self._record.id)
        self._changes.named[id] = people.row(id, name) | {"memory": memory}
        self._snapshot.directory.add(id, name, introduced=True)
        return id

    def _unnamed_id(self, description: Description) -> str:
        """Each audience has its own, or a name given in one would be shown in another."""
        kind, gender = roles.kind_of(description.role).name, roles.gender_of(description.role)
        return UNNAMED + digest(self._kept(description.of), kind, gender, self._audience.id)

    def _met_by_first_name(
        self, name: str, description: Description
    ) -> dict[str, mentions.Candidate]:
        """The "my friend Rachel" of an earlier message, for "my friend Rachel Green"."""
        first = name.split()[0]
        same = self._kept(_introduced_id(description.of, first, description.role))
        return {id: c for id, c in self._known_as(first).items() if id == same and first != name}

    def _known_as(self, name: str) -> dict[str, mentions.Candidate]:
        """The bearers of a name whom the listeners know of."""
        hearing = Hearing(self._audience, self._audience.epoch, None)
        acquaintances = self._snapshot.knowledge[self._audience].acquaintances
        return {
            c.person: c
            for c in self._snapshot.directory.bearers(names.words(name))
            if c.declared or hearing.includes(c) or c.person in acquaintances
        }

    def _fitting(
        self, known: dict[str, mentions.Candidate], description: Description
    ) -> dict[str, mentions.Candidate]:
        """The candidates already known in a similar role, or else those who could hold it."""
        group, kinds = _group(description.role), self._kinds(known, description.of)
        if same := {id: c for id, c in known.items() if group in map(_group, kinds[id])}:
            return same

        def could_be(id: str) -> bool:
            if self._other_gender(id, description.role):
                return False
            if not description.introduces:
                return not (_is_kin(description.role) and any(map(_is_kin, kinds[id])))
            # Ana's "my friend Sam" is not taken for the Sam of Ben's "my boss Sam".
            one_is_kin = any(map(_is_kin, {description.role, *kinds[id]}))
            return not (one_is_kin if kinds[id] else known[id].introduced)

        return {id: candidate for id, candidate in known.items() if could_be(id)}

    def _kinds(self, persons: Iterable[str], of: str) -> dict[str, set[str]]:
        """The kinds of role that each of `persons` is known or inferred to have to `of`."""
        kinds: dict[str, set[str]] = defaultdict(set)
        if persons := list(persons):
            for tie in self._ties(of):
                kinds[tie.other.id].add(tie.kind or "")
            for person in persons:
                kinds[person] |= self._roles.inferred(person, self._kept(of))
        return kinds

    def _left_by(self, description: Description) -> str | None:
        """The one person whose role an ending such as "I got divorced" can end."""
        kind = roles.kind_of(description.role)
        ending = ("spouse", "partner") if kind.name == "ex-partner" else (kind.name,)
        living = (tie for tie in self._ties(description.of) if not roles.is_late(tie.role.role))
        holders = {tie.other.id for tie in living if tie.kind in ending}
        return holders.pop() if len(holders) == 1 else None

    def _other_gender(self, person: str, role: str) -> bool:
        said = roles.gender_of(role)
        gender = said and self._roles.gender(person)
        return gender in ("female", "male") and gender != said

    def _ties(self, person: str) -> list[kinship.Held]:
        return self._roles.held(self._kept(person))


def _introduced_id(by: str | None, name: str, role: str | None) -> str:
    """The id of the person who is created when somebody speaks of their `role`, called `name`."""
    return digest("person", by, name, role and _group(role))


def _group(role: str) -> str:
    """The group of roles that one person may move between, as a friend may become a partner."""
    kind = roles.kind_of(role)
    if _is_kin(role):
        return "kin" if kind.name == "relative" else kind.name
    return "friends" if kind.bond == "partners" else kind.bond


def _is_kin(role: str) -> bool:
    kind = roles.kind_of(role)
    return kind.floor is not None and kind.bond != "partners"
