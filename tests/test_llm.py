import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from scripted_llm import completion
from support import chat, named, roles

from graphbrain import Brain, InvalidInputError, Message, OpenAIModel
from graphbrain.endpoints import tokens

SAID = "Mia, meine Schwester, kommt am Samstag"
ROLE = {
    "message": 1,
    "quote": "Mia, meine Schwester",
    "person": "Mia",
    "role": "sister",
    "of": "ana",
}
GOOD = {"roles": [ROLE]}


@pytest.fixture
def brain(new_brain, endpoint):
    return new_brain(llm=OpenAIModel("any", base_url=endpoint.url, timeout=5), llm_batch_size=4)


def is_pending(brain):
    return brain.tenant in [pending.tenant for pending in brain.pending(10**6)]


def test_one_call_gives_roles_stances_the_situation_and_taglines(brain, home, endpoint):
    chat(home, f"ana: {SAID}", "ben: Ana ist einfach die Beste")
    home.context("ana")
    assert (endpoint.chats, brain.status().backlog) == ([], 2)
    ben = {"message": 2, "quote": "ana ist  einfach"}
    endpoint.answer = lambda _: completion(
        GOOD
        | {
            "stances": [ben | {"toward": "Ana", "value": 0.9}],
            "situation": [ben | {"type": "planning", "confidence": 0.8}],
            "taglines": [ben | {"person": "ben", "tagline": "Anas <Fan>", "status": "Freut sich"}],
        }
    )
    done = brain.tick()
    assert (len(endpoint.chats), done.batches, done.extracted, done.dropped) == (1, 1, 4, 0)
    assert roles(brain, *named(brain, "Mia"), "ana", present=["mum"]) == ["sister"]
    assert roles(brain, *named(brain, "Mia"), "ana", present=["zed"]) == []
    assert brain.stance("ben", toward="ana").value == 0.9
    context = home.context("ana")
    assert (context.situation.type, context.situation.confidence) == ("planning", 0.8)
    assert "<tagline>Anas &lt;Fan&gt;</tagline><status>Freut sich</status>" in context.prompt
    assert (brain.tick().batches, brain.status().backlog, is_pending(brain)) == (0, 0, False)


def test_no_call_mixes_audiences(brain, home, endpoint):
    for n in range(5):
        home.observe("ana", f"open {n}")
        home.observe("ana", f"whisper {n}", heard_by=["ben"])
    home.join("kate")
    home.observe("ana", "later 0")
    brain.tick()
    sent = [({m["text"].split()[0] for m in lines}, len(lines)) for lines in endpoint.chats]
    assert sent == [
        ({"open"}, 4),
        ({"whisper"}, 4),
        ({"open"}, 1),
        ({"whisper"}, 1),
        ({"later"}, 1),
    ]


@pytest.mark.parametrize(
    ("speaker", "text", "change"),
    [
        ("ana", SAID, {"quote": "Mia is my sister"}),
        ("ana", SAID, {"quote": ""}),
        ("ana", SAID, {"message": 7}),
        ("ana", SAID, {"person": "Zoe"}),
        ("ana", SAID, {"role": "overlord"}),
        ("ana", SAID, {"person": ["Mia"]}),
        ("ana", "Ist Mia, meine Schwester, da?", {}),
        ("ana", "Mia is not my sister", {"quote": "Mia is not my sister"}),
        ("juno", SAID, {}),
    ],
)
def test_an_extraction_that_its_message_does_not_bear_out_is_dropped(
    brain, home, endpoint, speaker, text, change
):
    chat(home, f"{speaker}: {text}", "ben: ok")
    endpoint.answer = lambda _: completion({"roles": [ROLE | change]})
    done = brain.tick()
    assert (done.extracted, done.dropped, len(brain.people())) == (0, 1, 4)


@pytest.mark.parametrize(
    "wrapping", ["```json\n%s\n```", '<think>{"roles": []}</think>%s', "Here you are: %s Enjoy!"]
)
def test_a_wrapped_reply_is_read(brain, home, endpoint, wrapping):
    home.observe("ana", SAID)
    endpoint.answer = lambda _: completion(wrapping % json.dumps(GOOD))
    assert brain.tick().extracted == 1


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((429, {"error": {"message": "slow down"}}), "429"),
        ((500, {}), "500"),
        ((200, {"hello": 1}), "no chat completion"),
        (completion(None, refusal="no"), "refused"),
        (completion(json.dumps(GOOD)[:-9], "length"), "cut off"),
        (completion(json.dumps(GOOD)[:-2]), "no complete JSON"),
        (completion("Bananas."), "no complete JSON"),
        (completion({"properties": {"roles": {"type": "array"}}}), "no complete JSON"),
    ],
)
def test_a_failed_call_loses_nothing_and_is_shown(brain, home, endpoint, answer, cause):
    home.observe("ana", SAID)
    endpoint.answer = lambda _: answer
    assert (brain.tick().failed, len(endpoint.chats), is_pending(brain)) == (1, 1, True)
    (failure,) = brain.status().errors
    assert (failure.room, failure.attempts, brain.status().backlog) == ("home", 1, 1)
    assert cause in failure.error
    endpoint.answer = lambda _: completion(GOOD)
    assert (brain.tick().extracted, brain.status().errors) == (1, ())


def test_a_timeout_leaves_the_batch_waiting(new_brain, endpoint):
    brain = new_brain(llm=OpenAIModel("any", base_url=endpoint.url, timeout=0.05))
    brain.room("dm", ["ana"]).observe("ana", SAID)
    endpoint.answer = lambda _: time.sleep(0.5) or completion(GOOD)
    assert (brain.tick().failed, brain.status().backlog) == (1, 1)
    assert "Timeout" in brain.status().errors[0].error


def test_a_message_that_always_fails_holds_back_no_other(brain, home, endpoint):
    home.observe_many(Message(speaker="ana", text=t) for t in ["a", "poison", *"bcdefg"])
    endpoint.answer = lambda lines: completion("No." if "poison" in str(lines) else {"roles": []})
    assert (brain.tick().batches, brain.status().backlog) == (1, 4)
    for _ in range(3):
        brain.tick()
    assert (
        [failure.messages for failure in brain.status().errors] == [brain.status().backlog] == [1]
    )


@pytest.mark.parametrize(("refused", "waiting"), [("", [4]), ("poison", [1])])
def test_a_400_splits_a_batch_only_if_its_text_is_the_cause(
    brain, home, endpoint, refused, waiting
):
    home.observe_many(Message(speaker="ana", text=t) for t in ["a", "poison", "b", "c"])
    refusal = 400, {"error": {"message": "No."}}
    endpoint.answer = lambda lines: refusal if refused in str(lines) else completion({"roles": []})
    for _ in range(5):
        brain.tick()
    assert [failure.messages for failure in brain.status().errors] == waiting


@pytest.mark.parametrize("ticks", [3, 5])  # the last failure halved them, or it did not
def test_batches_that_an_endpoint_split_are_joined_once_it_works(brain, home, endpoint, ticks):
    home.observe_many(Message(speaker="ana", text=t) for t in "abcdefgh")
    endpoint.answer = lambda _: completion("Sorry, no credit.")
    for _ in range(ticks):
        brain.tick()
    assert [failure.messages for failure in brain.status().errors] == [1] * 8
    endpoint.answer = lambda _: completion({"roles": []})
    endpoint.chats.clear()
    brain.tick()
    assert sorted(map(len, endpoint.chats)) == [1, 3, 4]
    assert (brain.status().backlog, brain.status().errors) == (0, ())


@pytest.mark.parametrize(
    ("limit", "sentence"), [(3_600, "Line {} is long. "), (2_500, "第{}行です。")]
)
def test_no_prompt_is_over_the_limit_and_no_text_is_left_out(new_brain, endpoint, limit, sentence):
    brain = new_brain(OpenAIModel("any", base_url=endpoint.url), llm_prompt_tokens=limit)
    room, numbers = brain.room("dm", ["ana"]), iter(range(10_000))
    texts = ["".join(sentence.format(next(numbers)) for _ in range(n)) for n in [1_500] + [30] * 20]
    texts[0] += SAID
    room.observe_many(Message(speaker="ana", text=text) for text in texts)
    nothing = {"roles": [], "insights": [], "summary": ""}
    endpoint.answer = lambda lines: completion(GOOD if SAID in str(lines) else nothing)
    brain.tick()
    brain.reflect()
    read, schemas = "", set()
    for request, lines in zip(endpoint.requests, endpoint.chats, strict=True):
        schema = request["response_format"]["json_schema"]["schema"]
        sent = [json.dumps(schema), *(message["content"] for message in request["messages"])]
        assert sum(map(tokens.count, sent)) <= limit
        schemas |= schema["properties"].keys()
        read += "".join(line["text"] for line in lines if "roles" in schema["properties"])
    assert schemas >= {"roles", "insights", "summary"}
    assert read == "".join(texts)
    assert roles(brain, *named(brain, "Mia"), "ana") == ["sister"]


def test_an_outage_ends_a_tick_after_three_calls(brain, home, endpoint):
    home.observe_many(Message(speaker="ana", text=str(n)) for n in range(40))
    endpoint.answer = lambda _: (503, {})
    assert (brain.tick().failed, brain.status().backlog) == (3, 40)


def test_an_endpoint_without_schemas_is_asked_plainly(brain, home, endpoint):
    home.observe("ana", SAID)
    refusal = 400, {"error": {"message": "response_format is not supported"}}
    endpoint.answer = lambda _: (
        refusal if "response_format" in endpoint.requests[-1] else completion(GOOD)
    )
    assert brain.tick().extracted == 1


def test_workers_at_once_read_each_message_once_and_block_no_writer(brain, home, endpoint):
    home.observe_many(Message(speaker="ana", text=str(n)) for n in range(16))
    endpoint.answer = lambda _: brain.person("zed") and completion({"roles": []})
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: brain.tick(), range(3)))
    assert sorted(int(m["text"]) for lines in endpoint.chats for m in lines) == list(range(16))


def test_a_batch_whose_lease_ran_out_is_applied_once(new_brain, endpoint):
    brain = new_brain(llm=OpenAIModel("any", base_url=endpoint.url), llm_lease=0.001)
    brain.room("dm", ["ana"]).observe("ana", SAID)
    others = []

    def overtaken(_):
        endpoint.answer = lambda _: completion(GOOD)
        others.append(brain.tick())
        return completion(GOOD)

    endpoint.answer = overtaken
    assert (brain.tick().extracted, others[0].extracted, brain.status().backlog) == (0, 1, 0)


def test_messages_wait_for_a_worker_that_has_an_llm(brain, home, driver, endpoint, clock):
    home.observe("ana", SAID)
    plain = Brain(driver, agent="juno", tenant=brain.tenant, clock=clock)
    plain.tick()
    assert (is_pending(plain), is_pending(brain), brain.tick().batches) == (False, True, 1)


def test_a_partial_reply_blanks_no_tagline(brain, home, endpoint):
    for words in (
        {"tagline": "A keen cook", "status": "Baking"},
        {"tagline": "", "status": "Eating"},
    ):
        home.observe("ana", "cake time", importance=0)
        item = {"message": 1, "quote": "cake", "person": "ana"} | words
        endpoint.answer = lambda _, item=item: completion({"taglines": [item]})
        brain.tick()
    hub = home.about("ana")
    assert (hub.stable_tagline, hub.current_status) == ("A keen cook", "Eating")


def test_a_bad_llm_is_refused_at_once(driver, monkeypatch):
    with pytest.raises(InvalidInputError, match="OpenAIModel"):
        Brain(driver, llm="gpt")
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(InvalidInputError, match="base_url or an api_key"):
        OpenAIModel("any")


def test_a_batch_that_is_read_late_does_not_overwrite_newer_words(brain, home, endpoint, clock):
    def describe(lines):
        item = {"message": 1, "quote": lines[0]["text"], "person": "ana"}
        return completion({"taglines": [item | {"status": lines[0]["text"]}]})

    home.observe("ana", "in hospital")
    endpoint.answer = lambda _: (500, {})
    brain.tick()
    clock.advance(days=1)
    home.observe("ana", "back home")
    endpoint.answer = describe
    assert (brain.tick().batches, home.about("ana").current_status) == (2, "back home")


def test_a_retracted_role_is_not_read_again(brain, home, endpoint):
    home.observe("ana", "My sister Mia is here")
    brain.retract(home.about("Mia").roles[0].id)
    endpoint.answer = lambda _: completion({"roles": [ROLE | {"quote": "My sister Mia"}]})
    brain.tick()
    assert home.about("ana").roles == ()


def test_a_model_that_contradicts_the_host_makes_no_namesake(brain, home, endpoint):
    brain.relate("ben", "brother", of="ana", audience=home)
    home.observe("ana", "ugh, Ben ate my toast")
    wrong = ROLE | {"quote": "Ben ate my toast", "person": "Ben", "role": "father"}
    endpoint.answer = lambda _: completion({"roles": [wrong]})
    assert (brain.tick().dropped, len(brain.people())) == (1, 4)


def test_an_ended_ex_is_an_ex(brain, home, endpoint):
    home.observe("ana", "Lo dejé con Tomás")
    ex = {"quote": "dejé con Tomás", "person": "Tomás", "role": "ex-partner", "ended": True}
    endpoint.answer = lambda _: completion({"roles": [ROLE | ex]})
    brain.tick()
    assert roles(brain, *named(brain, "Tomás"), "ana") == ["ex-partner"]
