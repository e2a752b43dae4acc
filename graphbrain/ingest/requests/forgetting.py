"""Forgets a value at the wish of whoever first said it.

It goes from their messages and the agent's, and the rest of each message stays. Other people's
words stay stored, beside a masked form that everything else reads.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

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
from graphbrain.perception import values
from graphbrain.perception.overlap import betrayed
from graphbrain.perception.rules.assertion import split
from graphbrain.social import identity
from graphbrain.types.findings import RequestFinding

_MOST_VALUES = 10
_MOST_PASSAGES = 10
_MOST_MESSAGES = 300  # a value that is in more is no private detail
_ECHOES = 50


def forget(writer: Writer, asking: Asking, found: RequestFinding) -> bool:
    """Returns whether any message changed."""
    job = _Forgetting(writer, asking)
    for value in found.words[:_MOST_VALUES]:
        job.value(value)
    if not (job.sources or job.is_refused):
        job.described(found)
    outcome: Outcome = "not_theirs" if job.is_refused else "what_unclear"
    notice: Outcome | None = None
    if job.sources:
        outcome = "forgotten"
    if not (job.is_alone or job.was_audible):
        notice = "forgotten_elsewhere"
    log.store(writer.tx, asking, Done(Decision(outcome), sorted(job.sources), notice))
    return job.has_changed


class _Forgetting:
    def __init__(self, writer: Writer, asking: Asking) -> None:
        self._writer, self._tx, self._asking = writer, writer.tx, asking
        speaker, listeners = asking.speaker or "", asking.message.audience.sealed()
        self._owner = identity.canonical(self._tx, [speaker])[speaker]
        self._heard = audiences.visible(self._tx, [speaker], writer.runtime.time())
        known = knowledge.of(self._tx, listeners)
        self._audible, self.is_alone = known.audiences, len(known.listeners or ()) == 1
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
        meant = {value for passage in passages for value in map(values.key, passage.values)}
        if len(passages) > _MOST_PASSAGES or len(meant) > 1:
            return
        for passage in passages:
            for value in passage.values:
                self.value(value)
            if not passage.values:
                self._passage(passage)
                self._cut(asking.room, asking.message.id, {values.key(found.about or "")} - {""})

    def value(self, value: str) -> None:
        if not values.is_distinctive(value):
            return
        key, asking = values.key(value), self._asking
        (found,) = self._tx.rows("ingest/requests/holding", pattern=_pattern(key))
        holders = [
            row | {"audience": Audience.from_row(row["audience"])}
            for row in found["memories"]
            if values.holds(row["text"], key) and row["kind"] != "summary"
        ]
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
        if holders[0] is heard[0] and not self._asks(own[0]):
            masks.create(self._tx, key, asking.speaker or "", heard_by)
            holders = [row for row in holders if circle.is_among(row["audience"])]
        else:  # it is somebody else's value too, or one that they had never said before
            holders = [row for row in heard if row["speaker"] in (self._owner, self._tx.agent)]
        for row in holders:
            self._take_out(row, key)
        facts = [fact for fact in found["facts"] if values.holds(fact[1], key)]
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
        is_refused = self.is_refused
        for value in (passage.text, *values.figures(passage.text)[:_MOST_VALUES]):
            self.value(value)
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
            copies.withdraw(self._tx, room, old.id, lambda c: c.is_source and not c.is_in(new.text))
            return
        removal.delete(self._tx, [node_id(None, old.id)]).settle(self._tx)
        if old.speaker is None:  # a note is stored again, where a copy has its original
            note = replace(old, text=new.text, unmasked=new.unmasked, links=[])
            reading = replace(self._writer.perceive(old, new.text), importance=old.importance)
            store_roomless(self._tx, note, reading, self._writer.runtime.config)


def _pattern(key: Sequence[str]) -> str:
    """A Java regular expression for any text with these letters and digits, however spaced."""
    return "(?isU).*?" + r"[\W_]*+".join(key) + ".*"
