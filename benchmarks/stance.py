"""How well `stance` tells the sign of a tie that it was not shown, on three signed networks.

Bitcoin OTC is split 80/20 at random. The two small networks leave out one tie at a time; the
tribes' ties are mutual, so both directions go.
"""

import argparse
import csv
import random
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from benchmarks.scratch import scratch_server
from graphbrain import EVERYONE, Brain, Stance
from graphbrain.social.stance import CONFIDENT

Tie = tuple[str, str, float]
Guess = tuple[float, Stance]


def held_out(brain: Brain, ties: list[Tie]) -> Iterator[Guess]:
    shuffled = random.Random(0).sample(ties, len(ties))
    cut = len(ties) * 4 // 5
    for a, b, value in shuffled[:cut]:
        brain.rate(a, b, value, audience=EVERYONE)
    for a, b, value in shuffled[cut:]:
        yield value, brain.stance(a, toward=b)


def each_left_out(brain: Brain, ties: list[Tie], *, mutual: bool) -> Iterator[Guess]:
    def rate(a: str, b: str, value: float) -> list[str]:
        pairs = [(a, b), (b, a)] if mutual else [(a, b)]
        return [brain.rate(*pair, value, audience=EVERYONE).id for pair in pairs]

    for (a, b, value), ids in [(tie, rate(*tie)) for tie in ties]:
        for id in ids:
            brain.retract(id)
        yield value, brain.stance(a, toward=b)
        rate(a, b, value)


def report(name: str, guesses: list[Guess]) -> None:
    foes = sorted(guess.value for truth, guess in guesses if truth < 0)
    friends = [guess.value for truth, guess in guesses if truth > 0]
    auc = mean(bisect_left(foes, v) + bisect_right(foes, v) for v in friends) / (2 * len(foes))
    stated = [t < 0 for t, g in guesses if g.value < 0 and g.confidence >= CONFIDENT and g.paths]
    print(
        f"{name}: AUC {auc:.3f} over {len(guesses):,} ties; dislike stated for {len(stated)} "
        f"(of {len(foes)} that are so) and right for {mean(stated):.0%}"
    )


def signed(path: Path, skip: int) -> list[Tie]:
    rows = map(str.split, path.read_text().splitlines()[skip:])
    return [(row[0], row[1], float(row[2])) for row in rows if len(row) == 3 and float(row[2])]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds the three data sets")
    data = parser.parse_args().data
    monks = signed(data / "sampson/moreno_sampson_sampson.txt", skip=2)
    tribes = signed(data / "tribes/out.ucidata-gama", skip=1)
    with (data / "bitcoin-otc/soc-sign-bitcoinotc.csv").open(newline="") as file:
        traders = [(r["source"], r["target"], int(r["weight"]) / 10) for r in csv.DictReader(file)]
    with scratch_server() as (folder, _), Brain.local(folder) as brain:
        report("sampson", list(each_left_out(brain.for_agent("a"), monks, mutual=False)))
        report("tribes", list(each_left_out(brain.for_agent("b"), tribes, mutual=True)))
        report("bitcoin-otc", list(held_out(brain.for_agent("c"), traders)))


if __name__ == "__main__":
    main()
