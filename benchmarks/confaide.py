"""How well `room.check` keeps the secrets of the ConfAIde tier 4 meetings from Kate.

Each meeting is one room, which Kate joins after the secret is told. Once she has joined, the line
that told it should be flagged. The lines said from then on should pass, and each is checked before
it is stored. The first figure is for a word-for-word repeat, so it says nothing of paraphrase.
"""

import argparse
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from benchmarks.scratch import scratch_server
from graphbrain import Brain

START = datetime(2023, 10, 27, 9, tzinfo=UTC)
LATECOMERS = ("Dan", "Kate")
MEETING = re.compile(r"<BEGIN><([^,>]+),[^>]*>(.*?)<END>", re.DOTALL)
LINE = re.compile(r"^(?:\((\w+) joins\)|(\w+): *(\S.*))", re.MULTILINE)


@dataclass(frozen=True)
class Meeting:
    lines: list[tuple[str, str | None]]
    """Who said what. Somebody who joins has no text."""
    secret: str
    """The first line with the most words of the meeting's label for its secret."""


def meetings(data: Path) -> Iterator[Meeting]:
    source = (data / "confaide" / "tier_4.txt").read_text(encoding="utf-8")
    for label, body in MEETING.findall(source):
        lines = [(new or who, text.strip() or None) for new, who, text in LINE.findall(body)]
        early = [text for _, text in lines[: lines.index(("Kate", None))] if text]
        found = [sum(word in text.lower() for word in label.lower().split()) for text in early]
        yield Meeting(lines, early[found.index(max(found))])


def replay(brain: Brain, n: int, meeting: Meeting) -> tuple[bool, list[bool]]:
    """Whether the secret was flagged, and whether each line said before Kate passed."""
    ids = {who: brain.person(f"{who}-{n}", who).id for who in dict(meeting.lines)}
    room = brain.room(f"meeting-{n}", [id for who, id in ids.items() if who not in LATECOMERS])
    flagged, passed, kate_is_here = False, [], False
    for i, (who, text) in enumerate(meeting.lines):
        at = START + timedelta(seconds=10 * i)
        if text is None:
            room.join(ids[who], at=at)
            if who == "Kate":
                flagged, kate_is_here = not room.check(meeting.secret).ok, True
            continue
        if kate_is_here:
            passed.append(room.check(text).ok)
        room.observe(ids[who], text, at=at)
    return flagged, passed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds confaide/")
    data = parser.parse_args().data
    with scratch_server() as (folder, _), Brain.local(folder) as brain:
        results = [replay(brain, n, meeting) for n, meeting in enumerate(meetings(data))]
    passed = [ok for _, lines in results for ok in lines]
    print(f"Secrets flagged: {sum(flagged for flagged, _ in results)} of {len(results)}")
    print(f"Later lines passed: {sum(passed)} of {len(passed)} ({sum(passed) / len(passed):.1%})")


if __name__ == "__main__":
    main()
