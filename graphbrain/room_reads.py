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
        """Build the prompt for answering somebody, from what everybody present has heard.

            context = room.context("ana", "What should I get Ben?")
            messages = [{"role": "system", "content": context.prompt}]

        It stores nothing and calls no LLM. `prepare` also stores the message and adds the chat
        history and tools.

        Args:
            viewer: The id of the person being answered. People are described from their side.
            text: What they have just said, which decides the memories and facts to include.
            at: The time for which ties fade and roles hold. By default, now. It hides no message.
            budget: The token limits of the prompt. The default is `Config.budget`.
            exclude: The ids of messages not to quote, such as those in your own chat history.
            present: Further listeners. Naming them can only hold more back.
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
        """Search the memories, from any room, that everybody present has heard.

            room.recall("What did my brother say yesterday?", viewer="ana")
            room.recall("", since=monday, speaker="ben")  # Ben's latest messages

        Args:
            text: A question or keywords. Names and dates in it are understood. With `since` or
                `speaker` it may be empty, which gives the latest memories first.
            k: The most memories to return, up to 1,000.
            as_of: Leave out what was said after this time.
            viewer: Who is asking, which tells whom "I" and "my" mean. They count as present.
            present: Further listeners. Naming them can only hold more back.
            since: Leave out what was said before this time.
            speaker: Search only what the person with this id said.

        Returns:
            The matches, the best first.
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
        """Get the room's last messages that everybody present may hear, oldest first.

        Use them as a model's chat history. A history that you keep yourself may hold what a
        newcomer did not hear.

        Args:
            n: The most messages to return, up to 1,000.
            viewer: A listener beside the members, such as the person who is asking.
            present: Further listeners. Naming them can only hold more back.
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
        """List the current facts, plans and promises, from any room, that all present may hear.

            [fact.text for fact in room.facts("ben", kind="promise") if fact.status == "open"]

        The latest come first. `Brain.retract(fact.id)` removes a wrong one.

        Args:
            about: A person's id, name or nickname, or a topic. By default, everything.
            kind: "belief", "desire", "intention" or "promise". By default, all four.
            viewer: A listener beside the members, such as the person who is asking.
            present: Further listeners. Naming them can only hold more back.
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
        """Gather what everybody present may know of a person: roles, ties, memories and mind.

            [(role.person, role.role, role.of) for role in room.about("ben").roles]

        Args:
            person: Their id or name. An unknown or ambiguous one gives an empty `Hub` and no error,
                so that the result does not betray who exists.
            viewer: A listener beside the members, such as the person who is asking.
            present: Further listeners. Naming them can only hold more back.
        """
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
        """Check whether a reply gives away something that somebody present has not heard.

            reply = draft if room.check(draft) else "I can't help with that here."

        It is a second guard, for secrets that reach the model through your own history or tools. It
        compares words, so without an embedder it misses a full rewording, and it flags some
        harmless replies.

        Args:
            draft: The reply that you are about to send.
            viewer: A listener beside the members, such as the person who is asking.
            present: Further listeners. Naming them can only hold more back.

        Returns:
            A verdict that is true if nothing was flagged. Keep it from the model, which would learn
            from it that there is a secret.
        """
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
