"""A belief, desire or intention as it is recorded, and how a finding becomes one."""

import unicodedata
from collections.abc import Callable
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any, Literal, Self

from pydantic import model_validator

from graphbrain.graph import search
from graphbrain.graph.times import offset_of
from graphbrain.perception.languages import search_terms
from graphbrain.perception.pointers import SPEAKER
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.findings import FactFinding, Kind, Lifetime, PromiseStatus, Value
from graphbrain.types.ids import digest
from graphbrain.types.inputs import MAX_ID_LENGTH, Identifier, Moment, Unit
from graphbrain.types.signal import AsHeard, HeardSignal, Stored

Basis = Literal["opinion", "fact", "news", "inferred", "relayed"]


class MentalSignal(HeardSignal):
    """That `person` believes, desires or intends `key` of a subject to be `value`.

        MentalSignal(person="ana", audience=["ana"], subject="meeting", key="time", value="15:00")

    The subject is a thing (`subject`), somebody else (`about`), or else the person themselves. Give
    the signal to `brain.mental_model.record`.

    Raises:
        InvalidInputError: If it has both `subject` and `about`, has `due` or `status` but is no
            intention, or is an event that is not a belief with `subject` or `about`.
    """

    _service = "mental_model"

    person: Identifier | None
    """The holder's id, or `None` for an event that everybody in `audience` has witnessed."""
    kind: Kind = "belief"
    """Whether they think that it is so, want it to be, or plan to make it so."""
    subject: Identifier | None = None
    """The thing that it is about, such as "the meeting"."""
    about: Identifier | None = None
    """The id of the person whom it is about."""
    key: Identifier
    """The matter, such as "time". Values for one subject and key compete with each other."""
    value: Value = True
    """`True`, `False`, or a text such as "15:00"."""
    basis: Basis = "opinion"
    """Hearers take up a "fact" or "news". What is "inferred" is not the person's own word.
    With no `person`, what is "relayed" is no event, but something that the agent has told them.
    """
    confidence: Unit = 0.8
    """How sure they are, from 0 to 1, before it fades."""
    due: Moment | None = None
    """The date of an intention, which starts to fade only then."""
    quote: Identifier | None = None
    """Their own words, for a prompt to show."""
    lasts: Lifetime = "days"
    """With "always" it stands until contradicted, and with "hours" it is gone by the next day."""
    status: PromiseStatus | None = None
    """Makes an intention a promise, which does not fade while it is "open"."""

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.subject and self.about:
            raise InvalidInputError("Give subject for a thing or about for a person, not both")
        if self.person is None and (self.kind != "belief" or not (self.subject or self.about)):
            raise InvalidInputError(
                "With person=None it is a witnessed event: make it a belief, with subject or about"
            )
        if self.due and self.kind != "intention" and not isinstance(self, FoundFact):
            raise InvalidInputError("Only an intention has a date: leave out due")
        if self.status and self.kind != "intention":
            raise InvalidInputError("Only an intention can be a promise: leave out status")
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
            "slot": slot(self.kind, self.subject, self.key),
            "fresh_at": max(at, due or at),
            "waiting": self._service,
            "lasts": None if self.lasts == "days" else self.lasts,
            "status": self.status,
            "standing": self.lasts == "always" or self.status == "open" or None,
        } | self._more()
        words = (properties.get(name) for name in ("subject", "key", "value", "text", "keywords"))
        topics = [*dict.fromkeys(map(plain, filter(None, (self.subject, self._topic))))]
        said = [*(word for word in words if isinstance(word, str)), *topics, self.quote or ""]
        found = [*dict.fromkeys(term for part in said for term in search_terms(part))]
        found += search.about_days([self.due.date()] if self.due else ())
        properties |= {"terms": " ".join(found), "topics": topics or None}
        about = None if self.about == self.person else self.about
        links = {person: how for person, how in self._concerned() if person and person != about}
        return Stored(properties, about, self.person, links=tuple(links.items()))

    @property
    def _topic(self) -> str | None:
        return None

    def _more(self) -> dict[str, Any]:
        return {}

    def _concerned(self) -> list[tuple[str | None, str]]:
        is_own = (
            self.kind != "belief" or not (self.subject or self.about) or self.about == self.person
        )
        return [(self.person, "concerned")] if is_own else []


class FoundFact(MentalSignal):
    """A fact that a perceiver found, with its people looked up. A belief too may have a date."""

    text: str | None = None
    topic: str | None = None
    people: tuple[str, ...] = ()
    owed_to: str | None = None
    constraint: bool = False
    keywords: str | None = None
    revises: str | None = None
    """The id of the fact that it takes the place of."""

    @property
    def _topic(self) -> str | None:
        return self.topic

    def _more(self) -> dict[str, Any]:
        given = self.model_dump(include={"text", "keywords", "revises"})
        return given | {"constraint": self.constraint or None}

    def _concerned(self) -> list[tuple[str | None, str]]:
        others = [(person, "concerned") for person in self.people]
        return [*others, (self.owed_to, "owed"), *super()._concerned()]


def slot(kind: Kind, subject: str | None, key: str) -> str:
    """What the statements on one matter share, whoever they are about."""
    return digest(kind, plain(subject or ""), plain(key))


@lru_cache(maxsize=4_096)
def plain(text: str) -> str:
    """Text without case, spare spaces or a leading article. Every script is kept as it is."""
    first, *rest = unicodedata.normalize("NFKC", text).casefold().split() or [""]
    return " ".join(rest if rest and first in ("the", "our") else (first, *rest))


def from_finding(
    fact: FactFinding, speaker: str | None, meant: Callable[[str], str | None]
) -> FoundFact | None:
    """`meant` gives the id of the person whom a name means. A narrator can only state a belief."""
    if speaker is None and (fact.kind != "belief" or not fact.subject):
        return None
    about = meant(fact.subject) if fact.subject else None
    if fact.subject == str(SPEAKER) and not (about := speaker):
        return None
    return FoundFact(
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
        lasts=fact.lasts,
        status=fact.status,
        text=fact.text,
        topic=fact.topic,
        people=tuple(filter(None, map(meant, fact.people))),
        owed_to=meant(fact.owed_to) if fact.owed_to else None,
        constraint=fact.constraint,
    )
