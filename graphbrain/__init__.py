"""Social memory for LLM agents that live among several people.

The public API is the names below, `importers.read`, `ogm`, `viewer.create_app`, and what the manual
names in `mcp` and in the platform and framework modules of `agents`.
"""

from graphbrain.agents.turn import PreparedTurn
from graphbrain.aio import AsyncBrain, AsyncRoom
from graphbrain.aio.agents import AsyncPreparedTurn
from graphbrain.brain import Brain
from graphbrain.endpoints.embedders import LocalEmbedder, OpenAIEmbedder
from graphbrain.endpoints.llm import OpenAIModel
from graphbrain.envelope.context import Context
from graphbrain.envelope.explanation import Explanation
from graphbrain.memory.archive import Archive
from graphbrain.memory.hygiene import HygieneReflect, HygieneTick, MemorySignal, Reflection
from graphbrain.orchestrators.inner_life import Initiated, InnerLifeSignal, Opening, Silent
from graphbrain.orchestrators.mapping import default_mapping
from graphbrain.orchestrators.mental_model import MentalSignal, MentalTick
from graphbrain.orchestrators.mood import MoodSignal, MoodState, MoodTick
from graphbrain.orchestrators.personality import (
    PersonalitySignal,
    PersonalityState,
    PersonalityTick,
    Proposal,
)
from graphbrain.orchestrators.reflect import Reflected
from graphbrain.orchestrators.strategy import (
    Correlation,
    Guideline,
    Strategy,
    StrategyMove,
    StrategyReflect,
    StrategySignal,
    StrategyTick,
    SubjectInsights,
)
from graphbrain.orchestrators.user_model import UserReflect, UserSignal, UserTick
from graphbrain.orchestrators.worker import Worker
from graphbrain.perception.rules.perceiver import default_perceiver
from graphbrain.room import Room
from graphbrain.types.config import Budget, Config
from graphbrain.types.erasure import ErasedMessage, Erasure
from graphbrain.types.errors import (
    DatabaseError,
    GraphbrainError,
    InvalidInputError,
    NotFoundError,
    SchemaError,
)
from graphbrain.types.evidence import Evidence, PromptLine
from graphbrain.types.findings import (
    AffectFinding,
    FactFinding,
    Finding,
    RequestFinding,
    RoleFinding,
    StanceFinding,
    Utterance,
)
from graphbrain.types.minds import Attitude, Fact, Hub, Mind, Projection, UserProfile
from graphbrain.types.models import (
    EVERYONE,
    Duplicate,
    Failure,
    Hint,
    Kinship,
    Memory,
    MemoryRef,
    Message,
    Pending,
    Person,
    Rating,
    Recollection,
    RelationalProfile,
    Request,
    Role,
    Stance,
    Status,
    Tick,
    Verdict,
)
from graphbrain.types.signal import Observation, Receipt, Signal, Turn
from graphbrain.types.situation import Situation, SituationType

__all__ = [
    "EVERYONE",
    "AffectFinding",
    "Archive",
    "AsyncBrain",
    "AsyncPreparedTurn",
    "AsyncRoom",
    "Attitude",
    "Brain",
    "Budget",
    "Config",
    "Context",
    "Correlation",
    "DatabaseError",
    "Duplicate",
    "ErasedMessage",
    "Erasure",
    "Evidence",
    "Explanation",
    "Fact",
    "FactFinding",
    "Failure",
    "Finding",
    "GraphbrainError",
    "Guideline",
    "Hint",
    "Hub",
    "HygieneReflect",
    "HygieneTick",
    "Initiated",
    "InnerLifeSignal",
    "InvalidInputError",
    "Kinship",
    "LocalEmbedder",
    "Memory",
    "MemoryRef",
    "MemorySignal",
    "MentalSignal",
    "MentalTick",
    "Message",
    "Mind",
    "MoodSignal",
    "MoodState",
    "MoodTick",
    "NotFoundError",
    "Observation",
    "OpenAIEmbedder",
    "OpenAIModel",
    "Opening",
    "Pending",
    "Person",
    "PersonalitySignal",
    "PersonalityState",
    "PersonalityTick",
    "PreparedTurn",
    "Projection",
    "PromptLine",
    "Proposal",
    "Rating",
    "Receipt",
    "Recollection",
    "Reflected",
    "Reflection",
    "RelationalProfile",
    "Request",
    "RequestFinding",
    "Role",
    "RoleFinding",
    "Room",
    "SchemaError",
    "Signal",
    "Silent",
    "Situation",
    "SituationType",
    "Stance",
    "StanceFinding",
    "Status",
    "Strategy",
    "StrategyMove",
    "StrategyReflect",
    "StrategySignal",
    "StrategyTick",
    "SubjectInsights",
    "Tick",
    "Turn",
    "UserProfile",
    "UserReflect",
    "UserSignal",
    "UserTick",
    "Utterance",
    "Verdict",
    "Worker",
    "default_mapping",
    "default_perceiver",
]
