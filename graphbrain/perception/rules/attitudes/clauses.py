"""Cuts a message into the clauses that it asserts, each in a plain form for the rules."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from graphbrain.perception.rules.assertion import QUOTED, SUPPOSED, split
from graphbrain.perception.rules.normalising import spell_out_clause

LONGEST = 200

# The last stop of "3 p.m. on Friday" or of "e.g." ends no sentence.
_MERIDIEM = re.compile(r"(?<=[\d ][apAP]\.[mM])\.(?= +(?:[a-z]|[A-Z][a-z]+day\b))|(?<=\be\.g)\.")
_OPENER = r"""(?:i|we|it|he|she|they|you)\b
    | (?:(?:the|my|our)(?:\ \w+){1,2}|(?-i:[A-Z])\w+)
      (?:'s|\ (?:is|was|has|will|lives|works|starts|moved|took|stole))\b"""
_BREAK = re.compile(
    rf"""[;…–—()] | \.\.+ | \ -+\ | --+ | :(?!\d)
    | ,(?!\d|\ (?:at\ )?\d) | \ (?=but\ )
    | \ (?=(?:and|so|because|though)\ (?:now\ |then\ )?(?:{_OPENER}))""",
    re.IGNORECASE | re.VERBOSE,
)
_REPORTED = re.compile(
    r"\b(?:said|says?|saying|thought|thinks|claims?|claimed|believes|told|rumou?r|according to"
    r"|doubt|lied?|not true|(?:was|'s|'m) like)\b",
    re.IGNORECASE,
)
_RETRACTED = re.compile(
    r"\b(?:just (?:kidding|joking)|jk|yeah,? right)\b|[.…] ?not(?: really)?[.!]{0,3}$",
    re.IGNORECASE,
)
# What comes before or after a clause and makes it an example, another's words or a question.
_FRAMED = re.compile(
    r"""\b(?:e\.g|in\ theory|in\ (?:an?\ (?:perfect|ideal)\ world
      |(?:the|my|this)\ (?:story|novel|script)))\b
    | ^(?:for\ (?:example|instance)|should\ (?:it|i|we|you|they|s?he))\b
    | ,\ (?:(?:\w+\ ){1,2}(?:said|says|claims|thinks)|(?:said|says|according\ to)(?:\ \w+){1,2}
      |(?:is|are|do|does|did|was)n'?t\ (?:it|they|s?he|we|you))[.!]{0,3}$""",
    re.IGNORECASE | re.VERBOSE,
)
_LEAD_IN = re.compile(
    r"""(?:(?:and|but|so|because|though|then|oh|ok|okay|well|yes|yeah|yep|hey|um|uh|also|anyway
    |btw|fyi|sorry|honestly|personally|frankly|plus|lol|now|actually|remember(?:\ that)?
    |(?:do\ not\ forget|note|i\ know|i\ heard|turns\ out)(?:\ that)?|by\ the\ way)\ )+""",
    re.IGNORECASE | re.VERBOSE,
)
_CHANGE = re.compile(
    r"\b(?:actually|(?<!right )(?<!for )(?<!from )now|no longer|any ?more|any longer|after all"
    r"|instead|correction|update|change of plans?|turns out|changed my mind)\b",
    re.IGNORECASE,
)
_PADDING = re.compile(
    r"""\ (?:actually|really|just|also|still|definitely|probably|totally|certainly|absolutely
    |honestly|finally|currently|already|truly|seriously|officially|(?:right\ |for\ )?now(?!\ on)
    |any\ ?more|any\ longer|after\ all$|instead$|too$|as\ well$|though$|again$|then$|anyway$|please$
    |lol$|haha$|btw$|for\ sure|(?:so|very)\ much$|a\ lot$|at\ all$|these\ days$|either$)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_EDGE = re.compile(r"^[\W_]+|(?<=[^\W_])[^\w\u0900-\u0dff]+$")


class Clause(NamedTuple):
    quote: str
    plain: str
    """Without contractions, lead-ins or adverbs such as "really". Capitals are kept."""
    news: bool


def clauses(text: str) -> Iterator[Clause]:
    if _RETRACTED.search(text):
        return
    for sentence in split(_MERIDIEM.sub(" ", text)):
        start, _, own = sentence.told
        if SUPPOSED.search(own) or _FRAMED.search(own):
            continue
        reported = announced = False
        for first, last in _spans(own):
            piece = own[first:last].strip()
            if len(piece) > LONGEST:
                break
            reported = reported and not piece.lower().startswith("but ")
            news = _CHANGE.search(piece) is not None
            if " " in piece and not reported and QUOTED not in piece:
                quote = text[start + first : start + last].strip().rstrip(".!")
                yield Clause(_unjoined(quote), _plain(piece), news or announced)
            # "Actually, ..." marks the next clause, and "Bob said ..." all that follow.
            announced = news and piece.count(" ") < 3
            reported = reported or _REPORTED.search(piece) is not None


def _spans(sentence: str) -> Iterator[tuple[int, int]]:
    first = 0
    for mark in _BREAK.finditer(sentence):
        yield first, mark.start()
        first = mark.end()
    yield first, len(sentence)


def _unjoined(quote: str) -> str:
    word, _, rest = quote.partition(" ")
    return (rest if word.lower() in ("and", "but", "so", "because") else quote).strip()


def _plain(piece: str) -> str:
    plain = spell_out_clause(_EDGE.sub("", piece))
    if lead_in := _LEAD_IN.match(plain):
        plain = plain[lead_in.end() :]
    return _PADDING.sub("", plain)
