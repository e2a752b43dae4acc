"""Sentiment by VADER (Hutto and Gilbert, 2014), with guards for slow and non-English input."""

import math
import string
from functools import cache, lru_cache

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

_ALPHA = 15  # VADER squashes a sum x of word scores to x / sqrt(x*x + alpha)
_MOST_EMOJI = 5  # in a sentence: VADER spells each one out, and is quadratic in words

# VADER would read the German "die" and "war", or the French "pain", as English.
_ENGLISH = frozenset("the and you is are to of it that this my i i'm not for with so".split())
_FOREIGN = frozenset(
    """der das und ich ist nicht ein eine wir mit auch sie zu auf het een ik niet van dat
    le les une est je nous vous avec du et des pas el los las una que por para es muy y de la
    il che di sono non per não uma com um och är jag det att""".split()
)


def sentiment(sentences: list[str]) -> float:
    """VADER's score of the whole, in [-1, 1], from its scores of the parts."""
    scores = (min(max(_score(sentence), -0.9999), 0.9999) for sentence in sentences)
    total = sum(score * math.sqrt(_ALPHA / (1 - score * score)) for score in scores)
    return float(round(total / math.sqrt(total * total + _ALPHA), 4))


@lru_cache(maxsize=256)  # a message is scored again with a few words taken out
def _score(sentence: str) -> float:
    vader, spellings = _vader(), sentence.lower().split()
    words = {word.strip(string.punctuation) for word in spellings}
    emoji = [] if sentence.isascii() else [c for c in sentence if c in vader.emojis]
    is_foreign = len(words & _FOREIGN) > len(words & _ENGLISH)
    if not emoji and (is_foreign or vader.lexicon.keys().isdisjoint(words.union(spellings))):
        return 0.0
    if is_foreign:
        sentence = "".join(emoji[:_MOST_EMOJI])
    elif len(emoji) > _MOST_EMOJI:
        sentence = "".join([*(c for c in sentence if c not in vader.emojis), *emoji[:_MOST_EMOJI]])
    return float(vader.polarity_scores(sentence)["compound"])


@cache
def _vader() -> SentimentIntensityAnalyzer:
    return SentimentIntensityAnalyzer()
