"""Leases to speak. They are taken under the brain's lock, so two workers never both speak."""

from collections.abc import Sequence
from datetime import datetime

from graphbrain.graph.store import WriteTx
from graphbrain.ingest.records import Record
from graphbrain.orchestrators.inner_life.models import Initiated
from graphbrain.orchestrators.inner_life.room_state import View
from graphbrain.orchestrators.inner_life.thoughts import Thought
from graphbrain.types.config import Config
from graphbrain.types.ids import digest


def take(tx: WriteTx, room: str, thought: Thought, now: datetime, config: Config) -> Initiated:
    seq, until = tx.next_seq(), now + config.initiative_lease
    id, words = f"{thought.matter}:{seq}", digest(thought.message)
    tx.rows(
        "orchestrators/initiatives/lease",
        id=id,
        room=room,
        at=now,
        until=until,
        seq=seq,
        message=words,
    )
    return Initiated(
        topic=thought.topic,
        message=thought.message,
        evidence=thought.evidence,
        motivation=thought.motivation,
        until=until,
    )


def record_silence(tx: WriteTx, view: View) -> None:
    """Record that the agent chose silence, so that the LLM is not asked about the same messages."""
    tx.rows(
        "orchestrators/initiatives/pass", room=view.opening.room, at=view.opening.at, seq=view.seq
    )


def confirm(tx: WriteTx, room: str, messages: Sequence[Record]) -> None:
    """Mark a lease as used if the agent wrote to the whole room while holding the lease."""
    sent = [
        {"room": room, "at": record.at, "seq": record.seq, "text": digest(record.text)}
        for record in messages
        if record.speaker == tx.agent and record.audience.kind != "list"
    ]
    tx.queue("orchestrators/initiatives/confirm", messages=sent)
