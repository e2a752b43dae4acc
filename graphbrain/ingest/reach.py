"""A role or stance in a message's own words, and which audience may come to know it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from graphbrain.ingest.reading import Reading
from graphbrain.ingest.records import SELF_EVIDENT, Record
from graphbrain.perception import roles
from graphbrain.perception.pointers import ANYBODY, SPEAKER, Who
from graphbrain.perception.rules.relations import role_words, stated_roles
from graphbrain.types.findings import RoleFinding, StanceFinding

Reach = Literal["message", "heard_in", "sealed"]
"""The message's audience, its audience before any sharing, or only those who were there."""

_YOU = re.compile(r"\byour?\b", re.IGNORECASE)
_MY = re.compile(r"\b(?:my|our)\b", re.IGNORECASE)
_ALSO_NAMES = re.compile(r"\b(?:Ma|Pa|Nana)\b")
_LISTED = 5  # words, as in "my kids Leo, Tom and Mia"


@dataclass(frozen=True)
class Claim:
    """A `Claim` node: `holder` is `role` of another, or else stands toward them as `value` says."""

    how: Literal["rules", "llm"]
    reach: Reach
    holder: Who
    of: Who
    quote: str
    role: str | None = None
    ended: bool = False
    value: float | None = None
    needs_certainty: bool = False

    @property
    def kind(self) -> str | None:
        return self.role and roles.kind_of(self.role).name

    @property
    def pointers(self) -> set[str]:
        return {self.holder.how, self.of.how}

    @property
    def names(self) -> list[str]:
        return [who.word for who in (self.holder, self.of) if who.how == "name"]

    @property
    def is_ending(self) -> bool:
        return self.ended or self.kind == "ex-partner"

    @property
    def is_form_of_address(self) -> bool:
        """As in "Thanks, Mum"."""
        return self.holder.how == "addressee" and any(word.calls for word in role_words(self.quote))

    @property
    def is_by_title(self) -> bool:
        """Whether a family word stands as a name or title: "Thanks, Mum", "Grandma Rose rang"."""
        if self.of != SPEAKER or not (self.role and roles.kind_of(self.role).floor):
            return False
        if self.holder.how != "name":
            return self.is_form_of_address
        titled = rf"\b{re.escape(self.role)} {re.escape(self.holder.word)}"
        return re.search(titled, self.quote, re.IGNORECASE) is not None and not _MY.search(
            self.quote
        )

    def only_guesses(self, name: str) -> bool:
        """Whether the rules took a word in lower case for this name, so that it may be none."""
        return (
            self.how == "rules"
            and name.islower()
            and any(name in (role.person, role.of) for role in stated_roles(self.quote))
        )

    @property
    def introduces(self) -> bool:
        """Whether the name comes after the role, as in "my boss Sam" and not "Sam is my boss"."""
        if self.holder.how != "name":
            return False
        before = re.findall(r"[\w-]+", self.quote.partition(self.holder.word)[0])[-_LISTED:]
        forms = (form for word in before for form in (word, word.removesuffix("s")))
        return any(roles.kind_of(form).name == self.kind for form in forms)


def claims_of(reading: Reading) -> tuple[Claim, ...]:
    """The roles and stances of a reading.

    An LLM has seen the neighbouring messages too, so sharing this one does not share its claims.
    """
    reach: Reach = "heard_in" if reading.by == "llm" else "message"
    claims = []
    for found in reading.findings:
        if isinstance(found, RoleFinding):
            people = Who.parse(found.person), Who.parse(found.of)
            claim = Claim(reading.by, reach, *people, found.quote, found.role, found.ended)
            claims.append(replace(claim, needs_certainty=found.needs_certainty))
        elif isinstance(found, StanceFinding):
            people = SPEAKER, Who.parse(found.toward)
            claims.append(Claim(reading.by, reach, *people, found.quote, value=found.value))
    return tuple(claims)


def usable(claims: Sequence[Claim], addressee: Literal["certain", "likely", "none"]) -> list[Claim]:
    """Drop the claims about "you" if too little is known of who that is.

    An addressee is "likely" if the message merely follows theirs. Where a sentence could be about
    "you" or about somebody unnamed, the first reading wins if it is left.
    """
    kept = [
        claim
        for claim in claims
        if "addressee" not in claim.pointers
        or addressee == "certain"
        or (addressee == "likely" and not claim.needs_certainty)
    ]
    said_to_them = {claim.quote for claim in kept if "addressee" in claim.pointers}
    return [c for c in kept if not (c.holder == ANYBODY and c.quote in said_to_them)]


def addressed(claims: Sequence[Claim], record: Record) -> Iterator[Claim]:
    """The claims of a linked message, each with the reach that its addressee's link allows."""
    link = record.addressee
    for claim in usable(
        claims, "none" if not link else "likely" if link.how == "follow" else "certain"
    ):
        is_between_them = claim.pointers == {"speaker", "addressee"}
        if is_between_them and claim.kind == "ex-partner" and not _YOU.search(claim.quote):
            # "We broke up" is mostly said to a confidant.
            claim = replace(claim, holder=ANYBODY, of=SPEAKER)
        if link and "addressee" in claim.pointers:
            if claim.is_form_of_address:
                if not (link.how == "name" and _ALSO_NAMES.search(claim.quote)):
                    yield replace(claim, reach="sealed")
                continue
            if link.how not in SELF_EVIDENT:
                reach: Reach = "heard_in" if link.audience == record.heard_in else "sealed"
                claim = replace(claim, reach=reach)
        yield claim
        if claim.reach != "sealed" and claim.pointers & {"role", "anybody"}:
            # Later listeners may not know whom "my sister" means. The first ones still do.
            yield replace(claim, reach="sealed")
