"""Recognises an apology, and the words that accept one, in English."""

import re
from collections.abc import Iterator

from graphbrain.perception.rules.assertion import split

READ_LENGTH = 500
"""How much of a message is read, in characters."""

# Sympathy, a refusal and a small courtesy use the same words, and take nothing back.
_APOLOGY = re.compile(
    r"""\b(?:(?<!say\ )(?<!feel\ )(?<!you're\ )(?<!be\ )(?:sorry|soz|sry)
        (?!,?\ (?:but|not|what|who|is|isn'?t|doesn'?t|won'?t|(?:i\ )?can'?t
        |to\ (?:hear|bother|interrupt)|(?:i'?m\ |running\ )?late|for\ (?:your|the\ delay)
        |(?:that\ |about\ |if\ )?your?\ (?:feel|dog|cat|loss))\b)
      | i\ (?:do\ |want\ to\ )?apologi[sz]e | apologies | owe\ you\ an\ apology | forgive\ me
      | my\ bad | i\ (?:was|have\ been)\ (?:so\ )?(?:wrong|unfair|out\ of\ (?:line|order))
      | i\ overreacted | i\ should(?:n'?t|\ not|\ never)\ have | i\ take\ (?:it|that)\ back
      | i\ didn'?t\ mean\ (?:it|that))\b""",
    re.IGNORECASE | re.VERBOSE,
)
_FORGIVENESS = re.compile(
    r"""\b(?:apology\ accepted | accept\ your\ apology | forgive\ (?:you|u) | forgiven
      | no\ hard\ feelings | water\ under\ the\ bridge | friends\ again
      | (?:thanks|thank\ you)\ for\ (?:apologi[sz]ing|the\ apology|saying\ sorry))\b""",
    re.IGNORECASE | re.VERBOSE,
)
_ACCEPTANCE = re.compile(
    r"""\b(?:(?:(?:it|that)'?s|it\ is|we'?re|we\ are)\ (?:all\ )?
        (?:ok(?:ay)?|fine|al+\ ?right|cool|good|forgotten)
      | all\ good | no\ (?:worries|problem|probs|harm\ done) | (?:don'?t|do\ not)\ worry | dw | np
      | forget\ (?:about\ )?it | love\ (?:you|u|ya) | me\ too | so\ am\ i | let'?s\ move\ on
      | accepted | appreciate\ (?:it|that|you) | for\ saying\ (?:that|so) | means\ a\ lot)\b
      | [❤🤗🫂]""",
    re.IGNORECASE | re.VERBOSE,
)
_DENIED = re.compile(r"\b(?:not|never|\w+n't|[dw]ont|cant|cannot|if|until|think)\b[^,;]*$", re.I)
_GRUDGING = re.compile(
    r"\b(?:whatever|too late|not (?:good )?enough|not (?:ok(?:ay)?|fine|accepted)|yeah,? right"
    r"|still (?:angry|mad|upset|hurt|furious|annoyed)|save it)\b|🙄",
    re.IGNORECASE,
)


def apologises(text: str) -> bool:
    return _says(_APOLOGY, text)


def forgives(text: str) -> bool:
    """Whether `text` ends a quarrel by itself, as "no hard feelings" does."""
    return _says(_FORGIVENESS, text)


def accepts(text: str) -> bool:
    """Whether `text` ends a quarrel if it answers an apology. An apology in return does."""
    return forgives(text) or _says(_ACCEPTANCE, text) or apologises(text)


def _says(phrases: re.Pattern[str], text: str) -> bool:
    text = text[:READ_LENGTH].replace("’", "'")
    if not phrases.search(text) or _GRUDGING.search(text):
        return False
    return any(not _DENIED.search(before) for before in _leading_up_to(phrases, text))


def _leading_up_to(phrases: re.Pattern[str], text: str) -> Iterator[str]:
    """The words before each match that is the speaker's own, and no question."""
    for sentence in split(text):
        # "I'm sorry, can we start again?" and "it's ok, pizza later?" ask only at their end.
        own = sentence.told.own or sentence.own.rpartition(",")[0]
        yield from (own[: found.start()] for found in phrases.finditer(own))
