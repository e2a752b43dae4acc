"""What a message claims of people, in its own words, and how far each claim may travel."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from graphbrain.ingest.records import SELF_EVIDENT, Record
from graphbrain.perception import roles
from graphbrain.perception.rules.relations import Addressee, Who, role_words, statements

Reach = Literal["message", "heard_in", "sealed"]
"""Whose it is: the message's audience, the one before any sharing, or just those who were there."""

_YOU = re.compile(r"\byour?\b", re.IGNORECASE)
_ALSO_NAMES = re.compile(r"\b(?:Ma|Pa|Nana)\b")
_LISTED = 5  # words, as in "my kids Leo, Tom and Mia"


@dataclass(frozen=True)
class Claim:
    """`holder` is `role` of another, or else stands toward them as `value` says."""

    how: Literal["rules", "llm"]
    reach: Reach
    holder: Who
    of: Who
    quote: str
    role: str | None = None
    ended: bool = False
    value: float | None = None

    @property
    def kind(self) -> str | None:
        return self.role and roles.kind_of(self.role).name

    @property
    def pointers(self) -> set[str]:
        return {self.holder.how, self.of.how}

    @property
    def is_ending(self) -> bool:
        return self.ended or self.kind == "ex-partner"

    @property
    def is_form_of_address(self) -> bool:
        """As in "Thanks, Mum"."""
        return self.holder.how == "addressee" and any(word.calls for word in role_words(self.quote))

    @property
    def introduces(self) -> bool:
        """Whether the name comes after the role, as in "my boss Sam" and not "Sam is my boss"."""
        if self.holder.how != "name":
            return False
        before = re.findall(r"[\w-]+", self.quote.partition(self.holder.word)[0])[-_LISTED:]
        forms = (form for word in before for form in (word, word.removesuffix("s")))
        return any(roles.kind_of(form).name == self.kind for form in forms)


def read(record: Record) -> Iterator[Claim]:
    """The claims that the rules find in a linked message."""
    link = record.addressee
    addressee: Addressee = "none" if not link else "likely" if link.how == "follow" else "certain"
    for said in statements(record.text, addressee):
        claim = Claim("rules", "message", said.holder, said.of, said.quote, said.role, said.ended)
        is_between_them = claim.pointers == {"speaker", "addressee"}
        if is_between_them and claim.kind == "ex-partner" and not _YOU.search(claim.quote):
            # "We broke up" is mostly said to a confidant.
            claim = replace(claim, holder=Who("anybody"), of=Who("speaker"))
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
