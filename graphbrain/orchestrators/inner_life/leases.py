"""Leases to speak. They are taken under the brain's lock, so two workers never both speak."""

from collections.abc import Sequence
from datetime import datetime

from graphbrain.config import Config
from graphbrain.graph.ids import digest
from graphbrain.graph.store import WriteTx
from graphbrain.intake.feeding import Heard
from graphbrain.orchestrators.inner_life.looking import View
from graphbrain.orchestrators.inner_life.models import Initiated
from graphbrain.orchestrators.inner_life.thoughts import Thought


def take(tx: WriteTx, room: str, thought: Thought, now: datetime, config: Config) -> Initiated:
    seq, until = tx.next_seq(), now + config.initiative_lease
    id, words = f"{thought.matter}:{seq}", digest(thought.message)
    tx.rows("initiatives/lease", id=id, room=room, at=now, until=until, seq=seq, message=words)
    return Initiated(
        topic=thought.topic,
        message=thought.message,
        evidence=thought.evidence,
        motivation=thought.motivation,
        until=until,
    )


def let_pass(tx: WriteTx, view: View) -> None:
    """Note that there was nothing to say, so that an LLM is not asked the same again."""
    tx.rows("initiatives/pass", room=view.opening.room, at=view.opening.at, seq=view.seq)


def confirm(tx: WriteTx, messages: Sequence[Heard]) -> None:
    sent = [
        {"room": observation.room, "at": record.at, "seq": record.seq, "text": digest(record.text)}
        for record, observation in messages
        if record.speaker == tx.agent
        and record.audience.kind != "list"  # a whisper confirms nothing
    ]
    if sent:
        tx.rows("initiatives/confirm", messages=sent)
