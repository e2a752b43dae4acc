"""One agent in two rooms, through the openai client.

Set OPENAI_API_KEY, MODEL and, for another endpoint than OpenAI's, OPENAI_BASE_URL.
"""

import os
from datetime import UTC, datetime

from openai import OpenAI
from scratch import Clock, scratch_brain

from graphbrain import Room

PERSONA = "You are Juno, a family's assistant. Answer in a sentence."
MOST_ROUNDS = 5  # of tool calls


def answer(client: OpenAI, room: Room, speaker: str, text: str) -> str:
    turn = room.prepare(speaker, text, instructions=PERSONA)
    messages = list(turn.messages)
    for _ in range(MOST_ROUNDS):
        completion = client.chat.completions.create(
            model=os.environ["MODEL"], messages=messages, tools=turn.tools
        )
        reply = completion.choices[0].message
        if not reply.tool_calls:
            break
        messages.append(reply)
        for call in reply.tool_calls:
            result = turn.call(call.function.name, call.function.arguments)
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
    return turn.finish(reply.content or "")


def main() -> None:
    with OpenAI() as client, scratch_brain("juno", Clock(datetime.now(UTC))) as brain:
        private, home = brain.room("private", ["Ana"]), brain.room("home", ["Ana", "Ben"])
        private.observe("Ana", "I'm planning a surprise party for Ben on Saturday")
        for room, speaker in ((private, "Ana"), (home, "Ben")):
            print(f"{room.id}: {answer(client, room, speaker, 'Anything on Saturday?')}")


if __name__ == "__main__":
    main()
