import unicodedata
from concurrent.futures import ThreadPoolExecutor

import pytest

from graphbrain.perception.terms import terms


def test_terms_are_stems_in_order_without_stop_words():
    assert terms("We were planning the trips, and planned more!") == ["plan", "trip", "plan"]


@pytest.mark.parametrize(
    ("text", "same"),
    [
        ("CAFÉ Zoë", "cafe zoe"),
        ("Straße", "strasse"),
        ("ｗｉｆｉ １２", "wifi 12"),
        ("ﾊﾟｰﾃｨｰ", "パーティー"),
        ("Ana’s dogs' bowl", "Ana dog bowl"),
        ("I can't swim, she'll swim, we don’t", "swim swim"),
        ("see https://example.com/a?b=c or ana@example.com", "see"),
        ("birth\u00adday ❤️ snake_case", "birthday snake case"),
    ],
)
def test_spellings_of_the_same_words_give_the_same_terms(text, same):
    assert terms(text) == terms(same) != []


def test_scripts_without_spaces_give_pairs_and_a_lone_character_stays():
    assert terms("東京に行く。猫、Ben東京") == ["東京", "京に", "に行", "行く", "猫", "ben", "東京"]


def test_vowel_signs_stay_in_their_word():
    assert terms("नमस्ते दुनिया।") == ["नमस्ते", "दुनिया"]


def test_a_term_holds_only_letters_digits_and_marks():
    text = "a".join(map(chr, [*range(0x3200), 0x1F600])) + ' title:"x" AND (y~2)^3 \\'
    assert {unicodedata.category(c)[0] for term in terms(text) for c in term} <= set("LNM")


@pytest.mark.parametrize("letter", ["x", "ж"])
def test_a_long_word_is_cut_to_40_characters(letter):
    assert terms(letter * 32_000) == [letter * 40]


def test_threads_do_not_mix_their_words():
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(terms, (f"n{n}walking" for n in range(500))))
    assert found == [[f"n{n}walk"] for n in range(500)]
