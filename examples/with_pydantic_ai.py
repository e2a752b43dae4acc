"""A Pydantic AI agent whose instructions and tool come from the room that it is in.

Install `pydantic-ai-slim[openai]`. Set OPENAI_API_KEY, MODEL and, for another endpoint than
OpenAI's, OPENAI_BASE_URL.
"""

import asyncio
import os
from dataclasses import dataclass
from tempfile import TemporaryDirectory

from pydantic_ai import Agent, ModelRetry, RunContext
from pydantic_ai.models.openai import OpenAIChatModel

from graphbrain import AsyncBrain, AsyncRoom, Budget


@dataclass
class Turn:
    """The host chooses these, so the model cannot ask its way into another room."""

    room: AsyncRoom
    speaker: str
    text: str


juno = Agent(deps_type=Turn, instructions="You are Juno, a family's assistant. Be brief.")


@juno.instructions
async def social_world(run: RunContext[Turn]) -> str:
    turn = run.deps
    return (await turn.room.context(turn.speaker, turn.text, budget=Budget.generous())).prompt


@juno.tool
async def recall(run: RunContext[Turn], words: str) -> list[str]:
    """Search what has been said before."""
    found = await run.deps.room.recall(words, viewer=run.deps.speaker)
    return [f"{memory.speaker}: {memory.text}" for memory in found]


@juno.output_validator
async def discreet(run: RunContext[Turn], draft: str) -> str:
    if not (await run.deps.room.check(draft, viewer=run.deps.speaker)).ok:
        raise ModelRetry("Answer again, from your instructions and tools alone.")
    return draft


async def answer(turn: Turn) -> str:
    await turn.room.observe(turn.speaker, turn.text)
    result = await juno.run(turn.text, deps=turn, model=OpenAIChatModel(os.environ["MODEL"]))
    await turn.room.observe("juno", result.output)
    return result.output


async def main(folder: str) -> None:
    async with AsyncBrain.local(folder, agent="juno") as brain:
        private = await brain.room("private", ["Ana"])
        home = await brain.room("home", ["Ana", "Ben"])
        await private.observe("Ana", "I'm planning a surprise party for Ben on Saturday")
        await home.observe("Ana", "The plumber comes on Saturday")
        print(await answer(Turn(home, "Ben", "Anything on Saturday?")))


if __name__ == "__main__":
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        asyncio.run(main(folder))
