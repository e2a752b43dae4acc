"""What can come of a request, in the words that the host and the agent are given."""

from datetime import datetime
from typing import Literal, NamedTuple

from graphbrain.types.models import RequestStatus

Outcome = Literal[
    "kept",
    "passed",
    "caught_up",
    "forgotten",
    "not_here",
    "who_unclear",
    "what_unclear",
    "not_theirs",
    "not_heard",
    "not_yet",
    "ignored",
    "undone",
]

_WORDING: dict[Outcome, tuple[RequestStatus, str]] = {
    "kept": ("done", "It is kept in confidence, among those who heard it."),
    "passed": ("done", "It may be told to {to}{after}, once you talk with just them."),
    "caught_up": ("done", "What was said here before is now open to {to}, confidences aside."),
    "forgotten": ("done", "It is forgotten."),
    # The other listeners must not learn whether the speaker ever said it somewhere else.
    "not_here": (
        "unclear",
        "It fits none of their words here. Anything else is for a private chat.",
    ),
    "who_unclear": ("unclear", "Nothing was shared: it is not clear who is meant."),
    "what_unclear": ("unclear", "Nothing was done: it is not clear which words are meant."),
    "not_theirs": ("refused", "Nothing was done: only whoever first said it may ask for that."),
    "not_heard": ("refused", "Nothing was shared: the one who asks cannot open this past."),
    "not_yet": ("refused", "Nothing was shared: the past can be opened now, but not for later."),
    "ignored": ("ignored", "Nothing was done: this assistant does not share or forget on request."),
    "undone": ("undone", "It was undone."),
}


class Decision(NamedTuple):
    outcome: Outcome
    to: tuple[str, ...] = ()
    """The recipients as the speaker put it. Who they are may be a secret from other listeners."""
    after: datetime | None = None

    @property
    def status(self) -> RequestStatus:
        return _WORDING[self.outcome][0]

    def sentence(self) -> str:
        after = f" from {self.after:%Y-%m-%d %H:%M} UTC" if self.after else ""
        return _WORDING[self.outcome][1].format(to=", ".join(self.to) or "them", after=after)
