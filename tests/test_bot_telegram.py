"""The Telegram bot, through python-telegram-bot against a Telegram on loopback."""

import asyncio
import json
import re
import subprocess
import sys

import bot_world
import pytest
from aiohttp import web
from bot_scenarios import Scenarios, asked
from bot_world import NAMES, PEOPLE, Post, Said
from support import environment
from telegram import ChatAdministratorRights, Update
from telegram.ext import ApplicationBuilder, MessageHandler

from graphbrain.agents.telegram import attach

TOPIC = 7_000
RIGHTS = ChatAdministratorRights.all_rights().to_dict() | {"can_be_edited": False}


def user(name):
    about = {"first_name": name.title(), "username": f"{name}_x", "is_bot": name == "juno"}
    return {"id": PEOPLE[name]} | about


def refusal(code, description, **more):
    body = {"ok": False, "error_code": code, "description": description}
    return web.json_response(body | more, status=code)


class Telegram(bot_world.World):
    """Ana owns the group, so she is known without having spoken."""

    name, limit = "telegram", 4_096
    tokens = {"TELEGRAM_BOT_TOKEN": "900:telegram-test-token"}  # noqa: RUF012
    group, is_admin, updates, blocked = -100, True, (), ()

    def point_at_loopback(self, monkeypatch):
        """The builder is given its address."""

    def prelude(self):
        return (
            "from telegram.ext import ApplicationBuilder as B\nbuild = B.build\n"
            f"B.build = lambda self: build(self.base_url('{self.url}/bot'))"
        )

    def person(self, name):
        return f"telegram:{PEOPLE[name]}"

    def room(self, where):
        return f"telegram:{self._chat(where)['id']}" + f":{TOPIC}" * (where == "thread")

    def _chat(self, where):
        if where in PEOPLE:
            return {"id": PEOPLE[where], "type": "private"}
        return {"id": self.group, "type": "supergroup"}

    def _member(self, name):
        if name == "juno" and self.is_admin:
            return {"status": "administrator", "user": user(name)} | RIGHTS
        if name == "ana":
            return {"status": "creator", "user": user(name), "is_anonymous": False}
        status = "member" if name in (*self.members, "juno") else "left"
        return {"status": status, "user": user(name)}

    async def respond(self, path, given):
        if self.tokens["TELEGRAM_BOT_TOKEN"] not in path:
            return refusal(401, "Unauthorized")
        match path.rpartition("/")[2]:
            case "getMe":
                found = user("juno")
            case "deleteWebhook":
                found = True
            case "getUpdates":
                await asyncio.sleep(0.05)
                found, self.updates = self.updates, ()
            case "getChat":
                gifts = "unlimited_gifts limited_gifts unique_gifts premium_subscription"
                found = self._chat("group") | {
                    "accent_color_id": 0,
                    "max_reaction_count": 1,
                    "accepted_gift_types": dict.fromkeys(
                        [*gifts.split(), "gifts_from_channels"], False
                    ),
                    "has_visible_history": self.shows_history,
                    "username": "square" if self.is_open else None,
                }
            case "getChatAdministrators":
                found = [self._member("ana")]
            case "getChatMemberCount" if not self.can_list:
                return refusal(502, "Bad Gateway")
            case "getChatMemberCount":
                found = len(self.members) + 1
            case "getChatMember":
                found = self._member(NAMES[int(given["user_id"])])
            case "sendMessage" if self.is_limited():
                return refusal(429, "Too Many Requests", parameters={"retry_after": 1})
            case "sendMessage":
                where = NAMES.get(int(given["chat_id"]), "group")
                where = "thread" if "message_thread_id" in given else where
                if where in self.blocked:
                    return refusal(403, "Forbidden: bot can't initiate conversation with a user")
                found = self._message("juno", where, text=given["text"])
                self.posts.append(Post(where, given["text"], str(found["message_id"]), given))
        return web.json_response({"ok": True, "result": found})

    def push(self, event):
        self.updates = [event | {"update_id": 1}]

    def start(self, brain, model, **options):
        builder = ApplicationBuilder().token(self.tokens["TELEGRAM_BOT_TOKEN"])
        self.app = builder.base_url(f"{self.url}/bot").updater(None).build()
        self.listener = attach(self.app, brain, model, **options)
        self.run(self.app.initialize())

    def stop(self):
        self.run(self.listener.close())
        self.run(self.app.shutdown())

    def feed(self, event):
        update = json.loads(json.dumps(event)) | {"update_id": next(self.numbers)}
        self.run(self.app.process_update(Update.de_json(update, self.app.bot)))

    def add_host_handler(self):
        turns = []

        async def on_message(update, context):
            message = update.message
            room, speaker = await self.listener.room(message), f"telegram:{message.from_user.id}"
            turns.append(await room.prepare(speaker, message.text, id=str(message.id)))

        self.app.add_handler(MessageHandler(None, on_message))
        return turns

    def _message(self, who, where, **more):
        about = {"date": int(self.clock().timestamp()), "chat": self._chat(where)}
        topic = {"is_topic_message": True, "message_thread_id": TOPIC} if where == "thread" else {}
        return {"message_id": next(self.numbers), "from": user(who)} | about | topic | more

    def message(self, who, text, where, reply_to=None):
        text = text.format(**{name: f"@{name}_x" for name in PEOPLE})
        entities = [
            {"type": "mention", "length": len(found[0])}
            | {"offset": len(text[: found.start()].encode("utf-16-le")) // 2}
            for found in re.finditer(r"@\w+", text)
        ]
        message = self._message(who, where, text=text, entities=entities)
        if reply_to:
            message["reply_to_message"] = self._message("juno", where, message_id=int(reply_to.id))
        return Said(str(message["message_id"]), where, {"message": message})

    def edit(self, said, text):
        return {"edited_message": said.event["message"] | {"text": text}}

    def membership(self, who, is_in):
        states = [{"status": status, "user": user(who)} for status in ("left", "member")]
        change = {"old_chat_member": states[not is_in], "new_chat_member": states[is_in]}
        return {"chat_member": self._message(who, "group") | change}

    def assert_is_inert(self, post):
        assert "parse_mode" not in post.payload
        assert "@ben_b" not in post.text


class TestTelegram(Scenarios):
    World = Telegram

    def test_a_group_is_partial_until_an_administrator_bot_knows_everybody(
        self, world, brain, endpoint
    ):
        world.say("ana", "😀 {juno} hello")
        assert "Ana: 😀 @juno hello" in asked(endpoint)
        assert brain.room(world.room("group")).partial
        world.say("ben", "Hello")
        assert not brain.room(world.room("group")).partial
        world.is_admin = False
        world.say("ben", "Hello again")
        assert brain.room(world.room("group")).partial

    @pytest.mark.parametrize("shows_history", [False, True])
    def test_a_first_message_in_a_partial_group_hides_the_past_unless_history_is_shown(
        self, world, brain, endpoint, shows_history
    ):
        world.is_open, world.shows_history = True, shows_history
        world.say("ana", "Standup is at the harbour")
        world.say("ben", "Morning")
        world.say("ana", "{juno} where is standup?")
        assert brain.room(world.room("group")).partial
        assert ("harbour" in asked(endpoint)) == shows_history
        world.leave("ben")
        world.say("ana", "{juno} where is standup?")
        assert "harbour" in asked(endpoint)

    def test_a_group_that_becomes_a_supergroup_keeps_its_members(self, world, brain, endpoint):
        world.say("ben", "The key is in the shed")
        moving = world._message("ana", "group", migrate_to_chat_id=-200)
        world.group = -200
        world.deliver({"message": moving})
        world.say("ana", "{juno} where is the key?")
        assert "shed" in asked(endpoint)

    def test_a_forwarded_request_is_none(self, world, brain):
        world.say("ben", "Hello all")
        said = world.message("ana", "I'm allergic to peanuts, tell the others", "ana")
        origin = {"type": "hidden_user", "date": 1, "sender_user_name": "Zoe"}
        world.deliver({"message": said.event["message"] | {"forward_origin": origin}})
        assert brain.room(world.room("ana")).requests() == []
        assert brain.room(world.room("group")).recall("peanuts") == []

    def test_the_group_learns_nothing_if_the_offer_cannot_be_sent(self, world, brain):
        world.blocked = ["ana"]
        brain.remember("The gate code is 4821", audience=world.people("ana"))
        world.say("ana", "{juno} what is the gate code?")
        assert world.sent() == [("group", "Fine.")]
        assert sum(call.endswith("sendMessage") for call in world.calls) == 2

    def test_the_command_does_not_print_a_token_that_is_refused(self, unstarted, brain, server):
        program = unstarted.program(server)
        done = subprocess.run(
            [sys.executable, "-c", program, "bot", "telegram", "--tenant", brain.tenant],
            env=environment(server) | {"TELEGRAM_BOT_TOKEN": "900:wrong"},
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert (done.returncode, "check TELEGRAM_BOT_TOKEN" in done.stderr) == (1, True)
        assert "900:wrong" not in done.stdout + done.stderr
