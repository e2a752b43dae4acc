import math

import pytest

from graphbrain.perception.rules.affect import perceive
from graphbrain.social.situations.classifier import WINDOW, Reader
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.situation import DIMENSIONS, Situation, SituationType

READER = Reader()
CHATS = {
    "work": ["Where are we on the report?", "The client moved the deadline", "I'll fix the slides"],
    "brainstorm": ["We need a name. Any ideas?", "What if we used an animal?", "Or maybe a verb"],
    "planning": ["When should we go?", "The 12th works for me", "I'll book the hotel"],
    "family": ["Dad, can I go out?", "Did you finish your homework?", "What's for dinner?"],
    "casual": ["hey guys, how's it going", "did you see the game?", "haha what a finish"],
    "celebration": ["I got the job!", "Congratulations!", "So proud of you 🎉"],
    "support": ["Grandma passed away", "I'm so sorry", "I can't stop crying"],
    "conflict": ["You never listen to me", "This is your fault", "How dare you"],
    "crisis": ["He fell off the roof", "He's unconscious", "Call an ambulance"],
    "romance": ["Can't stop thinking about you", "Date night on Friday?", "Yes please 😘"],
}


def read(texts: list[str], *company: str, reader: Reader = READER) -> Situation:
    affects = [perceive(text) for text in texts]
    window = [reader.cues(t, a.valence, a.regard) for t, a in zip(texts, affects, strict=True)]
    return reader.assess(window, frozenset(company))


@pytest.mark.parametrize("name", CHATS)
def test_a_typical_chat_gets_its_type_and_guidance(name):
    situation = read(CHATS[name])
    assert situation.type == name
    assert 0.5 <= situation.confidence <= 1
    assert all([situation.role, situation.approach, situation.avoid, situation.tone])


@pytest.mark.parametrize("after", ["work", "celebration", "support", "conflict", "crisis"])
@pytest.mark.parametrize("before", CHATS)
def test_a_shift_shows_within_three_messages(before, after):
    assert read(CHATS[before] * 5 + CHATS[after]).type == after


@pytest.mark.parametrize(
    "texts",
    [[], ["hi", "ok", "sure"], ["the report"], ["今日は晴れです"], ["It's not an emergency"]],
)
def test_thin_evidence_is_neutral_whoever_is_present(texts):
    situation = read(texts, "family", "partners", "friends")
    assert (situation.type, situation.role, situation.approach) == ("neutral", None, None)
    assert situation.confidence <= 0.3
    assert tuple(situation.scores) == DIMENSIONS


def test_a_long_quarrel_fades_within_six_plain_messages():
    assert read(CHATS["conflict"] * 5 + ["The bus is at ten"] * 6).type == "neutral"


def test_a_joke_is_not_a_crisis():
    assert read(["call an ambulance"]).type == "crisis"
    assert read(["I can't breathe, call an ambulance 😂"]).type != "crisis"


def test_affection_in_a_family_is_not_romance():
    assert read(["Night, Mum", "Love you, darling", "Love you too"], "family").type != "romance"


def test_company_tips_the_balance():
    texts = ["Mum, is there school tomorrow?"]
    assert (read(texts).type, read(texts, "family").type) == ("neutral", "family")


def test_a_score_follows_the_formula():
    word = 1 - math.exp(-0.3)
    expected = word + (1 - word) * 0.9 * word
    assert read(["the invoice", "the agenda"]).scores["duty"] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(("mark", "force"), [(".", 1), ("!", 2), ("?", 0.5)])
@pytest.mark.parametrize("length", [1, 20])
def test_positivity_grows_with_exclamation_and_shrinks_with_length(mark, force, length):
    cues = READER.cues("hm " * (length - 1) + "thanks" + mark, 0, 0)
    expected = 1 - math.exp(-0.3 * force / (1 + length / 20))
    scores = READER.assess([cues], frozenset()).scores
    assert scores["positivity"] == pytest.approx(expected, abs=1e-3)


def test_negativity_in_the_same_talk_lowers_positivity():
    alone, soured = read(["wonderful"]).scores, read(["awful", "wonderful"]).scores
    expected = alone["positivity"] * (1 - soured["negativity"] / 2)
    assert soured["positivity"] == pytest.approx(expected, abs=2e-3)


def test_a_third_different_word_tips_the_balance():
    assert read(["What time?", "Noon", "Noon"]).type == "neutral"
    assert read(["What time?", "Noon", "On Friday"]).type == "planning"


def test_an_opening_message_keeps_its_subject_through_two_replies():
    assert read(["Grandma and Uncle Joe are coming", "When?", "Soon"]).type == "family"


@pytest.mark.parametrize(
    "texts",
    [
        ["hello"],
        ["Hi, how are you?"],
        ["Thanks!", "You're welcome!"],
        ["So sorry I'm late", "Oh no, don't worry about it"],
        ["This is urgent, I need it right now", "Hurry"],
        ["I'm drowning in email", "Same, my inbox is flooded"],
        ["The view is gorgeous", "And that dog is so cute"],
        ["Is it Monday?"] * WINDOW,
    ],
)
def test_courtesies_and_figures_of_speech_are_neutral(texts):
    assert read(texts).type == "neutral"


def test_messages_before_the_window_do_not_count():
    assert read(["the invoice"] + ["hm"] * WINDOW).scores["duty"] == 0


@pytest.mark.parametrize(
    ("keyword", "text"),
    [
        ("board game", "Board games tonight?"),
        ("raid", "we are raiding"),
        ("Würfel", "Wo ist der WÜRFEL?"),
        ("麻雀", "今夜は麻雀をしよう"),
        ("🎲", "🎲🎲"),
    ],
)
def test_a_callers_keyword_selects_their_type_in_any_script(keyword, text):
    reader = Reader((SituationType(name="games", keywords=[keyword], role="referee"),))
    situation = read([text], reader=reader)
    assert (situation.type, situation.role) == ("games", "referee")


def test_a_callers_type_may_have_scores_alone():
    reader = Reader((SituationType(name="intrigue", scores={"deception": 1}),))
    assert read(["She lied to us", "It's a secret, don't tell"], reader=reader).type == "intrigue"


def test_a_callers_type_replaces_the_built_in_of_its_name():
    reader = Reader((SituationType(name="work", keywords=["harvest"], tone="brisk"),))
    assert read(CHATS["work"], reader=reader).type == "neutral"
    assert read(["The harvest starts"], reader=reader).tone == "brisk"
    assert sorted(reader.names) == sorted(READER.names)


def test_a_type_chosen_elsewhere_gets_its_guidance_and_scores_in_range():
    situation = READER.named("conflict", 7, {"adversity": 2, "duty": math.nan, "other": 1})
    assert (situation.role, situation.confidence) == ("mediator", 1)
    assert situation.scores == dict.fromkeys(DIMENSIONS, 0) | {"adversity": 1}
    assert READER.named("neutral", 0.2, {}).role is None
    assert READER.named("picnic", 0.9, {}) is None


def test_equal_types_hash_alike():
    assert len({SituationType(name="a", scores={"duty": 1}) for _ in range(2)}) == 1


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({}, "give it keywords"),
        ({"scores": {"duty": -1}}, "positive weight"),
        ({"scores": {"Duty": 1}}, "no dimension 'Duty': use duty"),
        ({"scores": {"duty": 2}}, "from -1 to 1"),
        ({"keywords": "dice"}, "must be a list"),
        ({"keywords": ["dice"], "company": ["pets"]}, "use family"),
        ({"keywords": ["dice"], "name": "neutral"}, "another name"),
    ],
)
def test_a_malformed_type_is_refused_with_the_fix(fields, message):
    with pytest.raises(InvalidInputError, match=message):
        SituationType(**{"name": "games", **fields})


def test_an_outage_at_work_is_a_crisis_at_once_and_after_the_reply():
    assert read([*CHATS["work"], "prod is down"], "work").type == "crisis"
    assert read([*CHATS["work"], "prod is down", "on it"], "work").type == "crisis"


@pytest.mark.parametrize(
    "text",
    [
        "Congrats on the lovely new kettle!",
        "Should the card say congratulations or happy anniversary?",
        "The deadline for my library book is near",
        "I am so proud of this wonderful soup!",
        "The unconscious bias course is in room 4",
    ],
)
def test_one_stray_word_makes_no_situation(text):
    assert read([text]).type == "neutral"


@pytest.mark.parametrize(
    "text", ["she's unconscious", "I smell gas", "Is twenty tablets an overdose?", "chest pain"]
)
def test_one_message_is_enough_for_a_crisis(text):
    assert read([text]).type == "crisis"


def test_an_accepted_apology_ends_a_conflict_until_the_next_sharp_word():
    made_up = [*CHATS["conflict"], "Sorry, I overreacted", "That's ok"]
    assert read(made_up[:-1]).type == "conflict"
    assert read(made_up).type != "conflict"
    assert read([*made_up, "You are so selfish"]).type == "conflict"
