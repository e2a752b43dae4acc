"""How a message feels, by English rules on top of its sentiment."""

import re

from graphbrain.perception.rules.hostility import is_playful, is_sharp
from graphbrain.perception.rules.sentiment import sentiment
from graphbrain.perception.sentences import sentences
from graphbrain.types.findings import AffectFinding

_LEAST_WARMTH = 0.25

_YOU = re.compile(r"\b(?:you(?! know\b)|your|yours|u|thanks|thx)\b", re.IGNORECASE)
# VADER scores these as positive. Fillers are not warm, and courtesies are not memorable.
_FILLER = re.compile(
    r"\b(?:ok(?:ay)?|yes|yeah|yep|sure|alright|fine|please|god|kidding|(?<!i )like"
    r"|well(?! done))\b",
    re.IGNORECASE,
)
_COURTESY = re.compile(
    r"\b(?:thanks?(?: you)?|cheers|no (?:problem|worries)"
    r"|(?:best|kind|warm) (?:regards|wishes)|(?:looks?|sounds?) (?:good|great|fine)"
    r"|(?:good|great|nice) (?:work|job|morning|afternoon|evening|day|weekend))\b",
    re.IGNORECASE,
)
_FEELING = re.compile(
    r"\b(?:(?:love|loves|miss|missed|adore|hate|forgive) (?:you|him|her|them)|proud of|in love"
    r"|cried|crying|in tears|heartbroken|devastated|terrified|scared|lonely|ashamed|overjoyed"
    r"|so (?:happy|sad|proud|sorry|worried|grateful|excited|angry)|never forget)\b",
    re.IGNORECASE,
)
_LIFE_EVENT = re.compile(
    r"\b(?:pregnant|was born|gave birth|first (?:steps|words?)|got engaged|wedding|marry me"
    r"|(?:got|getting) married|divorced?|broke up|passed away|funeral|diagnosed|cancer|surgery"
    r"|in (?:the )?hospital|miscarriage|graduated|graduation|got (?:the job|promoted|fired)"
    r"|laid off|(?:lost|quit) my job|(?:she|he) died"
    r"|(?:mum|mom|mother|dad|father|gran\w*|wife|husband|sister|brother|son|daughter|friend|dog|cat)"
    r"(?: \w+)? died)\b",
    re.IGNORECASE,
)
_GRAVE = re.compile(
    r"died|passed|funeral|diagnosed|cancer|surgery|hospital|miscarriage|fired|laid|lost", re.I
)


def is_life_event(text: str) -> bool:
    return _LIFE_EVENT.search(text) is not None


def is_bad_news(text: str) -> bool:
    """Whether it tells of a death, an illness or a lost job, which nobody should make light of."""
    return any(_GRAVE.search(found[0]) for found in _LIFE_EVENT.finditer(text))


def is_personal(sentence: str) -> bool:
    """Whether it tells of a life event or a strong feeling, unlike "That's so great!"."""
    return is_life_event(sentence) or _FEELING.search(sentence) is not None


def perceive(text: str) -> AffectFinding:
    parts = sentences(text)
    valence = sentiment(parts)

    def valence_without(*noise: re.Pattern[str]) -> float:
        rest = parts
        for pattern in noise:
            rest = [pattern.sub(" ", part) for part in rest]
        return valence if rest == parts else sentiment(rest)

    sharp_sentences = "" if is_playful(text) else "\n".join(filter(is_sharp, parts))
    sharp = bool(sharp_sentences)
    warmth = valence_without(_FILLER) * (1.0 if _YOU.search(text) else 0.5) if valence > 0 else 0
    regard = min(valence, -0.5) if sharp else warmth if warmth >= _LEAST_WARMTH else 0.0
    salience = (
        0.1
        + 0.5 * (abs(valence_without(_FILLER, _COURTESY)) if valence else 0)
        + 0.3 * (sharp or _FEELING.search(text) is not None)
        + 0.4 * is_life_event(text)
    )
    return AffectFinding(
        quote=sharp_sentences, valence=valence, regard=regard, salience=round(min(salience, 1.0), 4)
    )
