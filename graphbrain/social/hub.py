"""The second stage of recognition: all that those present may know of one person."""

from datetime import datetime

from graphbrain.audiences.audiences import ALL
from graphbrain.audiences.presence import Presence
from graphbrain.graph.raw import native
from graphbrain.graph.store import Row, Tx
from graphbrain.graph.times import with_offset
from graphbrain.social import identity, kinship, taglines
from graphbrain.social.circle import circle
from graphbrain.types.config import Config
from graphbrain.types.minds import Hub
from graphbrain.types.models import Hint, Memory

_TIES = 15
_MEMORIES = 5


def about(tx: Tx, scene: Presence, who: str, now: datetime, config: Config) -> Hub | None:
    """`who` is an id, or the name that `scene` was surveyed for. `None` if they are unheard of."""
    visible, kept = scene.audiences, identity.canonical(tx, [who])[who]
    listeners = sorted((scene.listeners or set()) - {tx.agent})
    for person in (kept, *(scene.named if len(set(scene.named)) == 1 else ())):
        row = tx.row("social/people/hub", id=person, audiences=visible, listeners=listeners)
        if row is None:
            continue
        ties = circle(tx, person, visible, now, config, only=()).get()
        messages = tx.value(
            "social/people/messages",
            person=person,
            audiences=visible,
            links=["SAID", "ADDRESSED", "MENTIONS"],
            count=_MEMORIES,
            by_salience=True,
        )
        if (
            row["declared"]
            or visible == ALL
            or person in scene.present
            or any((ties, messages, row["hints"]))
            or row["is_known"]
        ):
            found = taglines.visible(tx, [person], visible, now, config)
            stable, status = found.get(person, taglines.Tagline())
            return Hub(
                person=person,
                name=row["name"],
                stable_tagline=stable,
                current_status=status,
                roles=tuple(tie.role for tie in kinship.held(tx, [person], visible, now)),
                circle=tuple(ties[:_TIES]),
                memories=tuple(map(memory_of, native(messages))),
                hints=tuple(Hint(**hint) for hint in row["hints"]),
            )
    return None


def memory_of(row: Row) -> Memory:
    """A message with its speaker and its visible links, as the queries give it."""

    def linked(how: str) -> tuple[str, ...]:
        return tuple(sorted({person for link, person, _ in row["links"] if link == how}))

    said = {
        "at": with_offset(row["at"], row["utc_offset"]),
        "speaker": row["speaker"] and row["speaker"]["id"],
    }
    return Memory(**row | said, addressed=linked("ADDRESSED"), mentioned=linked("MENTIONS"))
