"""Social memory for LLM agents that live among several people.

The names below and `graphbrain.importers.read` are the public API. Other modules are internal.
"""

from graphbrain.brain import Brain
from graphbrain.config import Budget, Config
from graphbrain.embedders import LocalEmbedder, OpenAIEmbedder
from graphbrain.envelope.context import Context
from graphbrain.envelope.explanation import Explanation
from graphbrain.errors import (
    DatabaseError,
    GraphbrainError,
    InvalidInputError,
    NotFoundError,
    SchemaError,
)
from graphbrain.llm import OpenAIModel
from graphbrain.memory.archive import Archive
from graphbrain.memory.hygiene import HygieneReflect, HygieneTick, MemorySignal, Reflection
from graphbrain.models import (
    EVERYONE,
    Duplicate,
    Erasure,
    Failure,
    Hint,
    Hub,
    Kinship,
    Memory,
    Message,
    Pending,
    Person,
    Rating,
    Recollection,
    RelationalProfile,
    Role,
    Stance,
    Status,
    Tick,
    Verdict,
)
from graphbrain.room import Room
from graphbrain.situation import Situation, SituationType
from graphbrain.upkeep.reflect import Reflected

__all__ = [
    "EVERYONE",
    "Archive",
    "Brain",
    "Budget",
    "Config",
    "Context",
    "DatabaseError",
    "Duplicate",
    "Erasure",
    "Explanation",
    "Failure",
    "GraphbrainError",
    "Hint",
    "Hub",
    "HygieneReflect",
    "HygieneTick",
    "InvalidInputError",
    "Kinship",
    "LocalEmbedder",
    "Memory",
    "MemorySignal",
    "Message",
    "NotFoundError",
    "OpenAIEmbedder",
    "OpenAIModel",
    "Pending",
    "Person",
    "Rating",
    "Recollection",
    "Reflected",
    "Reflection",
    "RelationalProfile",
    "Role",
    "Room",
    "SchemaError",
    "Situation",
    "SituationType",
    "Stance",
    "Status",
    "Tick",
    "Verdict",
]
