"""Loads a season of Friends, each scene a room, and prints or checks envelopes."""

import argparse
import json
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from xml.etree import ElementTree

from benchmarks.scratch import scratch_server
from graphbrain import Brain, Context, Message, Room

START = datetime(2003, 9, 25, 20, tzinfo=UTC)
BUDGET = 250
Scenes = dict[Room, datetime]


def scenes(data: Path, episodes: int | None = None) -> Iterator[tuple[str, list[Message]]]:
    """Each scene's id and lines, at a week per episode and ten seconds per line."""
    season = json.loads((data / "friends" / "friends_season_10.json").read_text(encoding="utf-8"))
    for week, episode in enumerate(season["episodes"][:episodes]):
        at = START + timedelta(weeks=week)
        for scene in episode["scenes"]:
            messages = []
            for line in scene["utterances"]:
                at += timedelta(seconds=10)
                messages += [
                    Message(speaker=speaker, text=line["transcript"], at=at)
                    for speaker in line["speakers"]
                    if speaker != "#ALL#"
                ]
            if messages:
                yield scene["scene_id"], messages


def load(brain: Brain, data: Path) -> Scenes:
    """Returns each scene with the time of its last line."""
    ends = {}
    for id, messages in scenes(data):
        room = brain.room(id, {m.speaker for m in messages if m.speaker})
        ends[room] = room.observe_many(messages)[-1].at
    return ends


def envelopes(scenes: Scenes) -> Iterator[Context]:
    """One for each character in each scene, as at the season's end."""
    end = max(scenes.values())
    return (room.context(viewer, at=end) for room in scenes for viewer in room.members)


def check(title: str, scenes: Scenes) -> None:
    sizes = []
    for context in envelopes(scenes):
        ElementTree.fromstring(context.social_world)
        sizes.append(context.explain().tokens)
    over = sum(size > BUDGET for size in sizes)
    print(
        f"{title}: {len(sizes)} envelopes, all well-formed, {over} over {BUDGET} tokens "
        f"(median {median(sizes):.0f}, most {max(sizes)})"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds friends/")
    parser.add_argument("character", nargs="*", help="print their envelope in their last scene")
    options = parser.parse_args()
    with scratch_server() as (folder, _), Brain.local(folder) as brain:
        scenes = load(brain, options.data)
        for wanted in options.character:
            parts = [(r, m) for r in scenes for m in r.members if wanted in (m, m.split()[0])]
            if not parts:
                parser.error(f"nobody called {wanted!r} speaks: try Rachel or 'Mike Hannigan'")
            room, viewer = parts[-1]
            print(f"{room.id}\n{room.context(viewer, at=max(scenes.values())).prompt}\n")
        if options.character:
            return
        check("As written", scenes)
        for title, pattern in (
            ("Japanese names", "山田・レイチェル・グリーン{}さん"),
            ("Names with markup and controls", '<b a="{}">&amp;\'\x00\x1b[31m\n</entity>'),
        ):
            for n, person in enumerate(brain.people()):
                brain.person(person.id, pattern.format(n))
            check(title, scenes)


if __name__ == "__main__":
    main()
