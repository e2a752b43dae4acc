"""The seconds from a stopped server to a first prompt, in a new process each time.

It uses only what the first release had, so that it can be run on that too.
"""

import argparse
import subprocess
import sys
import time
from statistics import median

from benchmarks.scratch import scratch_server

FIRST_TURN = """
import sys, time
from graphbrain import Brain

with Brain.local(sys.argv[1]) as brain:
    print(time.time())
    home = brain.room("home", members=["ana", "ben", "mum"])
    home.observe("ana", "Ben is my brother. The party is on Saturday")
    home.context("mum", "When is the party?")
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--pause", type=float, default=60, help="for the class archive to be built")
    options = parser.parse_args()
    with scratch_server() as (folder, server):
        times = []
        for number in range(options.rounds + 1):
            start = time.time()
            opened = float(subprocess.check_output([sys.executable, "-c", FIRST_TURN, folder]))
            times.append(time.time() - start)
            what = "a stopped server" if number else "a new folder"
            print(f"From {what}: open in {opened - start:.1f} s, prompt in {times[-1]:.1f} s")
            server.stop()
            time.sleep(0 if number else options.pause)
    print(f"Median from a stopped server: {median(times[1:]):.1f} s")


if __name__ == "__main__":
    main()
