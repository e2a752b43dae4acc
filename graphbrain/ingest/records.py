"""A message as the graph holds it."""

import json
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from typing import Literal, NamedTuple, Self

from graphbrain.audiences.audiences import Audience
from graphbrain.endpoints.vectors import Vector
from graphbrain.graph.raw import native
from graphbrain.graph.store import Later, Row, Tx, WriteTx
from graphbrain.graph.times import offset_of, with_offset
from graphbrain.social.ties import Contribution
from graphbrain.types.config import Config
from graphbrain.types.errors import NotFoundError
from graphbrain.types.findings import AffectFinding
from graphbrain.types.ids import digest
from graphbrain.types.models import Memory, Message
from graphbrain.types.signal import Turn

How = Literal["to", "name", "reply", "follow", "only_listener", "role", "mention", "acquaintance"]

# The other links rest on a neighbouring message, or on what the first listeners knew.
SELF_EVIDENT: tuple[How, ...] = ("to", "name", "mention")


class Link(NamedTuple):
    """A message's pointer to a person whom it addresses or mentions."""

    person: str
    how: How
    audience: str
    regard: float = 0.0

    @property
    def is_mention(self) -> bool:
        return self.how in ("mention", "acquaintance")


class RuleFact(NamedTuple):
    id: str
    quote: str | None
    key: str
    lasts: str | None
    status: str | None


@dataclass
class Record:
    id: str
    speaker: str | None
    text: str
    """As a model may be given it."""
    at: datetime
    """In UTC."""
    utc_offset: int
    seq: int
    affect: AffectFinding
    salient: bool
    audience: Audience
    heard_in: str
    """The id of the audience that it was said to, before any sharing."""
    links: list[Link] = field(default_factory=list)
    importance: float = 0.0
    reply_to: str | None = None
    facts: Sequence[RuleFact] = ()
    """What the rules had found in it when it was loaded."""
    unmasked: str | None = None
    """The words as they were said, if `text` masks a value that somebody has had forgotten."""
    is_read: bool = False
    """Whether an LLM has ever read it."""
    metadata: str | None = None
    """The host's own, as JSON."""
    epoch: int | None = None
    """For a public message that was loaded, the epoch of its room's member list."""

    @classmethod
    def new(
        cls,
        id: str,
        message: Message,
        at: datetime,
        seq: int,
        affect: AffectFinding,
        audience: Audience,
        config: Config,
    ) -> Self:
        """A record with no links or importance yet. `at` is in the speaker's own offset."""
        return cls(
            id=id,
            speaker=message.speaker,
            text=message.text,
            at=at.astimezone(UTC),
            utc_offset=offset_of(at),
            seq=seq,
            affect=affect,
            salient=affect.salience >= config.salient_from,
            audience=audience,
            heard_in=audience.id,
            reply_to=message.reply_to,
            metadata=json.dumps(message.metadata, ensure_ascii=False) if message.metadata else None,
        )

    @property
    def turn(self) -> Turn:
        return Turn(id=self.id, speaker=self.speaker, at=self.at, valence=self.affect.valence)

    @property
    def verbatim(self) -> str:
        return self.unmasked or self.text

    @property
    def people(self) -> set[str]:
        """Its speaker, and whom it links."""
        return {*filter(None, [self.speaker]), *(link.person for link in self.links)}

    @property
    def addressee(self) -> Link | None:
        """The link to whom it is said to, if that is one person."""
        links = [link for link in self.links if not link.is_mention]
        return links[0] if len(links) == 1 else None

    def contributions(self, agent: str) -> Iterator[Contribution]:
        """What it adds to its speaker's ties. The agent's talk about people adds nothing."""
        salience = self.affect.salience if self.salient else 0.0
        for link in self.links:
            if self.speaker is not None and not (link.is_mention and self.speaker == agent):
                yield Contribution(
                    speaker=self.speaker,
                    person=link.person,
                    about=link.is_mention,
                    audience=link.audience,
                    at=self.at,
                    regard=link.regard,
                    salience=salience,
                    text=self.text,
                )

    @property
    def local_time(self) -> datetime:
        return with_offset(self.at, self.utc_offset)

    def memory(self, room: str | None) -> Memory:
        return Memory(
            id=self.id,
            room=room,
            speaker=self.speaker,
            text=self.text,
            at=self.local_time,
            valence=self.affect.valence,
            salience=self.affect.salience,
            importance=self.importance,
            addressed=tuple(sorted(link.person for link in self.links if not link.is_mention)),
            mentioned=tuple(sorted(link.person for link in self.links if link.is_mention)),
            metadata=json.loads(self.metadata or "{}"),
        )


@lru_cache(maxsize=2_048)  # a write asks for each several times
def node_id(room: str | None, id: str) -> str:
    return digest(room, id)


def load(tx: Tx, room: str, id: str) -> Record:
    if record := find(tx, room, [id]).get(id):
        return record
    raise missing(room, id)


def missing(room: str, id: str) -> NotFoundError:
    return NotFoundError(
        f"Room {room!r} has no message {id!r}: give the id that observe returned in this room"
    )


def embed(tx: WriteTx, memories: Iterable[tuple[str, str, Vector | None]]) -> None:
    """Store the vectors of some nodes, each given with the text that was embedded."""
    if given := [(id, text, vector) for id, text, vector in memories if vector]:
        rows = [{"id": id, "text": text, "values": vector.values} for id, text, vector in given]
        tx.queue("memory/vectors/store", embedder=given[0][2].embedder, vectors=rows)


def find(tx: Tx, room: str | None, ids: Collection[str]) -> dict[str, Record]:
    return seek(tx, room, ids).get() if ids else {}


def seek(tx: Tx, room: str | None, ids: Collection[str]) -> Later[dict[str, Record]]:
    return tx.later("ingest/messages/get", ids=[node_id(room, id) for id in ids]).then(_records)


def _records(rows: list[Row]) -> dict[str, Record]:
    return {
        row["message_id"]: Record(
            id=row["message_id"],
            speaker=row["speaker"],
            text=row["masked"] or row["text"],
            unmasked=row["masked"] and row["text"],
            epoch=row["epoch"],
            is_read=row["llm_version"] is not None,
            metadata=row["metadata"],
            at=native(row["at"]),
            utc_offset=row["utc_offset"],
            seq=row["seq"],
            affect=AffectFinding(**{key: row[key] for key in ("valence", "regard", "salience")}),
            salient=row["salient"],
            audience=Audience.from_row(row["audience"]),
            heard_in=row["heard_in"],
            links=[Link(*link) for link in row["links"]],
            importance=row["importance"],
            reply_to=row["reply_to"],
            facts=[RuleFact(*fact) for fact in row["facts"]],
        )
        for row in rows
    }
