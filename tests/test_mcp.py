"""`graphbrain mcp`, through the real client over stdio."""

import asyncio
import sys
from pathlib import Path

import pytest
from mcp import Client, ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from support import environment

from graphbrain.mcp import create


def test_a_client_converses_in_one_room_as_one_speaker(server, brain, home):
    brain.room("dm", ["ana"]).observe("ana", "The party for Ben is a surprise")
    brain.relate("ana", "sister", of="ben", audience=home)
    program = StdioServerParameters(
        command=str(Path(sys.executable).with_name("graphbrain")),
        args=[
            "mcp",
            "home",
            "ben",
            "--members=ana,ben",
            "--agent",
            brain.agent,
            "--tenant",
            brain.tenant,
        ],
        env=environment(server),
    )

    async def converse():
        async with stdio_client(program) as pipes, ClientSession(*pipes) as session:
            await session.initialize()
            tools = (await session.list_tools()).tools
            calls = [
                ("observe", {"text": "I like a garden party", "room": "dm", "speaker": "ana"}),
                ("context", {"text": "Any party?"}),
                ("recall", {"text": "party"}),
                ("about", {"person": "ana"}),
                ("recall", {"text": "party", "k": -1}),
            ]
            results = [await session.call_tool(*call) for call in calls]
            home.leave("ben")
            return tools, [*results, await session.call_tool("observe", {"text": "I am back"})]

    tools, (_, context, recall, about, refused, removed) = asyncio.run(converse())
    assert {tool.name: set(tool.input_schema["properties"]) for tool in tools} == {
        "observe": {"text"},
        "context": {"text"},
        "recall": {"text", "k"},
        "about": {"person"},
    }
    assert '<entity name="ana" role="sister"' in context.content[0].text
    (found,) = recall.structured_content["result"]
    assert (found["room"], found["speaker"]) == ("home", "ben")
    assert about.structured_content["roles"][0]["role"] == "sister"
    assert (removed.is_error, home.members) == (True, ("ana", "mum"))
    assert "surprise" not in str((context, recall, about))
    assert (refused.is_error, "k must be a whole number" in refused.content[0].text) == (True, True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["zed"], "'zed' is not in room 'home'"),
        (["zed", "--members=ana"], "must include the speaker"),
        (["ana", "--members=ana,zed"], "exists without 'zed'"),
    ],
)
def test_somebody_who_is_no_member_is_refused_and_the_room_stays(cli, home, arguments, cause):
    code, _, error = cli("mcp", "home", *arguments)
    assert (code, cause in error, len(home.members)) == (1, True, 3)


def test_recall_confirms_no_guess_and_no_result_names_another_room_or_holds_metadata(brain, home):
    private = {"url": "tulip"}
    brain.room("dm", ["ana"]).observe("ana", "My diagnosis is lymphoma")
    brain.room("divorce", home.members).observe("ana", "My clinic is in Leeds", metadata=private)
    home.observe("ana", "The clinic rang about the clinic visit", metadata=private)

    async def converse():
        async with Client(create(brain, home, "ben")) as client:
            calls = [
                ("recall", {"text": "clinic lymphoma"}),
                ("recall", {"text": "clinic melanoma"}),
                ("about", {"person": "ana"}),
                ("context", {"text": "Which clinic?"}),
            ]
            return [await client.call_tool(*call) for call in calls]

    right, wrong, *others = asyncio.run(converse())
    assert (right, len(right.structured_content["result"])) == (wrong, 2)
    assert not any(result.is_error for result in others)
    assert not any(word in str((right, others)) for word in ("divorce", "tulip", "lymphoma"))
