"""What the brain's knowledge, and each line of a prompt, rests on."""

from typing import Literal

from graphbrain.types.models import MemoryRef, Recollection, Result

EvidenceKind = Literal["role", "rating", "fact", "tagline", "hint", "request", "note", "signal"]


class Evidence(Result):
    """Something that the brain holds, and why."""

    id: str
    kind: EvidenceKind
    text: str
    """What it says, such as "Ben is Ana's brother"."""
    by: Literal["host", "rules", "llm"]
    """Who stated it, or read it from the messages."""
    people: tuple[str, ...]
    """The ids of those whom it is about. For a role, its holder and then the other."""
    known_to: tuple[str, ...] | None
    """The ids of those who may hear it, less the agent, or `None` if it is public."""
    messages: tuple[Recollection, ...]
    """The latest 20 that it rests on, the latest first. Empty if the host stated it."""
    quotes: tuple[str, ...]
    """The words of those messages that say it."""
    rests_on: tuple[str, ...]
    """The ids of the roles that a tagline was made from."""


class PromptLine(Result):
    """One element of a prompt, and what it was made from."""

    text: str
    """Exactly as it is in the prompt."""
    tag: str
    """The element's name, such as "dyad" or "memory"."""
    ids: tuple[str, ...] = ()
    """The facts and hints that it gives, for `Brain.evidence` and `Brain.retract`."""
    messages: tuple[MemoryRef, ...] = ()
    """The messages that it quotes."""
    people: tuple[str, ...] = ()
    """The people whom it describes. It draws on the tie between each one and the next."""
