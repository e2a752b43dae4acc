"""Runs an agent of the OpenAI Agents SDK in a room. It needs the extra `openai-agents`."""

import asyncio
import inspect
from dataclasses import replace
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

with imports_of("openai-agents"):
    from agents import (
        Agent,
        FunctionTool,
        MessageOutputItem,
        RunConfig,
        Runner,
        RunResult,
        Session,
        TResponseInputItem,
    )
    from agents.run_config import CallModelData, ModelInputData

__all__ = ["Incoming", "run"]


async def run(
    agent: Agent[Any],
    input: str | list[TResponseInputItem],
    *,
    context: Any,
    history: int = 20,
    budget: Budget | None = None,
    session: Session | None = None,
    run_config: RunConfig | dict[str, Any] | None = None,
    **options: Any,
) -> RunResult:
    """`Runner.run`, with the prompt, history and tools of a room, and with its reply checked.

        result = await run(agent, text, context=Incoming(room, "ana"))
        reply = result.final_output

    Unless you turn it off, the SDK's own tracing sends each prompt and draft to OpenAI.

    Args:
        agent: It is left unchanged, so one can serve many rooms at once.
        input: The speaker's message, which is observed. Of a list, only the last item is used.
        context: An `Incoming`, or your own context with one as its field `incoming`.
        history: How many of the room's earlier messages to send, at most.
        budget: The prompt's limits. The default is `Budget.generous()`.
        session: The message and the checked reply are added to it. It is never read.
        run_config: As for `Runner.run`. Its `call_model_input_filter` runs after graphbrain's.
        **options: The other arguments of `Runner.run`, such as `max_turns` and `hooks`.

    Raises:
        InvalidInputError: If there is no `Incoming`, the input does not end with a person's
            message, the run gives no text, or it uses history that the provider keeps.
        NotFoundError: If the message has been retracted.
        GraphbrainError: If somebody joins between two requests to the model.
    """
    incoming, limits = carried(context, "context"), Limits(history, budget)
    config = run_config if isinstance(run_config, RunConfig) else RunConfig(**run_config or {})
    refuse_server_history(options)
    _refuse_unchecked(agent, config)
    said = _last(input)
    parts = [_text(said["content"])] if isinstance(said["content"], str) else said["content"]
    files = [part for part in parts if part["type"] != "input_text"]
    text = "\n".join(part["text"] for part in parts if part["type"] == "input_text")
    exchange = await asyncio.to_thread(Exchange.begin, incoming, text)

    def in_the_room(data: ModelInputData) -> ModelInputData:
        items: list[Any] = data.input
        if not items or items[0].get("content") != said["content"]:
            return data  # an agent that is used as a tool, or a handoff with an input of its own
        system, lines = exchange.compose(limits)
        if files and exchange.is_heard_by_all():
            lines[-1]["content"] = [_text(lines[-1]["content"]), *files]
        items = [*lines, *items[1:]]
        return ModelInputData(items, "\n\n".join(filter(None, [data.instructions, system])))

    async def filtered(call: CallModelData[Any]) -> ModelInputData:
        refuse_server_history(*_extras(call.agent, config))
        data = await asyncio.to_thread(in_the_room, call.model_data)
        if config.call_model_input_filter is None:
            return data
        theirs = config.call_model_input_filter(replace(call, model_data=data))
        return await theirs if inspect.isawaitable(theirs) else theirs

    tools = [_tool(exchange, definition) for definition in definitions(incoming)]
    result = await Runner.run(
        agent.clone(tools=[*agent.tools, *tools]),
        [said],
        context=context,
        run_config=replace(config, call_model_input_filter=filtered),
        **options,
    )
    await asyncio.to_thread(_finish, result, exchange)
    if session is not None:
        await session.add_items([said, {"role": "assistant", "content": result.final_output}])
    return result


def _refuse_unchecked(agent: Agent[Any], config: RunConfig) -> None:
    refuse_server_history(*_extras(agent, config))
    if agent.output_type not in (None, str):
        raise not_text("output_type")


def _extras(agent: Agent[Any], config: RunConfig) -> list[dict[str, Any]]:
    settings = agent.model_settings.resolve(config.model_settings)
    return [settings.extra_args or {}, {"extra_body": settings.extra_body}]


def _last(input: object) -> Any:
    if isinstance(input, str):
        return {"role": "user", "content": input}
    last = input[-1] if isinstance(input, list) and input else None
    if not (isinstance(last, dict) and last.get("role") == "user" and "content" in last):
        raise InvalidInputError("input must be the speaker's message, or a list that ends with it")
    return last


def _text(text: str) -> dict[str, str]:
    return {"type": "input_text", "text": text}


def _tool(exchange: Exchange, definition: dict[str, Any]) -> FunctionTool:
    name = definition["name"]

    async def invoke(_: object, arguments: str) -> str:
        return await asyncio.to_thread(exchange.call, name, arguments)

    return FunctionTool(
        name, definition["description"], definition["parameters"], invoke, strict_json_schema=False
    )


def _finish(result: RunResult, exchange: Exchange) -> None:
    """Also mends the result's messages, from which `to_input_list` is made."""
    if not isinstance(draft := result.final_output, str):
        raise not_text("output_type and tools that need approval")
    result.final_output = exchange.finish(draft)
    for item in result.new_items:
        for part in item.raw_item.content if isinstance(item, MessageOutputItem) else ():
            if part.type == "output_text":
                is_final = part.text == draft
                part.text = result.final_output if is_final else exchange.review(part.text)
