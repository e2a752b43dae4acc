"""`graphbrain bot`: an assistant on Discord, Slack or Telegram."""

import asyncio
import logging
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from importlib import import_module
from typing import Annotated, Any

import typer

from graphbrain import Brain, GraphbrainError, InvalidInputError
from graphbrain.cli.chat import HonourRequests, assistant_config, local_time
from graphbrain.cli.options import (
    Agent,
    BaseUrl,
    EmbedderName,
    Folder,
    Model,
    Tenant,
    load_models,
    needing,
    open_brain,
)
from graphbrain.cli.output import printable


class Platform(StrEnum):
    DISCORD = "discord"
    SLACK = "slack"
    TELEGRAM = "telegram"


_TOKENS = {
    Platform.DISCORD: ["DISCORD_BOT_TOKEN"],
    Platform.SLACK: ["SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"],
    Platform.TELEGRAM: ["TELEGRAM_BOT_TOKEN"],
}


def bot(
    platform: Annotated[Platform, typer.Argument(help="Its token is read from the environment.")],
    instructions: Annotated[
        str | None, typer.Option(help="Your own part of the system message, such as a persona.")
    ] = None,
    speak_unasked: Annotated[
        bool, typer.Option(help="Let it speak when nobody has addressed it.")
    ] = False,
    honour_requests: HonourRequests = None,
    model: Model = None,
    embedder: EmbedderName = None,
    base_url: BaseUrl = None,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
) -> None:
    """Run an assistant on Discord, Slack or Telegram, until stopped.

    It needs DISCORD_BOT_TOKEN, or SLACK_BOT_TOKEN and SLACK_APP_TOKEN, or TELEGRAM_BOT_TOKEN.
    Without --model it only listens.
    """
    with needing(platform):
        import_module(f"graphbrain.agents.{platform}")
    tokens = [_token(name) for name in _TOKENS[platform]]
    models = load_models(model, embedder, base_url)
    if model is None and (instructions or speak_unasked):
        raise InvalidInputError("Without a model the bot only listens: give --model")
    config = assistant_config(honour_requests)
    options = {
        "model": models.get("llm"),
        "instructions": instructions,
        "speak_unasked": speak_unasked,
    }
    serve = {Platform.DISCORD: _discord, Platform.SLACK: _slack, Platform.TELEGRAM: _telegram}
    formatter, handler = _WithoutTokens(tokens), logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(handlers=[handler], level=logging.WARNING)

    def announce() -> None:
        doing = "Answering" if model else "There is no --model, so only listening"
        print(f"{doing} on {platform.title()}. Ctrl-C stops it.", flush=True)

    with (
        open_brain(
            path, agent, tenant, create=True, clock=local_time, config=config, **models
        ) as brain,
        brain.worker(),
    ):
        try:
            asyncio.run(serve[platform](brain, options, tokens, announce))
        except GraphbrainError:
            raise
        except Exception as error:  # a library's own message may hold the token
            cause = formatter.hide(f"{type(error).__name__}: {error}")
            raise GraphbrainError(
                f"Cannot connect to {platform.title()}: check {' and '.join(_TOKENS[platform])}, "
                f"the network, and the setup in docs/guides/bots.md. {cause}"
            ) from None


def _token(name: str) -> str:
    if not (token := os.environ.get(name, "").strip()):
        raise InvalidInputError(f"{name} is not set: put the token in that environment variable")
    if not (token.isascii() and token.isprintable()):  # an error would quote it in another form
        raise InvalidInputError(f"{name} has a character that no token has: copy the token again")
    return token


class _WithoutTokens(logging.Formatter):
    def __init__(self, tokens: list[str]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._tokens = tokens

    def format(self, record: logging.LogRecord) -> str:
        return printable(self.hide(super().format(record)))

    def hide(self, text: str) -> str:
        for token in self._tokens:
            text = text.replace(token, "[token]")
        return text


def _stop_signal() -> asyncio.Event:
    stopped, loop = asyncio.Event(), asyncio.get_running_loop()

    def stop(*_: object) -> None:
        with suppress(RuntimeError):  # the loop has ended
            loop.call_soon_threadsafe(stopped.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    return stopped


async def _discord(
    brain: Brain, options: dict[str, Any], tokens: list[str], announce: Callable[[], None]
) -> None:
    import discord
    from discord.ext import commands

    from graphbrain.agents.discord import attach

    class Assistant(commands.Bot):
        async def on_message(self, message: discord.Message, /) -> None:
            """It has no commands to look for."""

        async def on_ready(self) -> None:
            announce()

    intents = discord.Intents.default()
    intents.members = intents.message_content = True
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with Assistant((), intents=intents, help_command=None) as client:
        listener = attach(client, brain, **options)
        running = asyncio.create_task(client.start(tokens[0]))
        stopping = asyncio.create_task(_stop_signal().wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        await listener.close()
        if running.done():
            running.result()


async def _slack(
    brain: Brain, options: dict[str, Any], tokens: list[str], announce: Callable[[], None]
) -> None:
    from slack_bolt import App
    from slack_bolt.adapter.socket_mode import SocketModeHandler

    from graphbrain.agents.slack import attach

    app = App(
        token=tokens[0],
        ignoring_self_events_enabled=False,  # or the deletion of a reply would be dropped
        request_verification_enabled=False,  # it has no HTTP endpoint, and so no signing secret
    )
    login = app.client.auth_test()
    listener = attach(app, brain, **options)
    socket = SocketModeHandler(app, tokens[1], concurrency=1)  # one thread keeps events in order

    def on_frame(frame: str) -> None:
        if '"hello"' in frame and '"envelope_id"' not in frame:  # it opens each connection
            listener._connected(login["team_id"], app.client, login["user_id"])

    socket.client.on_message_listeners.append(on_frame)
    try:
        socket.client.connect()
        stopped = _stop_signal()
        announce()
        await stopped.wait()
    finally:
        socket.client.close()
        listener.close()


async def _telegram(
    brain: Brain, options: dict[str, Any], tokens: list[str], announce: Callable[[], None]
) -> None:
    from telegram.ext import ApplicationBuilder

    from graphbrain.agents.telegram import attach

    application = ApplicationBuilder().token(tokens[0]).build()
    assert application.updater
    async with application:
        listener, stopped = attach(application, brain, **options), _stop_signal()
        updates = ["message", "edited_message", "chat_member", "my_chat_member"]
        await application.updater.start_polling(allowed_updates=updates)
        await application.start()
        listener._started()
        announce()
        await stopped.wait()
        await application.updater.stop()
        await application.stop()
        await listener.close()
