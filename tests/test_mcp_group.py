"""`graphbrain mcp` for many rooms, through the real client."""

import asyncio
import json
import sys
from pathlib import Path

import pytest
from mcp import Client, ClientSession, MCPError, StdioServerParameters
from mcp.client.stdio import stdio_client
from support import environment, texts

from graphbrain.mcp import create_group


def meta(**given):
    return {f"graphbrain/{name}": value for name, value in given.items()}


async def step(client, name, arguments, **given):
    result = await client.get_prompt(name, meta=meta(arguments=arguments, **given))
    return json.loads(result.messages[0].content.text)


def call(brain, name, arguments, **given):
    async def once():
        async with Client(create_group(brain)) as client:
            return await client.call_tool(name, arguments, meta=meta(**given))

    result = asyncio.run(once())
    return result.is_error, result.content[0].text


def test_a_host_with_only_mcp_runs_whole_turns_in_two_rooms(server, brain):
    program = StdioServerParameters(
        command=str(Path(sys.executable).with_name("graphbrain")),
        args=["mcp", "--agent", brain.agent, "--tenant", brain.tenant],
        env=environment(server),
    )
    ana, ben = {"room": "dm", "speaker": "ana"}, {"room": "home", "speaker": "ben"}

    async def converse():
        async with stdio_client(program) as pipes, ClientSession(*pipes) as client:
            await client.initialize()
            await step(client, "members", {"members": ["ana"]}, room="dm")
            await step(client, "members", {"members": ["ana", "ben"]}, room="home")
            await step(client, "observe", {"text": "The surprise for Ben is a zebra ride"}, **ana)
            turn = await step(client, "prepare", {"text": "Any surprise?"}, **ben)
            found = [
                await client.call_tool("search", {"query": "surprise"}, meta=meta(**who))
                for who in (ana, ben)
            ]
            draft = {"draft": "Dinner is at six. Ben gets a zebra ride!"}
            return turn, found, await step(client, "finish", draft, message=turn["message"], **ben)

    turn, found, finished = asyncio.run(converse())
    assert turn["messages"][-1] == {"role": "user", "content": "ben: Any surprise?"}
    assert ["zebra" in str(result) for result in (turn, *found)] == [False, True, False]
    assert finished == {"reply": "Dinner is at six."}
    assert texts(brain.room("home").recent()) == ["Any surprise?", "Dinner is at six."]


@pytest.mark.parametrize("honour_requests", [False, True])
def test_the_tools_are_those_of_prepare(new_brain, honour_requests):
    brain = new_brain(honour_requests=honour_requests)

    async def listed():
        async with Client(create_group(brain)) as client:
            return (await client.list_tools()).tools, (await client.list_prompts()).prompts

    tools, prompts = asyncio.run(listed())
    offered = [tool["function"] for tool in brain.room("dm", ["ana"]).prepare("ana", "Hi").tools]
    assert [(t.name, t.input_schema) for t in tools] == [
        (t["name"], t["parameters"]) for t in offered
    ]
    assert prompts == []


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({}, "graphbrain/room"),
        ({"room": "home"}, "graphbrain/speaker"),
        ({"room": 7, "speaker": "ana"}, "graphbrain/room"),
        ({"room": "nowhere", "speaker": "ana"}, "nowhere"),
        ({"room": "home", "speaker": "zed"}, "'zed' is not in room"),
        ({"room": "home", "speaker": "juno"}, "is the agent"),
        ({"room": "home", "speaker": "ana"}, "graphbrain/message"),
        ({"room": "home", "speaker": "ana", "message": "1"}, "'ana' has no message '1'"),
        ({"room": "home", "speaker": "ana", "message": "2"}, "'ana' has no message '2'"),
    ],
)
def test_a_write_needs_a_member_and_their_own_message(brain, home, given, cause):
    home.observe("ben", "I am ill", id="1")
    is_error, text = call(brain, "confide", {}, **given)
    assert (is_error, cause in text, home.requests()) == (True, True, [])


def test_the_tools_act_for_the_speaker_and_give_no_metadata(brain, home):
    brain.room("dm", ["ana"]).observe("ana", "The key is a zebra")
    home.observe("ben", "The key is in the shed", id="1", metadata={"url": "tulip"})
    ben = {"room": "home", "speaker": "ben"}
    assert call(brain, "remember", {"text": "Shed key"}, message="1", **ben) == (False, "Noted.")
    results = [
        call(brain, "search", {"query": "key"}, **ben),
        call(brain, "about", {"person": "ben"}, **ben),
        call(brain, "search", {"query": "key", "room": "dm", "speaker": "ana"}, **ben),
        call(brain, "prepare", {"text": "Hello"}, **ben),
    ]
    assert [is_error for is_error, _ in results] == [False, False, True, True]
    assert "in the shed" in results[0][1]
    assert not any(word in str(results) for word in ("zebra", "tulip"))


def test_a_step_needs_its_arguments_in_meta_and_a_member(brain, home):
    home.observe("ben", "Hello", id="1")
    ana = {"room": "home", "speaker": "ana"}

    async def converse():
        async with Client(create_group(brain)) as client:
            with pytest.raises(MCPError, match="graphbrain/arguments"):
                await client.get_prompt("members", {"members": "ana"}, meta=meta(**ana))
            for name, arguments, given, cause in [
                ("prepare", {"text": "Hi"}, ana | {"speaker": "zed"}, "not in room"),
                ("observe", {"text": "Hi"}, ana | {"speaker": "zed"}, "not in room"),
                ("prepare", {}, ana, "text"),
                ("members", {"members": "ana"}, ana, "members"),
                ("finish", {"draft": "Hi"}, ana | {"message": "1"}, "has no message"),
                ("erase", {}, ana, "no such prompt"),
            ]:
                with pytest.raises(MCPError, match=cause):
                    await step(client, name, arguments, **given)

    asyncio.run(converse())
    assert (home.members, texts(home.recent())) == (("ana", "ben", "mum"), ["Hello"])


@pytest.mark.parametrize("name", ["observe", "prepare"])
def test_an_unlisted_speaker_in_a_partial_room_is_stored_and_answered(brain, name):
    lobby = brain.room("lobby", ["ana"], partial=True)
    brain.room("dm", ["ana"]).observe("ana", "The key is a zebra")
    zed = {"room": "lobby", "speaker": "zed", "message": "1"}

    async def converse():
        async with Client(create_group(brain)) as client:
            early = await client.call_tool("search", {"query": "key"}, meta=meta(**zed))
            turn = await step(client, name, {"text": "Where is the key?"}, **zed)
            found = await client.call_tool("search", {"query": "key"}, meta=meta(**zed))
            assert (early.is_error, found.is_error) == (True, False)
            assert "zebra" not in str((turn, found))
            await step(client, "finish", {"draft": "No idea."}, **zed)

    asyncio.run(converse())
    assert lobby.members == ("ana", "zed")
    assert texts(lobby.recent()) == ["Where is the key?", "No idea."]


@pytest.mark.parametrize("name", ["observe", "prepare"])
def test_the_hosts_metadata_is_stored_and_is_in_no_result(brain, home, name):
    ben = {"room": "home", "speaker": "ben"}
    said = {"text": "The key is in the shed", "metadata": {"url": "tulip"}}

    async def converse():
        async with Client(create_group(brain)) as client:
            with pytest.raises(MCPError, match="metadata"):
                await step(client, name, said | {"metadata": "tulip"}, **ben)
            return [
                await step(client, name, said, **ben),
                await step(client, "prepare", {"text": "Where is the key?"}, **ben),
                await client.call_tool("search", {"query": "key"}, meta=meta(**ben)),
                await client.call_tool("about", {"person": "ben"}, meta=meta(**ben)),
            ]

    results = str(asyncio.run(converse()))
    assert ("shed" in results, "tulip" in results) == (True, False)
    assert home.recent()[0].metadata == {"url": "tulip"}


def test_the_command_takes_both_a_room_and_a_speaker_or_neither(cli):
    for arguments in (["home"], ["--members=ana"]):
        code, _, error = cli("mcp", *arguments)
        assert (code != 0, "SPEAKER" in error) == (True, True)
