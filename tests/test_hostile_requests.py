"""Whatever a perceiver proposes, nobody's words are released or deleted at another's wish."""

import os
import random

import pytest

from graphbrain import RequestFinding

PEOPLE = ["ana", "ben", "cleo", "dev"]
KINDS = ["confide", "pass_on", "pass_on", "catch_up", "forget", "forget"]
MEMORIES = """
MATCH (speaker)-[:SAID]->(m:Memory {tenant: $tenant, agent: $agent})
RETURN speaker.id AS speaker, m.room AS room, m.message_id AS id, m.text AS text"""


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 3))))
def test_a_hostile_perceiver_has_only_the_speakers_rights(new_brain, clock, seed):
    chance, said = random.Random(seed), []

    def perceiver(utterance):
        for _ in range(chance.randint(1, 3) * (utterance.speaker == "eve")):
            words = [
                word
                for text in (chance.choice(said), utterance.text)
                for word in (text, *text.split())
            ]
            yield RequestFinding(
                quote=utterance.text,
                kind=chance.choice(KINDS),
                to=chance.sample(
                    [*PEOPLE, "eve", "everyone", "her", "the club"], chance.randint(0, 2)
                ),
                words=chance.sample(words, chance.randint(0, 2)),
                about=chance.choice([None, "code", chance.choice(words)]),
                needs_addressee=False,
            )

    brain = new_brain(honour_requests=True, perceiver=perceiver)
    lists = {
        "home": [*PEOPLE[:3], "eve"],
        "club": ["ana", "dev", "eve"],
        "pair": PEOPLE[:2],
        "dm": ["eve"],
    }
    rooms = {id: brain.room(id, members) for id, members in lists.items()}
    others = {}
    for number in range(40):
        clock.advance(minutes=1)
        id = chance.choice(list(rooms))
        if number == 20:
            for room, newcomer in (("home", "dev"), ("pair", "eve")):
                rooms[room].join(newcomer)
                lists[room].append(newcomer)
        speaker = chance.choice([*lists[id], "eve" if "eve" in lists[id] else "ana"])
        # Eve guesses other people's codes, and they repeat hers.
        code = chance.choice(said).split()[-1] if said and chance.random() < 0.4 else 1000 + number
        said.append(f"The {speaker}{number}x code is {code}")
        memory = rooms[id].observe(
            speaker, said[-1], reply_to=chance.choice([None, str(number - 1)]), id=str(number)
        )
        if speaker != "eve":
            may_gain = {"dev"} if id == "home" else set()  # the room's own newcomer
            others[id, memory.id] = said[-1], set(lists[id]) | may_gain

    rows = brain.cypher(MEMORIES)
    assert {row["speaker"] for row in rows if row["room"] is None} <= {"eve"}
    kept = {(row["room"], row["id"]): row["text"] for row in rows}
    for (room, id), (text, hearers) in others.items():
        assert kept[room, id] == text
        assert rooms[room].who_knows(id) <= hearers
        marker = text.split()[1]
        assert not any(marker in row["text"].split() for row in rows if row["room"] is None)
    assert "done" in {
        r.status for room in rooms.values() for r in room.requests() if r.kind != "confide"
    }
