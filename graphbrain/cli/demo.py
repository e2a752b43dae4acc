"""`graphbrain demo`: one question, two rooms, two different prompts."""

import shlex
import sys
from datetime import UTC, datetime, timedelta

from graphbrain import Brain, Message, Room
from graphbrain.cli.options import Folder, open_brain, program
from graphbrain.cli.output import show, show_table

FAMILY_CHAT = (
    ("rosa", "Lunch at mine on Sunday. Who is coming?"),
    ("ana", "Me! Thank you, Mum, you're the best."),
    ("rosa", "Lovely, I have missed you. Ben, can you bring the chairs?"),
    ("ben", "Happy to help you, Mum."),
    ("rosa", "Ben, you are a treasure."),
    ("ana", "Ben, could you pick me up at noon?"),
    ("ben", "At noon, outside the office."),
    ("ana", "I'll be there with Sam from work."),
    ("ben", "There's room for two."),
    ("ana", "Mum, do you need anything from the shop?"),
    ("rosa", "Just bread, thank you, my love."),
)
SIBLINGS_CHAT = (
    ("ana", "Sam and I have been together since spring. Mum doesn't know yet."),
    ("ben", "Since spring? You lied to me for months."),
    ("ana", "It's none of your business. And you're being childish."),
    ("ben", "I'm sick of your secrets."),
)
QUESTION = "Should I bring Sam on Sunday?"


def tell_story(brain: Brain, today: datetime) -> tuple[Room, Room]:
    """Tell the story through the API. Telling it twice changes nothing."""
    brain.person("ana", "Ana", gender="female")
    brain.person("ben", "Ben", gender="male")
    brain.person("rosa", "Rosa", aliases=["Mum"], gender="female")
    brain.person("sam", "Sam")
    family = brain.room("family", members=["ana", "ben", "rosa"])
    siblings = brain.room("siblings", members=["ana", "ben"])

    brain.relate("rosa", "mother", of="ana", audience=family)
    brain.relate("rosa", "mother", of="ben", audience=family)
    brain.relate("ana", "sister", of="ben", audience=family)
    brain.relate("sam", "colleague", of="ana", audience=family)
    brain.relate("sam", "partner", of="ana", audience=siblings)

    for room, chat, days_ago in ((family, FAMILY_CHAT, 2), (siblings, SIBLINGS_CHAT, 1)):
        start = today - timedelta(days=days_ago)
        room.observe_many(
            Message(speaker=speaker, text=text, id=str(n), at=start + timedelta(minutes=n))
            for n, (speaker, text) in enumerate(chat)
        )
    return family, siblings


def demo(path: Folder = None) -> None:
    """Tell a small story, and show how the prompt changes with who is in the room."""
    today = datetime.now(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
    tenant = f"demo-{today.date()}"  # the story is dated from today, so each day has its own
    print("Opening Neo4j. From cold, this takes about half a minute.", file=sys.stderr)
    with open_brain(path, "juno", tenant, create=True) as brain:
        rooms = tell_story(brain, today)
        names = {person.id: person.name for person in brain.people()}
        titles = [f"{r.id}: {', '.join(names[m] for m in r.members)}" for r in rooms]
        contexts = [room.context("ana", QUESTION) for room in rooms]

    show("\nJuno, an agent, is in two chats. It has been told who is whose family, that Sam works")
    show("with Ana, and (in the siblings' chat alone) that Sam is Ana's partner.\n")
    chats = (FAMILY_CHAT, SIBLINGS_CHAT)
    show_table(titles, [["\n".join(f"{names[s]}: {t}" for s, t in c) for c in chats]], wide=True)
    show(f'\nIn each, Ana asks: "{QUESTION}" These are Juno\'s prompts.\n')
    headers = [f"{room.id} ({c.tokens} tokens)" for room, c in zip(rooms, contexts, strict=True)]
    show_table(headers, [[context.prompt for context in contexts]], wide=True)
    show("\nRosa heard of neither the romance nor the quarrel, so where she is present they are")
    show("not in the prompt at all. To look further:\n")
    where = f"--agent juno --tenant {tenant}" + (
        f" --path {shlex.quote(str(path))}" if path else ""
    )
    for command in ("circle ana", "context siblings ben --explain"):
        show(f"  {shlex.quote(program())} {command} {where}")
