import pytest

from graphbrain.perception.topics import topics

CHAT = [
    "Did you watch football yesterday?",
    "Football is on tonight",
    "I love football",
    "We're packing for the move",
    "The move is on Friday",
]


def test_recurring_nouns_come_as_written_with_the_commonest_first():
    assert topics(CHAT, []) == ["football", "the move"]
    assert topics(CHAT[::-1], []) == ["football", "the move"]
    assert topics(CHAT, [], limit=1) == ["football"]


def test_a_word_must_recur_in_two_different_messages():
    assert topics(["The piano, the piano, the piano!"] * 2, []) == []


def test_a_compound_is_one_topic():
    texts = ["How was the job interview?", "My job interview is at ten"]
    assert topics(texts, []) == ["the job interview"]


def test_people_are_not_topics_but_places_are():
    texts = ["I went to Lisbon with James", "Is James still in Lisbon?", "It is James's turn"]
    assert topics(texts, ["James Okafor"]) == ["Lisbon"]


@pytest.mark.parametrize(
    "texts",
    [
        ["Hey, thanks, that's a great idea", "hey thanks! a great idea"],
        ["I need to move and think for now", "Let her move, I think, for now"],
        ["It was a ridiculous thing on Monday", "A ridiculous thing, on Monday"],
        ["Vielen Dank, das ist wirklich schön", "Vielen Dank, es war wirklich schön"],
        ["Je suis vraiment content", "Il est vraiment content"],
        ["今日はありがとうございます", "ありがとうございます、今日は大丈夫です"],
        ["see https://example.com/garden", "at https://example.com/garden"],
    ],
)
def test_small_talk_has_no_topic(texts):
    assert topics(texts, []) == []


def test_german_nouns_are_found_by_their_capitals():
    assert topics(["Der Umzug ist am Freitag", "Ich plane den Umzug am Freitag"], []) == ["Umzug"]


def test_japanese_nouns_are_whole_words():
    texts = ["田中とサッカーを見ました", "田中はサッカーが好きです"]
    assert topics(texts, ["田中"]) == ["サッカー"]
