"""Helpers that several test files share."""

import os
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).parents[1]
START = datetime(2026, 3, 2, 9, tzinfo=UTC)


def minute(n):
    return START + timedelta(minutes=n)


class Clock:
    """A clock that stands still until it is moved."""

    def __init__(self):
        self.now = START

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


def entities(context):
    root = ElementTree.fromstring(context.social_world)
    return {entity.get("name"): entity.attrib for entity in root.iter("entity")}


def listeners(context):
    return ElementTree.fromstring(context.social_world).get("listeners")


def dyads(context):
    root = ElementTree.fromstring(context.social_world)
    return {(dyad.get("a"), dyad.get("b")): dyad.attrib for dyad in root.iter("dyad")}


def ties(brain, ego, **options):
    return {profile.person: profile for profile in brain.circle(ego, **options)}


def found(context, tag):
    """The attributes of each such element of a prompt."""
    return [element.attrib for element in ElementTree.fromstring(context.social_world).iter(tag)]


def named(brain, name):
    return [person.id for person in brain.people() if person.name == name]


def roles(brain, a, to, **options):
    return [kin.role for kin in brain.kinship(a, to=to, **options)]


def chat(room, *lines):
    """Observe lines of the form "speaker: text"."""
    return [room.observe(*line.split(": ", 1)) for line in lines]


def texts(memories):
    return [memory.text for memory in memories]


def by_topic(texts):
    """An embedder that knows three topics, each by several words."""
    topics = ("party celebration bash", "dog puppy hound", "job work career")
    return [[sum(w in text for w in topic.split()) for topic in topics] + [0.3] for text in texts]


def blocks(page, language):
    """The code blocks of a page of the docs."""
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


def environment(server):
    """For a process that is to use the suite's server."""
    names = "NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD"
    return os.environ | dict(zip(names, (server.uri, *server.auth), strict=True))
