"""Draws insights from one audience at a time. The rules and the LLM each have their own cursor."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Literal, NamedTuple

from graphbrain.endpoints import asking
from graphbrain.endpoints.llm import LLM, UnusableReplyError
from graphbrain.graph.store import Row, WriteTx
from graphbrain.memory.hygiene import prompts, stored
from graphbrain.memory.hygiene.models import HygieneReflect, Reflection
from graphbrain.memory.hygiene.stored import Stored
from graphbrain.perception.grounding import Said
from graphbrain.perception.terms import terms
from graphbrain.perception.topics import topics
from graphbrain.runtime import Runtime
from graphbrain.types.ids import digest

_LEAST_DAYS = 3  # on which a topic came up, for it to be a theme
_LEAST_WAITING = 5  # memories, for an audience to be worth a call
_GIVE_UP_FROM = 10  # failures, after which a lone message with no usable reply is passed over
_LONGEST_ERROR = 300

By = Literal["rules", "llm"]


class Draft(NamedTuple):
    key: str
    """A later draft with the same key, for the same audience, replaces it."""
    text: str
    sources: Sequence[Stored]
    """All that it was made from. It is deleted if any of them is retracted or erased."""
    quoted: Stored | None = None
    quote: str | None = None

    @property
    def at(self) -> datetime:
        return max(source.at for source in self.sources).astimezone(UTC)


class Step(NamedTuple):
    """A move of one cursor, from one `seq` to another."""

    audience: str
    by: By
    start: int
    end: int


def themes(memories: Sequence[Stored], new: Collection[str], agent: str) -> Iterator[Draft]:
    """The topics that a speaker has raised on three days or more, and in a `new` memory."""
    said: dict[str, list[Stored]] = defaultdict(list)
    for memory in memories:
        if memory.speaker not in (None, agent):
            said[str(memory.speaker)].append(memory)
    names = {memory.name for memory in memories if memory.name}
    for speaker, own in said.items():
        if len({m.day for m in own}) < _LEAST_DAYS or not any(m.node in new for m in own):
            continue
        stems = [set(terms(memory.text)) for memory in own]
        for topic in topics([memory.text for memory in own], names):
            wanted = set(terms(topic))
            about = [memory for memory, has in zip(own, stems, strict=True) if wanted <= has]
            days = sorted({memory.day for memory in about})
            if wanted and len(days) >= _LEAST_DAYS and any(m.node in new for m in about):
                text = f"{own[0].name} brought up {topic} on {len(days)} days"
                key = digest(speaker, *sorted(wanted))
                yield Draft(key, f"{text} from {days[0]} to {days[-1]}.", about)


class Reflector:
    """One round of reflection."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._limit = runtime.config.llm_prompt_tokens
        self._made: dict[str, Reflection] = {}
        self._errors: list[str] = []
        self._dropped = self._unanswered = 0

    def run(self, limit: int) -> HygieneReflect:
        for row, new in self._waiting("rules", limit, least=1, window=stored.PAGE):
            self._by_rules(row, new)
        if llm := self._runtime.llm:
            for row, new in self._waiting("llm", limit, least=_LEAST_WAITING, window=0):
                self._by_llm(llm, row, new)
        made, errors = tuple(self._made.values()), tuple(self._errors)
        return HygieneReflect(reflections=made, dropped=self._dropped, errors=errors)

    def _waiting(
        self, by: By, limit: int, *, least: int, window: int
    ) -> Iterator[tuple[Row, dict[str, int]]]:
        """Audiences with the `seq` of each new memory, of which there are `limit` in all."""
        for row in self._runtime.store.read(
            lambda tx: tx.rows("memory/hygiene/unreflected", by=by, least=least, window=window)
        ):
            if new := dict(row["new"][:limit]):
                limit -= len(new)
                yield row, new

    def _by_rules(self, row: Row, new: dict[str, int]) -> None:
        cursor, earlier = row["cursor"], self._load(row["audience"], row["earlier"])
        for page in stored.pages(list(new)):
            memories = self._load(row["audience"], page)
            drafts = list(themes(earlier + memories, set(page), self._runtime.store.agent))
            if not self._commit(Step(row["audience"], "rules", cursor, new[page[-1]]), drafts):
                return
            cursor, earlier = new[page[-1]], (earlier + memories)[-stored.PAGE :]

    def _by_llm(self, llm: LLM, row: Row, new: dict[str, int]) -> None:
        """Each failure halves the audience's next batch, so that a bad message ends up alone."""
        audience, cursor, failures, nodes = row["audience"], row["cursor"], row["failures"], [*new]
        while nodes and self._unanswered < asking.OUTAGE:
            size = max(self._runtime.config.llm_batch_size >> failures, 1)
            batch = self._load(audience, nodes[:size])
            batch = batch[: prompts.fitting_insights(self._chat(batch), self._limit)]
            taken = nodes.index(batch[-1].node) + 1 if batch else min(size, len(nodes))
            step = Step(audience, "llm", cursor, new[nodes[taken - 1]])
            try:
                drafts = self._ask(llm, batch)
            except Exception as error:  # a host's own callable may raise anything
                answered = isinstance(error, UnusableReplyError)
                self._unanswered = 0 if answered else self._unanswered + 1
                self._errors.append(f"{type(error).__name__}: {error}"[:_LONGEST_ERROR])
                if not (answered and size == 1 and failures >= _GIVE_UP_FROM):
                    self._runtime.write(
                        lambda tx: tx.rows("memory/hygiene/fail", audience=audience)
                    )
                    return
                drafts = []
            if not self._commit(step, drafts):
                return
            cursor, failures, nodes = step.end, 0, nodes[taken:]

    def _chat(self, batch: list[Stored]) -> list[Said]:
        return [Said(m.name, m.text, m.speaker == self._runtime.store.agent) for m in batch]

    def _ask(self, llm: LLM, batch: list[Stored]) -> list[Draft]:
        chat = self._chat(batch)
        if all(said.by_agent or not said.text.strip() for said in chat):
            return []
        found, dropped = prompts.insights(llm, chat, self._limit)
        self._dropped, self._unanswered = self._dropped + dropped, 0
        return [
            Draft(i.insight.lower(), i.insight, batch, batch[i.message - 1], i.quote) for i in found
        ]

    def _load(self, audience: str, nodes: Sequence[str]) -> list[Stored]:
        found = self._runtime.store.read(partial(stored.load, nodes=nodes)) if nodes else []
        return [memory for memory in found if memory.audience == audience]

    def _commit(self, step: Step, drafts: list[Draft]) -> bool:
        made = self._runtime.write(partial(_store, step=step, drafts=drafts))
        self._made |= {reflection.id: reflection for reflection in made or ()}
        return made is not None


def _store(tx: WriteTx, step: Step, drafts: list[Draft]) -> list[Reflection] | None:
    """None, with nothing written, if a source has changed or another worker has made this step."""
    sources = list({source.node: source for draft in drafts for source in draft.sources}.values())
    if sources and stored.unchanged(tx, sources) is None:
        return None
    if not tx.value("memory/hygiene/advance", **step._asdict()):
        return None
    made = []
    for draft in drafts:
        evidence = [draft.quoted] if draft.quoted else draft.sources
        reflection = Reflection(
            id=digest("reflection", step.audience, step.by, draft.key),
            text=draft.text,
            at=draft.at,
            by=step.by,
            evidence=tuple(memory.ref for memory in evidence),
            quote=draft.quote,
        )
        tx.rows(
            "memory/hygiene/reflect",
            **reflection.model_dump(exclude={"evidence"}),
            audience=step.audience,
            sources=[source.node for source in draft.sources],
            quoted=draft.quoted.node if draft.quoted else None,
        )
        made.append(reflection)
    return made
