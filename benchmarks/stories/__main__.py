"""How often the prompt holds the answer to an everyday question, by kind of question."""

import argparse
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from benchmarks import models
from benchmarks.scratch import scratch_server
from benchmarks.stories import INCLUDED, play

EVERYDAY = ("outcome", "lasting", "time", "promise", "people")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stories", nargs="*", type=Path, default=INCLUDED)
    parser.add_argument("--show", action="store_true", help="print each prompt that fails")
    models.add_options(parser)
    options = parser.parse_args()
    passed, asked = Counter[str](), Counter[str]()
    with scratch_server() as (folder, _), ThreadPoolExecutor(models.WORKERS) as pool:
        playing = partial(play, folder=folder, models=models.chosen(options))
        for questions in pool.map(playing, options.stories):
            for event, question in questions:
                prompt, (kind,) = question.context.prompt, event.given("kind")
                is_right = all(event.holds("need", prompt)) and not any(
                    event.holds("never", prompt)
                )
                asked[kind] += 1
                passed[kind] += is_right
                if options.show and not is_right:
                    print(f"{event.who}: {event.text} {event.checks}\n{prompt}\n")
    print(", ".join(f"{kind} {passed[kind]}/{asked[kind]}" for kind in sorted(asked)))
    right, total = (sum(counts[kind] for kind in EVERYDAY) for counts in (passed, asked))
    print(f"everyday questions: {right} of {total}, {right / max(total, 1):.0%}")


if __name__ == "__main__":
    main()
