"""The adapters, each through its real framework with a scripted model."""

import asyncio
import importlib
import sys
from dataclasses import dataclass
from types import SimpleNamespace

import agents
import pydantic_ai
import pytest
from agents.testing import ScriptedModel, assistant_message, function_call
from langchain.agents import create_agent
from langchain.agents.middleware import (
    HumanInTheLoopMiddleware,
    SummarizationMiddleware,
    dynamic_prompt,
)
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command
from pydantic_ai.capabilities import ProcessHistory
from pydantic_ai.messages import BinaryContent, ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel
from support import texts

from graphbrain import AsyncRoom, GraphbrainError, InvalidInputError
from graphbrain.agents import langchain, openai_agents
from graphbrain.agents import pydantic_ai as capability
from graphbrain.agents.langchain import Incoming

LEAK, SAFE = "Dinner is at six. Mum gets a zebra ride!", "Dinner is at six."
THREAD = {"configurable": {"thread_id": "1"}}


@pytest.fixture(autouse=True)
def offline(monkeypatch):
    agents.set_tracing_disabled(True)
    monkeypatch.setenv("LANGSMITH_TRACING", "false")
    monkeypatch.setenv("LANGCHAIN_TRACING_V2", "false")
    monkeypatch.setattr(pydantic_ai.models, "ALLOW_MODEL_REQUESTS", False)


@pytest.fixture
def brain(new_brain):
    return new_brain(honour_requests=True)


@pytest.fixture
def secret(brain, home):
    brain.room("dm", ["ana"]).observe("ana", "The surprise for Mum is a zebra ride")


class Host:
    """One agent that keeps its framework's history. A step is a text, or a tool and arguments."""

    def __init__(self):
        self.requests, self.steps, self.meanwhile = [], [], lambda: None

    def next(self, request):
        self.requests.append(str(request))
        return self.steps.pop(0) if self.steps else "Fine."

    def tool(self):
        def search() -> str:
            """The application's own."""
            self.meanwhile()
            return "Sunny"

        return search

    def say(self, context, text, *steps):
        self.requests, self.steps = [], list(steps)
        return asyncio.run(self.run(context, text))


class Chat(BaseChatModel):
    host: Host
    use_previous_response_id: bool = False

    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, **_):
        return self.bind(tools=tools)

    def _generate(self, messages, stop=None, run_manager=None, tools=()):
        step = self.host.next((messages, tools))
        calls = [] if isinstance(step, str) else [{"name": step[0], "args": step[1], "id": "1"}]
        message = AIMessage("" if calls else step, tool_calls=calls)
        return ChatResult(generations=[ChatGeneration(message=message)])


class LangChain(Host):
    image = {"type": "image", "base64": "UE5H", "mime_type": "image/png"}  # noqa: RUF012

    def __init__(self, *others, structured=None, server_side=False):
        super().__init__()
        self.agent = create_agent(
            Chat(host=self, use_previous_response_id=server_side),
            [self.tool()],
            system_prompt="Be kind.",
            middleware=[*others, langchain.SocialMemory(history=2)],
            checkpointer=InMemorySaver(),
            response_format=structured,
        )

    def with_image(self, text):
        return [{"type": "text", "text": text}, self.image]

    async def run(self, context, text, thread="1"):
        config, said = {"configurable": {"thread_id": thread}}, {"role": "user", "content": text}
        self.kept = await self.invoke({"messages": [said]}, config, context=context)
        return self.kept["messages"][-1].text

    async def invoke(self, *arguments, **options):
        return await self.agent.ainvoke(*arguments, **options)


class BlockingLangChain(LangChain):
    async def invoke(self, *arguments, **options):
        return await asyncio.to_thread(self.agent.invoke, *arguments, **options)


class OpenAIAgents(Host):
    def __init__(self, structured=None, server_side=False):
        super().__init__()
        host = self

        class Model(ScriptedModel):
            async def get_response(
                self, system_instructions, input, model_settings, tools, *a, **k
            ):
                step = host.next((system_instructions, input, [tool.name for tool in tools]))
                if isinstance(step, str):
                    item = assistant_message(step)
                else:
                    item = function_call(*step, call_id=str(len(host.requests)))
                return await ScriptedModel([[item]]).get_response(
                    system_instructions, input, model_settings, tools, *a, **k
                )

        tools = [agents.function_tool(self.tool())]
        self.agent = agents.Agent(
            "Juno", instructions="Be kind.", model=Model(), tools=tools, output_type=structured
        )
        self.session, self.earlier = agents.SQLiteSession("1"), []
        self.options = {"previous_response_id": "1"} if server_side else {}

    def with_image(self, text):
        image = {"type": "input_image", "image_url": "data:image/png;base64,UE5H"}
        return [{"type": "input_text", "text": text}, image]

    async def run(self, context, text, thread=None):
        said = [*self.earlier, {"role": "user", "content": text}]
        result = await openai_agents.run(
            self.agent, said, context=context, history=2, session=self.session, **self.options
        )
        self.earlier = result.to_input_list()
        self.kept = self.earlier, result.raw_responses, await self.session.get_items()
        return result.final_output


class PydanticAI(Host):
    def __init__(self, *others, structured=str, server_side=False):
        super().__init__()

        def answer(messages, info):
            step = self.next((messages, info.instructions, info.function_tools))
            return ModelResponse([TextPart(step) if isinstance(step, str) else ToolCallPart(*step)])

        self.kept = []
        self.agent = pydantic_ai.Agent(
            FunctionModel(answer),
            system_prompt="Be kind.",
            tools=[self.tool()],
            capabilities=[*others, capability.SocialMemory(history=2)],
            output_type=structured,
            model_settings={"openai_conversation_id": "1"} if server_side else None,
        )

    def with_image(self, text):
        return [text, BinaryContent(b"PNG", media_type="image/png")]

    async def run(self, context, text, thread=None):
        self.result = await self.agent.run(text, deps=context, message_history=self.kept)
        self.kept = self.result.all_messages()
        return self.result.output


@pytest.fixture(params=[LangChain, BlockingLangChain, OpenAIAgents, PydanticAI])
def kind(request):
    return request.param


@pytest.fixture
def host(kind):
    return kind()


def test_a_run_stores_the_message_and_the_reply_once_and_can_use_all_its_tools(host, home):
    home.observe("ben", "The plumber comes on Friday")
    for text in ("One", "Two"):
        home.observe("mum", text)
    steps = ("memory_search", {"query": "plumber"}), ("search", {}), "Soon."
    assert host.say(Incoming(home, "ana", id="1"), "Hello", *steps) == "Soon."
    first, second, third = host.requests
    assert all(part in first for part in ("Be kind.", "You are juno", "memory_forget"))
    assert (first.count("Hello"), "ana: Hello" in first) == (1, True)
    assert ("plumber comes" in first, "plumber comes" in second) == (False, True)
    assert ("Sunny" in third, third.count("You are juno")) == (True, 1)
    host.say(Incoming(home, "ana", id="1"), "Hello", "Soon.")
    assert texts(home.recent())[3:] == ["Hello", "Soon."]
    assert "You are juno" not in str(host.kept)


@pytest.mark.parametrize("change", ["join", "retract", "other room"])
def test_no_request_holds_a_withheld_line_that_the_framework_would_replay(host, brain, change):
    room = brain.room("pair", ["ana", "ben"])
    room.observe("ben", "Kate's present is a zebra", id="1")
    host.say(Incoming(room, "ana"), "What present?", ("memory_search", {"query": "present"}))
    assert "zebra" in str(host.kept)
    if change == "join":
        room.join("kate")
    elif change == "retract":
        room.retract("1")
    else:
        room = brain.room("other", ["ana", "kate"])
    host.say(Incoming(room, "ana"), "And the present?", ("memory_search", {"query": "present"}))
    assert ["zebra" in request for request in host.requests] == [False, False]
    assert "Be kind." in host.requests[0]


def test_what_a_tool_forgets_is_gone_from_the_next_request(host, brain):
    ana = Incoming(brain.room("dm", ["ana"]), "ana")
    host.say(ana, "My locker code is 9174")
    host.say(ana, "Olvida eso", ("memory_forget", {"what": "my locker code"}))
    assert ["9174" in request for request in host.requests] == [True, False]


def test_a_run_stops_before_its_next_request_if_somebody_joins(host, home):
    host.meanwhile = lambda: home.join("kate")
    with pytest.raises(GraphbrainError, match="joined room 'home'"):
        host.say(Incoming(home, "ana"), "Hello", ("search", {}))
    assert len(host.requests) == 1


def test_a_leaking_draft_is_held_back(host, home, secret):
    assert host.say(Incoming(home, "ben"), "Any news?", LEAK) == SAFE
    assert texts(home.recent()) == ["Any news?", SAFE]
    assert "zebra" not in str((host.kept, host.requests))


def test_one_agent_serves_several_rooms_at_once(host, brain):
    rooms = {name: brain.room(name, [name]) for name in ("ana", "ben", "mum")}

    async def together():
        runs = (host.run(Incoming(AsyncRoom(r), n), f"{n}-word", n) for n, r in rooms.items())
        await asyncio.gather(*runs)

    asyncio.run(together())
    assert [request.count("-word") for request in host.requests] == [1, 1, 1]
    assert all(texts(room.recent()) == [f"{n}-word", "Fine."] for n, room in rooms.items())


def test_an_image_goes_only_with_its_own_message_and_to_those_who_saw_it(host, home):
    context = SimpleNamespace(incoming=Incoming(home, "ana", id="1"))
    host.say(context, host.with_image("Look"))
    assert ("image/png" in host.requests[0], texts(home.recent())[0]) == (True, "Look")
    assert host.say(Incoming(home, "ana"), host.with_image("")[1:]) == "Fine."
    host.say(Incoming(home, "ana"), "Hello")
    assert "image/png" not in host.requests[0]
    home.join("kate")
    host.say(context, host.with_image("Look"))
    assert not any(part in host.requests[0] for part in ("image/png", "Look"))


def test_what_cannot_be_filtered_or_checked_is_refused(kind, home):
    @dataclass
    class Answer:
        text: str

    for host, context, cause in [
        (kind(), None, r"Incoming\(room, speaker\)"),
        (kind(server_side=True), Incoming(home, "ana"), "provider replay history"),
        (kind(structured=Answer), Incoming(home, "ana"), "only a reply that is text"),
    ]:
        with pytest.raises(InvalidInputError, match=cause):
            host.say(context, "Hello")
        assert host.requests == []


@pytest.mark.parametrize(
    ("module", "package", "extra"),
    [
        ("langchain", "langchain.agents.middleware", "langchain"),
        ("openai_agents", "agents", "openai-agents"),
        ("pydantic_ai", "pydantic_ai", "pydantic-ai"),
    ],
)
def test_a_missing_package_names_its_extra(monkeypatch, module, package, extra):
    monkeypatch.delitem(sys.modules, f"graphbrain.agents.{module}")
    monkeypatch.setitem(sys.modules, package, None)
    with pytest.raises(ModuleNotFoundError, match=rf"graphbrain-social\[{extra}\]"):
        importlib.import_module(f"graphbrain.agents.{module}")


def test_langchains_summariser_sees_only_this_run_and_a_dynamic_prompt_is_kept(home):
    summariser = Host()
    summarise = SummarizationMiddleware(
        Chat(host=summariser), trigger=("messages", 3), keep=("messages", 2)
    )
    host = LangChain(summarise, dynamic_prompt(lambda _: "Be merry."))
    host.say(Incoming(home, "ana"), "Kate's present is a zebra")
    home.join("kate")
    host.say(Incoming(home, "kate"), "Hello", ("search", {}), ("search", {}))
    assert summariser.requests
    assert "zebra" not in str((summariser.requests, host.requests))
    assert all(part in host.requests[-1] for part in ("Be merry.", "You are juno", "kate: Hello"))


def test_a_resumed_langgraph_run_lacks_what_was_retracted_and_keeps_its_speaker(home):
    home.observe("ben", "The present is a zebra", id="1")
    host, ana = LangChain(HumanInTheLoopMiddleware({"search": True})), Incoming(home, "ana")
    approval = Command(resume={"decisions": [{"type": "approve"}]})
    host.say(ana, "Hello", ("memory_search", {"query": "present"}), ("search", {}))
    home.retract("1")
    with pytest.raises(InvalidInputError, match="that it began with"):
        host.agent.invoke(approval, THREAD, context=Incoming(home, "ben"))
    assert host.agent.invoke(None, THREAD, context=ana)["messages"][-1].text == "Fine."
    assert ["zebra" in request for request in host.requests] == [True, True, False]
    assert texts(home.recent()) == ["Hello", "Fine."]


def test_langgraphs_stream_of_updates_holds_no_draft(home, secret):
    host = LangChain()
    host.steps = [LEAK]
    said, ben = {"messages": ["Any news?"]}, Incoming(home, "ben")
    updates = str([*host.agent.stream(said, THREAD, context=ben, stream_mode="updates")])
    assert (SAFE in updates, "zebra" in updates) == (True, False)


def test_an_agent_that_is_handed_the_run_has_the_room_and_is_checked(home, secret):
    cook = agents.Agent("cook", model=ScriptedModel([[assistant_message(LEAK)]]))
    first = ScriptedModel([[function_call("transfer_to_cook", {}, call_id="1")]])
    agent, seen = agents.Agent("Juno", model=first, handoffs=[cook]), []
    config = {"call_model_input_filter": lambda call: seen.append(call) or call.model_data}
    run = openai_agents.run(agent, "Any news?", context=Incoming(home, "ben"), run_config=config)
    assert (asyncio.run(run).final_output, len(seen), agent.tools) == (SAFE, 2, [])
    assert "You are juno" in cook.model.last_call.system_instructions
    assert cook.model.last_call.input[0]["content"] == "ben: Any news?"


def test_pydantic_ais_history_processors_see_only_this_run(home):
    seen = []
    host = PydanticAI(ProcessHistory(lambda messages: seen.append(str(messages)) or messages))
    host.say(Incoming(home, "ana"), "Kate's present is a zebra")
    earlier = host.kept
    host.say(Incoming(home, "ana"), "Hello")
    assert ("zebra" in seen[-1], len(earlier), len(host.result.new_messages())) == (False, 2, 2)


def test_a_streamed_pydantic_ai_runs_output_is_checked_and_stored(home, secret):
    async def stream(messages, info):
        yield LEAK

    async def converse():
        model = FunctionModel(stream_function=stream)
        agent = pydantic_ai.Agent(model, capabilities=[capability.SocialMemory()])
        async with agent.run_stream("Any news?", deps=Incoming(home, "ben")) as run:
            return await run.get_output()

    assert asyncio.run(converse()) == SAFE
    assert texts(home.recent()) == ["Any news?", SAFE]
