"""What a perceiver is given, and what it gives back.

The built-in rules, the LLM and a host's own perceiver all return these types, so the code that
resolves and stores them exists once. A finding names people in words, never by id: whom a word
means depends on what the listeners know, and is decided later.
"""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import PlainValidator, WithJsonSchema, model_validator
from pydantic.json_schema import SkipJsonSchema

from graphbrain.types import inputs
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.inputs import Identifier, Identifiers, Moment, Signed, Unit, Words
from graphbrain.types.models import RequestKind, Result

Kind = Literal["belief", "desire", "intention"]
Lifetime = Literal["always", "days", "hours"]
PromiseStatus = Literal["open", "done", "dropped"]


def _checked_value(value: object) -> str | bool:
    if isinstance(value, bool):
        return value
    if not isinstance(value, str):
        raise InvalidInputError("value must be True, False or text: write str(value)")
    return inputs.identifier(value, "value")


Value = Annotated[str | bool, PlainValidator(_checked_value), WithJsonSchema({"type": "string"})]


class Utterance(Result):
    """A message or note that is about to be stored, as a perceiver sees it."""

    text: str
    speaker: str | None
    """The speaker's id, or `None` for a note or a witnessed event."""
    at: datetime
    """When it was said, in the speaker's own offset, from which "tomorrow" can be worked out."""


class Finding(inputs.Input):
    """The base of everything that a perceiver can find in a text."""

    quote: Words
    """The words of the text that show it, copied exactly."""


class AffectFinding(Finding):
    """How a text feels. A text for which none is found counts as neutral."""

    quote: Words = ""
    """The sharp sentences, if any. The names in them decide whom a sharp message is aimed at."""
    valence: Signed = 0.0
    """The sentiment of the text, from -1 to 1."""
    regard: Signed = 0.0
    """Warmth or sharpness toward whoever is addressed, from -1 to 1. Bad news is neither."""
    salience: Unit = 0.1
    """How memorable the text is, from 0 to 1."""


class RoleFinding(Finding):
    """`person` is `role` of another person, as in `person="Mia", role="sister", of="I"`.

    Each of the two is a name as written, "I" for the speaker, "you" for whoever is addressed,
    "my" and a role word for a relative of the speaker's, or "somebody" for the other party of a
    break-up.
    """

    person: Identifier
    """Who holds the role."""
    role: Identifier
    """The role's word, as for `Brain.relate`."""
    of: Identifier
    """Toward whom they hold it."""
    ended: bool = False
    """Whether the text says that it is so no longer."""
    needs_certainty: SkipJsonSchema[bool] = False
    """Whether to drop it if "you" is known only from who spoke just before."""


class StanceFinding(Finding):
    """The speaker's lasting attitude toward a person, who is named as in `RoleFinding`."""

    toward: Identifier
    """Whom the attitude is about."""
    value: Signed
    """From -1 (hostile) to 1 (devoted)."""


class FactFinding(Finding):
    """The speaker believes, desires or intends `key` of `subject` to be `value`."""

    kind: Kind = "belief"
    """Whether the speaker thinks that it is so, wants it to be, or plans to make it so."""
    basis: Literal["fact", "news", "opinion"] = "opinion"
    """Hearers take up a "fact", and "news" of a change. They do not take up an "opinion"."""
    subject: Identifier | None = None
    """A thing or a name. `None` or "I" is the speaker, and "it" the thing last spoken of."""
    key: Identifier
    """The matter, such as "time". A later value for one subject and key replaces an earlier one."""
    value: Value = True
    """`True`, `False`, or a text such as "15:00"."""
    text: Identifier | None = None
    """The fact as a sentence that stands alone. Without it, a prompt shows the quote."""
    people: Identifiers = ()
    """The names of others whom it concerns."""
    topic: Identifier | None = None
    """What it belongs to, such as "billing". A `subject` that is a thing is a topic too."""
    lasts: Lifetime = "days"
    """With "always" it stands until contradicted, and with "hours" it is gone by the next day."""
    constraint: bool = False
    """Whether plans must allow for it, as for an allergy. It is then told unasked."""
    due: Moment | None = None
    """The date of a plan or an event, after which it is past."""
    status: PromiseStatus | None = None
    """Makes an intention a promise."""
    owed_to: Identifier | None = None
    """A name, or "you" for whoever is addressed."""
    confidence: SkipJsonSchema[Unit] = 0.8
    """How sure the speaker is, from 0 to 1, before it fades."""

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.status and self.kind != "intention":
            raise InvalidInputError("Only an intention can be a promise: leave out status")
        return self


class ReadFact(FactFinding):
    """A fact of the LLM's, which has seen the talk around the message and the facts so far."""

    keywords: Identifier | None = None
    """Further words by which it is found."""
    also: tuple[int, ...] = ()
    """The numbers of the other messages that it draws on."""
    revises: int = 0
    """The number of the known fact that it takes the place of."""


class RequestFinding(Finding):
    """The speaker asks to have something kept in confidence, passed on, told or forgotten.

    It is only a proposal: graphbrain decides whether the speaker may ask for it. With neither
    `words` nor `about`, it means what the speaker said just before. For "Tell Ben that I'm late":

        RequestFinding(quote="Tell Ben", kind="pass_on", to=["Ben"], words=["I'm late"])
    """

    kind: RequestKind
    """What is asked for: "confide", "pass_on", "catch_up" or "forget"."""
    to: Identifiers = ()
    """Who is to be told or caught up: names, "my" and a role word, a group, or "everyone"."""
    words: tuple[Words, ...] = ()
    """The secret, the words to pass on or the values to forget, each copied exactly."""
    about: Identifier | None = None
    """Describes something that the speaker said earlier, as "my locker code" does."""
    after: Moment | None = None
    """The time from which it may be passed on."""
    needs_addressee: SkipJsonSchema[bool] = True
    """Whether it counts only in a message that is said to the agent. A confidence always counts."""


class SituationFinding(Finding):
    """What is going on by the end of a run of messages. Only the LLM reads runs."""

    type: Identifier
    confidence: Unit = 0.5


class TaglineFinding(Finding):
    """Who a speaker is and what is going on with them, by a run of messages."""

    person: Identifier
    tagline: Identifier | None = None
    status: Identifier | None = None


Perceiver = Callable[[Utterance], Iterable[Finding]]
