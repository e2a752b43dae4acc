"""On LoCoMo's questions of categories 1 to 4: the evidence found, and the time of a search.

It gives recall@10, and the share of the evidence that is in a prompt of `Budget.generous()`, as a
message or by way of a fact. With a judge, it also gives how many prompts hold the gold answer. Each
conversation is a room in a tenant of its own. Photo captions are appended to their turns.
"""

import argparse
import html
import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import Any, NamedTuple

import neo4j

from benchmarks import models
from benchmarks.asked import ask
from benchmarks.scratch import scratch_server
from benchmarks.speed import seconds
from graphbrain import Brain, Context, Fact, Message, Room

_INSTRUCTIONS = """\
Say "yes" if a careful reader of "notes" alone could answer "question" with the substance of \
"gold", working out dates where needed, and otherwise "no"."""


def turns(conversation: dict[str, Any]) -> Iterator[Message]:
    for session in (key for key in conversation if re.fullmatch(r"session_\d+", key)):
        when = conversation[f"{session}_date_time"]
        start = datetime.strptime(when, "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)
        for n, turn in enumerate(conversation[session]):
            text = f"{turn['text']} {turn.get('blip_caption', '')}".strip()
            at = start + timedelta(seconds=30 * n)
            yield Message(speaker=turn["speaker"], text=text, id=turn["dia_id"], at=at)


class Question(NamedTuple):
    text: str
    evidence: set[str]
    answer: str


def samples(data: Path) -> list[dict[str, Any]]:
    return list(json.loads((data / "locomo/locomo10.json").read_text(encoding="utf-8")))


def questions(sample: dict[str, Any]) -> list[Question]:
    return [
        Question(qa["question"], evidence, str(qa["answer"]))
        for qa in sample["qa"]
        if qa["category"] <= 4
        and (evidence := set(re.findall(r"D\d+:\d+", " ".join(qa["evidence"]))))
    ]


def load(brain: Brain, sample: dict[str, Any]) -> tuple[Room, str, datetime]:
    """The room, who asks, and when: the first speaker, on the day after the last session."""
    talk = sample["conversation"]
    room = brain.room("talk", [talk["speaker_a"], talk["speaker_b"]])
    end = room.observe_many(turns(talk))[-1].at
    brain.tick()
    return room, talk["speaker_a"], end + timedelta(days=1)


def in_prompt(context: Context, facts: list[Fact]) -> set[str]:
    """The ids of the messages that a prompt quotes, and of the evidence of its facts."""
    shown = html.unescape(context.prompt)
    told = (fact for fact in facts if fact.text.removeprefix(f"{fact.holder}: ") in shown)
    return {m.id for m in context.explain().memories} | {m.id for f in told for m in f.evidence}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds locomo/")
    parser.add_argument("--conversations", type=int, default=10, help="how many, from the first")
    models.add_options(parser, judge=True)
    options = parser.parse_args()
    with (
        scratch_server() as (folder, server),
        Brain.local(folder, **models.chosen(options)) as brain,
    ):
        asked, recalls, held, items = [], [], [], []
        chosen = samples(options.data)[: options.conversations]
        rooms = [load(brain.for_agent("agent", str(n)), sample) for n, sample in enumerate(chosen)]
        for sample, (room, viewer, at) in zip(chosen, rooms, strict=True):
            facts = room.facts()
            for text, evidence, answer in questions(sample):
                context = ask(room, viewer, text, at).context
                asked.append((room, text))
                recalls.append(len(evidence & {m.id for m in room.recall(text)}) / len(evidence))
                held.append(len(evidence & in_prompt(context, facts)) / len(evidence))
                items.append({"notes": context.prompt, "question": text, "gold": answer})
        print(f"recall@10 {mean(recalls):.3f} over {len(recalls):,} questions")
        print(f"evidence in the prompt {mean(held):.3f}")
        if options.judge:
            verdicts = models.verdicts(options, _INSTRUCTIONS, items, ("yes", "no"))
            print(f"the prompt holds {verdicts.count('yes')} of {len(items)} gold answers")
        if not options.embed and (status := server.status()):
            auth = status.username, server.password()
            with neo4j.GraphDatabase.driver(status.uri, auth=auth) as driver:
                empty = partial(driver.execute_query, "RETURN 1", database_="neo4j")
                times = [(seconds(partial(r.recall, q)), seconds(empty)) for r, q in asked]
            search, unit = map(median, zip(*times, strict=True))
            print(f"a search takes {search / unit:.1f} empty queries of {1000 * unit:.1f} ms")


if __name__ == "__main__":
    main()
