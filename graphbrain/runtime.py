"""What a brain and its rooms share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TypeVar

from graphbrain import inputs
from graphbrain.config import Config
from graphbrain.field import people
from graphbrain.field.vectors import Vector, Vectors
from graphbrain.graph.store import Store, WriteTx
from graphbrain.llm import LLM

T = TypeVar("T")
Clock = Callable[[], datetime]


@dataclass(frozen=True)
class Runtime:
    store: Store
    config: Config
    clock: Clock | None
    llm: LLM | None
    vectors: Vectors | None

    def now(self) -> datetime:
        return inputs.moment(self.clock(), "the clock's time") if self.clock else datetime.now(UTC)

    def time(self, at: datetime | None = None) -> datetime:
        """The time that a caller gave, or else the clock's, in UTC."""
        return inputs.utc(at) or self.now().astimezone(UTC)

    def embed(self, texts: Sequence[str]) -> Sequence[Vector | None]:
        """A vector for each text, if there is an embedder and it works."""
        return (self.vectors and self.vectors.attempt(texts)) or [None] * len(texts)

    def write(self, work: Callable[[WriteTx], T], *, events: int = 1) -> T:
        """Commit `work`. A brain's first write also creates its agent."""

        def with_agent(tx: WriteTx) -> T:
            if tx.is_first:
                people.create(tx, [tx.agent])
            return work(tx)

        return self.store.write(with_agent, events=events)
