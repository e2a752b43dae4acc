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
from graphbrain.models import EVERYONE, Memory, Message, Person, Rating, RelationalProfile, Role
from graphbrain.room import Room

__all__ = [
    "EVERYONE",
    "Brain",
    "Budget",
    "Config",
    "Context",
    "DatabaseError",
    "Explanation",
    "GraphbrainError",
    "InvalidInputError",
    "Memory",
    "Message",
    "NotFoundError",
    "Person",
    "Rating",
    "RelationalProfile",
    "Role",
    "Room",
    "SchemaError",
]
