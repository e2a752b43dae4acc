"""Forgets a value at the wish of whoever first said it.

It goes from their messages and the agent's, and the rest of each message stays. Other people's
words stay stored, beside a masked form that everything else reads.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from graphbrain.audiences import audiences, knowledge
from graphbrain.audiences.audiences import Audience
from graphbrain.audiences.outcomes import Decision, Outcome
from graphbrain.graph import search
from graphbrain.graph.store import Row
from graphbrain.ingest import masks, records, removal
from graphbrain.ingest.masks import Circle, Screened
from graphbrain.ingest.records import Record, node_id
from graphbrain.ingest.requests import copies, log, sources
from graphbrain.ingest.requests.log import Asking, Done
from graphbrain.ingest.requests.sources import Passage
from graphbrain.ingest.rewriting import Writer, rewrite, store_roomless
from graphbrain.perception import names, values
from graphbrain.perception.overlap import betrayed
from graphbrain.perception.rules.assertion import split
from graphbrain.social import identity, people
from graphbrain.types.findings import RequestFinding

_MOST_VALUES = 10
_MOST_PASSAGES = 10
_MOST_MESSAGES = 300  # a value that is in more is no private detail
_ECHOES = 50
_EACH = re.compile(r",? and (?=my |the )", re.IGNORECASE)
_SUPERSEDED = re.compile(r"\b(?:old|older|earlier|previous|former|first)\b", re.IGNORECASE)


def forget(writer: Writer, asking: Asking, found: RequestFinding) -> bool:
    """Returns whether any message changed."""
    job = _Forgetting(writer, asking)
    for value in found.words[:_MOST_VALUES]:
        job.value(value)
    if not (job.sources or job.is_refused):
        for about in _EACH.split(found.about)[:_MOST_VALUES] if found.about else [None]:
            job.described(found.model_copy(update={"about": about}))
    outcome: Outcome = "not_theirs" if job.is_refused else "what_unclear"
    notice: Outcome | None = None
    if job.has_changed:
        outcome = "forgotten"
    if not (job.was_audible or sources.is_alone(writer.tx, asking.room, asking.message)):
        notice = "not_here"
    log.store(writer.tx, asking, Done(Decision(outcome), sorted(job.sources), notice))
    return job.has_changed


class _Holding(NamedTuple):
    """What has a value, as the rows of `ingest/requests/holding`."""

    key: str
    memories: list[Row]
    facts: list[list[str]]


class _Forgetting:
    def __init__(self, writer: Writer, asking: Asking) -> None:
        self._writer, self._tx, self._asking = writer, writer.tx, asking
        speaker, listeners = asking.speaker or "", asking.message.audience.sealed()
        self._owner = identity.canonical(self._tx, [speaker])[speaker]
        self._heard = audiences.visible(self._tx, [speaker], writer.runtime.time())
        self._audible = knowledge.of(self._tx, listeners).audiences
        agent = people.get(self._tx, self._tx.agent)
        self._agent_names = names.forms(agent.id, agent.name, agent.aliases)
        self.sources: set[str] = set()
        """The speaker's earlier messages that had it, as nodes."""
        self.is_refused = self.was_audible = self.has_changed = False

    def described(self, found: RequestFinding) -> None:
        """Forget what a description or "that" points to: its values, or else the words in full."""
        tx, asking = self._tx, self._asking
        if found.about:
            passages = sources.described(tx, asking, found.about, audiences.ALL)
        else:
            passages = [] if found.words else sources.last_said(tx, asking, self._audible)
        meant = [*dict.fromkeys(values.key(value) for p in passages for value in p.values)]
        if len(meant) == 2 and _SUPERSEDED.search(found.about or ""):
            passages = [p for p in passages if [*map(values.key, p.values)] == meant[1:]]
        elif len(meant) > 1 or len(passages) > _MOST_PASSAGES:
            passages = []
        # The description may be the value itself, as in "forget the key under the blue pot".
        spelled = sources.repeated(tx, asking, found.about) if found.about else None
        for passage in passages:
            for value in passage.values:  # an address is also repeated as its street alone
                self._values([value, *values.of_kind(value, ["address"])])
            if not passage.values:
                self._passage(passage)
        if spelled:
            self.value(spelled)
        if any(not passage.values for passage in passages):
            self._cut(asking.room, asking.message.id, {values.key(found.about or "")} - {""})

    def value(self, value: str) -> None:
        self._forget(self._holding(value))

    def _values(self, nested: Sequence[str]) -> None:
        """Forget a value and its parts. Who first said each is settled before any goes."""
        for holding in [*map(self._holding, [*dict.fromkeys(nested)][:_MOST_VALUES])]:
            self._forget(holding)

    def _holding(self, value: str) -> _Holding:
        key = values.key(value)
        # The agent's name is no part of "forget my password otto".
        if not values.is_distinctive(value) or names.words(value) in self._agent_names:
            return _Holding(key, [], [])
        (found,) = self._tx.rows("ingest/requests/holding", pattern=_pattern(key))
        memories = [
            row | {"audience": Audience.from_row(row["audience"])}
            for row in found["memories"]
            if values.holds(row["text"], key) and row["kind"] != "summary"
        ]
        return _Holding(key, memories, [f for f in found["facts"] if values.holds(f[1], key)])

    def _forget(self, holding: _Holding) -> None:
        (key, holders, facts), asking = holding, self._asking
        # Only what the speaker heard decides, or a refusal would confirm a guess at a secret.
        heard = [row for row in holders if row["audience"].id in self._heard]
        if not heard or len(heard) > _MOST_MESSAGES:
            return
        self.was_audible |= any(
            row["audience"].id in self._audible and not self._asks(row) for row in heard
        )
        if heard[0]["speaker"] != self._owner:
            self.is_refused = True
            return
        own = [row for row in holders if row["speaker"] == self._owner]
        self.sources |= {row["node"] for row in own if row["room"] and not self._asks(row)}
        heard_by = {row["audience"] for row in own}
        circle = Circle(self._tx, heard_by)
        is_theirs_alone = holders[0] is heard[0]  # nobody said it earlier, out of their hearing
        if is_theirs_alone and not self._asks(own[0]):
            masks.create(self._tx, key, asking.speaker or "", heard_by)
            repeats = [row for row in holders if circle.is_among(row["audience"])]
        else:  # it is somebody else's value too, or one that they had never said before
            repeats = [row for row in heard if row["speaker"] in (self._owner, self._tx.agent)]
        for row in repeats:
            self._take_out(row, key)
        by_id = audiences.load(self._tx, (audience for _, _, audience in facts))
        removal.unread(
            self._tx, [id for id, _, audience in facts if circle.is_among(by_id[audience])]
        )

    def _asks(self, row: Row) -> bool:
        return (row["room"], row["id"]) == (self._asking.room, self._asking.message.id)

    def _take_out(self, row: Row, key: str) -> None:
        if row["kind"] == "passed" and row["speaker"] == self._owner:
            removal.delete(self._tx, [row["node"]]).settle(self._tx)
        elif row["speaker"] in (self._owner, self._tx.agent) and row["room"]:
            self._cut(row["room"], row["id"], {key})
        elif old := records.find(self._tx, row["room"], [row["id"]]).get(row["id"]):
            self._replace(row["room"], old, Screened(values.without(old.text, {key}), old.verbatim))

    def _passage(self, passage: Passage) -> None:
        """Take a sentence out of its message, and the agent's rewordings of it out of its own."""
        tx, record = self._tx, records.load(self._tx, passage.room, passage.message)
        self.sources.add(node_id(passage.room, passage.message))
        self.was_audible |= record.audience.id in self._audible
        # The sentence is their own, whoever first said one of its figures.
        is_refused = self.is_refused
        self._values([passage.text, *values.figures(passage.text)])
        self.is_refused = is_refused
        sources.unread_around(tx, passage.room, record, self._writer.runtime.config)
        self._cut(passage.room, passage.message, {values.key(passage.text)} - {""})
        for room, id, text in tx.value(
            "ingest/requests/echoes",
            searches=search.anywhere(tx, passage.text),
            audiences=self._heard,
            at=record.at,
            count=_ECHOES,
        ):
            said = (text[sentence.start : sentence.end] for sentence in split(text))
            echoes = (s for s in said if betrayed(s, {"": passage.text}, ()))
            self._cut(room, id, set(map(values.key, echoes)))

    def _cut(self, room: str, id: str, keys: Collection[str]) -> None:
        old = records.load(self._tx, room, id)
        text, kept = (values.without(words, keys) for words in (old.text, old.verbatim))
        self._replace(room, old, Screened(text, None if kept == text else kept))

    def _replace(self, room: str | None, old: Record, new: Screened) -> None:
        if new == (old.text, old.unmasked):
            return
        self.has_changed = True
        if room:
            rewrite(self._writer, room, old, new)
            copies.withdraw(self._tx, room, old.id, unless_in=new.text)
            return
        removal.delete(self._tx, [node_id(None, old.id)]).settle(self._tx)
        if old.speaker is None:  # a note is stored again, where a copy has its original
            note = replace(old, text=new.text, unmasked=new.unmasked, links=[])
            reading = replace(self._writer.perceive(old, new.text), importance=old.importance)
            store_roomless(self._tx, note, reading, self._writer.runtime.config)


def _pattern(key: str) -> str:
    """A Java regular expression for any text with these letters and digits, however spaced."""
    return "(?isU).*?" + r"[\W_]*+".join(key.replace(":", "")) + ".*"
