"""Words a tagline and a status by rules: nothing but roles, topics and quotations."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from graphbrain.graph.store import Row
from graphbrain.perception.roles import WORDS
from graphbrain.perception.rules.affect import perceive
from graphbrain.perception.sentences import sentences
from graphbrain.perception.topics import topics
from graphbrain.social.kinship import Held

_ROLES = 2
_TOPICS = 2
_TOPIC_SHARE = 0.25  # of their messages; a word that recurs less often says nothing of a person
_LATELY = 8  # messages
_LONGEST_QUOTE = 100
_YOU = re.compile(r"\byou", re.IGNORECASE)


class Passage(NamedTuple):
    """A piece of prose, and the messages and people that went into it."""

    text: str | None
    memories: Sequence[str] = ()
    people: Sequence[str] = ()
    at: datetime | None = None


def tagline(person: str, roles: Sequence[Held], messages: Sequence[Row]) -> Passage:
    """As in "Ben's sister. Talks about football and the move"."""
    named = {
        tie.other.id: tie for tie in reversed(roles) if tie.own_word and not tie.is_told_by_name
    }
    shown = [tie for tie in roles if named.get(tie.other.id) is tie][:_ROLES]
    parts = [f"{tie.other.name}'s {tie.own_word}." for tie in shown]

    own = _said_by(person, messages)
    if about := " and ".join(_topics(own)):
        parts.append(f"Talks about {about}.")
    evidence = [message["node"] for message in own] if about else []
    return Passage(" ".join(parts) or None, evidence, [tie.other.id for tie in shown])


def status(person: str, name: str, messages: Sequence[Row]) -> Passage:
    """The latest salient thing said by or about them."""
    for message in messages[:_LATELY]:
        if message["salient"] and (quoted := _quotation(person, name, message)):
            return quoted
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
    least = max(2, round(_TOPIC_SHARE * len(messages)))
    return topics([m["text"][:1000] for m in messages], {*names, *WORDS}, _TOPICS, least)
