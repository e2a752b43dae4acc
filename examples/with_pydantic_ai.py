"""A Pydantic AI agent whose prompt, history and tools come from the room that it is in.

Install `pydantic-ai-slim[openai]`. Set OPENAI_API_KEY, MODEL and, for another endpoint than
OpenAI's, OPENAI_BASE_URL.
"""

import asyncio
import os
from tempfile import TemporaryDirectory

from pydantic_ai import Agent
from pydantic_ai.models.openai import OpenAIChatModel

from graphbrain import AsyncBrain
from graphbrain.agents.pydantic_ai import Incoming, SocialMemory

juno = Agent(
    OpenAIChatModel(os.environ["MODEL"]),
    deps_type=Incoming,
    instructions="You are Juno, a family's assistant. Be brief.",
    capabilities=[SocialMemory()],
)


async def main(folder: str) -> None:
    async with AsyncBrain.local(folder, agent="juno") as brain:
        private = await brain.room("private", ["Ana"])
        home = await brain.room("home", ["Ana", "Ben"])
        await private.observe("Ana", "I'm planning a surprise party for Ben on Saturday")
        await home.observe("Ana", "The plumber comes on Saturday")
        result = await juno.run("Anything on Saturday?", deps=Incoming(home, "Ben"))
        print(result.output)


if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        asyncio.run(main(folder))
