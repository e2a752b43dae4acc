"""How well the DIAMONDS scores of a room agree with the labels of DailyDialog.

Each dialogue is one room, read after its last turn. The AUC is the chance that a dialogue with the
label outscores one without it. The word lists were written with the even-numbered dialogues in
view (counting from 0), so the odd-numbered ones are the fairer test.
"""

import argparse
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.highschool import auc
from benchmarks.scratch import scratch_server
from graphbrain import Brain, Message

START = datetime(2017, 10, 11, 9, tzinfo=UTC)
WORK = "8"
ANGER, HAPPINESS, SADNESS = "1", "4", "5"


@dataclass(frozen=True)
class Dialogue:
    turns: list[str]
    topic: str
    emotions: set[str]


LABELS: dict[tuple[str, str], Callable[[Dialogue], bool]] = {
    ("duty", "the work topic"): lambda d: d.topic == WORK,
    ("positivity", "happiness"): lambda d: HAPPINESS in d.emotions,
    ("negativity", "anger or sadness"): lambda d: bool({ANGER, SADNESS} & d.emotions),
}


def dialogues(data: Path) -> Iterator[Dialogue]:
    source = (data / "dailydialog" / "en_dev_human.txt").read_text(encoding="utf-8")
    for line in source.splitlines():
        text, topic, _, emotions = line.split("\t")
        turns = [turn.strip() for turn in text.replace(" ’ ", "'").split("__eou__")]
        yield Dialogue([turn for turn in turns if turn], topic, set(emotions.split()))


def read(brain: Brain, n: int, dialogue: Dialogue) -> Mapping[str, float]:
    pair = [f"first-{n}", f"second-{n}"]
    room = brain.room(f"dialogue-{n}", pair)
    messages = [
        Message(speaker=pair[i % 2], text=turn, at=START + timedelta(seconds=10 * i))
        for i, turn in enumerate(dialogue.turns)
    ]
    room.observe_many(messages)
    return room.context(pair[0], at=messages[-1].at).situation.scores


def report(results: Sequence[tuple[Dialogue, Mapping[str, float]]]) -> None:
    for (dimension, label), has_label in LABELS.items():
        figures = []
        for part, rows in (("all", results), ("even", results[::2]), ("odd", results[1::2])):
            positives = [scores[dimension] for d, scores in rows if has_label(d)]
            negatives = [scores[dimension] for d, scores in rows if not has_label(d)]
            figures.append(f"{part} {auc(positives, negatives):.3f}")
        print(f"{dimension} against {label}, {len(results)} dialogues: AUC {', '.join(figures)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds dailydialog/")
    data = parser.parse_args().data
    with scratch_server() as (folder, _), Brain.local(folder) as brain:
        report([(d, read(brain, n, d)) for n, d in enumerate(dialogues(data))])


if __name__ == "__main__":
    main()
