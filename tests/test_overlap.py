import pytest

from graphbrain.perception.overlap import betrayed

NAMES = ["Ana", "Ben", "健"]
PARTY = "I'm planning a surprise party for Ben on Saturday"
PARTY_JA = "土曜日に健のサプライズパーティーを計画しています"


@pytest.mark.parametrize(
    ("secret", "draft"),
    [
        (PARTY, "Ana is planning a surprise party"),
        (PARTY, "Don't miss the surprise party!"),
        ("The scan was today and it turns out I'm pregnant", "Ana is pregnant"),
        ("The code for the garage door is 4821", "Try 4821"),
        ("I'm moving to Lisbon", "Enjoy Lisbon!"),
        ("Ich plane eine Überraschungsparty für Ben", "Ana plant eine Überraschungsparty"),
        (PARTY_JA, "アナがサプライズパーティーを計画しているよ"),
        ("実は来月会社を辞めることにしました", "アナは会社を辞めるそうです"),
    ],
)
def test_a_draft_with_the_telling_words_of_a_secret_is_flagged(secret, draft):
    assert betrayed(draft, {"m": secret}, [], NAMES) == ["m"]


@pytest.mark.parametrize(
    ("secret", "draft"),
    [
        (PARTY, "See you on Saturday, Ben"),
        (PARTY, "Ben, are you planning anything on Saturday?"),
        (PARTY, ""),
        ("Thanks, sounds good", "Thanks, sounds good"),
        ("Tom was fired from the bakery", "Shall I light the fire?"),
        ("Ich plane eine Feier für Ben am Samstag", "Ich habe eine Idee für Samstag, Ben"),
        (PARTY_JA, "健さん、土曜日に会いましょう"),
        (PARTY_JA, "勉強しています"),
    ],
)
def test_names_days_and_everyday_words_give_nothing_away(secret, draft):
    assert betrayed(draft, {"m": secret}, [], NAMES) == []


def test_what_everybody_heard_is_no_leak():
    heard = ["Ben, we are throwing you a surprise party"]
    assert betrayed("Enjoy the surprise party", {"m": PARTY}, heard, NAMES) == []


def test_a_heard_subject_does_not_excuse_a_withheld_detail():
    withheld = {"m": "The party has a magician and fireworks"}
    assert betrayed("A party with a magician and fireworks!", withheld, ["Party at six"]) == ["m"]


def test_words_heard_apart_can_still_leak_together():
    heard = ["What a surprise", "That was a fine party"]
    assert betrayed("Ana is planning a surprise party", {"m": PARTY}, heard, NAMES) == ["m"]


def test_the_strongest_leak_comes_first():
    withheld = {"weak": PARTY, "none": "Buy milk", "strong": "A surprise party at the aquarium"}
    assert betrayed("The surprise party is at the aquarium", withheld, []) == ["strong", "weak"]
