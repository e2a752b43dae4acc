"""How many of LoCoMo's evidence turns are in the more important half of their conversation.

The evidence is that of question categories 1 to 4, and photo captions are appended to their turns.
The features were chosen with the first five conversations in view, and the others held out.
"""

import argparse
import json
import random
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.scratch import scratch_server
from graphbrain import Brain, Memory, Message

Conversation = tuple[Sequence[Memory], set[str]]


def observe(brain: Brain, sample: dict[str, Any]) -> Conversation:
    """The stored turns, and the ids of those that a question rests on."""
    talk = sample["conversation"]
    room = brain.room(sample["sample_id"], members=[talk["speaker_a"], talk["speaker_b"]])
    memories = room.observe_many(
        Message(
            speaker=turn["speaker"],
            text=f"{turn['text']} {turn.get('blip_caption', '')}".strip(),
            id=turn["dia_id"],
        )
        for name, session in talk.items()
        if re.fullmatch(r"session_\d+", name)
        for turn in session
    )
    cited = " ".join(" ".join(qa["evidence"]) for qa in sample["qa"] if qa["category"] <= 4)
    return memories, set(re.findall(r"D\d+:\d+", cited)) & {memory.id for memory in memories}


def report(name: str, conversations: Sequence[Conversation]) -> None:
    chance, shares = random.Random(0), []
    scores = {
        "importance": lambda memory: memory.importance,
        "length": lambda memory: len(memory.text),
        "random": lambda memory: chance.random(),
    }
    total = sum(len(evidence) for _, evidence in conversations)
    for label, score in scores.items():
        kept = sum(
            memory.id in evidence
            for memories, evidence in conversations
            for memory in sorted(memories, key=score, reverse=True)[: len(memories) // 2]
        )
        shares.append(f"{label} {kept / total:.3f}")
    print(f"{name} ({total:,} evidence turns): {', '.join(shares)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds locomo/locomo10.json")
    path = parser.parse_args().data / "locomo/locomo10.json"
    samples = json.loads(path.read_text(encoding="utf-8"))
    with scratch_server() as (folder, _), Brain.local(folder) as brain:
        conversations = [observe(brain.for_agent(s["sample_id"]), s) for s in samples]
    report("first five", conversations[:5])
    report("held out", conversations[5:])
    report("all", conversations)


if __name__ == "__main__":
    main()
