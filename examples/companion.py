"""A companion asks how an interview went: unprompted, once, and not in the night.

Run it with `python examples/companion.py`. In an application, call `check_in` from a timer.
"""

from datetime import datetime, timedelta, timezone

from scratch import Clock, scratch_brain

from graphbrain import Brain, Budget, Initiated, Room

# Dates and quiet hours follow the offset of the user's messages, which here is the clock's.
START = datetime(2026, 3, 2, 18, tzinfo=timezone(timedelta(hours=-5)))


def check_in(brain: Brain, room: Room, clock: Clock) -> None:
    outcome = brain.inner_life.tick(room)
    if isinstance(outcome, Initiated):
        # This is a lease: no other worker speaks here while it runs, and if the message is never
        # sent, the topic comes up again. Observing the message confirms it.
        say(room, clock, brain.agent, outcome.message)
    else:
        print(f"{clock.now:%a %H:%M}  ({brain.agent} stays silent: {outcome.reason})")


def say(room: Room, clock: Clock, speaker: str, text: str) -> None:
    print(f"{clock.now:%a %H:%M}  {speaker}: {text}")
    room.observe(speaker, text)


def main(brain: Brain, clock: Clock) -> None:
    room = brain.room("chat", members=["Mia"])
    say(room, clock, "Mia", "I have an interview on Thursday at 4pm. I'm so nervous.")
    say(room, clock, brain.agent, "You have prepared well. Good luck!")

    clock.advance(days=2, hours=18)  # Thursday noon: it has not happened yet
    check_in(brain, room, clock)
    clock.advance(hours=11)  # it has, but the hour is late
    check_in(brain, room, clock)
    clock.advance(hours=10)
    check_in(brain, room, clock)
    clock.advance(hours=1)  # no answer yet, and it does not nag
    check_in(brain, room, clock)

    clock.advance(minutes=30)
    answer = "The interview went really well! Thank you for asking, Juno."
    say(room, clock, "Mia", answer)
    context = room.context("Mia", answer, budget=Budget.generous())
    print(f"\nThe prompt for Juno's reply:\n{context.prompt}")


if __name__ == "__main__":
    clock = Clock(START)
    with scratch_brain("Juno", clock) as brain:
        main(brain, clock)
