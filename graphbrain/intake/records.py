"""A message as the graph holds it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from typing import Literal, NamedTuple

from graphbrain.field.audiences import Audience
from graphbrain.field.ties import Contribution
from graphbrain.graph.ids import digest
from graphbrain.graph.raw import native
from graphbrain.graph.store import Tx
from graphbrain.models import Memory
from graphbrain.perception.affect import Affect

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


@dataclass
class Record:
    id: str
    speaker: str | None
    text: str
    at: datetime
    """In UTC."""
    utc_offset: int
    seq: int
    affect: Affect
    salient: bool
    audience: Audience
    heard_in: str
    """The id of the audience that it was said to, before any sharing."""
    links: list[Link] = field(default_factory=list)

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
                )

    def memory(self, room: str) -> Memory:
        return Memory(
            id=self.id,
            room=room,
            speaker=self.speaker,
            text=self.text,
            at=self.at.astimezone(timezone(timedelta(seconds=self.utc_offset))),
            valence=self.affect.valence,
            salience=self.affect.salience,
            addressed=tuple(sorted(link.person for link in self.links if not link.is_mention)),
            mentioned=tuple(sorted(link.person for link in self.links if link.is_mention)),
        )


def node_id(room: str, id: str) -> str:
    return digest(room, id)


def find(tx: Tx, room: str, ids: Collection[str]) -> dict[str, Record]:
    rows = tx.value("messages/get", ids=[node_id(room, id) for id in ids]) if ids else []
    return {
        row["message_id"]: Record(
            id=row["message_id"],
            speaker=row["speaker"],
            text=row["text"],
            at=native(row["at"]),
            utc_offset=row["utc_offset"],
            seq=row["seq"],
            affect=Affect(row["valence"], row["regard"], row["salience"]),
            salient=row["salient"],
            audience=Audience.from_row(row["audience"]),
            heard_in=row["heard_in"],
            links=[Link(*link) for link in row["links"]],
        )
        for row in rows
    }
