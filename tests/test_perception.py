"""The English rules for feeling, and the rules for names."""

import pytest
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from graphbrain.perception.names import Text, forms
from graphbrain.perception.rules.affect import perceive


@pytest.mark.parametrize(
    "text",
    [
        "I love it!",
        "This is not good.",
        "The bus leaves at nine",
        "nice :)",
        "ugh 😭",
        "GREAT, thanks",
    ],
)
def test_the_valence_of_one_sentence_is_vaders(text):
    expected = SentimentIntensityAnalyzer().polarity_scores(text)["compound"]
    assert perceive(text).valence == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    "text",
    [
        "You're such an idiot",
        "I hate you.",
        "you never listen",
        "Shut up, Ben.",
        "This is all your fault!",
        "I can’t believe you lied to me",
        "I'm so angry with you",
        "Liar!",
        "That was selfish of you",
        "Your plan is garbage",
        "What a stupid idea",
    ],
)
def test_blame_aimed_at_the_listener_is_sharp(text):
    assert perceive(text).regard <= -0.5


@pytest.mark.parametrize(
    "text",
    [
        "I'm so sorry your dog died",
        "My boss is an idiot and I hate him",
        "I'm so stupid",
        "You're not stupid",
        "It's not your fault",
        "I could never hate you",
        "He said you're useless",
        'She wrote "you are a liar" on the wall',
        "You idiot 😂",
        "Do you mean Tuesday?",
        "Are you mad at me?",
        "So sorry you are sick of your job",
        "You stole my heart",
        "You had a terrible week",
        "Can you lie down for a bit?",
    ],
)
def test_sympathy_bad_news_and_banter_are_not_sharp(text):
    assert perceive(text).regard >= 0


@pytest.mark.parametrize(
    ("text", "salient"),
    [
        ("I'm pregnant", True),
        ("I love you and I'm so proud of you", True),
        ("Dad is in hospital", True),
        ("Thanks, great work, looks good. Best regards", False),
        ("Please find the report attached", False),
        ("", False),
    ],
)
def test_life_events_and_feelings_are_salient_and_politeness_is_not(text, salient):
    assert (perceive(text).salience >= 0.5) is salient


def test_in_another_language_only_emoji_carry_feeling():
    assert perceive("Die Pizza war die beste, die ich je hatte").valence == 0
    assert perceive("Das war die beste 😍").valence == perceive("😍").valence > 0


def test_fillers_are_not_warmth():
    assert perceive("Yeah, okay, well, you know, sure").regard == 0
    assert perceive("Well done, I like you").regard > 0.5


CAST = {
    "ben": "Ben",
    "will": "Will",
    "don": "Don",
    "mum": "Mum",
    "mj": "Mary Jane",
    "7": "Dr. Osei",
    "tanaka": "田中",
    "ann": "アン",
    "ram": "राम",
    "zoe": "Zoë",
}


@pytest.mark.parametrize(
    ("text", "called", "mentioned"),
    [
        ("Ben, come here", "ben", ""),
        ("thanks ben", "ben", ""),
        ("What do you think, Ben?", "ben", ""),
        ("Geez Ben, you could have rung", "ben", ""),
        ("I hate you Ben", "ben", ""),
        ("¿Zoe, vienes?", "zoe", ""),
        ("@7 see this", "7", ""),
        ("I told Ben's teacher", "", "ben"),
        ("Ben, Will and Mary are late", "", "ben mj will"),
        ("Will you come at 7? I will.", "", ""),
        ("Will, ask Don", "will", "don"),
        ("I Don't know", "", ""),
        ("my mum is on the bench", "", ""),
        ("see https://example.org/ben or ben@example.org", "", ""),
        ("Ask Dr Osei, not any dr", "", "7"),
        ("昨日田中さんに会った", "", "tanaka"),
        ("田中さん、おはよう", "tanaka", ""),
        ("アンケートです", "", ""),
        ("रामायण पढ़ो", "", ""),
        ("I saw ZOE\u0308 today", "", "zoe"),
    ],
)
def test_names_are_found_and_calling_is_told_from_mentioning(text, called, mentioned):
    bearers = {words: {id} for id, name in CAST.items() for words in forms(id, name, ())}
    found = Text(text).take(bearers)
    assert sorted(r.person for r in found if r.calls) == called.split()
    assert sorted(r.person for r in found if not r.calls) == mentioned.split()
