"""Stores what an LLM found in a batch, for the audience that heard the batch."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime

from graphbrain.audiences import audiences
from graphbrain.graph.store import WriteTx
from graphbrain.ingest import attitudes, claims, records
from graphbrain.ingest.assertions import Claim
from graphbrain.ingest.llm_queue import Batch
from graphbrain.perception import names, roles
from graphbrain.perception.llm import (
    Quoted,
    SeenAttitude,
    SeenRole,
    SeenSituation,
    SeenStance,
    SeenTagline,
)
from graphbrain.perception.names import Text, Words
from graphbrain.perception.rules.relations import Who
from graphbrain.social import situations
from graphbrain.social.taglines.refresh import Portraits, Prose
from graphbrain.types.config import Config

_SELF = {("i",), ("me",), ("myself",)}
_NOBODY = {(w,) for w in "you he she they we him her them us it my someone unknown none".split()}


class Findings:
    def __init__(self, tx: WriteTx, batch: Batch, now: datetime, config: Config) -> None:
        self._tx, self._batch, self._config = tx, batch, config
        self._audience = audiences.load(tx, [batch.audience])[batch.audience]
        self._portraits = Portraits(tx, now, config, has_llm=True)
        self._records = records.find(tx, batch.room, [m["id"] for m in batch.messages])
        self._speakers: dict[Words, set[str]] = defaultdict(set)
        for message in batch.messages:
            if message["speaker"] not in (None, tx.agent):
                self._speakers[names.words(message["name"])].add(message["speaker"])
        self.described = 0

    def store(self, items: Sequence[Quoted]) -> int:
        """Returns how many were kept. Roles go first, since taglines rest on them."""
        kept = 0
        for number in sorted({item.message for item in items}):
            record = self._record(number)
            found = filter(None, (self._claim(item) for item in items if item.message == number))
            understood = claims.understand(
                self._tx, self._batch.room, record, found, self._audience
            )
            claims.store(self._tx, self._batch.room, record, understood)
            kept += sum(claim.pair is not None for claim in understood)
            if self._config.mental_model:
                seen = [i for i in items if isinstance(i, SeenAttitude) and i.message == number]
                kept += attitudes.store(self._tx, self._batch.room, record, seen)
        kept += sum(self._situation(item) for item in items if isinstance(item, SeenSituation))
        return kept + sum(self._tagline(item) for item in items if isinstance(item, SeenTagline))

    def _claim(self, item: Quoted) -> Claim | None:
        if self._batch.messages[item.message - 1]["corrected"]:  # the host has retracted a reading
            return None
        if isinstance(item, SeenRole):
            holder, of = self._who(item.person, item), self._who(item.of, item)
            if holder and of:
                role = item.role.casefold()
                ended = item.ended and roles.kind_of(role).name != "ex-partner"
                return Claim("llm", "heard_in", holder, of, item.quote, role, ended)
        elif isinstance(item, SeenStance) and (toward := self._who(item.toward, item)):
            return Claim("llm", "heard_in", Who("speaker"), toward, item.quote, value=item.value)
        return None

    def _who(self, name: str, item: Quoted) -> Who | None:
        """Somebody must be the speaker, be named in the message, or speak in the batch."""
        message, words = self._batch.messages[item.message - 1], names.words(name)
        if words in _SELF or words == names.words(message["name"] or ""):
            return Who("speaker") if words else None
        if not words or words in _NOBODY:
            return None
        if words in self._speakers:
            return Who("name", name)
        is_role = words[-1] in roles.WORDS
        return Who("name", name) if Text(message["text"]).spells(words) and not is_role else None

    def _situation(self, item: SeenSituation) -> bool:
        found = situations.reader(self._config.situation_types).named(
            item.type, item.confidence, {}
        )
        if found:
            self._tx.rows(
                "social/situations/read_as",
                memory=self._batch.messages[item.message - 1]["node"],
                type=found.type,
                confidence=found.confidence,
                role=found.role,
            )
        return found is not None

    def _tagline(self, item: SeenTagline) -> bool:
        words, record = names.words(item.person), self._record(item.message)
        bearers = self._speakers.get(words, set())
        if len(bearers) != 1 or not (item.tagline or item.status):
            return False
        (person,) = bearers
        is_theirs = self._batch.messages[item.message - 1]["speaker"] == person
        if not (is_theirs or Text(record.text).spells(words)):
            return False
        prose = Prose(
            item.tagline or None,
            item.status or None,
            record.at,
            [message["node"] for message in self._batch.messages],
            sorted(set().union(*self._speakers.values())),
        )
        self.described += self._portraits.take(person, self._audience, record.seq, prose)
        return True

    def _record(self, number: int) -> records.Record:
        return self._records[self._batch.messages[number - 1]["id"]]
