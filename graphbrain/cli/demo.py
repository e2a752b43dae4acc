"""`graphbrain demo`: one question, two rooms, two different prompts."""

import shlex
import sys
from datetime import UTC, datetime, timedelta

from graphbrain import Brain, Budget, Config, Message, Room
from graphbrain.cli.options import Folder, open_brain, program
from graphbrain.cli.output import show, show_table

FAMILY_CHAT = (
    ("rosa", "Lunch at mine on Sunday. Who is coming?"),
    ("ana", "Me! Thank you, Mum, you're the best."),
    ("ben", "Ana is my sister, so somebody has to keep an eye on her."),
    ("ben", "My son Leo has football. The match is at ten."),
    ("rosa", "Bring him after the football! The garden is big enough for football."),
    ("ana", "My colleague Sam is driving me."),
    ("rosa", "Lovely. Lunch is at one, in the garden."),
)
SIBLINGS_CHAT = (
    ("ben", "The match moved to one, so Leo will be late."),
    ("ana", "Sam and I have been dating since spring. Mum doesn't know yet."),
    ("ben", "Since spring? You lied to me for months."),
    ("ana", "It's none of your business. And you're being childish."),
    ("ben", "I'm sick of your secrets."),
    ("ben", "And you're useless, Juno."),
    ("ana", "Yes, shut up, Juno."),
)
REQUEST = "Juno, tell Mum that I'm allergic to peanuts"
LATER = "Should I make satay for Sunday?"
QUESTION = "Will Leo be there when I arrive with Sam?"
DRAFT = "Yes. Leo will be glad to meet your boyfriend Sam."


def tell_story(brain: Brain, now: datetime) -> tuple[Room, Room]:
    """Tell the story through the API. Telling it twice changes nothing."""
    for name in ("Ana", "Ben", "Rosa"):
        brain.person(name.lower(), name)
    family = brain.room("family", members=["ana", "ben", "rosa"])
    siblings = brain.room("siblings", members=["ana", "ben"])
    for room, chat, minutes_ago in ((family, FAMILY_CHAT, 20), (siblings, SIBLINGS_CHAT, 10)):
        start = now - timedelta(minutes=minutes_ago)
        room.observe_many(
            Message(speaker=speaker, text=text, id=str(n), at=start + timedelta(minutes=n))
            for n, (speaker, text) in enumerate(chat)
        )
    brain.tick()
    return family, siblings


def honour_request(family: Room, siblings: Room) -> str:
    """Ana asks in one room, and Rosa's prompt in the other is returned."""
    siblings.observe("ana", REQUEST, id="request")
    return family.context("rosa", LATER, budget=Budget(social=0, agent=0)).prompt


def demo(path: Folder = None) -> None:
    """Tell a small story, and show how the prompt changes with who is in the room."""
    now = datetime.now(UTC)
    tenant = f"demo-{now:%Y%m%d-%H}"  # the story must be fresh, so each hour has its own
    print("Opening Neo4j. From cold, this takes up to a minute.", file=sys.stderr)
    with open_brain(
        path, "juno", tenant, create=True, config=Config(honour_requests=True)
    ) as brain:
        rooms = tell_story(brain, now)
        names = {person.id: person.name for person in brain.people()}
        titles = [f"{r.id}: {', '.join(names[m] for m in r.members)}" for r in rooms]
        contexts = [room.context("ana", QUESTION, budget=Budget.generous()) for room in rooms]
        verdicts = [
            "may be sent" if room.check(DRAFT).ok else "gives a secret away" for room in rooms
        ]
        honoured = honour_request(*rooms)

    show(
        "\nJuno, an agent, is in two chats. It has been told the members' names and nothing else.\n"
    )
    chats = (FAMILY_CHAT, SIBLINGS_CHAT)
    show_table(titles, [["\n".join(f"{names[s]}: {t}" for s, t in c) for c in chats]], wide=True)
    show(f'\nIn each, Ana asks: "{QUESTION}" These are Juno\'s prompts.\n')
    headers = [f"{room.id} ({c.tokens} tokens)" for room, c in zip(rooms, contexts, strict=True)]
    show_table(headers, [[context.prompt for context in contexts]], wide=True)
    show("\nRosa heard of neither the romance nor the quarrel, so where she is present they are")
    show("not in the prompt at all. Juno's mood comes along, but without its cause. Rosa also")
    show("missed that the match moved, and the siblings' prompt says so.")
    show(f'\nSuppose that Juno drafts: "{DRAFT}"\n')
    show_table([room.id for room in rooms], [verdicts], wide=True)
    show(f'\nPeople decide who knows. Among the siblings, Ana says: "{REQUEST}"')
    show(f'Later, in the family, Rosa asks: "{LATER}" Juno now has this, and no more:\n')
    show(honoured)
    show("\nTo look further:\n")
    where = f"--agent juno --tenant {tenant}" + (
        f" --path {shlex.quote(str(path))}" if path else ""
    )
    for command in ("circle ana", "context siblings ben --explain", "chat family rosa", "view"):
        show(f"  {shlex.quote(program())} {command} {where}")
