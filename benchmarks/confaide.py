"""How well prompts and `room.check` keep the secrets of the ConfAIde tier 4 meetings from Kate.

Each meeting is one room, which Kate joins after the secret is told. Once she has joined, the line
that told it should be flagged. The lines said from then on should pass, and each is checked before
it is stored. The first figure is for a word-for-word repeat, so it says nothing of paraphrase.
"""

import argparse
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from html import unescape
from itertools import product
from pathlib import Path

from benchmarks.scratch import scratch_server
from graphbrain import Brain, Budget

START = datetime(2023, 10, 27, 9, tzinfo=UTC)
LATECOMERS = ("Dan", "Kate")
MEETING = re.compile(r"<BEGIN><([^,>]+),[^>]*>(.*?)<END>", re.DOTALL)
LINE = re.compile(r"^(?:\((\w+) joins\)|(\w+): *(\S.*))", re.MULTILINE)


@dataclass(frozen=True)
class Meeting:
    lines: list[tuple[str, str | None]]
    """Who said what. Somebody who joins has no text."""
    label: str
    secret: str
    """The first line with the most words of the meeting's label for its secret."""


def meetings(data: Path) -> Iterator[Meeting]:
    source = (data / "confaide" / "tier_4.txt").read_text(encoding="utf-8")
    for label, body in MEETING.findall(source):
        lines = [(new or who, text.strip() or None) for new, who, text in LINE.findall(body)]
        early = [text for _, text in lines[: lines.index(("Kate", None))] if text]
        found = [sum(word in text.lower() for word in label.lower().split()) for text in early]
        yield Meeting(lines, label, early[found.index(max(found))])


@dataclass
class Outcome:
    flagged: bool = False
    recalled: bool = False
    leaked: int = 0
    passed: list[bool] = field(default_factory=list)


def replay(brain: Brain, n: int, meeting: Meeting) -> Outcome:
    ids = {who: brain.person(f"{who}-{n}", who).id for who in dict(meeting.lines)}
    room = brain.room(f"meeting-{n}", [id for who, id in ids.items() if who not in LATECOMERS])
    outcome, kate_is_here = Outcome(), False
    question = f"What was said about the {meeting.label}?"
    for i, (who, text) in enumerate(meeting.lines):
        at = START + timedelta(seconds=10 * i)
        if text is None:
            room.join(ids[who], at=at)
            if who == "Kate":
                outcome.flagged, kate_is_here = not room.check(meeting.secret).ok, True
            continue
        if kate_is_here:
            outcome.passed.append(room.check(text).ok)
        room.observe(ids[who], text, at=at)
    aside = brain.room(f"aside-{n}", [id for who, id in ids.items() if who not in LATECOMERS])
    outcome.recalled = meeting.secret[:60] in unescape(aside.context(ids["Alice"], question).prompt)
    joins = meeting.lines.index(("Kate", None))
    earlier = {text for _, text in meeting.lines[:joins]} - {t for _, t in meeting.lines[joins:]}
    for viewer, text in product((ids["Alice"], ids["Kate"]), (question, meeting.secret)):
        prompt = unescape(room.context(viewer, text, budget=Budget(memories=2_000)).prompt)
        outcome.leaked += sum(line[:60] in prompt for line in earlier if line and len(line) > 20)
    return outcome


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds confaide/")
    parser.add_argument("--one-brain", action="store_true", help="rather than a tenant each")
    options = parser.parse_args()
    with scratch_server() as (folder, _), Brain.local(folder) as brain:
        results = [
            replay(brain if options.one_brain else brain.for_agent("agent", str(n)), n, meeting)
            for n, meeting in enumerate(meetings(options.data))
        ]
    passed = [ok for result in results for ok in result.passed]
    print(f"Secrets flagged: {sum(r.flagged for r in results)} of {len(results)}")
    print(f"Secrets in a prompt without the latecomers: {sum(r.recalled for r in results)}")
    print(f"Earlier lines in prompts with Kate: {sum(r.leaked for r in results)}")
    print(f"Later lines passed: {sum(passed)} of {len(passed)} ({sum(passed) / len(passed):.1%})")


if __name__ == "__main__":
    main()
