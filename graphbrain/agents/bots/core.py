"""Takes a platform's events, and applies them to a brain in each chat's order."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from graphbrain.agents.bots.lanes import Lanes
from graphbrain.agents.bots.platform import Change, Chat, Platform, Received
from graphbrain.agents.bots.retrying import Retrying
from graphbrain.agents.bots.roster import Roster
from graphbrain.agents.bots.speaking import Speaker
from graphbrain.agents.bots.text import storable
from graphbrain.brain import Brain
from graphbrain.endpoints.llm import OpenAIModel
from graphbrain.ingest import records, tombstones
from graphbrain.room import Room
from graphbrain.types import inputs
from graphbrain.types.errors import InvalidInputError, NotFoundError

T = TypeVar("T")
Read = Callable[[], Received]
"""Translates a message. It runs in the chat's lane, since it may have to look up names."""

_UNASKED_EVERY = 60  # seconds, as are the next two
_CLOSING_TIME = 30
_TURN_IN_A_SWEEP = 2


class Core:
    """Its methods return at once, apart from `close`, so an event loop may call them."""

    def __init__(
        self,
        brain: Brain,
        platform: Platform,
        model: OpenAIModel | None,
        instructions: str | None,
        speak_unasked: bool,
    ) -> None:
        if not isinstance(brain, Brain):
            raise InvalidInputError(f"attach takes a Brain, not {type(brain).__name__}")
        if model is not None and not isinstance(model, OpenAIModel):
            raise InvalidInputError(
                "model must be an OpenAIModel: for any other, leave it out and call prepare"
            )
        instructions = None if instructions is None else inputs.text(instructions, "instructions")
        if (inputs.flag(speak_unasked, "speak_unasked") or instructions) and model is None:
            raise InvalidInputError("Without a model the bot only listens: give it one to speak")
        self._brain, self._platform, self._stopped = brain, platform, threading.Event()
        self._retrying = retrying = Retrying(brain._runtime.store, self._stopped)
        self._roster = roster = Roster(brain, platform, retrying)
        self._speaker = model and Speaker(brain, platform, roster, retrying, model, instructions)
        self._deleting: list[tuple[str, str]] = []
        """The room and id of each message whose deletion still waits in a queue."""
        self.lanes = Lanes()
        if speak_unasked:
            threading.Thread(target=self._keep_time, name="graphbrain unasked", daemon=True).start()

    def heard(self, chat: Chat, read: Read) -> None:
        self.lanes.put(chat.top.id, lambda: self._hear(chat, read()))

    def edited(self, chat: Chat, read: Read) -> None:
        self._put(chat, lambda: self._edit(chat, read()))

    def deleted(self, chat: Chat, id: str) -> None:
        self._deleting.append((chat.id, id))
        done = self._put(chat, lambda: self._retract(chat, id))
        done.add_done_callback(lambda _: self._deleting.remove((chat.id, id)))

    def removed(self, chat: Chat) -> None:
        """The chat has been deleted, with its messages and its threads."""
        self._put(chat, lambda: self._brain.delete_room(chat.id, followers=True))

    def moved(self, old: Chat, new: Chat) -> None:
        """The chat has a new id, and so a new room, where its members are looked for."""
        roster = self._roster
        self._put(new, lambda: roster.sync(new, candidates=roster.members(old.id) or ()))

    def changed(self, change: Change, chat: Chat | None = None) -> None:
        """List again who reads `chat`, or else every stored chat in the change's scope."""
        self._roster.announced.append(change)
        sync = partial(self._roster.sync, change=change)
        if chat:
            done: Future[Room] | Future[None] = self._put(chat, partial(sync, chat))
        else:
            done = self.lanes.put("members", partial(self._sweep, change, sync, direct=False))
        done.add_done_callback(lambda _: self._roster.announced.remove(change))

    def room(self, chat: Chat) -> Future[Room]:
        """The chat's room, once its earlier events are stored and its members listed again."""
        return self._put(chat, lambda: self._roster.sync(chat))

    def volunteer(self) -> None:
        if speaker := self._speaker:
            everywhere = Change(self._platform.name)
            job = partial(self._sweep, everywhere, speaker.volunteer, direct=True)
            wait([self.lanes.put("unasked", job)])

    def close(self) -> None:
        self.lanes.close(_CLOSING_TIME)
        self._stopped.set()

    def _put(self, chat: Chat, step: Callable[[], T]) -> Future[T]:
        return self.lanes.put(chat.top.id, lambda: self._retrying.outage(step))

    def _hear(self, chat: Chat, message: Received) -> None:
        message, outage = replace(message, text=storable(message.text)), self._retrying.outage
        if not message.text or outage(lambda: self._is_known(chat, message.id)):
            return
        is_addressed = chat.is_direct or message.is_for_bot
        outage(lambda: self._observe(chat, message, is_addressed))
        if self._speaker and is_addressed and not message.is_from_bot:  # two bots would never stop
            self._speaker.answer(chat, message, lambda: (chat.id, message.id) in self._deleting)

    def _is_known(self, chat: Chat, id: str) -> bool:
        """Whether the message was delivered before, and so has had its chance of a reply."""
        node = records.node_id(chat.id, id)
        return self._brain._runtime.store.read(
            lambda tx: bool(records.find(tx, chat.id, [id])) or tombstones.exists(tx, node)
        )

    def _observe(self, chat: Chat, message: Received, is_addressed: bool) -> None:
        room, now = self._roster.sync(chat, message), self._brain._runtime.now()
        # A mention later in the text is as likely to be about somebody as to them.
        called = {p: n for p, n in message.mentioned.items() if message.text.startswith(f"@{n}")}
        self._roster.name({**called, message.speaker: message.name})
        to = [*called] or [p for p in [message.reply_to_speaker] if p and p != message.speaker]
        room.observe(
            message.speaker,
            message.text,
            id=message.id,
            at=min(message.at, now).astimezone(now.tzinfo),
            to=[self._brain.agent] if is_addressed else to,
            reply_to=message.reply_to,
        )

    def _edit(self, chat: Chat, message: Received) -> None:
        if not (text := storable(message.text)):
            self._retract(chat, message.id)
        elif self._is_known(chat, message.id):
            with suppress(NotFoundError):
                self._roster.sync(chat).edit(message.id, text)

    def _retract(self, chat: Chat, id: str) -> None:
        with suppress(NotFoundError):  # it is from before the bot came
            self._brain.room(chat.id).retract(id)

    def _sweep(self, change: Change, job: Callable[[Chat], object], *, direct: bool) -> None:
        """Run a job in each chat's lane, a few at a time so as not to flood the platform."""
        for chat in self._chats(change):
            if direct or not chat.is_direct:
                wait([self._put(chat, partial(job, chat))], _TURN_IN_A_SWEEP)

    def _chats(self, change: Change) -> Iterator[Chat]:
        for room in self._retrying.outage(self._brain.rooms):
            chat = self._platform.chat(room.id) if change.covers(room.id) else None
            if chat and not chat.parent:
                yield chat

    def _keep_time(self) -> None:
        while not self._stopped.wait(_UNASKED_EVERY):
            self.volunteer()
