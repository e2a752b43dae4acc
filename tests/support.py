"""Helpers that several test files share."""

from datetime import UTC, datetime, timedelta
from xml.etree import ElementTree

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


def dyads(context):
    root = ElementTree.fromstring(context.social_world)
    return {(dyad.get("a"), dyad.get("b")): dyad.attrib for dyad in root.iter("dyad")}


def ties(brain, ego, **options):
    return {profile.person: profile for profile in brain.circle(ego, **options)}
