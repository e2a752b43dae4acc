"""Decides which memories and derived texts are about somebody who is to be erased. It only reads.

The wording counts, and so does whether the speaker or a listener knew the person: "Dave is ill"
is about our Dave among his friends, and may be about any Dave elsewhere.
"""

from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import NamedTuple

from graphbrain.audiences import audiences
from graphbrain.graph.raw import native
from graphbrain.graph.store import Row, Store, Tx
from graphbrain.graph.times import from_micros
from graphbrain.memory.role_traces import RoleTraces, has_role_word
from graphbrain.memory.traces import Finding, Traces
from graphbrain.perception import names
from graphbrain.social import identity
from graphbrain.types.erasure import ErasedMessage

_MEMORIES_AT_ONCE = 2_000


class Verdict(NamedTuple):
    node: str
    finding: Finding
    message: ErasedMessage
    is_own: bool
    is_evidence: bool
    """Whether a role or a name of the person rests on it."""


class Subject:
    """A person, with what the brain knows of their names and of who knew them."""

    def __init__(self, tx: Tx, id: str, called: list[str], now: datetime) -> None:
        """`called` are the names that the tenant's other brains have for them."""
        row = native(tx.row("memory/erasure/subject", id=id))
        self.id: str = row["id"]
        self.ids: list[str] = row["ids"]
        self.roles: int = row["roles"]
        self.newest: datetime | None = row["newest"]
        self.is_stand_in: bool = row["stand_in"]
        """Whether this brain never had the person, and so cannot tell who knew them."""
        spellings = {*self.ids, *called, *tx.value("memory/erasure/spellings", id=id)}
        forms = [*row["names"], *(form for n in called for form in names.forms(n, n, ()))]
        self._traces = Traces(forms, row["others"], spellings)
        self._acquainted, self._rooms = {self.id, *row["acquainted"]}, set(row["rooms"])
        self._now = now
        self._listeners: dict[str, frozenset[str] | None] = {}

    def theirs_alone(self, tx: Tx) -> Row:
        alone = tx.row("memory/erasure/theirs_alone", id=self.id)
        return alone or {"rooms": [], "audiences": []}

    def memories(self, store: Store) -> Iterator[Verdict]:
        """Each memory that is about them, may be, or is wrongly linked to them."""
        after = ""
        while True:
            verdicts, after = store.read(partial(self._page, after))
            yield from verdicts
            if not after:
                return

    def is_named_in(
        self, tx: Tx, fields: list[object], audience: str | None, *, is_derived: bool
    ) -> bool:
        """Whether a node's text fields name the person. A field may also be a list, null or a flag.

        In doubt, what `is_derived` from a message stays with it. Anything else goes, since the
        operator is told only of doubtful messages.
        """
        parts = (part for f in fields for part in (f if isinstance(f, list) else [f]))
        text = "\n".join(part for part in parts if isinstance(part, str))
        if not self._traces.may_be_in(text):
            return False
        listeners = self._heard_by(tx, audience) if audience else None
        knew = self.is_stand_in or listeners is None or not self._acquainted.isdisjoint(listeners)
        least = Finding.DOUBTFUL if knew and not is_derived else Finding.CERTAIN
        return self._traces.find(text, knew=knew) >= least

    def _page(self, after: str, tx: Tx) -> tuple[list[Verdict], str]:
        page = tx.value(
            "memory/erasure/page",
            id=self.id,
            stand_in=self.is_stand_in,
            after=after,
            count=_MEMORIES_AT_ONCE,
            **self.theirs_alone(tx),
        )
        roles = RoleTraces(tx, self.id, self._traces.role_words, self._now)
        verdicts = []
        for row in page:
            finding = self._judge(tx, row, roles)
            if finding or row["tie"]:
                message = ErasedMessage(
                    agent=tx.agent,
                    room=row["room"],
                    id=row["message"],
                    speaker=row["speaker"],
                    text=row["text"],
                    at=from_micros(row["at"]),
                )
                is_own, is_evidence = row["tie"] == "own", row["tie"] == "evidence"
                verdicts.append(Verdict(row["id"], finding, message, is_own, is_evidence))
        return verdicts, page[-1]["id"] if len(page) == _MEMORIES_AT_ONCE else ""

    def _judge(self, tx: Tx, row: Row, roles: RoleTraces) -> Finding:
        text, speaker, tie = row["text"], row["speaker"], row["tie"]
        # Ingestion links any "May" to a declared May, so a link by name is weighed again here.
        if tie and not (tie == "mention" and self._traces.are_spelled_in(text)):
            return Finding.CERTAIN
        has_name, has_role = self._traces.may_be_in(text), has_role_word(text)
        if not (has_name or has_role):
            return Finding.NONE
        listeners = self._heard_by(tx, row["audience"]) or frozenset()
        is_note = row["room"] is None and speaker is None  # the host's, who knows everybody
        speaker_knew = speaker in self._acquainted or is_note
        knew = speaker_knew or row["room"] in self._rooms or bool(self._acquainted & listeners)
        found = [Finding.NONE]
        if has_name:
            by_name = partial(self._traces.find, namesakes=row["namesakes"])
            found.append(by_name(text, knew=knew or self.is_stand_in))
        if has_role and knew and not self.is_stand_in:
            addressed = row["addressed"]
            found.append(roles.find(text, speaker, addressed, listeners, speaker_knew=speaker_knew))
        return max(found)

    def _heard_by(self, tx: Tx, id: str) -> frozenset[str] | None:
        """The people in an audience, or `None` if it is public."""
        if id not in self._listeners:
            audience = audiences.load(tx, [id]).get(id)
            if audience is None or audience.kind == "everyone":
                self._listeners[id] = None
            else:
                kept = identity.canonical(tx, audiences.listeners(tx, audience))
                self._listeners[id] = frozenset(kept.values())
        return self._listeners[id]
