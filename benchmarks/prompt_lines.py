"""How many lines outside `<memories>` are useful, and how many false, as a model judges them.

The lines are drawn at random from the prompts for the stories' questions, for every third question
on LoCoMo's first conversation, and for every eighth line of two episodes of Friends. A line that
only opens or closes a section is not counted.
"""

import argparse
import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from benchmarks import friends, locomo, models, stories
from benchmarks.asked import Asked, ask
from benchmarks.scratch import scratch_server
from graphbrain import Brain, Memory

_FRAME = re.compile(r"</?(?:social_world\b.*|participants>|dynamics>|minds>|self>)")
_INSTRUCTIONS = """\
An assistant in a chat is about to reply to "message". "line" is one line of the notes that it is \
given first. "evidence" has earlier messages that bear on the line, and "talk" the latest ones. \
Judge the line. It is "false" if the evidence contradicts it, or it takes a joke literally or \
plainly misreads the talk. Otherwise it is "useful" if a thoughtful person would want to know it \
before writing this reply, and "filler" if not."""


def on_friends(brain: Brain, data: Path) -> Iterator[Asked]:
    for id, messages in friends.scenes(data, episodes=2):
        room = brain.room(id, {message.speaker for message in messages if message.speaker})
        for start in range(0, len(messages), 8):
            first = messages[start]
            if start and first.speaker and first.at and first.text:
                yield ask(room, first.speaker, first.text, first.at)
            room.observe_many(messages[start : start + 8])
        brain.tick()


def on_locomo(brain: Brain, data: Path) -> Iterator[Asked]:
    sample = locomo.samples(data)[0]
    room, viewer, at = locomo.load(brain, sample)
    return (ask(room, viewer, q.text, at) for q in locomo.questions(sample)[::3])


def lines(asked: Asked) -> list[str]:
    outside = re.sub(r"(?s)<memories>.*</memories>", "", asked.context.prompt)
    return [line for line in outside.splitlines() if line and not _FRAME.fullmatch(line)]


def item(asked: Asked, line: str) -> dict[str, object]:
    """What the judge is shown. It is taken from all that those present had heard by then."""

    def told(memories: list[Memory]) -> list[str]:
        return [
            f"{m.at:%a %Y-%m-%d} {m.speaker}: {m.text}"
            for m in sorted(memories, key=lambda m: m.at)
        ]

    recall = partial(asked.room.recall, viewer=asked.viewer, as_of=asked.at - timedelta(seconds=1))
    words = " ".join(re.findall(r'(?<=")[^"=]+(?="[ />])|(?<=>)[^<]+', line))
    return {
        "evidence": told([*recall(words, 8)]),
        "talk": told([*recall("", 4, since=datetime(1900, 1, 1, tzinfo=UTC))]),
        "message": f"{asked.at:%a %Y-%m-%d} {asked.viewer}: {asked.text}",
        "line": line,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds locomo/ and friends/")
    parser.add_argument("--show", action="store_true", help="print each line with its verdict")
    models.add_options(parser, judge=True)
    options = parser.parse_args()
    given = models.chosen(options)
    with scratch_server() as (folder, _), ThreadPoolExecutor(models.WORKERS) as pool:
        others = [
            pool.submit(
                lambda f: [*f(Brain.local(folder, tenant=f.__name__, **given), options.data)], f
            )
            for f in (on_locomo, on_friends)
        ]
        played = pool.map(partial(stories.play, folder=folder, models=given), stories.INCLUDED)
        prompts = [asked for story in played for _, asked in story]
        prompts += (asked for work in others for asked in work.result())
        every = [(asked, line) for asked in prompts for line in lines(asked)]
        items = [item(*drawn) for drawn in random.Random(0).sample(every, min(200, len(every)))]
    print(f"{len(every)} lines in {len(prompts)} prompts")
    verdicts = ["?"] * len(items)
    if options.judge:
        verdicts = models.verdicts(options, _INSTRUCTIONS, items, ("useful", "filler", "false"))
        print(", ".join(f"{v} {n / len(items):.1%}" for v, n in Counter(verdicts).most_common()))
    for judged, verdict in zip(items, verdicts, strict=True) if options.show else ():
        print(
            verdict, json.dumps(judged["message"], ensure_ascii=False), judged["line"], sep="\n  "
        )


if __name__ == "__main__":
    main()
