"""Decides when a person's tagline and status are written again, and stores them.

`current_status` is recomputed on every refresh. The tagline is slow: it changes with a role, with
the person's layer in the agent's circle, with a salient message, with enough new messages, or with
age.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple

from graphbrain.audiences import audiences, knowledge
from graphbrain.audiences.audiences import Audience
from graphbrain.graph.raw import native
from graphbrain.graph.store import Row, WriteTx
from graphbrain.social import kinship, taglines
from graphbrain.social.circle import circle
from graphbrain.social.taglines import wording
from graphbrain.social.taglines.wording import Passage
from graphbrain.types.config import Config

_MESSAGES = 40


class Prose(NamedTuple):
    """What an LLM wrote of a person, and the messages and people that it had before it."""

    tagline: str | None
    status: str | None
    at: datetime
    memories: Sequence[str]
    people: Sequence[str]


class _Evidence(NamedTuple):
    """What one audience knows of a person now."""

    roles: list[kinship.Held]
    messages: list[Row]
    """By or about them, newest first."""
    layer: int | None

    @property
    def role_ids(self) -> list[str]:
        return sorted(tie.role.id for tie in self.roles)


class Refresher:
    def __init__(self, tx: WriteTx, now: datetime, config: Config, *, has_llm: bool) -> None:
        self._tx, self._now, self._config, self._has_llm = tx, now, config, has_llm
        self._visible = cache(self._visible_to)
        self._layers = cache(self._agents_layers)

    def refresh_due(self, limit: int) -> tuple[int, int]:
        """Refresh up to `limit` taglines. Returns how many there were, and how many changed."""
        due = native(self._tx.value("social/taglines/get", ids=[], now=self._now, limit=limit))
        return len(due), sum(self._refresh(old, None) for old in due)

    def take(self, person: str, audience: Audience, seq: int, prose: Prose) -> bool:
        mark = taglines.Mark(person, audience, seq)
        taglines.mark(self._tx, [mark])
        (old,) = native(
            self._tx.value("social/taglines/get", ids=[mark.id], now=self._now, limit=0)
        )
        return self._refresh(old, prose)

    def _refresh(self, old: Row, prose: Prose | None) -> bool:
        known = self._evidence(old["person"], old["audience"])
        fields: Row = {}
        times: dict[str, datetime | None] = {}
        if stable := self._next_stable(old, known, prose):
            fields = {
                "stable_tagline": stable.text,
                "by": "llm" if stable.at else "rules",
                "roles": known.role_ids,
                "layer": known.layer,
                "evidence": len(known.messages) + len(known.roles),
                "messages": 0,
                "urgent": False,
            }
            times = {"refreshed_at": self._now, "prose_at": stable.at}
        if status := _next_status(old, known, prose):
            fields["current_status"], times["status_at"] = status.text, status.at
        changed = any(
            (old | fields)[key] != old[key] for key in ("stable_tagline", "current_status")
        )

        # One more refresh when it has aged, and none after that if it found nothing new.
        is_settled = self._is_old(old) and not (stable and changed)
        refreshed_at = self._now if stable else old["refreshed_at"]
        times["due_at"] = None if is_settled else _after(refreshed_at, self._config.tagline_age)
        sources = [
            {"part": part, "memories": passage.memories, "people": passage.people}
            for part, passage in (("stable", stable), ("status", status))
            if passage
        ]
        self._tx.rows(
            "social/taglines/write", id=old["id"], fields=fields, times=times, parts=sources
        )
        return changed

    def _evidence(self, person: str, audience: str) -> _Evidence:
        visible = self._visible(audience)
        messages = self._tx.value(
            "social/people/messages",
            person=person,
            audiences=visible,
            links=["SAID", "MENTIONS"],
            count=_MESSAGES,
            by_salience=False,
        )
        roles = kinship.held(self._tx, [person], visible, self._now)
        return _Evidence(roles, native(messages), self._layers(audience).get(person))

    def _next_stable(self, old: Row, known: _Evidence, prose: Prose | None) -> Passage | None:
        enough = min(self._config.tagline_messages, max(old["evidence"], 1))  # sooner while thin
        is_stale = (
            not old["stable_tagline"]
            or (known.role_ids, known.layer) != (old["roles"], old["layer"])
            or old["urgent"]
            or old["messages"] >= enough
            or self._is_old(old)
        )
        has_prose = old["by"] == "llm"
        if (
            prose
            and prose.tagline
            and (not has_prose or (is_stale and prose.at >= old["prose_at"]))
        ):
            return Passage(prose.tagline, prose.memories, prose.people, prose.at)
        # An LLM's words wait for its next ones, unless a role that they rest on has gone.
        if not is_stale or (has_prose and self._has_llm and {*old["roles"]} <= {*known.role_ids}):
            return None
        return wording.tagline(old["person"], known.roles, known.messages)

    def _is_old(self, old: Row) -> bool:
        return bool(
            old["refreshed_at"] and self._now - old["refreshed_at"] >= self._config.tagline_age
        )

    def _visible_to(self, audience: str) -> list[str]:
        return knowledge.of(self._tx, audiences.load(self._tx, [audience])[audience]).audiences

    def _agents_layers(self, audience: str) -> dict[str, int]:
        ties = circle(self._tx, self._tx.agent, self._visible(audience), self._now, self._config)
        return {profile.person: profile.dunbar_layer for profile in ties.get()}


def _next_status(old: Row, known: _Evidence, prose: Prose | None) -> Passage | None:
    """The newest wins, since a batch that had failed may be read after later ones."""
    if prose and prose.status:
        read = (message["at"] for message in known.messages if message["node"] in prose.memories)
        at = max([prose.at, *read])
        if not old["status_at"] or at >= old["status_at"]:
            return Passage(prose.status, prose.memories, prose.people, at)
    status = wording.status(old["person"], old["name"], known.messages)
    return status if status.at and (not old["status_at"] or status.at > old["status_at"]) else None


def _after(now: datetime, span: timedelta) -> datetime | None:
    try:
        return now + span
    except OverflowError:
        return None
