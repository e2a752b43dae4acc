"""Words a tagline and a status by rules: nothing but roles, company, topics and quotations."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from graphbrain.graph.store import Row
from graphbrain.perception.roles import WORDS
from graphbrain.perception.rules.affect import perceive
from graphbrain.perception.sentences import sentences
from graphbrain.perception.topics import topics
from graphbrain.social.dyads import NEW_UNDER
from graphbrain.social.kinship import Held
from graphbrain.types.models import RelationalProfile

_ROLES = 2
_TOPICS = 2
_LATELY = 8  # messages
_LONGEST_QUOTE = 100
_YOU = re.compile(r"\byou", re.IGNORECASE)


class Passage(NamedTuple):
    """A piece of prose, and the messages and people that went into it."""

    text: str | None
    memories: Sequence[str] = ()
    people: Sequence[str] = ()
    at: datetime | None = None


def tagline(
    person: str, roles: Sequence[Held], circle: Sequence[RelationalProfile], messages: Sequence[Row]
) -> Passage:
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
    evidence = [message["node"] for message in own or messages] if about or partner else []
    return Passage(" ".join(parts) or None, evidence, people)


def status(person: str, name: str, messages: Sequence[Row], stable: str | None) -> Passage:
    """The latest salient thing said by or about them, or else a topic that is new."""
    latest = messages[:_LATELY]
    for message in latest:
        if message["salient"] and (quoted := _quotation(person, name, message)):
            return quoted
    own = _said_by(person, latest)
    if new := [topic for topic in _topics(own) if topic not in (stable or "")]:
        return Passage(
            f"Lately on {' and '.join(new)}.", [m["node"] for m in own], [], own[0]["at"]
        )
    return Passage(None)


def _quotation(person: str, name: str, message: Row) -> Passage | None:
    """Its most salient sentence. Of somebody else's message, one that names the person."""
    speaker, parts = message["speaker"], sentences(message["text"])
    is_own = bool(_said_by(person, [message]))
    if not is_own:
        parts = [part for part in parts if name.split()[0] in part] or parts
    quote = " ".join(max(parts, key=lambda part: perceive(part).salience, default="").split())
    if not 0 < len(quote) <= _LONGEST_QUOTE:
        return None  # cut short, it might say the opposite
    if speaker is None:
        return Passage(quote, [message["node"]], [], message["at"])
    to = [(id, called) for link, id, called in message["links"] if link == "ADDRESSED"]
    to = to if len(to) == 1 and _YOU.search(quote) else []
    who = "Said" if is_own else f"{speaker['name']} said"
    who += "".join(f" to {called}" for _, called in to)
    text = f'{who}: "{quote}"'
    return Passage(text, [message["node"]], [speaker["id"], *(id for id, _ in to)], message["at"])


def _said_by(person: str, messages: Sequence[Row]) -> list[Row]:
    return [m for m in messages if m["speaker"] and m["speaker"]["id"] == person]


def _topics(messages: Sequence[Row]) -> list[str]:
    names = {name for message in messages for *_, name in message["links"]}
    names |= {message["speaker"]["name"] for message in messages if message["speaker"]}
    return topics([message["text"][:1000] for message in messages], {*names, *WORDS}, _TOPICS)
