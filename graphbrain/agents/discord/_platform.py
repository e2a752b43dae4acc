"""Reads Discord's messages and permissions, and sends to it."""

import re
from collections.abc import Collection
from typing import Any

import discord
from discord.ext import commands

from graphbrain.agents.bots.platform import Chat, Readers, Received, Sent, on_loop
from graphbrain.brain import Brain

_CODE = re.compile(r"<(@!?|@&|#|a?:(\w+):)(\d+)>")
_MARKUP = re.compile(r"(https?://[\w./?=&%#:+~-]+)|[\\*_~|`<>\[\]#]|(?<!\S)-")


class Discord:
    name, limit = "discord", 2_000

    def __init__(self, bot: commands.Bot | commands.AutoShardedBot, brain: Brain) -> None:
        self.bot, self._brain, self.is_connected = bot, brain, True

    def read(self, message: discord.Message) -> Received:
        me, guild, reference = self.bot.user, message.guild, message.reference
        names = {u.id: self._brain.agent if u == me else _name(u) for u in message.mentions}
        own_role = guild and guild.self_role  # typing @ and a bot's name often picks its role

        def readable(code: re.Match[str]) -> str:
            kind, emoji, id = code[1], code[2], int(code[3])
            if emoji:
                return f":{emoji}:"
            if kind == "#":
                return f"#{_open_name(guild, id) or 'channel'}"
            if kind == "@&":
                role = guild.get_role(id) if guild else None
                return f"@{'role' if not role else self._brain.agent if role == own_role else role}"
            return f"@{names.get(id, 'somebody')}"

        is_reply = message.type is discord.MessageType.reply
        author = getattr(reference.resolved, "author", None) if reference and is_reply else None
        return Received(
            id=str(message.id),
            speaker=person_id(message.author.id),
            name=_name(message.author),
            text=_CODE.sub(readable, message.content),
            at=message.created_at,
            is_for_bot=me in (*message.mentions, author) or own_role in message.role_mentions,
            is_from_bot=message.author.bot,
            mentioned={person_id(user.id): _name(user) for user in message.mentions if user != me},
            reply_to=str(reference.message_id) if reference and is_reply else None,
            reply_to_speaker=author and person_id(author.id),
        )

    def escape(self, text: str) -> str:
        plain = _MARKUP.sub(lambda found: found[1] or f"\\{found[0]}", text)
        return discord.utils.escape_mentions(plain)

    def chat(self, room: str) -> Chat | None:
        if not (found := re.fullmatch(r"discord:(dm|\d+):(\d+)", room)):
            return None
        if found[1] == "dm":
            return chat_at(None, int(found[2]))
        channel = self.bot.get_channel(int(found[2]))
        return chat_at(int(found[1]), channel.id, channel) if channel else None

    def readers(self, chat: Chat, known: Collection[str]) -> Readers:
        return on_loop(self.bot.loop, self._readers(_number(chat.id)))

    def direct(self, person: str) -> Chat:
        opening = self.bot.create_dm(discord.Object(_number(person)))
        return chat_at(None, on_loop(self.bot.loop, opening).id)

    def send(self, chat: Chat, escaped: str, reply_to: str | None) -> Sent:
        channel = self.bot.get_partial_messageable(_number(chat.id))
        options: dict[str, Any] = {"allowed_mentions": discord.AllowedMentions.none()}
        if reply_to and not chat.is_direct:
            asked = channel.get_partial_message(int(reply_to))
            options["reference"] = asked.to_reference(fail_if_not_exists=False)
        sent = on_loop(self.bot.loop, channel.send(escaped, suppress_embeds=True, **options))
        return Sent(str(sent.id), sent.created_at)

    async def _readers(self, id: int) -> Readers:
        channel = self.bot.get_channel(id)
        thread = channel if isinstance(channel, discord.Thread) else None
        channel = thread.parent if thread else channel
        if not (self.is_connected and isinstance(channel, discord.abc.GuildChannel)):
            raise ConnectionError("the bot is disconnected, or does not know the channel")
        inside = None
        if thread and thread.is_private():
            inside = {member.id for member in await thread.fetch_members()}
        guild, names, see_history = channel.guild, {}, set()
        for member in guild.members:
            may = channel.permissions_for(member)
            is_inside = inside is None or member.id in inside or may.manage_threads
            if may.read_messages and is_inside and member != self.bot.user:
                names[person_id(member.id)] = _name(member)
                if may.read_message_history:
                    see_history.add(person_id(member.id))
        has_outsiders = inside is None and (
            channel.type is discord.ChannelType.news  # other servers can follow it
            or (
                "DISCOVERABLE" in guild.features  # it can be read without joining
                and channel.permissions_for(guild.default_role).read_messages
            )
        )
        return Readers(names, has_outsiders or not guild.chunked, see_history)


def chat_at(guild: int | None, id: int, channel: object = None) -> Chat:
    if guild is None:
        return Chat(f"discord:dm:{id}", is_direct=True)
    if isinstance(channel, discord.Thread) and not channel.is_private():
        return Chat(f"discord:{guild}:{id}", chat_at(guild, channel.parent_id))
    return Chat(f"discord:{guild}:{id}")


def chat_of(message: discord.Message) -> Chat:
    channel = message.channel
    guild = message.guild.id if message.guild else getattr(channel, "guild_id", None)
    return chat_at(guild, channel.id, channel)


def person_id(id: int) -> str:
    return f"discord:{id}"


def _number(id: str) -> int:
    return int(id.rpartition(":")[2])


def _open_name(guild: discord.Guild | None, id: int) -> str | None:
    """A channel's or thread's name, unless it is hidden from anybody in the server."""
    if guild is None or (named := guild.get_channel_or_thread(id)) is None:
        return None
    if isinstance(named, discord.Thread) and named.is_private():
        return None
    channel = named.parent if isinstance(named, discord.Thread) else named
    if channel is None or not channel.permissions_for(guild.default_role).read_messages:
        return None
    shuts_out = any(rule.read_messages is False for rule in channel.overwrites.values())
    return None if shuts_out else named.name


def _name(user: discord.User | discord.Member) -> str:
    """Never a server's nickname: names have no audience, so it would show in other servers."""
    return user.global_name or user.name
