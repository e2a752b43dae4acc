"""A text on its way through the pipeline."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from graphbrain.audiences.audiences import Audience
from graphbrain.ingest.message_audience import Hearing
from graphbrain.ingest.reach import Claim
from graphbrain.ingest.reading import Reading
from graphbrain.ingest.records import Record
from graphbrain.types.signal import Turn


@dataclass
class Arrival:
    """A text, who heard it, and what was found in it."""

    kind: Literal["message", "edit", "note", "passed", "reread"]
    """What is "passed" is a copy of somebody's words, for a wider audience. A "reread" is a stored
    message whose text and links stay, and that has further findings."""
    record: Record
    hearing: Hearing
    reading: Reading
    claims: tuple[Claim, ...] = ()
    """The roles and stances that it states."""
    to: tuple[str, ...] = ()
    """Whom the host says that it addresses."""
    is_latest: bool = False
    """Whether it was said aloud after everything else in its room."""
    heard_until: datetime | None = None
    """If it was said aloud and is not backdated, what its room's `heard_until` becomes."""
    previous: Turn | None = None
    """For an edit, the message that it first followed. A new message's is looked up."""

    @property
    def audiences(self) -> dict[str, Audience]:
        """Those for which something may be derived from it, by the `reach` of a claim."""
        heard_in = self.hearing.audience
        return {"message": self.record.audience, "heard_in": heard_in, "sealed": heard_in.sealed()}
