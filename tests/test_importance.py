"""What makes a message worth keeping."""

import time

import pytest

from graphbrain.perception.rules.importance import importance


def test_it_weighs_novelty_detail_and_arousal():
    # New terms: sister, move, lisbon. Cues: "my", two times at two each, and a name.
    expected = 0.5 * 3 / (3 + 6) + 0.4 * 6 / (6 + 3) + 0.1 * 0.3
    assert importance("My sister moved to Lisbon last week", 0.3, []) == round(expected, 4)


@pytest.mark.parametrize("text", ["", "ok, sounds good", "👍", "うん、そうだね"])
def test_small_talk_has_only_its_arousal(text):
    assert importance(text, 0.1, []) == 0.01


@pytest.mark.parametrize(
    "text", ["The boiler leaks in the cellar", "来週、妹が大阪で結婚式を挙げます"]
)
def test_a_repeat_matters_less_than_news(text):
    assert importance(text, 0.1, ["hello", text]) < importance(text, 0.1, ["hello"])


@pytest.mark.parametrize(
    ("personal", "general"),
    [("I adopted a greyhound", "You adopted a greyhound"), ("私は犬が好き", "彼は犬が好き")],
)
def test_what_people_say_of_themselves_matters_more(personal, general):
    assert importance(personal, 0.1, []) > importance(general, 0.1, [])


@pytest.mark.parametrize("unit", ["a", "a Bc ", "猫犬", "I 1 ", "a.b-"])
def test_the_longest_text_is_quick_and_in_range(unit):
    text, start = unit * (32_000 // len(unit)), time.process_time()
    assert 0 <= importance(text, 1.0, [text] * 13) <= 1
    assert time.process_time() - start < 1
