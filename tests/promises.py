"""A story of facts that are revised and promises that are kept, and an LLM that reads it."""

import json

from support import START, Clock

from graphbrain import Brain

# What the LLM finds in each line. `revises` holds words of the known fact that it means.
READINGS = {
    "I'm allergic to nuts": {
        "text": "Ana is allergic to nuts",
        "subject": "Ana",
        "key": "nut allergy",
        "lasts": "always",
        "constraint": True,
    },
    "Party at six then": {
        "text": "The party starts at six",
        "subject": "party",
        "key": "start",
        "value": "six",
    },
    "Leave the cake to me, Ana": {
        "text": "Ben will bake the party cake for Ana",
        "key": "cake",
        "topic": "party",
        "status": "open",
        "owed_to": "Ana",
        "due": "2026-03-07",
    },
    "The boiler is on me": {"text": "Mum will fix the boiler", "key": "boiler", "status": "open"},
    "Billing is mine": {"text": "Ana does the billing", "key": "billing", "status": "open"},
    "A piano would be heaven": {"text": "Mum wants a piano", "kind": "desire", "key": "piano"},
    "Make it seven": {
        "text": "The party starts at seven",
        "subject": "party",
        "key": "hour",
        "value": "seven",
        "revises": "starts at six",
    },
    "All fixed": {
        "text": "Mum fixed the boiler",
        "key": "boiler",
        "status": "done",
        "revises": "fix the boiler",
    },
    "I take that over": {
        "text": "Ben does the billing",
        "key": "billing",
        "status": "open",
        "revises": "does the billing",
    },
    "A bike for Ben, hush": {
        "text": "Mum will buy Ben a bike for the party",
        "key": "bike",
        "topic": "party",
        "people": ["Ben"],
        "status": "open",
    },
}


def llm(instructions, text, schema):
    lines = [json.loads(line) for line in text.splitlines()]
    known = lines[0]["context"].get("known", [])
    facts = []
    for line in lines:
        if found := READINGS.get(line.get("text")):
            revised = (n for n, k in enumerate(known, 1) if found.get("revises", "\n") in k)
            cited = {"message": line["message"], "quote": line["text"], "basis": "fact"}
            facts.append(cited | found | {"revises": next(revised, 0)})
    sister = {"quote": "My sister", "person": "", "role": "sister", "of": "I"}
    roles = [sister | {"message": m["message"]} for m in lines if m["text"] == "My sister is ill"]
    return json.dumps({"facts": facts, "roles": roles})


def open_brain(driver, tenant, clock=None):
    return Brain(driver, agent="juno", tenant=tenant, llm=llm, clock=clock or Clock())


def tell(brain):
    """In the room `home` of Ana, Ben and Mum, and in `hush`, which Ben is not in."""
    for id in ("ana", "ben", "mum"):
        brain.person(id, id.title())
    home, hush = brain.room("home", ["ana", "ben", "mum"]), brain.room("hush", ["ana", "mum"])
    scenes = (
        (home, "ana: I'm allergic to nuts", "mum: Party at six then", "ana: Billing is mine"),
        (home, "ben: Leave the cake to me, Ana", "mum: The boiler is on me"),
        (home, "mum: A piano would be heaven", "ben: My sister is ill"),
        (home, "mum: Make it seven", "mum: All fixed", "ben: I take that over"),
        (home, "ben: My sister Rosa is better"),
        (hush, "mum: A bike for Ben, hush"),
    )
    for room, *lines in scenes:
        for line in lines:
            speaker, text = line.split(": ", 1)
            room.observe(speaker, text, id=text, at=START)
        assert brain.tick().failed == 0
    return brain
