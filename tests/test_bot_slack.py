"""The Slack bot, through Bolt against a Slack on loopback, and what all three bots share."""

from datetime import timedelta
from urllib.parse import urlsplit

import bot_world
import pytest
from aiohttp import web
from bot_scenarios import Deletions, Scenarios, hold
from bot_world import PEOPLE, Post, Relay, Said, until
from slack_bolt import App, BoltRequest
from slack_sdk import WebClient
from support import texts

from graphbrain import Brain, Config, InvalidInputError
from graphbrain.agents.bots.speaking import ASK_AGAIN
from graphbrain.agents.slack import attach

ROOT = "1700000000.000001"


class Slack(bot_world.World):
    name, limit = "slack", 4_000
    tokens = {"SLACK_BOT_TOKEN": "xoxb-test", "SLACK_APP_TOKEN": "xapp-test"}  # noqa: RUF012
    crowd = 0

    def point_at_loopback(self, monkeypatch):
        """The client is given its address."""

    def prelude(self):
        return (
            "from slack_sdk import WebClient\n"
            f"WebClient.base_url = property(lambda _: '{self.url}/', lambda *_: None)"
        )

    def person(self, name):
        return f"slack:T1:U{name}"

    def room(self, where):
        return f"slack:T1:{self._channel(where)}" + f":{ROOT}" * (where == "thread")

    def _channel(self, where):
        return f"D{where}" if where in PEOPLE else "C1"

    def _ts(self):
        return f"{self.clock().timestamp():.0f}.{next(self.numbers):06}"

    async def respond(self, path, given):
        match path.strip("/"):
            case "auth.test":
                found = {"team_id": "T1", "user_id": "Ujuno", "bot_id": "Bjuno"}
            case "apps.connections.open":
                found = {"url": self.url.replace("http", "ws") + "/link"}
            case "users.info":
                found = {"user": {"profile": {"real_name": given["user"][1:].title()}}}
            case "conversations.info":
                is_mpim = not self.shows_history
                found = {"channel": {"is_private": not self.is_open, "is_mpim": is_mpim}}
            case "conversations.members" if not self.can_list:
                found = {"ok": False, "error": "missing_scope"}
            case "conversations.members" if given.get("cursor"):
                crowd = [f"U{number}" for number in range(self.crowd)]
                found = {"members": [f"U{name}" for name in self.members] + crowd}
            case "conversations.members":
                found = {"members": ["Ujuno"], "response_metadata": {"next_cursor": "more"}}
            case "conversations.open":
                found = {"channel": {"id": f"D{given['users'][1:]}"}}
            case "chat.postMessage" if self.is_limited():
                refusal = {"ok": False, "error": "ratelimited"}
                return web.json_response(refusal, status=429, headers={"Retry-After": "0"})
            case "chat.postMessage":
                found, channel = {"ts": self._ts()}, given["channel"]
                where = channel[1:] if channel[0] == "D" else "group"
                where = "thread" if given.get("thread_ts") else where
                self.posts.append(Post(where, given["text"], found["ts"], given))
        return web.json_response({"ok": True} | found)

    async def greet(self, connection):
        await connection.send_json({"type": "hello"})

    def _body(self, event):
        return {"type": "event_callback", "team_id": "T1", "event": event}

    def push(self, event):
        frame = {"type": "events_api", "envelope_id": "1", "payload": self._body(event)}
        self.run(self.sockets[-1].send_json(frame))
        until(lambda: {"envelope_id": "1"} in self.frames)

    def start(self, brain, model, **options):
        self.app = App(client=WebClient("xoxb-test", base_url=self.url), signing_secret="unused")
        self.listener = attach(self.app, brain, model, **options)

    def stop(self):
        self.listener.close()

    def feed(self, event):
        response = self.app.dispatch(BoltRequest(body=self._body(event), mode="socket_mode"))
        assert response.status == 200

    def add_host_handler(self):
        turns = []

        @self.app.event("message")
        def on_message(event, context):
            room = self.listener.room(event, context)
            speaker = f"slack:{context.team_id}:{event['user']}"
            turns.append(room.prepare(speaker, event["text"], id=event["ts"]))

        return turns

    def message(self, who, text, where, reply_to=None):
        text = text.format(**{name: f"<@U{name}>" for name in PEOPLE})
        event = {"type": "message", "channel": self._channel(where), "ts": self._ts()}
        event |= {"user": f"U{who}", "text": text} | ({"bot_id": "B2"} if who == "robo" else {})
        if reply_to:
            event |= {"thread_ts": reply_to.id, "parent_user_id": "Ujuno"}
        elif where == "thread":
            event["thread_ts"] = ROOT
        return Said(event["ts"], where, event)

    def _about(self, said, subtype):
        about = {"type": "message", "subtype": subtype, "channel": said.event["channel"]}
        return about | {"ts": self._ts(), "previous_message": said.event}

    def edit(self, said, text):
        return self._about(said, "message_changed") | {"message": said.event | {"text": text}}

    def delete(self, said):
        return self._about(said, "message_deleted") | {"deleted_ts": said.id}

    def membership(self, who, is_in):
        kind = "member_joined_channel" if is_in else "member_left_channel"
        return {"type": kind, "channel": "C1", "user": f"U{who}"}

    def assert_is_inert(self, post):
        assert (post.payload["mrkdwn"], post.payload["link_names"]) == (False, False)
        assert "<" not in post.text


class TestSlack(Scenarios, Deletions):
    World = Slack

    def test_codes_become_words_and_a_huge_message_is_cut(self, world, brain):
        world.say("ana", "<!here> <#C2|food> &lt;3 <https://x.test|menu>")
        world.say("ana", "word " * 8_000)
        codes, huge = texts(brain.room(world.room("group")).recent())
        assert (codes, len(huge)) == ("@here #food <3 menu (https://x.test)", 31_999)

    def test_a_room_is_partial_only_while_it_is_too_large(self, world, brain):
        world.crowd = 10_000
        world.say("ana", "Hello")
        room = brain.room(world.room("group"))
        assert (room.partial, set(room.members)) == (True, world.people("ana"))
        world.crowd = 0
        world.say("ana", "Hello again")
        assert not brain.room(world.room("group")).partial

    def test_a_message_that_waited_is_heard_by_no_later_joiner_or_earlier_leaver(
        self, world, brain, endpoint
    ):
        world.shows_history = False
        released = hold(endpoint, "present")
        world.say("ana", "{juno} what is the present?", wait=False)
        until(lambda: endpoint.requests)
        world.leave("ben", wait=False)
        said = world.say("ana", "It is a zebra", wait=False)
        world.join("kate", wait=False)
        released.set()
        world.settle()
        assert brain.room(world.room("group")).who_knows(said.id) == world.people("ana")
        assert world.sent() == [("group", ASK_AGAIN)]

    def test_events_wait_in_order_through_a_neo4j_outage(self, unstarted, brain, model, server):
        world, address = unstarted, urlsplit(server.uri)
        relay, config = (
            Relay(address.hostname, address.port),
            Config(retry_time=timedelta(seconds=0.01)),
        )
        scope = {"agent": "juno", "tenant": brain.tenant, "clock": world.clock}
        with Brain.connect(relay.uri, server.auth, config=config, **scope) as cut_off:
            world.start(cut_off, model)
            relay.cut()
            said = world.say("ana", "My code is 4821", wait=False)
            world.deliver(world.delete(said), wait=False)
            world.say("ana", "{juno} hello", wait=False)
            until(lambda: relay.refused > 10)
            relay.is_up = True
            world.settle()
        relay.close()
        assert texts(brain.room(world.room("group")).recent()) == ["@juno hello", "Fine."]

    def test_it_speaks_unasked_if_told_to(self, unstarted, brain, model, monkeypatch):
        monkeypatch.setattr("graphbrain.agents.bots.core._UNASKED_EVERY", 0.1)
        world = unstarted
        world.start(brain, model, speak_unasked=True)
        world.say("ana", "I have an interview on Thursday")
        world.clock.advance(days=4)
        until(lambda: world.posts)
        world.settle()
        said = brain.room(world.room("group")).recent()[-1]
        assert (said.speaker, "interview" in said.text, len(world.posts)) == ("juno", True, 1)

    def test_a_listener_cannot_be_told_to_speak(self, unstarted, brain):
        with pytest.raises(InvalidInputError, match="only listens"):
            unstarted.start(brain, None, speak_unasked=True)


def test_the_command_names_a_missing_token(cli, monkeypatch):
    monkeypatch.delenv("SLACK_BOT_TOKEN", raising=False)
    code, _, error = cli("bot", "slack")
    assert (code, "SLACK_BOT_TOKEN is not set" in error) == (1, True)
