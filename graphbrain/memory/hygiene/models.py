"""What goes into `brain.hygiene` and what comes out of it."""

from datetime import datetime
from typing import Literal

from pydantic import StrictBool

from graphbrain.types import inputs
from graphbrain.types.inputs import Identifier, Unit
from graphbrain.types.models import MemoryRef, Result


class MemorySignal(inputs.Input):
    """What the host has learned of a memory's worth, for `brain.hygiene.record`."""

    id: Identifier
    """The id of a message, note or summary."""
    room: Identifier | None = None
    """The id of a message's room. A note or a summary has none."""
    cited: StrictBool = False
    """It was used once more, which counts as a reply does."""
    importance: Unit | None = None
    """Replaces the one that it has."""


class Consolidation(Result):
    """Similar memories, and the summary that takes their place."""

    summary: MemoryRef
    sources: tuple[MemoryRef, ...]
    """Those blanked by this tick, oldest first. The summary may have earlier ones too."""


class HygieneTick(Result):
    """What one `Hygiene.tick` did, or in a dry run would do."""

    forgotten: tuple[MemoryRef, ...] = ()
    """The least retained first."""
    consolidated: tuple[Consolidation, ...] = ()
    failed: int = 0
    """Summaries that the LLM could not be reached for. Their sources are untouched."""
    dry_run: bool = False


class Reflection(Result):
    """An insight drawn from what one audience heard."""

    id: str
    text: str
    at: datetime
    """The time of the latest memory that it was drawn from."""
    by: Literal["rules", "llm"]
    evidence: tuple[MemoryRef, ...]
    quote: str | None = None
    """The words of the evidence that an LLM rested it on."""


class HygieneReflect(Result):
    """What one `Hygiene.reflect` did."""

    reflections: tuple[Reflection, ...] = ()
    """Those made or brought up to date."""
    dropped: int = 0
    """The LLM's insights that quoted no message."""
    errors: tuple[str, ...] = ()
    """One for each call that failed. Its memories still wait."""
