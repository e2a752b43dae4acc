"""A family's assistant keeps a secret, knows who missed the news, and has a mood.

Run it with `python examples/family.py`. In an application, each prompt goes to your LLM.
"""

from datetime import UTC, datetime

from scratch import Clock, scratch_brain

from graphbrain import Brain, Budget, Room

START = datetime(2026, 3, 2, 9, tzinfo=UTC)


def main(brain: Brain, clock: Clock) -> None:
    brain.person("Ben", gender="male")
    home = brain.room("home", members=["Ana", "Ben", "Mum"])
    planning = brain.room("planning", members=["Ana", "Mum"])
    brain.relate("Ana", "sister", of="Ben", audience=home)
    for child in ("Ana", "Ben"):
        brain.relate("Mum", "mother", of=child, audience=home)

    print("# A secret reaches a prompt only where everybody has heard it\n")
    planning.observe("Ana", "Ben's surprise party is on Saturday")
    show_prompt(planning, "Ana", "What is happening on Saturday?")
    show_prompt(home, "Ana", "What is happening on Saturday?")
    draft = "Ben's surprise party, of course!"
    print(f'May Juno say "{draft}" at home? {"Yes" if home.check(draft).ok else "No"}.\n')

    print("# Ben misses a change of plan\n")
    clock.advance(hours=1)
    home.observe("Mum", "Dinner is at 7pm")
    clock.advance(hours=1)
    planning.observe("Mum", "Dinner moved to 6pm")
    show_prompt(planning, "Mum", "Does everybody know about dinner?")

    print("# Juno is shouted at, and gets over it\n")
    clock.advance(hours=9)
    for line in (
        "Juno, you useless idiot, I missed dinner!",
        "I hate you, Juno. You never tell me anything.",
    ):
        home.observe("Ben", line)
    show_prompt(planning, "Ana", "Are you all right, Juno?")
    clock.advance(hours=12)
    print(f"The next morning, Juno's mood is {brain.mood.current().label or 'back to normal'}.")


def show_prompt(room: Room, viewer: str, question: str) -> None:
    print(f'{viewer} asks in {room.id} ({", ".join(room.members)}): "{question}"')
    print(room.context(viewer, question, budget=Budget.generous()).prompt, end="\n\n")


if __name__ == "__main__":
    clock = Clock(START)
    with scratch_brain("juno", clock) as brain:
        main(brain, clock)
