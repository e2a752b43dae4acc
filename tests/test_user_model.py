"""UserModel: familiarity, stages, style and synthesis."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from scripted_llm import completion
from support import START

from graphbrain import InvalidInputError, Message, OpenAIModel, UserProfile, UserSignal


@pytest.fixture
def dm(brain):
    return brain.room("dm", ["ana"])


@pytest.fixture
def writer(new_brain, endpoint):
    """A brain whose LLM describes anybody as a runner."""
    endpoint.answer = lambda _: completion(
        {"summary": "A keen runner.", "style": ["dry"], "topics": ["running"]}
    )
    return new_brain(OpenAIModel("any", base_url=endpoint.url))


def say(room, text, times, speaker="ana"):
    return room.observe_many(Message(speaker=speaker, text=text) for _ in range(times))


def test_somebody_unknown_is_a_stranger(brain):
    assert brain.user_model.profile("zed") == UserProfile(person="zed", stage="stranger")


@pytest.mark.parametrize(
    ("messages", "stage"),
    [(1, "stranger"), (3, "acquaintance"), (7, "familiar"), (15, "friend"), (40, "confidant")],
)
def test_familiarity_grows_with_volume(brain, dm, messages, stage):
    say(dm, "Thank you, you are wonderful", messages)
    profile = brain.user_model.profile("ana")
    assert (profile.familiarity, profile.stage) == (messages / (messages + 10), stage)


@pytest.mark.parametrize("text", ["You are so selfish", "The bus is late"])
def test_no_amount_of_hostility_or_routine_makes_a_friend(brain, dm, text):
    say(dm, text, 60)
    assert brain.user_model.profile("ana").stage == "familiar"


def test_warmth_toward_others_does_not_outweigh_hostility_to_the_agent(brain, home):
    home.observe_many(Message(speaker="ana", text="I love you", to=["ben"]) for _ in range(45))
    home.observe("ana", "You are so selfish", to=["juno"])
    assert brain.user_model.profile("ana").stage == "familiar"


def test_a_week_away_makes_no_stranger_and_an_old_tie_fades_more_slowly(brain, dm):
    for person, days in (("new", 0), ("old", 270)):
        for n in range(20):
            at = START - timedelta(days=days if n == 0 else 0)
            brain.user_model.record(UserSignal(person=person, audience=dm, quality=1, at=at))

    def after(days, person):
        return brain.user_model.profile(person, at=START + timedelta(days=days))

    assert after(7, "new").stage == "friend"
    assert after(90, "new").familiarity == pytest.approx(2 / 3 * 0.5)
    assert after(90, "old").familiarity == pytest.approx(2 / 3 * 0.5**0.25)


@pytest.mark.parametrize(
    ("text", "style"),
    [
        ("k lol", ("terse", "casual")),
        ("Could you kindly confirm the figures for March?", ("formal", "asks a lot")),
        ("word " * 40, ("wordy",)),
        ("今日は駅の近くの新しい店で昼ご飯を食べた 😀", ("uses emoji",)),
    ],
)
def test_style_comes_from_counts(brain, dm, text, style):
    say(dm, text, 5)
    assert brain.user_model.profile("ana").style == style


def test_topics_are_the_hosts_and_then_what_recurs(brain, dm):
    for text in ("The garden needs rain", "I was in the garden", "My garden is small"):
        dm.observe("ana", text)
    brain.user_model.record(UserSignal(person="ana", audience=dm, topics=["chess"]))
    assert brain.user_model.profile("ana").topics == ("chess", "the garden")


def test_a_room_knows_somebody_only_as_far_as_it_heard_them(brain, dm, home):
    first, *_ = say(dm, "k lol", 10)
    assert (
        '<person name="ana" to_you="familiar" style="terse, casual"/>' in dm.context("ana").prompt
    )
    assert "<minds>" not in home.context("ana").prompt
    dm.share(first.id, "ben", "mum")
    assert home.about("ana").profile.signals == 0
    assert brain.user_model.profile("ana").signals == 10


def test_retracting_and_editing_take_a_messages_share_back(brain, dm, clock):
    dm.observe("ana", "Hello", id="1")
    before = brain.user_model.profile("ana")
    clock.advance(days=1)
    dm.observe("ana", "You are so selfish", id="2")
    dm.edit("2", "The bus is late")
    assert brain.user_model.profile("ana").quality == 0
    brain.retract(brain.user_model.record(UserSignal(person="ana", audience=dm, quality=1)).id)
    dm.retract("2")
    assert brain.user_model.profile("ana", at=START) == before


def test_merged_ids_share_a_profile_until_they_are_unmerged(brain, dm):
    say(dm, "Hello", 2)
    other = brain.room("other", ["ana2"])
    say(other, "Hello", 3, "ana2")
    brain.merge("ana", "ana2")
    say(other, "Hello", 1, "ana2")
    assert brain.user_model.profile("ana2").signals == 6
    brain.unmerge("ana2")
    assert [brain.user_model.profile(id).signals for id in ("ana", "ana2")] == [2, 4]


def test_synthesis_waits_for_five_signals_and_an_hour(writer, clock):
    dm, model = writer.room("dm", ["ana"]), writer.user_model
    say(dm, "I ran ten miles along the river today", 4)
    assert (model.tick().due, model.reflect().profiles) == (0, 0)
    say(dm, "I ran again along the river", 1)
    assert (model.tick().due, model.reflect().profiles) == (1, 1)
    assert 'style="dry" summary="A keen runner."' in dm.context("ana").prompt
    say(dm, "And again", 5)
    assert model.reflect().profiles == 0
    clock.advance(hours=1)
    assert model.reflect().profiles == 1


def test_a_partial_reply_blanks_nothing_and_a_failure_leaves_the_work(writer, endpoint, clock):
    dm, model = writer.room("dm", ["ana"]), writer.user_model
    say(dm, "I ran ten miles along the river today", 5)
    model.reflect()
    say(dm, "I swam a mile in the lake today", 5)
    clock.advance(hours=1)
    endpoint.answer = lambda _: (500, {})
    assert model.reflect().failed == 1
    endpoint.answer = lambda _: completion({"summary": " ", "topics": ["swimming", 7]})
    assert model.reflect().profiles == 1
    profile = model.profile("ana")
    assert (profile.summary, profile.style) == ("A keen runner.", ("dry",))
    assert profile.topics[0] == "swimming"


def test_no_call_mixes_audiences_and_two_workers_make_each_once(writer, endpoint):
    say(writer.room("dm", ["ana"]), "secret", 5)
    say(writer.room("home", ["ana", "ben"]), "open", 5)
    with ThreadPoolExecutor(2) as pool:
        assert sum(r.profiles for r in pool.map(writer.user_model.reflect, [None] * 2)) == 2
    assert sorted([*{line["text"] for line in c[1:]}] for c in endpoint.chats) == [
        ["open"],
        ["secret"],
    ]


def test_prose_from_a_message_that_is_retracted_meanwhile_is_not_stored(writer, endpoint):
    dm, answer = writer.room("dm", ["ana"]), endpoint.answer
    first, *_ = say(dm, "I ran ten miles", 6)
    endpoint.answer = lambda chat: dm.retract(first.id) or answer(chat)
    assert writer.user_model.reflect().profiles == 0
    assert writer.user_model.profile("ana").summary is None


@pytest.mark.parametrize("quality", [float("nan"), 1.5, "high"])
def test_a_quality_out_of_range_is_refused(quality):
    with pytest.raises(InvalidInputError, match="quality must be a number from -1 to 1"):
        UserSignal(person="ana", audience=["ana"], quality=quality)
