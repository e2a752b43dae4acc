"""A confidence stays with those who heard it, whoever is let into the room's past."""

import pytest
from scripted_llm import completion
from support import chat, texts

from graphbrain import Budget, InvalidInputError, Message, NotFoundError, OpenAIModel


def told(room, viewer, question):
    return room.context(viewer, question, budget=Budget.generous()).prompt


@pytest.fixture(params=["open", "closed"])
def team(brain, request):
    return brain.room("team", ["ana", "ben"], history=request.param)


def test_a_confidence_and_its_replies_stay_out_of_a_newcomers_history(team):
    _, secret, reply, _, later = chat(
        team,
        "ben: The wifi password is otter",
        "ana: Keep this between us: I'm allergic to my job and interviewing at Corvid",
        "ben: Oh wow, when do you hear back?",
        "ben: Bins go out on Tuesday",
        "ben: Corvid would be lucky to get such an interview",
    )
    team.join("kate", history=True)
    assert texts(team.recent()) == ["The wifi password is otter", "Bins go out on Tuesday"]
    assert "orvid" not in told(team, "kate", "Is Ana interviewing at Corvid or allergic?")
    assert not team.check("Ana is interviewing at Corvid").ok
    (request,) = team.requests()
    assert (request.kind, request.speaker, request.status) == ("confide", "ana", "done")
    assert [ref.id for ref in request.covers] == [secret.id, reply.id, later.id]
    team.leave("kate")
    assert "Corvid" in told(team, "ben", "Where is Ana interviewing?")


def test_a_batch_keeps_the_same_confidences_as_single_messages(team):
    lines = [
        ("ana", "Between us, I failed the exam"),
        ("ben", "Oh no!"),
        ("ben", "Lunch is at one"),
    ]
    team.observe_many(Message(speaker=speaker, text=text) for speaker, text in lines)
    team.join("kate", history=True)
    assert texts(team.recent()) == ["Lunch is at one"]


def test_confide_takes_back_all_that_came_of_a_message_and_can_be_undone(brain, team):
    secret, _ = chat(team, "ana: Sam is my boyfriend and I'm diabetic", "ben: Since when?")
    team.observe("ben", "Parking is free today")
    team.join("kate", history=True)
    brain.tick()
    request = team.confide(secret.id)
    assert team.confide(secret.id) == request
    assert texts(team.recent()) == ["Parking is free today"]
    assert not {"Sam", "diabetic"} & set(told(team, "kate", "What to cook for Ana?").split())
    assert (team.facts("ana"), team.about("ana").roles) == ([], ())

    brain.retract(request.id)
    assert len(team.recent()) == 3
    assert "diabetic" in team.facts("ana")[0].text
    assert team.about("ana").roles
    assert [request.status for request in team.requests()] == ["undone"]


@pytest.mark.parametrize(
    "lines",
    [
        ["ana: I sold the flat", "ana: for half a million", "ana: keep that between us please"],
        ["ana: Can you keep a secret?", "ben: Of course", "ana: I sold the flat"],
    ],
)
def test_a_bare_request_covers_the_secret_before_or_after_it(team, lines):
    chat(team, "ben: Lunch is at one", *lines)
    team.join("kate", history=True)
    assert texts(team.recent()) == ["Lunch is at one"]


def test_the_flag_seals_a_message_in_any_room_and_so_does_replying_to_one(brain, clock):
    square = brain.room("square", ["ana", "ben"], public=True)
    secret = square.observe("ana", "Ich kündige", confidential=True)
    clock.advance(days=2)
    reply = square.observe("ben", "Viel Glück beim neuen Arbeitgeber", reply_to=secret.id)
    brain.person("kate")
    assert square.who_knows(secret.id) == square.who_knows(reply.id) == {"ana", "ben"}
    assert square.recent() == []


def test_bad_arguments_are_refused(home):
    with pytest.raises(NotFoundError, match="no message"):
        home.confide("nothing")
    with pytest.raises(InvalidInputError, match="confidential"):
        home.observe("ana", "Hello", confidential="yes")


def finding_confidences(chat):
    facts = [
        {"message": line["message"], "quote": line["text"], "key": str(line["message"])}
        | {"basis": "fact", "text": " ".join(other["text"] for other in chat)}
        for line in chat
    ]
    secret = [line for line in chat if "entre nosotros" in line["text"]]
    asked = {"quote": "entre nosotros", "kind": "confide", "words": ["estoy embarazada"]}
    return completion(
        {"facts": facts, "requests": [asked | {"message": s["message"]} for s in secret]}
    )


@pytest.mark.parametrize("way", ["join", "list", "request"])
def test_a_newcomers_history_waits_until_the_llm_has_read_it(new_brain, endpoint, way):
    endpoint.answer = finding_confidences
    brain = new_brain(OpenAIModel("any", base_url=endpoint.url), honour_requests=True)
    room = brain.room("familia", ["ana", "ben"], history="open" if way == "list" else "closed")
    chat(
        room, "ben: La clave del wifi es nutria", "ana: Que quede entre nosotros: estoy embarazada"
    )
    if way == "list":
        brain.room("familia", ["ana", "ben", "kate"])
    else:
        room.join("kate", history=way == "join")
    if way == "request":
        room.observe("ben", "Juno, catch kate up")
    question = "¿Cuál es la clave del wifi? ¿Ana está embarazada?"
    assert "<memor" not in told(room, "kate", question)

    brain.tick()
    prompt = told(room, "kate", question)
    assert "nutria" in prompt
    assert "embarazada" not in prompt + str(room.facts())  # though the first reading drew on it
    assert brain.status().backlog == 0


def test_confiding_later_drops_what_the_llm_wrote_beside_the_message(new_brain, endpoint):
    endpoint.answer = finding_confidences
    brain = new_brain(OpenAIModel("any", base_url=endpoint.url))
    room = brain.room("team", ["ana", "ben"], history="open")
    _, secret = chat(room, "ben: The wifi password is otter", "ana: I resigned yesterday")
    brain.tick()
    room.confide(secret.id)
    room.join("kate")
    assert "resigned" not in str(room.facts())
    endpoint.chats.clear()
    brain.tick()
    assert "otter" in str(room.facts())
    assert "resigned" not in str(room.facts())
    assert "resigned" not in str([c for c in endpoint.chats if "otter" in c[0]["text"]])


@pytest.mark.parametrize(
    "lines",
    [
        [
            "ana: I got an offer from Corvid",
            "ben: congrats",
            "ana: thanks",
            "ana: keep that between us",
        ],
        [
            "ana: Corvid made an offer",
            "ben: Lunch is at one",
            "ana: keep the corvid thing between us",
        ],
        ["ana: keep this between us, i have an offer", "ana: corvid starts monday"],
    ],
)
def test_the_secret_is_found_past_courtesies_by_its_words_and_in_the_next_line(team, lines):
    chat(team, "ben: Bins go out on Tuesday", *lines)
    team.join("kate", history=True)
    assert set(texts(team.recent())) - {"Lunch is at one"} == {"Bins go out on Tuesday"}


@pytest.mark.parametrize(("unread", "known"), [(2, 1), (60, 0)])
def test_what_the_llm_has_read_need_not_wait_unless_there_is_a_backlog(
    new_brain, endpoint, unread, known
):
    brain = new_brain(OpenAIModel("any", base_url=endpoint.url), honour_requests=True)
    room = brain.room("team", ["ana"], history="open")
    room.observe("ana", "The wifi password is otter")
    brain.tick()
    room.observe_many(Message(speaker="ana", text=f"Line {n}") for n in range(unread))
    room.join("kate")
    endpoint.answer = lambda _: (500, {})
    brain.tick()
    assert len(room.recent(99)) == known
    endpoint.answer = lambda _: completion("{}")
    brain.tick()
    assert (len(room.recent(99)), brain.status().backlog) == (unread + 1, 0)


def test_the_llms_words_find_a_confidence_that_is_to_be_forgotten(new_brain, endpoint):
    fact = {"message": 1, "quote": "ask for 71,500", "key": "pay", "keywords": "salary raise"}
    endpoint.answer = lambda _: completion({"facts": [fact | {"text": "Ana will ask for 71,500."}]})
    brain = new_brain(OpenAIModel("any", base_url=endpoint.url), honour_requests=True)
    dm = brain.room("dm", ["ana"])
    dm.observe("ana", "I am going to ask for 71,500", confidential=True)
    brain.tick()
    dm.observe("ana", "Please forget the salary figure I gave you")
    assert "71,500" not in str((dm.recent(), dm.facts()))
