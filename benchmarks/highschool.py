"""How well closeness, from face-to-face contacts alone, picks out the friends that students named.

Each 20-second contact is one message. For a student, the AUC is the chance that a named friend
outranks a contact who was not named. Only the students in the friendship survey could be named, so
they are the candidates; the figure over all contacts is printed too.
"""

import argparse
import gzip
from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from statistics import mean

from benchmarks.scratch import scratch_server
from graphbrain import Brain, Message

Scores = Mapping[str, Mapping[str, float]]


def auc(positives: list[float], negatives: list[float]) -> float:
    return mean((p > n) + (p == n) / 2 for p in positives for n in negatives)


def mean_auc(scores: Scores, friends: Mapping[str, set[str]], among: set[str]) -> tuple[float, int]:
    """The mean over the students who met both friends and others, and how many they are."""
    values = []
    for student, named in friends.items():
        met = {other: score for other, score in scores[student].items() if other in among}
        positives = [score for other, score in met.items() if other in named]
        negatives = [score for other, score in met.items() if other not in named]
        if positives and negatives:
            values.append(auc(positives, negatives))
    return mean(values), len(values)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds highschool2013/")
    data = parser.parse_args().data / "highschool2013"
    friends = defaultdict(set)
    with gzip.open(data / "Friendship-network_data_2013.csv.gz", "rt") as lines:
        for student, friend in map(str.split, lines):
            friends[student].add(friend)
    contacts = [
        (datetime.fromtimestamp(int(time), UTC), a, b)
        for time, a, b in map(str.split, (data / "tij_thiers13.dat").read_text().splitlines())
    ]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for _, a, b in contacts:
        counts[a][b] += 1
        counts[b][a] += 1

    with scratch_server() as (folder, _), Brain.local(folder) as brain:
        school = brain.room("school", members=counts.keys())
        for start in range(0, len(contacts), 10_000):
            chunk = contacts[start : start + 10_000]
            school.observe_many(Message(speaker=a, text="", to=[b], at=at) for at, a, b in chunk)
        end = contacts[-1][0]
        ranks = {s: {p.person: -p.rank for p in brain.circle(s, at=end)} for s in friends}
    surveyed = set(friends).union(*friends.values())
    for pool, among in (("surveyed", surveyed), ("all", set(counts))):
        for name, scores in (("circle", ranks), ("raw counts", counts)):
            value, students = mean_auc(scores, friends, among)
            print(f"{name}, among {pool} contacts: AUC {value:.3f} over {students} students")


if __name__ == "__main__":
    main()
