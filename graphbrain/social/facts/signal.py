"""A belief, desire or intention as it is recorded, and how a finding becomes one."""

import unicodedata
from datetime import UTC, datetime
from functools import lru_cache
from typing import Literal, Self

from pydantic import model_validator

from graphbrain.graph.times import offset_of
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.findings import FactFinding, Kind, Value
from graphbrain.types.ids import digest
from graphbrain.types.inputs import MAX_ID_LENGTH, Identifier, Moment, Unit
from graphbrain.types.signal import AsHeard, HeardSignal, Stored

Basis = Literal["opinion", "fact", "news", "inferred", "relayed"]


class MentalSignal(HeardSignal):
    """That `person` believes, desires or intends `key` of a subject to be `value`.

    The subject is a thing (`subject`), somebody else (`about`), or else the person themselves.
    With `None` for `person` it is an event, which everybody in `audience` has witnessed.
    """

    _service = "mental_model"

    person: Identifier | None
    kind: Kind = "belief"
    subject: Identifier | None = None
    about: Identifier | None = None
    key: Identifier
    value: Value = True
    basis: Basis = "opinion"
    """Hearers take up a "fact" or "news". What is "inferred" is not the person's own word.

    With no `person`, what is "relayed" is no event, but something that the agent has told them.
    """
    confidence: Unit = 0.8
    due: Moment | None = None
    quote: Identifier | None = None

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.subject and self.about:
            raise InvalidInputError("Give subject for a thing or about for a person, not both")
        if self.person is None and (self.kind != "belief" or not (self.subject or self.about)):
            raise InvalidInputError(
                "With person=None it is a witnessed event: make it a belief, with subject or about"
            )
        if self.due and self.kind != "intention":
            raise InvalidInputError("Only an intention has a date: leave out due")
        return self

    def _stored(self, at: datetime) -> Stored:
        due = self.due and self.due.astimezone(UTC)
        properties = {
            "kind": self.kind,
            "subject": self.subject,
            "key": self.key,
            "value": self.value,
            "basis": self.basis,
            "confidence": self.confidence,
            "quote": self.quote,
            "due": due,
            "utc_offset": self.due and offset_of(self.due),
            "slot": digest(self.kind, plain(self.subject or ""), plain(self.key)),
            "fresh_at": max(at, due or at),
            "waiting": self._service,
        }
        return Stored(properties, None if self.about == self.person else self.about, self.person)


@lru_cache(maxsize=4_096)
def plain(text: str) -> str:
    """Text without case, spare spaces or a leading article. Every script is kept as it is."""
    first, *rest = unicodedata.normalize("NFKC", text).casefold().split() or [""]
    return " ".join(rest if rest and first in ("the", "our") else (first, *rest))


def from_finding(fact: FactFinding, speaker: str | None, about: str | None) -> MentalSignal | None:
    """`about` is the person whom its subject names. A narrator can only state a belief."""
    if speaker is None and (fact.kind != "belief" or not fact.subject):
        return None
    return MentalSignal(
        person=speaker,
        audience=AsHeard.AS_HEARD,
        kind=fact.kind,
        subject=None if about else fact.subject,
        about=about,
        key=fact.key,
        value=fact.value,
        basis=fact.basis,
        confidence=fact.confidence,
        due=fact.due,
        quote=fact.quote[:MAX_ID_LENGTH],
    )
