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
    """The most tokens that each section of a prompt may take. Zero drops a section.

        room.context("ana", budget=Budget(memories=600, agent=0))

    Tokens are counted with OpenAI's o200k tokenizer, so another model's count may differ.
    """

    social: Count = 250
    """For `<social_world>`: the situation, the people and how they stand to each other."""
    minds: Count = 100
    """For `<minds>`: what people are like, and what they believe, want and intend."""
    memories: Count = 200
    """For `<memories>`: the facts and messages that bear on what was just said."""
    agent: Count = 80
    """For `<self>`: the agent's mood, personality and way of talking."""

    @classmethod
    def generous(cls) -> Self:
        """Up to 1,000 tokens in all, with room for the whole exchange around an answer."""
        return cls(social=250, minds=200, memories=500, agent=50)


class Config(Input):
    """The settings of a brain, given as `config` when it is opened.

        config = Config(honour_requests=True, recency_half_life=timedelta(days=14))

    Durations are `timedelta`s, or numbers of seconds. Weights and thresholds are from 0 to 1.

    Raises:
        InvalidInputError: If a field is unknown or out of range, or two situation types have the
            same name.
    """

    # Closeness, applied when reading.
    volume_weight: Share = 0.4
    """The part of closeness that comes from how much two people have talked."""
    recency_weight: Share = 0.15
    """The part that comes from how recently they talked."""
    trust_weight: Share = 0.1
    """The part that comes from trust."""
    salience_weight: Share = 0.35
    """The part that comes from their memorable messages."""
    mention_weight: Share = 0.25
    """What talk about somebody counts for, where talk with them counts 1."""
    recency_half_life: Span = timedelta(days=30)
    """The silence after which the recency part of closeness has halved."""
    role_floors: bool = True
    """Whether partners and kin stay in the inner Dunbar layers however little they talk."""
    infer_trust: bool = True
    """Whether to estimate trust from how people talk, where there is no rating."""

    # Perception, applied when a message is observed.
    perceiver: Perceiver | None = None
    """A function from an `Utterance` to findings, in place of `default_perceiver`."""
    follow_window: Span = timedelta(minutes=10)
    """How soon a message must follow another to be taken as addressed to its speaker."""
    salient_from: Share = 0.5
    """The salience from which a new message counts as memorable."""

    honour_requests: bool = False
    """Whether to pass on, catch a newcomer up and forget when asked. Confidences always hold."""

    # Situations.
    situation_types: tuple[SituationType, ...] = ()
    """Your own kinds of situation, beside the built-in ones."""
    situation_pause: Span = timedelta(hours=2)
    """The silence that ends a situation, and a conversation for `Brain.strategy`."""

    # Taglines, and the LLM's batches.
    tagline_messages: Annotated[int, Field(ge=1)] = 20
    """After how many messages a person's tagline, their one-line description, is rewritten."""
    tagline_age: Span = timedelta(days=7)
    """The age at which a tagline is rewritten even without that many messages."""
    status_age: Span = timedelta(days=3)
    """For how long a person's `current_status` is shown."""
    llm_batch_size: Annotated[int, Field(ge=1, le=500)] = 30
    """The most messages that the LLM reads in one call."""
    llm_prompt_tokens: Annotated[int, Field(ge=2_500, le=10**6)] = 3_600
    """The most input tokens in one of a tick's calls. The default fits a window of 4,096."""
    llm_lease: Span = timedelta(minutes=10)
    """How long a worker may hold a batch before another assumes it dead and takes over."""

    # Memories. Nothing is forgotten unless one of the first three is set.
    forget_below: Share | None = None
    """Forget memories whose retention, which falls from 1 with age, is below this."""
    max_memories: Count | None = None
    """Forget the most faded beyond this number. Pinned and young memories stay regardless."""
    consolidate_after: Span | None = None
    """Merge similar memories into a summary once they are this old."""
    forget_after: Wait = timedelta(days=7)
    """Nothing younger than this is forgotten or merged."""
    memory_half_life: Span = timedelta(days=90)
    """The age at which retention has halved, for an unused memory of importance 0.5."""
    reworded_from: Share = 0.6
    """The cosine from which `Room.check` sees a rewording of a secret. It suits MiniLM."""

    # The services, and what `observe` tells them.
    user_model: bool = True
    """Whether to keep profiles of people. A service that is off keeps what it has stored."""
    mental_model: bool = True
    """Whether to track what people believe, want and intend."""
    mood: bool = True
    """Whether the agent has a mood."""
    personality: bool = True
    """Whether the agent has traits that drift."""
    inner_life: bool = True
    """Whether `Brain.inner_life` may have the agent speak unasked."""
    strategy: bool = True
    """Whether to learn which ways of talking work."""
    mapping: Callable[[Observation], Iterable[Signal]] | None = None
    """A function from an `Observation` to signals, in place of `default_mapping`."""

    familiarity_half_life: Span = timedelta(days=90)
    """Familiarity with a person halves after a silence of this plus the age of the tie."""
    synthesis_signals: Annotated[int, Field(ge=1)] = 5
    """How many new signals make a person's profile due to be written by the LLM."""
    synthesis_cooldown: Wait = timedelta(hours=1)
    """The least time between two such writings of one profile."""

    belief_half_life: Span = timedelta(days=7)
    """The time in which confidence in a belief halves. Repeating the belief lengthens it."""
    desire_half_life: Span = timedelta(days=1)
    """The same for a desire."""
    intention_half_life: Span = timedelta(hours=4)
    """The same for an intention, counted from its date if it has one."""

    mood_time_constant: Span = timedelta(hours=4)
    """The time in which the mood goes 63% of the way back to its baseline."""
    drift_ceiling: Share = 0.15
    """The greatest Euclidean distance of the traits from the original ones."""
    drift_half_life: Span = timedelta(days=30)
    """The time in which the traits go half of the way back."""

    initiative_gap: Wait = timedelta(minutes=5)
    """How long after speaking in a room the agent waits before it speaks there unasked."""
    initiatives_per_hour: Count = 3
    """How often in an hour it may speak unasked in one room."""
    max_unanswered: Count = 2
    """How often it may speak unasked in a room before somebody must answer."""
    quiet_hours: tuple[Hour, Hour] | None = (time(22), time(8))
    """The start and end of the hours, in the room's local time, when it never speaks unasked."""
    min_observations: Count = 3
    """How many new messages or signals it needs before it remarks on one of them."""
    min_novelty: Share = 0.3
    """The novelty from which a message or signal counts as new."""
    min_motivation: Share = 0.6
    """The motivation from which a thought is worth saying."""
    initiative_lease: Span = timedelta(minutes=5)
    """How long you have to send and observe an `Initiated` message before its lease ends."""
    missed_after: Span = timedelta(days=7)
    """The silence of a close tie after which the agent asks after them."""

    strategy_cases: Annotated[int, Field(ge=1)] = 5
    """How many new conversations `Brain.strategy` needs before it learns from them."""
    strategy_step: Share = 0.2
    """The most that one reflection moves a dimension, such as verbosity."""
    strategy_exploration: Annotated[float, Field(ge=0, le=0.5)] = 0.2
    """How far dimensions are varied to find out what works. 0 gives a steady voice."""

    # The prompt.
    budget: Budget = Field(default_factory=Budget)
    """The default of `context`. `Room.prepare` has its own, `Budget.generous()`."""
    max_participants: Count = 10
    """The most people that a prompt describes."""
    max_dyads: Count = 5
    """The most relationships between two people that it describes."""
    max_inferences: Count = 2
    """The most inferred relationships that it states."""
    recent_messages: Count = 8
    """How many of a room's last messages decide who is taking part."""

    # Neo4j. The last three apply to a managed server that this brain starts.
    transaction_timeout: Span = timedelta(seconds=60)
    """The longest that a transaction may take, including a write's wait for its brain's lock."""
    retry_time: Span = timedelta(seconds=15)
    """How long a call retries when Neo4j cannot be reached. Failing can take three times this."""
    idle_timeout: Span = timedelta(minutes=10)
    """How long the server of `Brain.local` keeps running once nothing uses it."""
    heap_mb: Annotated[int, Field(ge=256)] = 768
    """That server's Java heap, in megabytes."""
    page_cache_mb: Annotated[int, Field(ge=16)] = 256
    """That server's cache for the database's files, in megabytes."""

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
