"""Middleware for `create_agent` of LangChain and LangGraph. It needs the extra `langchain`."""

import asyncio
import uuid
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import Annotated, Any, NotRequired

from graphbrain.agents.exchange import (
    PREFIX,
    Exchange,
    Incoming,
    Limits,
    carried,
    definitions,
    not_text,
    refuse_server_history,
    room_of,
)
from graphbrain.agents.extras import imports_of
from graphbrain.types.config import Budget
from graphbrain.types.errors import InvalidInputError

with imports_of("langchain"):
    from langchain.agents.middleware import AgentMiddleware, AgentState, ModelRequest, ModelResponse
    from langchain.agents.middleware.types import PrivateStateAttr, ToolCallRequest
    from langchain_core.messages import (
        AIMessage,
        AnyMessage,
        BaseMessage,
        HumanMessage,
        RemoveMessage,
        SystemMessage,
        ToolMessage,
    )
    from langgraph.graph.message import REMOVE_ALL_MESSAGES
    from langgraph.runtime import Runtime
    from langgraph.types import Command

__all__ = ["Incoming", "SocialMemory"]

_READS = (f"{PREFIX}search", f"{PREFIX}about")
_ToolResult = ToolMessage | Command[Any]


class _State(AgentState[Any]):
    graphbrain: NotRequired[Annotated[dict[str, Any], PrivateStateAttr]]
    """Ids alone, so that a run can be resumed and no checkpoint holds a prompt."""


class SocialMemory(AgentMiddleware[_State, Any]):
    """Gives an agent the prompt, history and tools of the room that each run is in.

        agent = create_agent(model, system_prompt="Be brief.", middleware=[SocialMemory()])
        result = agent.invoke({"messages": [text]}, context=Incoming(room, "ana"))
        reply = result["messages"][-1].text

    It observes the last message of the input, and checks and observes the reply. A run begins by
    removing the earlier messages from the agent's state, so that neither the model nor a
    summariser is sent them. Streamed tokens are not checked. List it after other middleware, which
    might replace the system prompt.

    Args:
        history: How many of the room's earlier messages to send, at most.
        budget: The prompt's limits. The default is `Budget.generous()`.

    Raises:
        InvalidInputError: From a run that has no `Incoming`, does not end with a person's message,
            has a `response_format`, or uses history that the provider keeps.
        NotFoundError: From a run whose message has been retracted.
        GraphbrainError: From a run during which somebody joined, before its next request.
    """

    state_schema = _State

    def __init__(self, *, history: int = 20, budget: Budget | None = None) -> None:
        super().__init__()
        self._limits = Limits(history, budget)

    def before_agent(self, state: _State, runtime: Runtime[Any]) -> dict[str, Any]:
        incoming = carried(runtime.context, "context")
        if not (state["messages"] and isinstance(said := state["messages"][-1], HumanMessage)):
            raise InvalidInputError("End the agent's input with the speaker's message")
        texts = (b if isinstance(b, str) else b["text"] for b in _blocks(said) if _is_text(b))
        exchange = Exchange.begin(incoming, "\n".join(texts))
        said = said.model_copy(update={"id": said.id or uuid.uuid4().hex})
        return {
            "messages": [RemoveMessage(id=REMOVE_ALL_MESSAGES), said],
            "graphbrain": {
                "binding": _binding(incoming),
                "message": exchange.message,
                "members": list(exchange.members),
                "input": said.id,
            },
        }

    def wrap_model_call(
        self, request: ModelRequest[Any], handler: Callable[[ModelRequest[Any]], ModelResponse[Any]]
    ) -> ModelResponse[Any]:
        return _reviewed(request, handler(self._in_the_room(request)))

    def wrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], _ToolResult]
    ) -> _ToolResult:
        return _call(request) if _is_ours(request) else handler(request)

    def after_agent(self, state: _State, runtime: Runtime[Any]) -> dict[str, Any] | None:
        last = state["messages"][-1]  # a tool's, if that returns directly
        if not isinstance(last, AIMessage | ToolMessage):
            return None
        reply = _exchange(state, runtime.context).finish(last.text)
        return None if reply == last.text else {"messages": [_saying(last, reply)]}

    async def abefore_agent(self, state: _State, runtime: Runtime[Any]) -> dict[str, Any]:
        return await asyncio.to_thread(self.before_agent, state, runtime)

    async def awrap_model_call(
        self,
        request: ModelRequest[Any],
        handler: Callable[[ModelRequest[Any]], Awaitable[ModelResponse[Any]]],
    ) -> ModelResponse[Any]:
        response = await handler(await asyncio.to_thread(self._in_the_room, request))
        return await asyncio.to_thread(_reviewed, request, response)

    async def awrap_tool_call(
        self, request: ToolCallRequest, handler: Callable[[ToolCallRequest], Awaitable[_ToolResult]]
    ) -> _ToolResult:
        return await (asyncio.to_thread(_call, request) if _is_ours(request) else handler(request))

    async def aafter_agent(self, state: _State, runtime: Runtime[Any]) -> dict[str, Any] | None:
        return await asyncio.to_thread(self.after_agent, state, runtime)

    def _in_the_room(self, request: ModelRequest[Any]) -> ModelRequest[Any]:
        if request.response_format is not None:
            raise not_text("response_format")
        model = getattr(request.model, "bound", request.model)
        bound = getattr(request.model, "kwargs", None), getattr(model, "model_kwargs", None)
        refuse_server_history(request.model_settings, vars(model), *bound)

        exchange = _exchange(request.state, request.runtime.context)
        system, lines = exchange.compose(self._limits)
        history: list[AnyMessage] = [
            (HumanMessage if line["role"] == "user" else AIMessage)(line["content"])
            for line in lines
        ]
        said = dict[str, Any](request.state)["graphbrain"]["input"]
        files = [b for m in request.messages if m.id == said for b in _blocks(m) if not _is_text(b)]
        if files and exchange.is_heard_by_all():
            history[-1] = HumanMessage([{"type": "text", "text": history[-1].text}, *files])
        own = _read_again([m for m in request.messages if m.id != said], exchange)
        offered = definitions(carried(request.runtime.context, "context"))
        return request.override(
            system_message=_extended(request.system_message, system),
            messages=[*history, *own],
            tools=[*request.tools, *({"type": "function", "function": tool} for tool in offered)],
        )


def _binding(incoming: Incoming) -> list[str]:
    store = room_of(incoming)._runtime.store
    return [store.tenant, store.agent, incoming.room.id, incoming.speaker]


def _exchange(state: Any, context: object) -> Exchange:
    incoming, run = carried(context, "context"), state.get("graphbrain")
    if not run or run["binding"] != _binding(incoming):
        raise InvalidInputError("Resume a run with the room and the speaker that it began with")
    return Exchange(room_of(incoming), incoming.speaker, run["message"], tuple(run["members"]))


def _is_ours(request: ToolCallRequest) -> bool:
    offered = definitions(carried(request.runtime.context, "context"))
    return any(tool["name"] == request.tool_call["name"] for tool in offered)


def _call(request: ToolCallRequest) -> ToolMessage:
    call = request.tool_call
    result = _exchange(request.state, request.runtime.context).call(call["name"], call["args"])
    return ToolMessage(result, tool_call_id=call["id"], name=call["name"])


def _read_again(messages: Sequence[AnyMessage], exchange: Exchange) -> list[AnyMessage]:
    """A run may be resumed days after a search, when what it found has been retracted."""
    fresh, calls = [], {}
    for message in messages:
        if isinstance(message, AIMessage):
            calls = {call["id"]: call for call in message.tool_calls if call["name"] in _READS}
        elif isinstance(message, ToolMessage) and message.status == "success":
            call = calls.get(message.tool_call_id)
            result = exchange.call(call["name"], call["args"]) if call else message.content
            message = message.model_copy(update={"content": result})
        fresh.append(message)
    return fresh


def _reviewed(request: ModelRequest[Any], response: ModelResponse[Any]) -> ModelResponse[Any]:
    """Done before the state is updated, so that no checkpoint or stream of updates has a draft."""
    exchange = _exchange(request.state, request.runtime.context)
    return replace(response, result=[_saying(m, exchange.review(m.text)) for m in response.result])


def _saying(message: BaseMessage, text: str) -> BaseMessage:
    if text == message.text:
        return message
    # Providers want their reasoning blocks back beside a tool call.
    kept = [block for block in _blocks(message) if not _is_text(block)]
    content = [*kept, {"type": "text", "text": text}] if kept and text else kept or text
    return message.model_copy(update={"content": content})


def _extended(own: SystemMessage | None, text: str) -> SystemMessage:
    if own is None:
        return SystemMessage(text)
    if isinstance(own.content, str):
        return own.model_copy(update={"content": f"{own.content}\n\n{text}"})
    return own.model_copy(update={"content": [*own.content, {"type": "text", "text": text}]})


def _blocks(message: BaseMessage) -> list[Any]:
    return [message.content] if isinstance(message.content, str) else message.content


def _is_text(block: Any) -> bool:
    return isinstance(block, str) or block.get("type") == "text"
