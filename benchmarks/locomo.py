"""Evidence recall@10 on LoCoMo's questions of categories 1 to 4, and the time of a search.

Each conversation is a room in a tenant of its own. Photo captions are appended to their turns.
"""

import argparse
import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from statistics import mean, median
from typing import Any

import neo4j

from benchmarks.scratch import scratch_server
from benchmarks.speed import seconds
from graphbrain import Brain, LocalEmbedder, Message


def turns(conversation: dict[str, Any]) -> Iterator[Message]:
    for session in (key for key in conversation if re.fullmatch(r"session_\d+", key)):
        when = conversation[f"{session}_date_time"]
        start = datetime.strptime(when, "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)
        for n, turn in enumerate(conversation[session]):
            text = f"{turn['text']} {turn.get('blip_caption', '')}".strip()
            at = start + timedelta(seconds=30 * n)
            yield Message(speaker=turn["speaker"], text=text, id=turn["dia_id"], at=at)


def questions(sample: dict[str, Any]) -> Iterator[tuple[str, set[str]]]:
    for qa in sample["qa"]:
        evidence = set(re.findall(r"D\d+:\d+", " ".join(qa["evidence"])))
        if qa["category"] <= 4 and evidence:
            yield qa["question"], evidence


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds locomo/")
    parser.add_argument("--embed", action="store_true", help="add MiniLM; needs the `local` extra")
    options = parser.parse_args()
    samples = json.loads((options.data / "locomo/locomo10.json").read_text(encoding="utf-8"))
    embedder = LocalEmbedder() if options.embed else None
    with scratch_server() as (folder, server), Brain.local(folder, embedder=embedder) as brain:
        asked, recalls = [], []
        for n, sample in enumerate(samples):
            talk = sample["conversation"]
            room = brain.for_agent("agent", str(n)).room(
                "talk", [talk["speaker_a"], talk["speaker_b"]]
            )
            room.observe_many(turns(talk))
            asked += ((room, *question) for question in questions(sample))
        for room, question, evidence in asked:
            recalls.append(len(evidence & {m.id for m in room.recall(question)}) / len(evidence))
        print(f"recall@10 {mean(recalls):.3f} over {len(recalls):,} questions")
        if not options.embed and (status := server.status()):
            auth = status.username, server.password()
            with neo4j.GraphDatabase.driver(status.uri, auth=auth) as driver:
                empty = partial(driver.execute_query, "RETURN 1", database_="neo4j")
                times = [(seconds(partial(r.recall, q)), seconds(empty)) for r, q, _ in asked]
            search, unit = map(median, zip(*times, strict=True))
            print(f"a search takes {search / unit:.1f} empty queries of {1000 * unit:.1f} ms")


if __name__ == "__main__":
    main()
