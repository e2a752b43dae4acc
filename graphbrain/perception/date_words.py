"""Puts the date words of other languages into English, so that one grammar reads them all."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from graphbrain.perception.scripts import fold
from graphbrain.perception.stop_words import english_votes, latin_language

WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
MONTHS = """january february march april may june july august september october november
    december""".split()

_LATIN = "spanish french german portuguese italian dutch".split()
_UNITS = {"days", "week", "weekend", "month", "year"}
_LETTERS = re.compile(r"[^\W\d_]+")
_SCRIPTS = {
    "japanese": re.compile("[\u3041-\u30fa]|[先来今毎]週|曜|明後日|一昨日|[0-9]日前"),
    "chinese": re.compile("[\u3400-\u9fff]"),
    "russian": re.compile("[а-я]"),
}
_NUMBERED = r"(?:(?P<year>\d{4})年)?(?P<month>1[0-2]|0?[1-9])月(?:(?P<day>\d\d?)[日号])?"


class Word(NamedTuple):
    english: str
    start: int
    end: int


def translations(text: str) -> list[list[Word]]:
    """The lower-case text's date words in each language that it may be in. "_" is any other."""
    plain, languages = text, []
    if not text.isascii():
        plain = "".join(map(_unaccented, text))
        languages = [name for name, script in _SCRIPTS.items() if script.search(text)][:1]
    found = set(_LETTERS.findall(plain))
    clear = latin_language(found, has_accents=plain != text)
    if clear and clear not in _LATIN:
        clear = None
    # A short text has too few stop words to tell, but "ayer" or "demain" speaks for itself.
    for name in sorted(_LATIN, key=lambda name: name != clear):
        if name == clear or (
            not found.isdisjoint(_telling(name)) and (clear or not english_votes(found, name))
        ):
            languages.append(name)
    if not languages and "morgen" in found and not english_votes(found, "german"):
        languages = ["german"] if "bis morgen" in plain else ["dutch"] * ("tot morgen" in plain)
    return [_reordered(_translated(plain, name), name) for name in languages]


def _unaccented(letter: str) -> str:
    """Always one character, so that positions in the text hold."""
    return bare if len(bare := fold(letter)) == 1 else letter


def _translated(text: str, language: str) -> list[Word]:
    english, pattern = _vocabulary(language)
    found, done = [], 0
    for match in pattern.finditer(text):
        if text[done : match.start()].strip():
            found.append(Word("_", done, match.start()))
        done, word = match.end(), english.get(match[0], match[0].rstrip("."))
        if match.groupdict().get("month"):
            parts = match["day"] or "in", MONTHS[int(match["month"]) - 1], match["year"]
            word = " ".join(filter(None, parts))
        if word:
            found.append(Word(word, *match.span()))
    return found


def _reordered(found: list[Word], language: str) -> list[Word]:
    """In English order: "saturday last" becomes "last saturday", and "ago 3 days" "3 days ago"."""
    result: list[Word] = []
    for word in found:
        before = [earlier.english for earlier in result[-2:]]
        last = before[-1] if before else "_"
        is_after = language in ("spanish", "french", "portuguese", "italian")
        if is_after and word.english in ("last", "next") and last in (*_UNITS, *WEEKDAYS):
            result.insert(-1, word)
        elif word.english in _UNITS and before[:1] == ["ago"] and last.isdigit():
            result += [word, result.pop(-2)]
        elif word.english == "since" and language in ("chinese", "japanese") and last != "_":
            result.insert(-2 if before[0].endswith(" week") else -1, word)
        elif word.english in _UNITS and last == "in" and language == "russian":
            result.append(word._replace(english=f"1 {word.english}"))
        else:
            result.append(word)
    return [
        word
        for word, after in zip(result, [*result[1:], Word("", 0, 0)], strict=False)
        if word.english != "the" or after.english in WEEKDAYS
    ]


@cache
def _telling(language: str) -> frozenset[str]:
    """Words that name a date in this language and mean nothing in English."""
    table = _tables()[language]
    keys = "today", "yesterday", "tomorrow", "day before yesterday", "day after tomorrow", "week"
    named = {*_names(language), *(word for key in keys for word in _split(table[key]))}
    named |= {word.partition("'")[0].partition("-")[0] for word in named if word[0] in "asqt"}
    named.add(_split(table["days"])[-1])
    named |= {"soir"} if language == "french" else set()
    return frozenset(named - {*MONTHS, "week", "avant", "apres", *_split(table["unsure"])})


@cache
def _vocabulary(language: str) -> tuple[dict[str, str], re.Pattern[str]]:
    english = _names(language)
    for key, listed in _tables()[language].items():
        if key not in ("locale", "unsure"):
            english |= dict.fromkeys(_split(listed), key)
    if language == "chinese":
        for digit, day in zip("一二三四五六日", WEEKDAYS, strict=True):
            for prefix, which in (("上", "last week "), ("下", "next week "), ("", "")):
                english |= {f"{prefix}{week}{digit}": which + day for week in ("周", "星期")}
    known = "|".join(map(re.escape, sorted(english, key=len, reverse=True)))
    if language in ("chinese", "japanese"):
        return english, re.compile(rf"{_NUMBERED}|{known}|\d+")
    number = r"(?<![:.,/$€£-])\d+(?:\.(?= ))?" if language == "german" else r"(?<![:.,/$€£-])\d+"
    return english, re.compile(rf"(?<![\w#@])(?:{known}|{number})(?:(?<=')|(?!\w))")


def _names(language: str) -> dict[str, str]:
    from babel import Locale  # slow to import, and most English text never needs it

    locale = Locale(_tables()[language]["locale"])
    names = {fold(locale.days["format"]["wide"][n]): day for n, day in enumerate(WEEKDAYS)}
    if language == "japanese":
        return names | {name.removesuffix("日"): day for name, day in names.items()}
    if language != "chinese":
        names |= {fold(locale.months["format"]["wide"][n]): m for n, m in enumerate(MONTHS, 1)}
    return names


def _split(listed: str) -> list[str]:
    return [fold(word) for word in listed.split(", ") if word]


@cache
def _tables() -> dict[str, dict[str, str]]:
    return tomllib.loads(files(__package__).joinpath("date_words.toml").read_text("utf-8"))
