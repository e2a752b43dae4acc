"""What a bot says: replies, the offer to talk in private, and remarks that nobody asked for."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Self

from graphbrain.agents.bots.lanes import describe, log
from graphbrain.agents.bots.platform import Chat, Platform, Received, Sent
from graphbrain.agents.bots.retrying import Retrying
from graphbrain.agents.bots.roster import Roster
from graphbrain.agents.bots.text import parts, storable
from graphbrain.agents.turn import PreparedTurn, is_heard_by_all
from graphbrain.brain import Brain
from graphbrain.endpoints.llm import OpenAIModel
from graphbrain.orchestrators.inner_life import Initiated
from graphbrain.room import Room
from graphbrain.types.errors import GraphbrainError

# These three are never stored, so no model sees them.
APOLOGY = "Sorry, I couldn't answer that just now. Please try again."
ASK_AGAIN = "Somebody has joined since you asked. Please ask again if they may hear the answer."
OFFER = "About your question in the group: I may be able to say more in private. Ask me here."

_PLAIN = "Answer briefly, in plain text with no Markdown."
_DRAFTS = 3  # of one reply, if people keep joining
_LONGEST_REPLY = 16_000  # characters


class _Listeners(NamedTuple):
    members: frozenset[str]
    is_partial: bool

    @classmethod
    def of(cls, room: Room) -> Self:
        return cls(frozenset(room.members), room.partial)

    def include(self, others: "_Listeners") -> bool:
        return self.members >= others.members and self.is_partial >= others.is_partial


class _OutdatedError(Exception):
    """The chat has a reader for whom the text was not written, or the question is deleted."""


class _NotSentError(GraphbrainError):
    """A part of the text could not be sent."""


class Speaker:
    def __init__(
        self,
        brain: Brain,
        platform: Platform,
        roster: Roster,
        retrying: Retrying,
        model: OpenAIModel,
        instructions: str | None,
    ) -> None:
        self._brain, self._platform, self._roster = brain, platform, roster
        self._retrying, self._model = retrying, model
        self._instructions = "\n".join(filter(None, [_PLAIN, instructions]))

    def answer(self, chat: Chat, message: Received, is_deleted: Callable[[], bool]) -> None:
        """Reply to a stored message. If somebody joins meanwhile, the reply is drafted again.

        Nothing is sent once `is_deleted` is true, since a reply may quote the message.
        """
        notice = ASK_AGAIN
        for _ in range(_DRAFTS):
            if is_deleted():
                return
            try:
                drafted = self._retrying.outage(lambda: self._draft(chat, message))
            except GraphbrainError as error:
                log.warning("No reply in %s: %s", chat.id, error)
                notice = APOLOGY
                break
            if drafted is None:
                break
            turn, reply, listeners = drafted
            try:
                is_sent = self._say(chat, reply, listeners, message.id, is_deleted)
            except _NotSentError as error:
                log.warning("Cannot send the reply in %s: %s", chat.id, error)
                notice = APOLOGY
                break
            if is_sent:
                if turn.context.better_in_private and not chat.is_direct:
                    self._offer(message.speaker)
                return
        if not is_deleted():
            self._notify(chat, notice, message.id)

    def volunteer(self, chat: Chat) -> None:
        """Speak unasked, if the brain has something to bring up here."""
        room = self._brain.room(chat.id)
        listeners = _Listeners.of(room)
        if isinstance(thought := self._brain.inner_life.tick(room), Initiated):
            self._say(chat, thought.message, listeners, None)

    def _draft(self, chat: Chat, message: Received) -> tuple[PreparedTurn, str, _Listeners] | None:
        """The reviewed reply and whom it is for, or `None` if one of them missed the question."""
        room = self._brain.room(chat.id)
        listeners = _Listeners.of(room)
        if not is_heard_by_all(room, message.id):
            return None
        turn = room.prepare(
            message.speaker, message.text, id=message.id, instructions=self._instructions
        )
        return turn, turn.review(storable(turn.ask(self._model), _LONGEST_REPLY)), listeners

    def _say(
        self,
        chat: Chat,
        text: str,
        listeners: _Listeners,
        reply_to: str | None,
        is_deleted: Callable[[], bool] = lambda: False,
    ) -> bool:
        """Send text and store what was sent. `False` if a new listener or a deletion stopped it."""
        platform, retrying = self._platform, self._retrying

        def send(part: str, is_first: bool) -> tuple[Room, Sent]:
            room = self._roster.sync(chat)
            if not listeners.include(_Listeners.of(room)) or is_deleted():
                raise _OutdatedError
            return room, platform.send(chat, platform.escape(part), reply_to if is_first else None)

        for number, part in enumerate(parts(text, platform.limit, platform.escape)):
            try:
                # The listing is repeated with the sending, since either wait may be long.
                room, sent = retrying.outage(
                    partial(retrying.rate_limit, partial(send, part, number == 0))
                )
            except _OutdatedError:
                return False
            except Exception as error:  # each library has its own
                raise _NotSentError(describe(error)) from error
            now = self._brain._runtime.now()
            at, agent = min(sent.at, now).astimezone(now.tzinfo), self._brain.agent
            retrying.outage(
                partial(room.observe, agent, part, id=sent.id, at=at, reply_to=reply_to)
            )
        return True

    def _offer(self, person: str) -> None:
        try:
            self._notify(self._retrying.rate_limit(lambda: self._platform.direct(person)), OFFER)
        except Exception as error:  # people may refuse direct messages, and the group must not know
            log.info("Cannot write to %s in private: %s", person, describe(error))

    def _notify(self, chat: Chat, text: str, reply_to: str | None = None) -> None:
        escaped = self._platform.escape(text)
        self._retrying.rate_limit(lambda: self._platform.send(chat, escaped, reply_to))
