"""Gathers what an LLM is shown beside a batch.

What it writes is heard by the batch's audience, and by anybody who is later let into the room's
past. So it is shown only what is public, and that room's own past that this audience has heard.
Whispers and other rooms are left out even if today's listeners all know them.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import get_args

from graphbrain.audiences import audiences, knowledge
from graphbrain.audiences.audiences import PUBLIC, Audience
from graphbrain.graph.raw import native
from graphbrain.graph.store import Row, Tx
from graphbrain.graph.times import with_offset
from graphbrain.ingest.llm_queue import Batch
from graphbrain.perception.grounding import DOUBTED, Said
from graphbrain.perception.languages import query_terms
from graphbrain.perception.llm import Background
from graphbrain.social import kinship
from graphbrain.social.facts import statements
from graphbrain.social.facts.current import Current, current
from graphbrain.social.facts.statements import Statement
from graphbrain.types.config import Config
from graphbrain.types.models import History

_LINES_BEFORE = 6
_MOST_PEOPLE = 30
_MOST_KNOWN = 40
_MOST_TERMS = 200


@dataclass(frozen=True)
class Shown:
    background: Background
    before: Sequence[Row]
    """In the order of `background.before`."""
    known: Sequence[Statement]
    """In the order of `background.known`."""
    people: Sequence[Row]

    def is_intact(self, tx: Tx) -> bool:
        """Whether none of it has been retracted, edited or erased since it was read."""
        taglines = [person["tagline"] for person in self.people if person["tagline"]]
        return bool(
            tx.value(
                "ingest/batches/intact",
                messages=[(message["node"], message["text"]) for message in self.before],
                evidence=sorted({id for tagline in taglines for id in tagline["evidence"]}),
                facts=[fact.id for fact in self.known],
                people=[person["id"] for person in self.people],
            )
        )


def said(message: Row, agent: str) -> Said:
    at = with_offset(native(message["at"]), message["utc_offset"])
    return Said(
        message["name"], message["text"], message["speaker"] == agent, message["speaker"], at
    )


def gather(tx: Tx, batch: Batch, config: Config) -> Shown:
    audience = audiences.load(tx, [batch.audience])[batch.audience]
    allowed, first = _allowed(tx, audience), batch.messages[0]
    ids, at = [a.id for a in allowed], native(first["at"])
    speakers = [m["speaker"] for m in batch.messages if m["speaker"] not in (None, tx.agent)]
    listeners = sorted(audiences.listeners(tx, audience.sealed(), _MOST_PEOPLE))
    everybody = [*dict.fromkeys([*speakers, *listeners])][:_MOST_PEOPLE]
    row = native(
        tx.value(
            "ingest/batches/context",
            room=batch.room,
            audiences=ids,
            # A confidence gives no tagline, so it needs none to build on.
            sealed=[a.sealed().id for a in allowed if audience.history != "sealed"],
            at=at,
            seq=first["seq"],
            count=_LINES_BEFORE,
            people=everybody,
        )
    )
    before, people = row["before"][::-1], row["people"]
    people.sort(key=lambda person: person["id"] in speakers)  # the messages name those anyway
    known = _known(tx, batch, ids, at, config) if config.mental_model else []
    ties = kinship.held(tx, everybody, ids, at)
    roles = (
        f"{t.other.name} is {t.person.name}'s {t.word}"
        for t in ties
        if t.role.of == t.person.id and not t.is_told_by_name
    )
    background = Background(
        people=[p["name"] + "".join(f" ({alias})" for alias in p["aliases"][:2]) for p in people],
        before=[said(message, tx.agent) for message in before],
        known=[
            fact.said.text + (f" ({fact.status})" if fact.is_promise else "")
            for fact in known
            if fact.said.text
        ],
        roles=[*dict.fromkeys(roles)],
        taglines=[
            f"{p['name']}: {p['tagline']['text']}"
            for p in people
            if p["tagline"] and p["id"] in speakers
        ],
    )
    return Shown(background, before, [fact.said for fact in known], people)


def _allowed(tx: Tx, audience: Audience) -> list[Audience]:
    """The audience itself, the public, and the room's earlier epochs that all of it heard.

    A confidence is read with the ordinary talk around it, and never the other way round.
    """
    allowed = [audience, PUBLIC]
    is_confidence = audience.history == "sealed"
    if audience.kind == "epoch" and not audience.people and (audience.epoch or is_confidence):
        heard = knowledge.of(tx, audience).audiences
        past = (
            replace(audience, epoch=epoch, history=history)
            for epoch in range((audience.epoch or 0) + 1)[-knowledge.EPOCHS :]
            for history in (get_args(History) if is_confidence else [audience.history])
        )
        allowed += (earlier for earlier in past if earlier.id in heard)
    return [*dict.fromkeys(allowed)]


def _known(tx: Tx, batch: Batch, ids: list[str], at: datetime, config: Config) -> list[Current]:
    """The LLM's earlier facts: those that share rare words with the batch, then the latest."""
    words = [*dict.fromkeys(t for m in batch.messages for t in query_terms(m["text"]))][
        :_MOST_TERMS
    ]
    found = statements.candidates(tx, ids, at, config, terms=words, people=(), promises=True).get()
    own = {(batch.room, message["id"]) for message in batch.messages}
    last = native(batch.messages[-1]["at"])
    facts = [
        fact
        for fact in current(found, at, config)
        if fact.said.text
        and fact.said.confidence > DOUBTED
        and fact.said.at <= last
        and fact.said.message not in own
    ]
    shared = {f.said.id: set((f.said.terms or "").split()).intersection(words) for f in facts}
    bearers = Counter(term for terms in shared.values() for term in terms)

    def bearing(fact: Current) -> tuple[float, str]:
        days = max((at - fact.said.at).days, 0)
        is_unsettled = fact.status == "open" or (fact.due is not None and fact.due >= at)
        overlap = sum(1 / bearers[term] for term in sorted(shared[fact.said.id]))
        return overlap + 1 / (1 + days / 3) + 0.3 * is_unsettled, fact.said.id

    return sorted(facts, key=bearing, reverse=True)[:_MOST_KNOWN]
