"""A guard acts on what he believes, which is not always what happened.

Run it with `python examples/game.py`. One brain holds every character's mind, on the game's clock.
"""

from collections import deque
from datetime import UTC, datetime
from typing import NamedTuple

from scratch import Clock, scratch_brain

from graphbrain import Brain, MentalSignal

START = datetime(1350, 5, 1, 20, tzinfo=UTC)

Conditions = dict[str, bool]


class Action(NamedTuple):
    name: str
    needs: Conditions
    gives: Conditions


# Conditions are named as `project` names them: "subject.key" or "subject.key=value".
ACTIONS = (
    Action("stand watch", {"ruby.place=vault": True}, {"ruby.safe": True}),
    Action("question the servants", {"ruby.stolen": True}, {"guard.has lead": True}),
    Action("search the town", {"guard.has lead": True}, {"ruby.found": True}),
    Action("climb down the well", {"ruby.place=well": True}, {"ruby.found": True}),
    Action("return the ruby", {"ruby.found": True}, {"ruby.place=vault": True}),
)


def plan(state: Conditions, goal: Conditions) -> list[str] | None:
    """Goal-oriented action planning: the fewest actions that reach `goal`, breadth first."""
    queue, seen = deque([(state, list[str]())]), set()
    while queue:
        state, steps = queue.popleft()
        if goal.items() <= state.items():
            return steps
        if (key := frozenset(state.items())) not in seen:
            seen.add(key)
            possible = (action for action in ACTIONS if action.needs.items() <= state.items())
            queue.extend((state | action.gives, [*steps, action.name]) for action in possible)
    return None


def main(brain: Brain, clock: Clock) -> None:
    def report(scene: str) -> None:
        mind = brain.mental_model.project("guard")
        steps = plan(mind.beliefs, goal=mind.desires)
        print(f"{clock.now:%d %B, %H:%M}. {scene}")
        print(f"  The guard believes {mind.beliefs}")
        print(f"  His plan: {', '.join(steps or ['nothing'])}\n")
        clock.advance(hours=4)

    hall = brain.room("hall", members=["guard", "maid", "Wren"])
    vault = brain.room("vault", members=["Wren"])
    yard = brain.room("yard", members=["maid", "Wren"])
    brain.mental_model.record(
        MentalSignal(person="guard", kind="desire", subject="ruby", key="safe", audience=["guard"])
    )
    # With no speaker it is an event, which everybody in that room sees.
    hall.observe(None, "The ruby is in the vault")
    report("Everybody sees the ruby locked away.")

    vault.observe(None, "Wren steals the ruby")
    yard.observe(None, "Wren hides the ruby in the well")
    report("Wren steals it unseen. Only the maid sees where he hides it.")

    vault.leave("Wren")
    vault.join("guard")
    vault.observe(None, "The ruby is not in the vault. The ruby is stolen.")
    report("On his round, the guard finds the case broken.")

    hall.observe("maid", "Wren hid the ruby in the well", heard_by=["guard"])
    report("The maid whispers what she has seen.")


if __name__ == "__main__":
    clock = Clock(START)
    with scratch_brain("narrator", clock) as brain:
        main(brain, clock)
