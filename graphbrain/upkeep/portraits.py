"""Decides when a person's tagline and status are written again, and stores them.

The status follows every look. The tagline is slow: it changes with a role, with the person's layer
in the agent's circle, with a salient message, with enough new messages, or with age.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import cache
from typing import NamedTuple

from graphbrain.config import Config
from graphbrain.field import audiences, kinship, taglines
from graphbrain.field.audiences import Audience
from graphbrain.field.circle import circle
from graphbrain.field.knowledge import Knowledge
from graphbrain.graph.raw import native
from graphbrain.graph.store import Row, WriteTx
from graphbrain.upkeep import sketch
from graphbrain.upkeep.sketch import Words

_MESSAGES = 40


class Prose(NamedTuple):
    """What an LLM wrote of a person, and the messages and people that it had before it."""

    tagline: str | None
    status: str | None
    at: datetime
    memories: Sequence[str]
    people: Sequence[str]


class Portraits:
    def __init__(self, tx: WriteTx, now: datetime, config: Config, *, has_llm: bool) -> None:
        self._tx, self._now, self._config, self._has_llm = tx, now, config, has_llm
        self._visible = cache(self._visible_to)
        self._layers = cache(self._agents_layers)

    def refresh_due(self, limit: int) -> tuple[int, int]:
        """Look at up to `limit` taglines. Returns how many there were, and how many changed."""
        due = native(self._tx.value("taglines/get", ids=[], now=self._now, limit=limit))
        return len(due), sum(self._refresh(old, None) for old in due)

    def take(self, person: str, audience: Audience, seq: int, prose: Prose) -> bool:
        mark = taglines.Mark(person, audience, seq)
        taglines.mark(self._tx, [mark])
        (old,) = native(self._tx.value("taglines/get", ids=[mark.id], now=self._now, limit=0))
        return self._refresh(old, prose)

    def _refresh(self, old: Row, prose: Prose | None) -> bool:
        tx, person, visible = self._tx, old["person"], self._visible(old["audience"])
        roles = kinship.held(tx, [person], visible, self._now)
        messages = native(
            tx.value(
                "people/messages",
                person=person,
                audiences=visible,
                links=["SAID", "MENTIONS"],
                count=_MESSAGES,
                by_salience=False,
            )
        )
        fields: Row = {}
        times: dict[str, datetime | None] = {}
        parts: dict[str, Words] = {}

        state = {
            "roles": sorted(tie.role.id for tie in roles),
            "layer": self._layers(old["audience"]).get(person),
        }
        has_new_roles, is_prose = state["roles"] != old["roles"], old["by"] == "llm"
        is_stale = has_new_roles or state["layer"] != old["layer"] or self._is_stale(old)
        if prose and prose.tagline and (is_stale or not is_prose):
            parts["stable"], fields["by"] = (
                Words(prose.tagline, prose.memories, prose.people),
                "llm",
            )
        elif is_stale and (has_new_roles or not (is_prose and self._has_llm)):
            ties = circle(tx, person, visible, self._now, self._config, only=())
            others = [profile for profile in ties if profile.person != tx.agent]
            parts["stable"], fields["by"] = sketch.tagline(person, roles, others, messages), "rules"
        if (stable := parts.get("stable")) is not None:
            fields |= state | {"stable_tagline": stable.text, "messages": 0, "urgent": False}
            fields["evidence"] = len(messages) + len(roles)
            times["refreshed_at"] = self._now

        status = sketch.status(
            person, messages, fields.get("stable_tagline", old["stable_tagline"])
        )
        is_newer = status.at is not None and (not old["status_at"] or status.at > old["status_at"])
        if prose and prose.status:
            at = (
                max(prose.at, messages[0]["at"])
                if messages and messages[0]["node"] in prose.memories
                else prose.at
            )
            status, is_newer = Words(prose.status, prose.memories, prose.people, at), True
        if is_newer:
            parts["status"], fields["current_status"], times["status_at"] = (
                status,
                status.text,
                status.at,
            )

        changed = any(
            fields.get(key, old[key]) != old[key] for key in ("stable_tagline", "current_status")
        )
        # One more look when it has aged, and none after a look that found nothing new.
        since = times.get("refreshed_at") or old["refreshed_at"]
        is_settled = self._is_old(old) and not (stable and changed)
        times["due_at"] = None if is_settled else _after(since, self._config.tagline_age)
        sources = [
            {"part": part, "memories": w.memories, "people": w.people} for part, w in parts.items()
        ]
        tx.rows("taglines/write", id=old["id"], fields=fields, times=times, parts=sources)
        return changed

    def _is_stale(self, old: Row) -> bool:
        enough = min(self._config.tagline_messages, max(old["evidence"], 1))  # sooner while thin
        return bool(
            not old["stable_tagline"]
            or old["urgent"]
            or old["messages"] >= enough
            or self._is_old(old)
        )

    def _is_old(self, old: Row) -> bool:
        return bool(
            old["refreshed_at"] and self._now - old["refreshed_at"] >= self._config.tagline_age
        )

    def _visible_to(self, audience: str) -> list[str]:
        return Knowledge.of(self._tx, audiences.load(self._tx, [audience])[audience]).audiences

    def _agents_layers(self, audience: str) -> dict[str, int]:
        ties = circle(self._tx, self._tx.agent, self._visible(audience), self._now, self._config)
        return {profile.person: profile.dunbar_layer for profile in ties}


def _after(now: datetime, span: timedelta) -> datetime | None:
    try:
        return now + span
    except OverflowError:
        return None
