"""Every number that a host may tune."""

from collections.abc import Callable, Iterable
from datetime import time, timedelta
from typing import Annotated, Self

from pydantic import Field, field_validator

from graphbrain.types.errors import InvalidInputError
from graphbrain.types.findings import Perceiver
from graphbrain.types.inputs import Input
from graphbrain.types.signal import Observation, Signal
from graphbrain.types.situation import SituationType

Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0, le=10**9)]
Span = Annotated[timedelta, Field(gt=timedelta(0))]
Wait = Annotated[timedelta, Field(ge=timedelta(0))]
Hour = Annotated[time, Field(strict=True)]  # a number would be read as seconds


class Budget(Input):
    """The most o200k tokens that each section of a prompt may take. Zero drops a section."""

    social: Count = 250
    minds: Count = 100
    memories: Count = 200
    agent: Count = 80

    @classmethod
    def generous(cls) -> Self:
        """Up to 1,000 tokens in all, with room for the whole exchange around an answer."""
        return cls(social=250, minds=200, memories=500, agent=50)


class Config(Input):
    """Settings of a brain. Durations are `timedelta`s, or numbers of seconds."""

    # Closeness, applied when reading.
    volume_weight: Share = 0.4
    recency_weight: Share = 0.15
    trust_weight: Share = 0.1
    salience_weight: Share = 0.35
    mention_weight: Share = 0.25
    recency_half_life: Span = timedelta(days=30)
    role_floors: bool = True
    infer_trust: bool = True

    # Perception, applied when a message is observed.
    perceiver: Perceiver | None = None
    follow_window: Span = timedelta(minutes=10)
    salient_from: Share = 0.5

    # Whether to pass on, catch a newcomer up and forget when people ask. Confidences always hold.
    honour_requests: bool = False

    # Situations.
    situation_types: tuple[SituationType, ...] = ()
    situation_pause: Span = timedelta(hours=2)

    # Taglines, and the LLM's batches.
    tagline_messages: Annotated[int, Field(ge=1)] = 20
    tagline_age: Span = timedelta(days=7)
    status_age: Span = timedelta(days=3)
    llm_batch_size: Annotated[int, Field(ge=1, le=500)] = 30
    llm_prompt_tokens: Annotated[int, Field(ge=2_500, le=10**6)] = 3_600
    llm_lease: Span = timedelta(minutes=10)

    # Memories. Nothing is forgotten unless one of the first three is set.
    forget_below: Share | None = None
    max_memories: Count | None = None
    consolidate_after: Span | None = None
    forget_after: Wait = timedelta(days=7)
    memory_half_life: Span = timedelta(days=90)
    reworded_from: Share = 0.6

    # The services, and what `observe` tells them.
    user_model: bool = True
    mental_model: bool = True
    mood: bool = True
    personality: bool = True
    inner_life: bool = True
    strategy: bool = True
    mapping: Callable[[Observation], Iterable[Signal]] | None = None

    familiarity_half_life: Span = timedelta(days=90)
    synthesis_signals: Annotated[int, Field(ge=1)] = 5
    synthesis_cooldown: Wait = timedelta(hours=1)

    belief_half_life: Span = timedelta(days=7)
    desire_half_life: Span = timedelta(days=1)
    intention_half_life: Span = timedelta(hours=4)

    mood_time_constant: Span = timedelta(hours=4)
    drift_ceiling: Share = 0.15
    drift_half_life: Span = timedelta(days=30)

    initiative_gap: Wait = timedelta(minutes=5)
    initiatives_per_hour: Count = 3
    max_unanswered: Count = 2
    quiet_hours: tuple[Hour, Hour] | None = (time(22), time(8))
    min_observations: Count = 3
    min_novelty: Share = 0.3
    min_motivation: Share = 0.6
    initiative_lease: Span = timedelta(minutes=5)
    missed_after: Span = timedelta(days=7)

    strategy_cases: Annotated[int, Field(ge=1)] = 5
    strategy_step: Share = 0.2
    strategy_exploration: Annotated[float, Field(ge=0, le=0.5)] = 0.2

    # The prompt.
    budget: Budget = Field(default_factory=Budget)
    max_participants: Count = 10
    max_dyads: Count = 5
    max_inferences: Count = 2
    recent_messages: Count = 8

    # Neo4j. The last three apply to a managed server that this brain starts.
    transaction_timeout: Span = timedelta(seconds=60)
    retry_time: Span = timedelta(seconds=15)
    idle_timeout: Span = timedelta(minutes=10)
    heap_mb: Annotated[int, Field(ge=256)] = 768
    page_cache_mb: Annotated[int, Field(ge=16)] = 256

    @property
    def _half_lives(self) -> dict[str, float]:
        """In seconds, by the kind of attitude."""
        return {
            "belief": self.belief_half_life.total_seconds(),
            "desire": self.desire_half_life.total_seconds(),
            "intention": self.intention_half_life.total_seconds(),
        }

    @field_validator("situation_types")
    @classmethod
    def _have_distinct_names(cls, types: tuple[SituationType, ...]) -> tuple[SituationType, ...]:
        if len({kind.name for kind in types}) < len(types):
            raise InvalidInputError("Two situation_types have the same name: keep one of them")
        return types
