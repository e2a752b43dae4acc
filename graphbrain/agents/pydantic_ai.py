"""A capability for Pydantic AI's agents. It needs the extra `pydantic-ai`."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from graphbrain.agents.exchange import (
    Exchange,
    Incoming,
    Limits,
    carried,
    definitions,
    not_text,
    refuse_server_history,
)
from graphbrain.agents.extras import imports_of
from graphbrain.types.config import Budget
from graphbrain.types.errors import InvalidInputError

with imports_of("pydantic-ai"):
    from pydantic_ai import AgentRunResult, FunctionToolset, RunContext, Tool
    from pydantic_ai.capabilities import AbstractCapability
    from pydantic_ai.messages import (
        ModelMessage,
        ModelRequest,
        ModelResponse,
        SystemPromptPart,
        TextContent,
        TextPart,
        UserContent,
        UserPromptPart,
    )
    from pydantic_ai.models import ModelRequestContext

__all__ = ["Incoming", "SocialMemory"]


@dataclass(kw_only=True)
class SocialMemory(AbstractCapability[Any]):
    """Gives an agent the prompt, history and tools of the room that each run is in.

        agent = Agent(model, instructions="Be brief.", capabilities=[SocialMemory()])
        reply = agent.run_sync(text, deps=Incoming(room, "ana")).output

    It observes the run's prompt, and checks and observes the reply. The room's history takes the
    place of `message_history`. Streamed text is not checked.

    Args:
        history: How many of the room's earlier messages to send, at most.
        budget: The prompt's limits. The default is `Budget.generous()`.

    Raises:
        InvalidInputError: From a run that has no `Incoming` or no prompt, whose output is not
            text, or that uses history that the provider keeps.
        NotFoundError: From a run whose message has been retracted.
        GraphbrainError: From a run during which somebody joined, before its next request.
    """

    history: int = 20
    budget: Budget | None = None

    def __post_init__(self) -> None:
        Limits(self.history, self.budget)

    async def for_run(self, ctx: RunContext[Any]) -> AbstractCapability[Any]:
        return _Run(carried(ctx.deps, "deps"), Limits(self.history, self.budget), id=self.id)


@dataclass
class _Run(AbstractCapability[Any]):
    incoming: Incoming
    limits: Limits
    exchange: Exchange = field(init=False, repr=False, compare=False)

    def get_toolset(self) -> FunctionToolset[Any]:
        return FunctionToolset([self._tool(tool) for tool in definitions(self.incoming)])

    async def before_run(self, ctx: RunContext[Any]) -> None:
        if ctx.prompt is None:
            raise InvalidInputError("Give the speaker's message as the run's prompt")
        texts = (
            item if isinstance(item, str) else item.content
            for item in _items(ctx.prompt)
            if isinstance(item, str | TextContent)
        )
        self.exchange = await asyncio.to_thread(Exchange.begin, self.incoming, "\n".join(texts))
        # This is the run's own copy. With it empty, no summariser sees the earlier messages, and
        # the agent writes its system prompts again instead of reusing those of an earlier run.
        ctx.messages.clear()

    async def before_model_request(
        self, ctx: RunContext[Any], request_context: ModelRequestContext
    ) -> ModelRequestContext:
        refuse_server_history(request_context.model.settings, request_context.model_settings)
        parameters = request_context.model_request_parameters
        if parameters.output_tools or parameters.output_object:
            raise not_text("output_type")
        request_context.messages = await asyncio.to_thread(
            self._in_the_room, ctx.prompt or "", list(request_context.messages)
        )
        return request_context

    async def after_model_request(
        self, ctx: RunContext[Any], *, request_context: ModelRequestContext, response: ModelResponse
    ) -> ModelResponse:
        parts = [
            replace(part, content=await asyncio.to_thread(self.exchange.review, part.content))
            if isinstance(part, TextPart)
            else part
            for part in response.parts
        ]
        return replace(response, parts=parts)

    async def after_output_process(
        self, ctx: RunContext[Any], *, output_context: object, output: Any
    ) -> Any:
        """A streamed run gives its output before the other hooks see it."""
        if ctx.partial_output or not isinstance(output, str):
            return output
        return await asyncio.to_thread(self.exchange.review, output)

    async def after_run(
        self, ctx: RunContext[Any], *, result: AgentRunResult[Any]
    ) -> AgentRunResult[Any]:
        if not isinstance(result.output, str):
            raise not_text("output_type and deferred tools")
        result.output = await asyncio.to_thread(self.exchange.finish, result.output)
        return result

    def _tool(self, definition: dict[str, Any]) -> Tool[Any]:
        name = definition["name"]

        async def call(**arguments: Any) -> str:
            return await asyncio.to_thread(self.exchange.call, name, arguments)

        return Tool.from_schema(call, name, definition["description"], definition["parameters"])

    def _in_the_room(
        self, prompt: str | Sequence[UserContent], own: list[ModelMessage]
    ) -> list[ModelMessage]:
        """The run's own messages, with the room's history in place of its prompt."""
        system, lines = self.exchange.compose(self.limits)
        files = [item for item in _items(prompt) if not isinstance(item, str | TextContent)]
        if files and self.exchange.is_heard_by_all():
            lines[-1]["content"] = [lines[-1]["content"], *files]
        history: list[ModelMessage] = [
            ModelRequest([UserPromptPart(line["content"])])
            if line["role"] == "user"
            else ModelResponse([TextPart(line["content"])])
            for line in lines
        ]
        opening: list[SystemPromptPart] = []
        if own and isinstance(first := own[0], ModelRequest):
            opening = [part for part in first.parts if isinstance(part, SystemPromptPart)]
            rest = [
                part
                for part in first.parts
                if not isinstance(part, SystemPromptPart)
                and not (
                    isinstance(part, UserPromptPart) and _items(part.content) == _items(prompt)
                )
            ]
            own[:1] = [replace(first, parts=rest)] if rest else []
        # Not an instruction, since those are copied into the messages that the application keeps.
        opening.append(SystemPromptPart(system))
        history[0] = ModelRequest([*opening, UserPromptPart(lines[0]["content"])])
        return [*history, *own]


def _items(prompt: str | Sequence[UserContent]) -> list[UserContent]:
    return [prompt] if isinstance(prompt, str) else list(prompt)
