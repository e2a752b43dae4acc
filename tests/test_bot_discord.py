"""The Discord bot, through discord.py against a Discord on loopback."""

import asyncio

import bot_world
import discord
import pytest
from aiohttp import web
from bot_scenarios import Deletions, Scenarios
from bot_world import NAMES, PEOPLE, Post, Said
from discord.ext import commands

from graphbrain import InvalidInputError
from graphbrain.agents.discord import attach

GUILD, GROUP, THREAD, PRIVATE, ROLE = 1, 10, 11, 12, 20
VIEW, HISTORY = 1 << 10, 1 << 16
CHANNELS = {"group": GROUP, "thread": THREAD, "private": PRIVATE} | {
    name: 1_000 + number for name, number in PEOPLE.items()
}
WHEN = "2026-01-01T00:00:00+00:00"


def user(name):
    about = {"username": name, "global_name": name.title(), "bot": name in ("juno", "robo")}
    return {"id": str(PEOPLE[name]), "discriminator": "0", "avatar": None} | about


def member(name, has_role=True):
    return {"user": user(name), "roles": [str(ROLE)] * has_role, "flags": 0, "joined_at": WHEN}


def thread(id, kind):
    metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": WHEN}
    counts = {"message_count": 0, "member_count": 0, "thread_metadata": metadata}
    return {"id": id, "type": kind, "parent_id": GROUP, "owner_id": 101, "name": "t"} | counts


class Discord(bot_world.World):
    """Everybody is in the server, and a role decides who reads the group."""

    name, limit = "discord", 2_000
    tokens = {"DISCORD_BOT_TOKEN": "discord-test-token"}  # noqa: RUF012

    def point_at_loopback(self, monkeypatch):
        monkeypatch.setattr(discord.http.Route, "BASE", self.url)

    def prelude(self):
        return (
            f"import discord, yarl\ndiscord.http.Route.BASE = {self.url!r}\n"
            f"discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL({self.url!r})"
        )

    def person(self, name):
        return f"discord:{PEOPLE[name]}"

    def room(self, where):
        return f"discord:{'dm' if where in PEOPLE else GUILD}:{CHANNELS[where]}"

    async def respond(self, path, given):
        match path.strip("/").split("/"):
            case ["users", "@me"]:
                return web.json_response(user("juno"))
            case ["oauth2", *_]:
                blank = dict.fromkeys(["name", "description", "icon", "verify_key"], "")
                flags = {"bot_public": False, "bot_require_code_grant": False}
                return web.json_response({"id": "900", "owner": user("ana")} | blank | flags)
            case ["users", "@me", "channels"]:
                name = NAMES[int(given["recipient_id"])]
                return web.json_response(
                    {"id": CHANNELS[name], "type": 1, "recipients": [user(name)]}
                )
            case ["channels", id, "thread-members"]:
                inside = {"id": id, "user_id": "101", "join_timestamp": WHEN, "flags": 0}
                return web.json_response([inside])
            case ["channels", id, "messages"]:
                if self.is_limited():
                    pause = {"retry_after": 0.05, "global": False}
                    return web.json_response(pause, status=429, headers={"Via": "1.1 google"})
                where = next(name for name, number in CHANNELS.items() if number == int(id))
                sent = self._payload("juno", given["content"], where)
                self.posts.append(Post(where, given["content"], sent["id"], given))
                return web.json_response(sent)

    def _opening(self):
        allowed = VIEW | HISTORY * self.shows_history
        roles = [(GUILD, "@everyone", 0), (ROLE, "family", allowed)]
        channel = {"id": GROUP, "name": "home", "position": 0, "permission_overwrites": []}
        guild = {
            "id": GUILD,
            "unavailable": False,
            "owner_id": PEOPLE["juno"],
            "roles": [{"id": id, "name": name, "permissions": may} for id, name, may in roles],
            "channels": [channel | {"type": 5 if self.is_open else 0}],
            "threads": [thread(THREAD, 11), thread(PRIVATE, 12)],
            "members": [member(name, name in self.members) for name in PEOPLE],
            "member_count": len(PEOPLE) + (not self.can_list),
        }
        ready = {"user": user("juno"), "guilds": [], "session_id": "1"}
        return ("READY", ready | {"resume_gateway_url": self.url}), ("GUILD_CREATE", guild)

    async def greet(self, connection):
        await connection.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})

    async def on_frame(self, connection, frame):
        for kind, data in self._opening() if frame["op"] == 2 else ():
            await connection.send_json({"op": 0, "s": next(self.numbers), "t": kind, "d": data})

    def push(self, event):
        frame = {"op": 0, "s": next(self.numbers), "t": event[0], "d": event[1]}
        self.run(self.sockets[-1].send_json(frame))

    def start(self, brain, model, **options):
        async def start():
            intents = discord.Intents.default()
            intents.members = intents.message_content = True
            self.bot = commands.Bot(
                "!", intents=intents, guild_ready_timeout=0.02, chunk_guilds_at_startup=False
            )
            self.listener = attach(self.bot, brain, model, **options)
            await self.bot.login("discord-test-token")
            for kind, data in self._opening():
                self.bot._connection.parsers[kind](data)
            await self.bot.wait_until_ready()

        self.run(start())
        self.settle()

    def stop(self):
        self.run(self.listener.close())
        self.run(self.bot.close())

    def feed(self, event):
        async def feed():
            self.bot._connection.parsers[event[0]](event[1])
            await asyncio.sleep(0)  # lets the handlers start

        self.run(feed())

    def add_host_handler(self):
        turns = []

        @self.bot.event
        async def on_message(message):
            room, speaker = await self.listener.room(message), f"discord:{message.author.id}"
            turns.append(await room.prepare(speaker, message.clean_content, id=str(message.id)))

        return turns

    def _payload(self, who, text, where):
        id = discord.utils.time_snowflake(self.clock()) + next(self.numbers)
        mentions = [user(name) for name, number in PEOPLE.items() if f"<@{number}>" in text]
        place = {"channel_id": CHANNELS[where]} | ({} if where in PEOPLE else {"guild_id": GUILD})
        about = {"type": 0, "author": user(who), "content": text, "mentions": mentions}
        return {"id": str(id), "mention_roles": []} | place | about

    def message(self, who, text, where, reply_to=None):
        text = text.format(**{name: f"<@{number}>" for name, number in PEOPLE.items()})
        data = self._payload(who, text, where)
        if reply_to:
            data |= {
                "type": 19,
                "message_reference": {"message_id": reply_to.id, "channel_id": GROUP},
                "referenced_message": self._payload("juno", "", where) | {"id": reply_to.id},
            }
        return Said(data["id"], where, ("MESSAGE_CREATE", data))

    def edit(self, said, text):
        return "MESSAGE_UPDATE", said.event[1] | {"content": text, "edited_timestamp": WHEN}

    def delete(self, said):
        return "MESSAGE_DELETE", said.event[1]

    def membership(self, who, is_in):
        return "GUILD_MEMBER_UPDATE", member(who, is_in) | {"guild_id": GUILD}

    def assert_is_inert(self, post):
        assert post.payload["allowed_mentions"] == {"parse": []}
        assert not any(markup in post.text for markup in ("@everyone", "<@101>", "[a](", " *"))


class TestDiscord(Scenarios, Deletions):
    World = Discord

    def test_a_private_thread_has_its_own_readers_and_goes_when_deleted(self, world, brain):
        said = world.say("ana", "The present is a zebra", "private")
        assert brain.room(world.room("private")).who_knows(said.id) == world.people("ana")
        world.deliver(("THREAD_DELETE", thread(PRIVATE, 12) | {"guild_id": GUILD}))
        assert brain.rooms() == []

    def test_a_channel_is_named_only_if_the_whole_server_can_see_it(self, world, brain):
        for_all = {"id": GUILD, "type": 0, "allow": VIEW, "deny": 0}
        not_ben = {"id": PEOPLE["ben"], "type": 1, "allow": 0, "deny": VIEW}
        channels = {30: ("lobby", [for_all]), 31: ("staff", []), 32: ("gift", [for_all, not_ben])}
        for id, (name, rules) in channels.items():
            channel = {"id": id, "type": 0, "name": name, "position": 0, "guild_id": GUILD}
            world.deliver(("CHANNEL_CREATE", channel | {"permission_overwrites": rules}))
        for id, kind, parent in (40, 11, 30), (41, 12, 30), (42, 11, 31):
            place = {"guild_id": GUILD, "parent_id": parent}
            world.deliver(("THREAD_CREATE", thread(id, kind) | place))
        world.say("ana", "<#30> <#40> but <#31> <#32> <#41> <#42> <#99>")
        assert brain.room(world.room("group")).recent()[0].text == "#lobby #t but" + " #channel" * 5

    def test_a_bulk_deletion_and_leaving_the_server_are_followed(self, world, brain):
        ids = [world.say("ana", text).id for text in ("One", "Two")]
        world.deliver(("MESSAGE_DELETE_BULK", {"ids": ids, "channel_id": GROUP, "guild_id": GUILD}))
        world.deliver(("GUILD_MEMBER_REMOVE", {"guild_id": GUILD, "user": user("ben")}))
        room = brain.room(world.room("group"))
        assert (room.recent(), set(room.members)) == ([], world.people("ana"))

    def test_a_new_session_finds_who_came_and_went_before_anybody_speaks(self, world, brain):
        said = world.say("ana", "The present is a zebra")
        world.members, room = ["ana", "kate"], brain.room(world.room("group"))
        world.bot._connection.guild_ready_timeout = 0.3
        for event in world._opening():
            world.deliver(event)
        bot_world.until(lambda: set(room.members) == world.people("ana", "kate"))
        assert room.who_knows(said.id) == world.people("ana", "ben")
        bot_world.until(lambda: world.bot._connection._ready_task is None)

    def test_a_thread_that_the_library_has_lost_keeps_its_room(self, world, brain):
        world.say("ana", "One", "thread")
        world.bot.get_guild(GUILD)._clear_threads()
        world.say("ana", "Two", "thread")
        room = brain.room(world.room("thread"))
        assert (len(room.recent()), room.partial) == (2, False)

    def test_a_bot_that_cannot_see_members_is_refused(self, brain):
        with pytest.raises(InvalidInputError, match="intents"):
            attach(commands.Bot("!", intents=discord.Intents.default()), brain)
        with pytest.raises(InvalidInputError, match="plain Client"):
            attach(discord.Client(intents=discord.Intents.all()), brain)
