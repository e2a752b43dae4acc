import pytest

from graphbrain.perception.languages import query_terms, search_terms
from graphbrain.perception.terms import terms


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Dan met Ben",
        "dog ate ham",
        "men die, son",
        "Ana's café isn't open 🙂",
        "We flew to Los Angeles and Las Vegas for the shows",
    ],
)
def test_english_keeps_its_terms(text):
    assert search_terms(text) == query_terms(text) == terms(text)


@pytest.mark.parametrize(
    ("stored", "question"),
    [
        ("Мы взяли собаку из приюта", "Откуда наша собака?"),
        ("Ya compramos los regalos para ella", "¿Quién los compró?"),
        ("Wir haben die Häuser gesehen", "Wo ist das Haus?"),
        ("El trabajo de la casa", "casa"),
        ("Ik heb het aan Ben gegeven", "Where is Ben?"),
        ("我家的猫叫豆豆", "猫"),
        ("我家的猫叫豆豆", "猫在哪里？"),
        ("うちの猫はタマです", "猫の名前は何ですか"),
        ("私はりんごが好き", "りんごをください"),
    ],
)
def test_another_form_of_a_word_is_found(stored, question):
    assert set(search_terms(stored)) & set(query_terms(question))


@pytest.mark.parametrize(
    ("stored", "question"),
    [
        ("離婚のことは誰にも言わないでください", "天気を教えてください"),
        ("El perro de la vecina es muy grande", "¿Dónde está la llave de mi coche?"),
        ("Я не знаю, что это", "Что это за фильм?"),
        ("我的护照在哪里", "我的猫在哪里"),
        ("明天要去银行", "天气预报准确吗"),
    ],
)
def test_grammar_and_stray_characters_match_nothing(stored, question):
    assert not {*search_terms(stored), *terms(stored)} & set(query_terms(question))


@pytest.mark.parametrize(
    ("stored", "question"),
    [
        ("备用钥匙在蓝色花盆下面。", "备用钥匙在哪里？"),
        ("Мы взяли собаку", "Кто видел собаку?"),
        ("Las llaves están en la cocina", "¿Dónde están las llaves?"),
    ],
)
def test_text_indexed_by_the_released_terms_is_found(stored, question):
    assert set(terms(stored)) & set(query_terms(question))
