"""How long the viewer takes to draw in Chromium, for somebody who is tied to a whole town.

With --picture it saves a screenshot instead. The README's is of 300 people, put through pngquant.
"""

import argparse
import random
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from itertools import islice, product
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

from benchmarks.scratch import scratch_server
from benchmarks.speed import report
from graphbrain import EVERYONE, Brain, Message, MoodSignal
from graphbrain.cli.options import open_brain

NAMES = """Ana Ben Rosa Maya Tomas Sam Priya Omar Ines Jonas Kofi Lena Hugo Yuki Nadia Carl
Edith Felix Gita Hana Ivo Jade Kai Luca Mei Nils Olga Pablo Ravi Sofia Theo Uma Vera Wen Yara
Zoe Abel Bea Cleo Dara Emil Farah Gus Hedy Idris Jin Kira Lars Mona Noor Otto Pia""".split()
SURNAMES = """Adler Bose Costa Diaz Ek Frey Gill Haas Ito Juhl Khan Lund Moss Novak Okoro Park
Quinn Rossi Silva Tan Ueda Vidal Wolf Xu Young Zaman Berg Cruz Dahl Egan Fox Gray Holm Iqbal
Jung Kerr Lim Mensah Nagy Ortiz""".split()
ROLES = """ben brother ana, rosa mother ana, maya best_friend ana, tomas father ana, sam
colleague ana, priya manager ana, omar neighbour ana, ines grandmother ana, kofi friend ana,
lena housemate ana, rosa wife tomas, priya manager sam, kofi husband maya, ines mother rosa,
hugo friend omar, leo son ben, nora wife ben, vito brother rosa"""
PLAIN = "The bins go out tonight.", "Is the road still closed?", "I left the ladder by the gate."
WARM = "Thank you so much, you are wonderful!", "I love your garden, you have a gift!"
SHARP = "You ruined the whole thing and it's your fault."
SIBLINGS = (
    ("ben", "The match is at ten."),
    ("ana", "Sam and I have been dating since spring. Mum doesn't know yet."),
    ("ben", "Since spring? You lied to me for months."),
    ("ana", "It's none of your business. And you're being childish."),
    ("ben", "The match moved to one."),
    ("ben", "I'm sick of your secrets."),
)
QUESTION = "Will Leo be there when I come with Sam?"


def tell_story(brain: Brain, size: int) -> None:
    """Everybody has talked to Ana in one room, the closest the most. She quarrels with Ben."""
    draw, now = random.Random(4), datetime.now(UTC)
    others = (f"{first} {last}" for last, first in product(SURNAMES, NAMES[15:] + SURNAMES))
    ids = [*map(str.lower, NAMES), *islice(others, size - len(NAMES))]
    for name in (*NAMES, "Juno", "Leo", "Nora", "Vito"):
        brain.person(name.lower(), name)
    for a, role, of in map(str.split, ROLES.split(",")):
        brain.relate(a, role.replace("_", " "), of=of, audience=EVERYONE)

    said = []
    for rank, id in enumerate(ids[1:], 1):
        warmth = draw.choice((0, 0.2, 0.6, 0.9)) if rank > 4 else 0.8 * (rank > 1)
        is_cold = id in ("omar", "hugo") or (rank > 15 and draw.random() < 0.08)
        for _ in range(1 + (rank < 50) + 110 // (rank + 2)):
            text = draw.choice(WARM if draw.random() < warmth or id == "sam" else PLAIN)
            said.append((id, "ana", SHARP if is_cold and draw.random() < 0.6 else text))
    for a, b in (("rosa", "tomas"), ("maya", "kofi"), ("rosa", "ines"), ("maya", "lena")):
        said += [(a, b, WARM[0]), (b, a, WARM[1])]
    said += [("omar", "tomas", SHARP)] * 2
    draw.shuffle(said)
    start, step = now - timedelta(days=5), timedelta(days=4) / len(said)
    brain.room("town", members=ids).observe_many(
        Message(speaker=a, to=[b], text=text, at=start + n * step, importance=0.2)
        for n, (a, b, text) in enumerate(said)
    )
    brain.room("siblings", members=["ana", "ben"]).observe_many(
        Message(speaker=speaker, text=text, at=now - timedelta(minutes=12 - n))
        for n, (speaker, text) in enumerate(SIBLINGS)
    )
    for hours, *push in (
        (21, 0.5, 0.2, 0.1),
        (14, 0.3, -0.3, 0.2),
        (8, 0.4, 0.1, 0),
        (2, -0.6, 0.5, -0.3),
    ):
        parts = dict(zip(("pleasure", "arousal", "dominance"), push, strict=True))
        brain.mood.record(MoodSignal(**parts, at=now - timedelta(hours=hours)))


@contextmanager
def viewing(*options: str, scale: float = 1) -> Iterator[tuple[Page, str]]:
    """A page of Chromium, and the link of a running `graphbrain view`."""
    command = [sys.executable, "-c", "from graphbrain.cli import main; main()", "view", "ana"]
    command += ["--no-browser", "--agent", "juno", *options]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process,
        sync_playwright() as playwright,
    ):
        assert process.stdout is not None
        try:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=["--disable-gpu", "--disable-quic"]
            )
            page = browser.new_page(
                viewport={"width": 1440, "height": 900}, device_scale_factor=scale, locale="en-GB"
            )
            yield page, process.stdout.readline().strip()
        finally:
            process.terminate()


def drawn(page: Page, action: Callable[[], object], *ids: str) -> float:
    """The milliseconds from an action to the frame after these parts of the page are redrawn."""
    start = time.perf_counter()
    action()
    page.evaluate(
        """async (ids) => {
          const state = (id) => document.getElementById(id).ariaBusy;
          const done = (id) => ["false", "inferring"].includes(state(id));
          while (!ids.every(done)) await new Promise(requestAnimationFrame);
          await new Promise(requestAnimationFrame);
        }""",
        ids,
    )
    elapsed = 1000 * (time.perf_counter() - start)
    for part in ("#rings", "#prompt", "#person", "#mood"):
        expect(page.locator(part)).to_have_attribute("aria-busy", "false", timeout=60_000)
    expect(page.locator("#error")).to_be_hidden()
    return elapsed


def measure(page: Page, link: str, rounds: int) -> None:
    def load() -> None:
        page.goto("about:blank")
        page.goto(link)

    def click(selector: str) -> Callable[[], object]:
        return lambda: page.evaluate(
            "(s) => document.querySelector(s).dispatchEvent(new MouseEvent('click'))", selector
        )

    steps = {
        "open the page": (load, "rings", "prompt"),
        "tick somebody": (click('#people input[value="rosa"]'), "rings", "prompt"),
        "open a person": (click('.node[data-id="ben"]'), "person"),
    }
    for name, (action, *ids) in steps.items():
        times = [drawn(page, action, *ids) for _ in range(rounds + 2)][2:]
        note = f"slowest {max(times):.0f}; {page.locator('#count').inner_text()} present"
        report(f"{name}, median ms", statistics.median(times), 1000, note)


def photograph(page: Page, link: str, file: Path) -> None:
    drawn(page, lambda: page.goto(link), "rings")
    page.locator("#text").fill(QUESTION)
    drawn(page, lambda: page.wait_for_timeout(1000), "prompt")  # typing is answered after a pause
    page.locator('.node[data-id="ben"]').click()
    drawn(page, page.locator("#prompt .line", has_text="<dyad").click, "cards")
    page.screenshot(path=file)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--people", type=int, default=2_000, help="from 52 to 3,000")
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--picture", type=Path)
    parser.add_argument("--tenant", help="a new one, to use and leave on the server at NEO4J_URI")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = None if options.tenant else stack.enter_context(scratch_server())[0]
        tenant = options.tenant or "default"
        brain = stack.enter_context(open_brain(folder, "juno", tenant, create=True))
        tell_story(brain, options.people)
        where = ["--tenant", tenant, *(["--path", str(folder)] if folder else [])]
        if options.picture:
            brain.tick()
            with viewing(*where, "--room", "siblings", scale=1.5) as (page, link):
                photograph(page, link, options.picture)
            return
        for room in ("siblings", "town"):
            with viewing(*where, "--room", room) as (page, link):
                measure(page, link, options.rounds)


if __name__ == "__main__":
    main()
