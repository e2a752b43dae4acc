"""The part of a `Room` that reads. Each read uses only what everybody present has heard."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial
from typing import TypeVar

from graphbrain.audiences import guard
from graphbrain.audiences.presence import Presence, survey
from graphbrain.envelope import assembly, reads
from graphbrain.envelope.context import Context
from graphbrain.graph.store import Tx
from graphbrain.memory.recall import MOST, Query, recent
from graphbrain.runtime import Runtime
from graphbrain.social.facts import listing
from graphbrain.types import inputs
from graphbrain.types.config import Budget
from graphbrain.types.minds import Fact, FactKind, Hub
from graphbrain.types.models import (
    Memory,
    Place,
    Recollection,
    Verdict,
)

T = TypeVar("T")


class RoomReads(Place):
    def __init__(self, runtime: Runtime, id: str) -> None:
        super().__init__(runtime.store.tenant, runtime.store.agent, id)
        self._runtime = runtime

    def context(
        self,
        viewer: str,
        text: str | None = None,
        *,
        at: datetime | None = None,
        budget: Budget | None = None,
        exclude: Iterable[str] = (),
        present: Iterable[str] | None = None,
    ) -> Context:
        """The prompt for answering `viewer`, who has just said `text`. It stores nothing.

        `at` is the time to which ties have faded. `exclude` holds ids of messages that are not to
        be quoted, such as those of a chat history that you send yourself. `present` names further
        listeners, beside the members and the viewer, and so can only hold more back.
        """
        return assembly.context(
            self._runtime,
            self._id,
            viewer,
            text,
            others=() if present is None else present,
            with_members=True,
            at=at,
            budget=budget,
            exclude=exclude,
        )

    def recall(
        self,
        text: str,
        k: int = 10,
        *,
        as_of: datetime | None = None,
        viewer: str | None = None,
        present: Iterable[str] | None = None,
        since: datetime | None = None,
        speaker: str | None = None,
    ) -> list[Recollection]:
        """The `k` memories from any room that best match `text`, of those that all present heard.

        `text` is read as a question of `viewer`'s, so "my", "Bob" and "yesterday" find what they
        mean. `since` and `as_of` bound the time, and `speaker` is the id of who said it. With
        `since` or `speaker`, an empty `text` gives the latest memories first:

            room.recall("", since=monday, speaker="ben")
        """
        text, k, viewer = inputs.text(text), inputs.count(k, "k", MOST), _viewer(viewer)
        query = Query(
            vector=self._runtime.embed([text])[0],
            since=inputs.utc(since, "since"),
            as_of=inputs.utc(as_of, "as_of"),
            speaker=None if speaker is None else inputs.identifier(speaker, "speaker"),
        )
        now, config, others = self._runtime.now(), self._runtime.config, _others(present)

        def read(tx: Tx) -> list[Recollection]:
            look = partial(survey, tx, self._id, viewer, text, now, config, others=others)
            return reads.recollections(tx, look, text, query, k, now, config)

        return self._runtime.store.read(read)

    def recent(
        self, n: int = 20, *, viewer: str | None = None, present: Iterable[str] | None = None
    ) -> list[Memory]:
        """This room's last `n` messages that the members, `viewer` and `present` may all hear.

        They come oldest first, ready to be a model's chat history.
        """
        n = inputs.count(n, "n", MOST)
        return self._read(
            viewer, present, None, lambda tx, scene, _: recent(tx, scene, self._id, n)
        )

    def facts(
        self,
        about: str | None = None,
        *,
        kind: FactKind | None = None,
        viewer: str | None = None,
        present: Iterable[str] | None = None,
    ) -> list[Fact]:
        """The current facts, plans and promises, from any room, that all present may hear.

        `about` is a person's id, name or nickname, or a topic. `kind` is "belief", "desire",
        "intention" or "promise". The latest come first, and `Brain.retract(fact.id)` corrects one:

            [fact.text for fact in room.facts("ben", kind="promise") if fact.status == "open"]
        """
        about = None if about is None else inputs.identifier(about, "about")
        kind, config = listing.checked_kind(kind), self._runtime.config
        return self._read(
            viewer,
            present,
            about and f"@{about}",
            lambda tx, scene, now: listing.facts(tx, scene, about, kind, now, config),
        )

    def about(
        self, person: str, *, viewer: str | None = None, present: Iterable[str] | None = None
    ) -> Hub:
        """All that the members, `viewer` and `present` may know of a person, by id or by name."""
        person, config = inputs.identifier(person, "person"), self._runtime.config
        return self._read(
            viewer,
            present,
            f"@{person}",
            lambda tx, scene, now: reads.about(tx, scene, person, now, config),
        )

    def check(
        self, draft: str, *, viewer: str | None = None, present: Iterable[str] | None = None
    ) -> Verdict:
        """Whether a reply gives away what a member, `viewer` or one of `present` has not heard."""
        return self._check(draft, viewer, present, None)

    def _check(
        self, draft: str, viewer: str | None, present: Iterable[str] | None, answered: str | None
    ) -> Verdict:
        draft, config = inputs.text(draft, "draft"), self._runtime.config
        vectors = self._runtime.embed(guard.passages(draft))
        return self._read(
            viewer,
            present,
            None,
            lambda tx, scene, _: guard.check(tx, scene, draft, vectors, config, answered),
        )

    def _read(
        self,
        viewer: str | None,
        present: Iterable[str] | None,
        text: str | None,
        work: Callable[[Tx, Presence, datetime], T],
    ) -> T:
        """Run a read for the members, `viewer` and `present`. Names in `text` are looked up."""
        viewer, others = _viewer(viewer), _others(present)
        now, config = self._runtime.time(), self._runtime.config
        return self._runtime.store.read(
            lambda tx: work(tx, survey(tx, self._id, viewer, text, now, config, others=others), now)
        )


def _viewer(viewer: str | None) -> str | None:
    return None if viewer is None else inputs.identifier(viewer, "viewer")


def _others(present: Iterable[str] | None) -> tuple[str, ...]:
    return () if present is None else inputs.identifiers(present, "present")
