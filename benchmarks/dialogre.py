"""How well the family and partner roles that are read in dialogue agree with DialogRE's labels.

Each dialogue is a room in a tenant of its own. Only the ordered pairs that the data set lists are
scored: once for stated roles, and once more with each inferred role that is the only candidate.
The data set labels a former couple as it does a present one, so an ex-partner agrees with either
label for a couple.
"""

import argparse
import json
import re
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks import models
from benchmarks.scratch import scratch_server
from graphbrain import Brain, Message
from graphbrain.perception import roles

START = datetime(2000, 1, 1, 20, tzinfo=UTC)
OTHER_FAMILY = """grandparent grandchild great-grandparent great-grandchild stepsibling
    aunt_or_uncle niece_or_nephew cousin parent-in-law child-in-law sibling-in-law relative"""
ACCEPTED = {
    "spouse": {"per:spouse"},
    "partner": {"per:girl/boyfriend"},
    "ex-partner": {"per:spouse", "per:girl/boyfriend"},
    "parent": {"per:parents"},
    "stepparent": {"per:parents"},
    "child": {"per:children"},
    "stepchild": {"per:children"},
    "sibling": {"per:siblings"},
} | {kind: {"per:other_family"} for kind in OTHER_FAMILY.split()}
LABELS = set().union(*ACCEPTED.values())
KIN_TITLE = re.compile(r"^(?:aunt(?:ie)?|uncle|cousin|grandma|grandpa|nana) ", re.IGNORECASE)


@dataclass
class Score:
    read: Counter[str] = field(default_factory=Counter)
    right: Counter[str] = field(default_factory=Counter)
    labelled: int = 0
    recalled: int = 0

    def add(self, labels: set[str], words: list[str]) -> None:
        kinds = {roles.kind_of(word).name for word in words} & ACCEPTED.keys()
        self.read.update(kinds)
        self.right.update(kind for kind in kinds if ACCEPTED[kind] & labels)
        self.labelled += len(labels)
        self.recalled += sum(any(label in ACCEPTED[k] for k in kinds) for label in labels)

    def __str__(self) -> str:
        read = self.read.total()
        return (
            f"precision {self.right.total() / max(read, 1):.3f} of {read} roles read, "
            f"recall {self.recalled / max(self.labelled, 1):.3f} of {self.labelled} labels"
        )


def lines(turns: list[str]) -> Iterator[tuple[str, str]]:
    """Each speaker with their words. A line said in chorus counts for each who says it."""
    for turn in turns:
        speakers, _, text = turn.partition(":")
        for speaker in speakers.split(","):
            yield speaker.strip(), text.strip()


def observe(brain: Brain, turns: list[str]) -> None:
    said = list(lines(turns))
    room = brain.room("scene", members={speaker for speaker, _ in said})
    room.observe_many(
        Message(speaker=speaker, text=text, at=START + timedelta(seconds=10 * n))
        for n, (speaker, text) in enumerate(said)
    )


def find(ids: dict[str, str], name: str) -> str | None:
    """The person of that name, or the only one whose first name it is or who goes by its first.

    The data set's "Aunt Iris" is the person Iris.
    """
    name = KIN_TITLE.sub("", name)
    first = name.partition(" ")[0]
    near = [id for known, id in ids.items() if known == first or known.partition(" ")[0] == name]
    return ids.get(name) or (near[0] if len(near) == 1 else None)


def score(brain: Brain, pairs: list[dict[str, Any]], stated: Score, inferred: Score) -> None:
    """Compare each pair's labels with the roles that `y` is found to hold toward `x`."""
    ids = {person.name: person.id for person in brain.people()}
    for pair in pairs:
        holder, of = find(ids, pair["y"]), find(ids, pair["x"])
        found = brain.kinship(holder, to=of) if holder and of and holder != of else []
        said = [tie.role for tie in found if not tie.inferred]
        candidates = [tie.role for tie in found if tie.inferred]
        labels = LABELS.intersection(pair["r"])
        stated.add(labels, said)
        inferred.add(labels, said + candidates if len(candidates) == 1 else said)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds dialogre/")
    parser.add_argument("--split", choices=("train", "dev"), default="dev")
    parser.add_argument("--dialogues", type=int, help="only the first so many with a family label")
    models.add_options(parser)
    options = parser.parse_args()
    path = options.data / "dialogre" / f"{options.split}.json"
    stated, inferred = Score(), Score()
    dialogues = json.loads(path.read_text(encoding="utf-8"))
    if options.dialogues:
        labelled = [d for d in dialogues if any(LABELS.intersection(pair["r"]) for pair in d[1])]
        dialogues = labelled[: options.dialogues]
    with scratch_server() as (folder, _), Brain.local(folder, **models.chosen(options)) as brain:

        def read(n: int) -> Brain:
            scene = brain.for_agent("agent", tenant=f"dialogue-{n}")
            observe(scene, dialogues[n][0])
            if options.llm:
                scene.tick()
            return scene

        with ThreadPoolExecutor(models.WORKERS) as pool:
            for n, scene in enumerate(pool.map(read, range(len(dialogues)))):
                score(scene, dialogues[n][1], stated, inferred)
    for kind in sorted(inferred.read, key=roles.order):
        print(f"{kind}: {inferred.right[kind]} right of {inferred.read[kind]}")
    print(f"stated: {stated}\nstated or inferred: {inferred}")


if __name__ == "__main__":
    main()
