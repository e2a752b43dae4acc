"""Lists every request that the rules find in talk between people, where next to none is meant.

It plays LoCoMo, a season of Friends and DailyDialog with `honour_requests` on. Read the list: a
request to widen or forget that was carried out is a false one, since no agent is spoken to.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks import dailydialog, friends, locomo
from benchmarks.scratch import scratch_server
from graphbrain import Brain, Config, Message


def chats(data: Path) -> Iterator[tuple[str, list[Message]]]:
    for sample in locomo.samples(data):
        yield "locomo", list(locomo.turns(sample["conversation"]))
    for _, lines in friends.scenes(data):
        yield "friends", lines
    for dialogue in dailydialog.dialogues(data):
        said = enumerate(dialogue.turns)
        yield "dailydialog", [Message(speaker="AB"[n % 2] * 3, text=text) for n, text in said]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds the three data sets")
    parser.add_argument("--to-agent", action="store_true", help="address every line to the agent")
    options, found, lines = parser.parse_args(), Counter[tuple[str, str]](), 0
    config = Config(honour_requests=True)
    with scratch_server() as (folder, _), Brain.local(folder, config=config) as root:
        for n, (corpus, messages) in enumerate(chats(options.data)):
            brain = root.for_agent(root.agent, f"{root.tenant}-{n}")
            room = brain.room("chat", {message.speaker for message in messages})
            to = (brain.agent,) * options.to_agent
            room.observe_many(message.model_copy(update={"to": to}) for message in messages)
            lines += len(messages)
            for request in room.requests():
                found[request.kind, request.status] += 1
                print(f"{corpus}, {request.kind}, {request.status}: {request.text}")
    print(f"In {lines:,} lines: {dict(found)}")


if __name__ == "__main__":
    main()
