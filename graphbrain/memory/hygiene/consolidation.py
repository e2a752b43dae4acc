"""Merges what one speaker has said again and again, in one room and to one audience."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from graphbrain.endpoints import asking
from graphbrain.endpoints.llm import UnusableReplyError
from graphbrain.graph import search
from graphbrain.graph.store import WriteTx
from graphbrain.ingest.records import node_id
from graphbrain.memory.hygiene import prompts, stored
from graphbrain.memory.hygiene.forgetting import forget
from graphbrain.memory.hygiene.models import Consolidation
from graphbrain.memory.hygiene.similarity import Gist, distinct
from graphbrain.memory.hygiene.stored import Stored
from graphbrain.runtime import Runtime
from graphbrain.social import taglines
from graphbrain.types.ids import digest
from graphbrain.types.models import MemoryRef

_WINDOW = 200  # earlier things said, that a memory is compared with
_LONGEST = 1_000  # characters in a memory that may be merged
_MOST_WORDINGS = 10
_BETWEEN = " | "
_LEAD = re.compile(r"\A.*? \d+ times since \d{4}-\d\d-\d\d: ", re.DOTALL)


@dataclass
class Group:
    """Memories that resemble the first of them, which alone may be a summary."""

    gist: Gist
    members: list[Stored]

    @property
    def sources(self) -> list[Stored]:
        return [member for member in self.members if member.kind != "summary"]

    @property
    def id(self) -> str:
        first = self.members[0]
        return first.id if first.kind == "summary" else f"summary-{digest(first.node)[:16]}"

    @property
    def wordings(self) -> list[str]:
        return distinct(wording for member in self.members for wording in _wordings(member))

    def takes(self, gist: Gist) -> bool:
        return (
            self.gist.resembles(gist)
            and len(self.members) < stored.PAGE
            and len({member.text for member in self.members}) < _MOST_WORDINGS
        )


def groups(memories: Iterable[Stored]) -> Iterator[Group]:
    """Each memory joins the earliest open group that it resembles, or opens one."""
    window = deque[Group]()
    for memory in memories:
        gist = Gist.of(_BETWEEN.join(_wordings(memory)))
        if memory.stays or len(memory.text) > _LONGEST or not gist.stands_alone:
            continue
        if memory.kind != "summary" and (home := next((g for g in window if g.takes(gist)), None)):
            home.members.append(memory)
            continue
        window.append(Group(gist, [memory]))
        if len(window) > _WINDOW:
            yield window.popleft()
    yield from window


class Consolidator:
    """One tick's merging."""

    def __init__(self, runtime: Runtime, now: datetime, *, dry_run: bool) -> None:
        self._runtime, self._now, self._dry_run = runtime, now, dry_run
        self._unanswered = 0
        self.done: list[Consolidation] = []
        self.failed = 0
        self.touched: set[str] = set()
        """The nodes of every group and its summary, which this tick must not also evict."""
        self.owed = 0
        """The places that the groups not written would free."""

    def run(self, limit: int) -> None:
        config = self._runtime.config
        if config.consolidate_after is None or not limit:
            return
        age = max(config.consolidate_after, config.forget_after).total_seconds()
        before = self._now.timestamp() - age
        live = stored.live_since(self._now, config)
        for strand in self._runtime.store.read(
            lambda tx: tx.rows("memory/hygiene/strands", before=before, window=_WINDOW, live=live)
        ):
            if new := strand["new"][:limit]:
                limit -= len(new)
                self._sift(strand["audience"], strand["earlier"], new)

    def _sift(self, audience: str, earlier: list[str], new: list[str]) -> None:
        waiting = set[str]()
        for group in groups(self._read(audience, earlier + new)):
            if len(group.members) > 1 and not self._merge(group):
                self.owed += len(group.members) - 1
                waiting.update(member.node for member in group.members)
        if not self._dry_run:
            for page in stored.pages([node for node in new if node not in waiting]):
                self._runtime.write(partial(_mark_compared, nodes=page))

    def _read(self, audience: str, nodes: list[str]) -> Iterator[Stored]:
        """A memory that was shared since the nodes were listed must not join the others."""
        for page in stored.pages(nodes):
            for memory in self._runtime.store.read(partial(stored.load, nodes=page)):
                if memory.audience == audience:
                    yield memory

    def _merge(self, group: Group) -> bool:
        """Whether it was written."""
        self.touched.update([node_id(None, group.id), *(m.node for m in group.members)])
        if not self._dry_run:
            wording = self._word(group.wordings)
            self.failed += wording is None
            if not (wording and self._runtime.write(partial(_store, group=group, wording=wording))):
                return False
        summary, sources = MemoryRef(room=None, id=group.id), (m.ref for m in group.sources)
        self.done.append(Consolidation(summary=summary, sources=tuple(sources)))
        return not self._dry_run

    def _word(self, wordings: list[str]) -> str | None:
        """None if the LLM gave no answer. If its answer is not faithful, the rules' wording."""
        plain = _BETWEEN.join(wordings)
        if self._runtime.llm is None or len(wordings) == 1:
            return plain
        if self._unanswered >= asking.OUTAGE:
            return None
        try:
            worded = prompts.summary(
                self._runtime.llm, wordings, self._runtime.config.llm_prompt_tokens
            )
        except UnusableReplyError:
            worded = plain
        except Exception:  # a host's own callable may raise anything
            self._unanswered += 1
            return None
        self._unanswered = 0
        is_faithful = len(worded) <= len(plain) and Gist.of(worded).rewords(Gist.of(plain))
        return worded if is_faithful else plain


def _wordings(memory: Stored) -> list[str]:
    return _LEAD.sub("", memory.text).split(_BETWEEN) if memory.kind == "summary" else [memory.text]


def _mark_compared(tx: WriteTx, nodes: Sequence[str]) -> None:
    tx.rows("memory/hygiene/compared", ids=nodes)


def _store(tx: WriteTx, group: Group, wording: str) -> bool:
    members = stored.unchanged(tx, group.members)
    if members is None or any(member.stays for member in members):
        return False
    node, sources = node_id(None, group.id), [source.node for source in group.sources]
    last = max(members, key=lambda member: member.at)
    count, since = tx.value(
        "memory/hygiene/summarise",
        id=node,
        message_id=group.id,
        sources=sources,
        audience=last.audience,
        scope=search.scope(tx, last.audience),
        seq=tx.next_seq(),
        importance=max(member.importance for member in members),
        uses=sum(member.uses for member in members) + len(members) - 1,
    )
    source = group.sources[0]
    who = f"{source.name} said" if source.name else "Said" if source.room else "Noted"
    text = f"{who} {count} times since {since}: {wording}"
    terms = search.indexed(f"{source.name or ''} {wording}", last.at)
    tx.rows("memory/hygiene/word", id=node, text=text, terms=terms)
    taglines.withdraw(tx, evidence=[node])
    forget(tx, sources)
    return True
