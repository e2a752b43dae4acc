"""Words a tagline and a status by rules: nothing but roles, company, topics and quotations."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from graphbrain.field.dyads import NEW_UNDER
from graphbrain.field.kinship import Held
from graphbrain.graph.store import Row
from graphbrain.models import RelationalProfile
from graphbrain.perception.affect import perceive
from graphbrain.perception.sentences import sentences
from graphbrain.perception.topics import topics

_ROLES = 2
_TOPICS = 2
_LATELY = 8  # messages
_LONGEST_QUOTE = 100


class Words(NamedTuple):
    """A piece of prose, and the messages and people that went into it."""

    text: str | None
    memories: Sequence[str] = ()
    people: Sequence[str] = ()
    at: datetime | None = None


def tagline(
    person: str, roles: Sequence[Held], circle: Sequence[RelationalProfile], messages: Sequence[Row]
) -> Words:
    """As in "Ben's sister. Talks most with Rosa, about football and the move"."""
    named = {tie.other.id: tie for tie in reversed(roles) if tie.own_word}
    shown = [tie for tie in roles if named.get(tie.other.id) is tie][:_ROLES]
    parts = [f"{tie.other.name}'s {tie.own_word}." for tie in shown]
    people = [tie.other.id for tie in shown]

    own = _said_by(person, messages)
    about = " and ".join(_topics(own or messages))
    partners = [p for p in circle if p.interactions >= NEW_UNDER]
    partner = max(partners, key=lambda profile: profile.interactions, default=None)
    if own and partner:
        most = " most" if len(partners) > 1 else ""
        parts.append(f"Talks{most} with {partner.name}{f', about {about}' if about else ''}.")
        people.append(partner.person)
    elif about:
        parts.append(f"Talks about {about}." if own else f"Comes up in talk of {about}.")
    evidence = [message["node"] for message in own or messages] if about else []
    return Words(" ".join(parts) or None, evidence, people)


def status(person: str, messages: Sequence[Row], stable: str | None) -> Words:
    """The latest salient thing said by or about them, or else a topic that is new."""
    latest = messages[:_LATELY]
    for message in latest:
        if message["salient"] and (parts := sentences(message["text"])):
            heart = max(parts, key=lambda sentence: perceive(sentence).salience)
            quote, speaker = " ".join(heart.split()), message["speaker"]
            if len(quote) > _LONGEST_QUOTE:
                continue  # cut short, it might say the opposite
            if speaker is None:
                return Words(quote, [message["node"]], [], message["at"])
            who = "Said" if speaker["id"] == person else f"{speaker['name']} said"
            return Words(f'{who}: "{quote}"', [message["node"]], [speaker["id"]], message["at"])
    own = _said_by(person, latest)
    if new := [topic for topic in _topics(own) if topic not in (stable or "")]:
        return Words(f"Lately on {' and '.join(new)}.", [m["node"] for m in own], [], own[0]["at"])
    return Words(None)


def _said_by(person: str, messages: Sequence[Row]) -> list[Row]:
    return [m for m in messages if m["speaker"] and m["speaker"]["id"] == person]


def _topics(messages: Sequence[Row]) -> list[str]:
    names = {name for message in messages for *_, name in message["links"]}
    names |= {message["speaker"]["name"] for message in messages if message["speaker"]}
    return topics([message["text"][:1000] for message in messages], names, _TOPICS)
