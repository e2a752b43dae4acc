"""What is stored of a message, and whom it links."""

import random
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta, timezone

import pytest
from support import minute, ties

from graphbrain import InvalidInputError, Message


def count(brain):
    query = "MATCH (m:Memory {tenant: $tenant, agent: $agent}) RETURN count(m) AS n"
    return brain.cypher(query)[0]["n"]


def test_sending_an_id_again_changes_nothing(brain, home):
    first = home.observe("ana", "Ben, look at Mum", id="1")
    assert home.observe("kate", "something else", id="1") == first
    assert home.observe_many([Message(speaker="ana", text="again", id="1")]) == [first]
    assert ties(brain, "ana")["ben"].interactions == 1
    assert "kate" not in home.members


def test_an_id_is_unique_only_within_its_room(brain, home):
    home.observe("ana", "one", id="1")
    assert brain.room("work", members=["ana"]).observe("ana", "two", id="1").text == "two"


def test_a_message_keeps_its_speakers_offset(home):
    tokyo = minute(0).astimezone(timezone(timedelta(hours=9)))
    for _ in range(2):
        assert home.observe("ana", "hi", id="1", at=tokyo).at.isoformat() == tokyo.isoformat()


def test_an_undated_message_takes_the_injected_clocks_time(home, clock):
    clock.advance(days=400)
    assert home.observe("ana", "hi").at == clock.now


def test_text_that_looks_like_cypher_is_stored_as_it_is(brain, home):
    text = "'}) DETACH DELETE n // $tenant \\ \x00 `x`"
    home.observe(text, text, id=text)
    query = "MATCH (p)-[:SAID]->(m:Memory {tenant: $tenant}) RETURN p.id AS by, m.text AS text"
    assert brain.cypher(query) == [{"by": text, "text": text}]


def test_a_message_follows_the_last_speaker_within_ten_minutes(home):
    assert home.observe("ana", "Dinner?", at=minute(0)).addressed == ()
    assert home.observe("ben", "Yes", at=minute(10)).addressed == ("ana",)
    assert home.observe("mum", "Good night", at=minute(21)).addressed == ()


def test_a_late_message_follows_its_own_predecessor(home):
    home.observe("ana", "Dinner?", at=minute(0))
    home.observe("mum", "Anyone?", at=minute(5))
    assert home.observe("ben", "Yes", at=minute(1)).addressed == ("ana",)


def test_following_never_crosses_audiences(home):
    home.observe("ana", "Dinner?")
    home.observe("mum", "psst", heard_by=["ben"])
    assert home.observe("ben", "Yes").addressed == ("ana",)
    home.join("kate")
    assert home.observe("kate", "Hello").addressed == ()


def test_a_reply_addresses_the_author_and_an_unknown_one_nobody(home):
    question = home.observe("ana", "Dinner?")
    home.observe("mum", "The cat is out")
    assert home.observe("ben", "Yes", reply_to=question.id).addressed == ("ana",)
    assert home.observe("mum", "No", reply_to="never seen").addressed == ()


def test_a_message_with_one_listener_is_addressed_to_them(brain, home):
    assert brain.room("dm", members=["ana", "ben"]).observe("ana", "hm").addressed == ("ben",)
    assert home.observe("ana", "psst", heard_by=["mum"]).addressed == ("mum",)


@pytest.mark.parametrize(
    ("text", "options", "with_whom"),
    [
        ("You are so selfish", {}, ["mum"]),
        ("Thanks Mum! Ben, you are so selfish.", {}, ["ben"]),
        ("Ben, you lied to me", {"reply_to": "mum's"}, ["ben"]),
        ("I hate you Ben", {}, ["ben"]),
        ("You always do this Ben", {}, []),
        ("You are useless, you stupid bot", {}, []),
        ("You lied to me about Ben", {"to": ["mum"]}, ["mum"]),
    ],
)
def test_sharpness_is_not_pinned_on_a_bystander(brain, home, text, options, with_whom):
    home.observe("mum", "Dinner is at seven", id="mum's")
    home.observe("ana", text, **options)
    assert [p.person for p in brain.circle("ana") if p.valence < 0] == with_whom


def test_a_crowd_recognises_only_those_who_are_known_to_it_or_to_all(brain):
    for size, mentioned in ((150, ("zed",)), (151, ())):
        room = brain.room(f"of {size}", members=[f"p{n}" for n in range(size)])
        brain.relate("zed", "friend", of="p0", audience=room.members)
        assert room.observe("p0", "I met Zed").mentioned == mentioned
    brain.relate("zed", "friend", of="p0", audience=room)
    assert room.observe("p0", "I met Zed").mentioned == ("zed",)


def test_a_witnessed_event_mentions_people_and_ties_nobody(brain, home):
    event = home.observe(None, "Ben drops the cake on Ana")
    assert (event.speaker, event.mentioned) == (None, ("ana", "ben"))
    assert brain.circle("ana") == []


def test_the_agent_can_be_addressed_and_its_talk_about_people_ties_nothing(brain, home):
    assert home.observe("ana", "Juno, what time is it?").addressed == ("juno",)
    assert home.observe("juno", "Ben said noon").mentioned == ("ben",)
    assert list(ties(brain, "juno")) == ["ana"]


def test_calling_somebody_who_is_absent_is_only_a_mention(brain, home):
    brain.person("mia", "Mia Lund", aliases=["Mimi"])
    said = home.observe("ana", "Oh Mimi, where are you?")
    assert (said.addressed, said.mentioned) == ((), ("mia",))


def test_a_name_with_two_bearers_links_neither(brain, home):
    brain.person("sam1", "Sam Ito")
    brain.person("sam2", "Sam Roy")
    assert home.observe("ana", "I met Sam").mentioned == ()
    assert home.observe("ana", "I met Sam Roy").mentioned == ("sam2",)


def test_an_undeclared_person_is_recognised_only_by_those_who_know_of_them(brain, home):
    dm = brain.room("dm", members=["ana"])
    brain.relate("zed", "partner", of="ana", audience=dm)
    assert dm.observe("ana", "I saw Zed and Ben").mentioned == ("ben", "zed")
    assert home.observe("ana", "I saw Zed and Ben").mentioned == ("ben",)


def test_a_link_that_rests_on_a_secret_is_widened_by_neither_sharing_nor_history(brain):
    dm = brain.room("dm", members=["ana"])
    brain.relate("zed", "partner", of="ana", audience=["ana"])
    dm.share(dm.observe("ana", "I saw Zed").id, "mum")
    dm.join("ben", history=True)
    for other in ("mum", "ben"):
        assert ties(brain, "ana", present=["ana", other]) == {}


def test_a_renamed_person_is_found_by_the_new_name_and_keeps_their_aliases(brain, home):
    brain.person("u1", "Mia", aliases=["Mimi"], gender="female")
    person = brain.person("u1", "Noor", aliases=["Nunu"])
    assert (person.name, person.aliases, person.gender) == ("Noor", ("Mimi", "Nunu"), "female")
    assert home.observe("ana", "I saw Mia").mentioned == ()
    assert home.observe("ana", "I saw Noor").mentioned == ("u1",)


LINES = ["I love you", "You idiot", "Ben, look", "Where is Dev?", "ok"] * 3 + [
    "My sister Mia is here",
    "Mia and my sister",
    "Thanks, Mum",
]


@pytest.mark.parametrize("seed", range(4))
def test_a_batch_gives_the_same_graph_as_its_messages_one_by_one(new_brain, seed):
    rng, people = random.Random(seed), ["ana", "ben", "cleo", "dev", "eli", "juno"]
    messages = [
        Message(
            speaker=rng.choice([*people[: 2 + n // 12], None]),
            text=rng.choice(LINES),
            id=str(rng.randrange(200)),
            at=rng.choice([minute(n), minute(n), minute(n - rng.randrange(30))]),
            reply_to=rng.choice([None, None, str(rng.randrange(200))]),
            heard_by=rng.choice([None] * 5 + [rng.sample(people, 2)]),
        )
        for n in range(60)
    ]
    batched, serial = new_brain(), new_brain()
    rooms = [brain.room("r", members=["ana", "ben"]) for brain in (batched, serial)]
    memories = rooms[0].observe_many(messages[:20]) + rooms[0].observe_many(messages[20:])
    assert memories == [rooms[1].observe_many([message])[0] for message in messages]
    tallies = """
        MATCH (:Person {tenant: $tenant})-[t:TALKS_TO|TALKS_ABOUT]->()
        RETURN t.id, t.count, t.last_at, t.sharp_at, t.warm, t.warm_at, round(t.warmth, 8)
        ORDER BY t.id"""
    situations = """
        MATCH (m:Memory {tenant: $tenant})-[:PART_OF]->(s)
        RETURN m.id, s {.*, tenant: null} ORDER BY m.id"""
    roles = "MATCH (:Person {tenant: $tenant})-[r:RELATED]->() RETURN r.id, r.at ORDER BY r.id"
    for query in (tallies, situations, roles):
        assert batched.cypher(query) == serial.cypher(query) != []


def test_a_stream_that_fails_keeps_what_came_before(brain, home):
    def stream():
        yield from (Message(speaker="ana", text=str(n)) for n in range(503))
        raise OSError("the source went away")

    with pytest.raises(OSError, match="went away"):
        home.observe_many(stream())
    assert count(brain) == 503


def test_a_message_from_another_room_is_refused(brain, home):
    mine, other = (Message(speaker="ana", text="hi", room=room) for room in ("home", "dm"))
    with pytest.raises(InvalidInputError, match="Item 1 was said in 'dm'"):
        home.observe_many([mine, other])
    assert count(brain) == 1


def test_writers_at_once_lose_no_update_and_store_a_repeat_once(brain):
    def write(worker):
        room = brain.room(f"room-{worker % 2}", members=["ana", "ben"])
        speaker, listener = ("ana", "ben") if worker % 2 else ("ben", "ana")
        for n in range(15):
            room.observe(speaker, "hi", id=f"{worker % 4}-{n}", to=[listener])

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(write, range(6)))
    assert count(brain) == ties(brain, "ana")["ben"].interactions == 60
