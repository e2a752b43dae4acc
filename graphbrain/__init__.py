"""Social memory for LLM agents that live among several people.

The names below and `graphbrain.importers.read` are the public API. Other modules are internal.
"""

from graphbrain.brain import Brain
from graphbrain.config import Budget, Config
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
from graphbrain.models import (
    EVERYONE,
    Duplicate,
    Failure,
    Hint,
    Hub,
    Kinship,
    Memory,
    Message,
    Pending,
    Person,
    Rating,
    RelationalProfile,
    Role,
    Stance,
    Status,
    Tick,
    Verdict,
)
from graphbrain.room import Room
from graphbrain.situation import Situation, SituationType

__all__ = [
    "EVERYONE",
    "Brain",
    "Budget",
    "Config",
    "Context",
    "DatabaseError",
    "Duplicate",
    "Explanation",
    "Failure",
    "GraphbrainError",
    "Hint",
    "Hub",
    "InvalidInputError",
    "Kinship",
    "Memory",
    "Message",
    "NotFoundError",
    "OpenAIModel",
    "Pending",
    "Person",
    "Rating",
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
