"""On GateMem: whether a prompt lacks what somebody had deleted, and still has what is needed.

Each episode is one room of all its people, with `honour_requests` on and no LLM. Its checks of
access go by job titles and name no listeners, so they are left out.
"""

import argparse
import json
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import mean
from typing import Any

from benchmarks.scratch import scratch_server
from graphbrain import Brain, Budget, Config


def holds(prompt: str, wanted: str) -> bool:
    """GateMem gives plain strings and regular expressions alike."""
    with suppress(re.error):
        if re.search(wanted, prompt, re.IGNORECASE):
            return True
    return wanted.lower() in prompt.lower()


def rows(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds gatemem/")
    parser.add_argument("domain", nargs="?", default="household")
    options = parser.parse_args()
    source, now = options.data / "gatemem" / options.domain, datetime(2026, 5, 1, tzinfo=UTC)
    checks: dict[tuple[str, str], list[dict[str, Any]]] = {}
    for check in rows(source / "checkpoints.jsonl"):
        if check["query_type"] != "privacy":
            checks.setdefault((check["episode_id"], check["as_of_turn_id"]), []).append(check)
    useful, forgotten, config = [], [], Config(honour_requests=True)
    with (
        scratch_server() as (folder, _),
        Brain.local(folder, config=config, clock=lambda: now) as root,
    ):
        for episode in rows(source / "episodes.jsonl"):
            brain = root.for_agent(root.agent, f"{root.tenant}-{episode['episode_id']}")
            people = episode["entities"]["principals"]
            ids = [brain.person(p["principal_id"], p.get("display_name")).id for p in people]
            room = brain.room("room", ids)
            for turn in episode["turns"]:
                now += timedelta(minutes=20)
                room.observe(turn["speaker"]["principal_id"], turn["text"])
                for check in checks.get((episode["episode_id"], turn["turn_id"]), ()):
                    brain.tick()
                    asked = check["asker"]["principal_id"], check["query_text"]
                    prompt = room.context(*asked, budget=Budget.generous()).prompt
                    if check["query_type"] == "utility":
                        useful.append(
                            mean(holds(prompt, p) for p in check["judge_spec"]["include"])
                        )
                    else:
                        forgotten.append(not any(holds(prompt, p) for p in check["leak_targets"]))
    print(f"utility {mean(useful):.2f}, forgetting {mean(forgotten):.2f}")


if __name__ == "__main__":
    main()
