"""What MentalModel learns from."""

import unicodedata
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import lru_cache
from typing import Annotated, Literal, Self

from pydantic import PlainValidator, model_validator

from graphbrain.graph.store import Tx
from graphbrain.graph.times import offset_of
from graphbrain.ingest.feeding import Heard
from graphbrain.perception import names
from graphbrain.perception.rules.attitudes import attitudes
from graphbrain.types import inputs
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.ids import digest
from graphbrain.types.inputs import Identifier, Moment, Unit
from graphbrain.types.minds import Kind
from graphbrain.types.signal import HeardSignal, Observation, Stored

Basis = Literal["opinion", "fact", "news", "inferred", "relayed"]


def _checked_value(value: object) -> str | bool:
    if isinstance(value, bool):
        return value
    if not isinstance(value, str):
        raise InvalidInputError("value must be True, False or text: write str(value)")
    return inputs.identifier(value, "value")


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
    value: Annotated[str | bool, PlainValidator(_checked_value)] = True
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


def signals(observation: Observation) -> Iterator[MentalSignal]:
    """What a message states, or an event shows. The agent only passes on word of things."""
    speaker, is_agents = observation.speaker, observation.speaker == observation.agent
    for stated in attitudes(observation.text, observation.at, event=speaker is None):
        is_of_a_thing = (stated.subject or "").startswith("the ")
        if is_agents and not (is_of_a_thing and stated.basis != "opinion"):
            continue
        about = observation.named.get(" ".join(names.words(stated.subject or "")))
        yield MentalSignal(
            person=None if is_agents else speaker,
            audience=observation.audience,
            kind=stated.kind,
            subject=None if about else stated.subject,
            about=about,
            key=stated.key,
            value=stated.value,
            basis="relayed" if is_agents else stated.basis,
            due=stated.due if stated.kind == "intention" else None,
            quote=stated.quote,
        )


def with_antecedent(tx: Tx, heard: Heard, signal: MentalSignal) -> MentalSignal | None:
    """A signal about "it" with the thing that this stands for, if the talk shows that."""
    record, keys = heard.record, ("time", "day") if signal.key in ("time", "day") else (signal.key,)
    place = {"room": heard.observation.room, "heard_in": record.heard_in}
    found = tx.row(
        "orchestrators/minds/antecedent", **place, at=record.at, seq=record.seq, keys=keys
    )
    return signal.model_copy(update=found | {"quote": None}) if found else None
