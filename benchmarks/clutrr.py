"""How well `kinship` composes the chains of roles in CLUTRR's stories, given as edges."""

import argparse
import csv
from ast import literal_eval
from pathlib import Path
from statistics import mean

from benchmarks.scratch import scratch_server
from graphbrain import EVERYONE, Brain


def candidates(brain: Brain, story: dict[str, str]) -> list[str]:
    """An edge (a, b) of type X means that b is X of a."""
    people = [entry.split(":") for entry in story["genders"].split(",")]
    for number, (name, gender) in enumerate(people):
        brain.person(str(number), name, gender=gender)
    edges = zip(literal_eval(story["story_edges"]), literal_eval(story["edge_types"]), strict=True)
    for (a, b), role in edges:
        brain.relate(str(b), role, of=str(a), audience=EVERYONE)
    a, b = literal_eval(story["query_edge"])
    return [found.role for found in brain.kinship(str(b), to=str(a))]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds clutrr/")
    path = parser.parse_args().data / "clutrr/gen_train23_test2to10/validation.csv"
    with path.open(encoding="utf-8-sig", newline="") as file:
        stories = list(csv.DictReader(file))
    with scratch_server() as (folder, _), Brain.local(folder) as root:
        answers = [
            (story["target_text"], candidates(root.for_agent("agent", str(number)), story))
            for number, story in enumerate(stories)
        ]
    single = [(truth, found) for truth, found in answers if len(found) == 1]
    print(
        f"{len(answers):,} stories, {mean(len(found) for _, found in answers):.2f} candidates each"
    )
    print(f"right role among them: {mean(truth in found for truth, found in answers):.1%}")
    print(f"single answers right: {mean(t in found for t, found in single):.1%} of {len(single):,}")


if __name__ == "__main__":
    main()
