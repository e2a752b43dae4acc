"""Finds the topics that somebody keeps talking about.

There is no part-of-speech tagger, so nouns are recognised by context: an English article,
possessive or preposition before the word, or a capital inside a sentence, which finds German nouns
too. In Japanese the nouns are runs of katakana or kanji.
"""

import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from graphbrain.perception.scripts import HONORIFIC, KATAKANA
from graphbrain.perception.sentences import sentences
from graphbrain.perception.terms import STOP_WORDS, stem, words

_LONGEST = 24
_ARTICLES = frozenset("the a an my your his our their".split())
_LEADS = frozenset(
    """about of for at on in from with some any more play plays playing played watch watching
    watched love loves hate hates enjoy learning studying""".split()
)
_COPULAS = frozenset("is was are were".split())
_ENGLISH = STOP_WORDS - set("a am an as do in me no on so was will".split())
_FOREIGN = frozenset(
    """der das und ich ist nicht ein eine wir mit auch het een ik niet le les une est je nous vous
    et des pas el los las una que por para muy y de la il che di non não uma och är jag""".split()
)
_TOKEN = re.compile(r"[@#]?[^\W_]+(?:['-][^\W_]+)*|[^\w\s]")
_NOT_A_NOUN = re.compile(r"(?:[^ie]ed|ied|[^ial]ly|[au]lly|ful|less|ous|atic|(?<!t)[ai]ble)$")
_KANA = re.compile("[\u3041-\u3096]")
_KANJI = "\u4e00-\u9fff々"
_JAPANESE_NOUN = re.compile(
    rf"(?<![{KATAKANA}])[{KATAKANA}]{{3,12}}(?![{KATAKANA}]|{HONORIFIC})"
    rf"|(?<![{_KANJI}\d])[{_KANJI}]{{2,5}}(?=[はがをのにでともへ])"
)


class _Use(NamedTuple):
    key: str
    surface: str
    is_noun: bool
    before: str = ""


def topics(
    texts: Sequence[str], names: Collection[str], limit: int = 3, least: int = 2
) -> list[str]:
    """Nouns that `least` of `texts` use, as written and commonest first, leaving out `names`."""
    people = {word for name in names for word in words(name)}
    uses: dict[str, list[_Use]] = defaultdict(list)
    for text in dict.fromkeys(texts):
        best: dict[str, _Use] = {}
        for sentence in sentences(text):
            for use in _japanese(sentence) if _KANA.search(sentence) else _spaced(sentence):
                if use.key not in best or use.is_noun > best[use.key].is_noun:
                    best[use.key] = use
        for key, use in best.items():
            uses[key].append(use)

    def rank(key: str) -> tuple[int, int, str]:
        """A compound takes the place of its parts if it has most of their uses."""
        nouns = sum(use.is_noun for use in uses[key])
        return -len(uses[key]) * (2 if " " in key else 1), -nouns, key

    found: list[str] = []
    for key in sorted(filter(lambda key: _recurs(uses[key], least), uses), key=rank):
        if len(found) >= limit:
            break
        topic = _wording(uses[key])
        parts = [word for word in words(topic) if word != "the"]
        if people.isdisjoint([*parts, *map(stem, parts)]):
            found.append(topic)
            people.update(map(stem, parts))
    return found


def is_foreign(text: str) -> bool:
    """Whether a text is recognisably in a language other than English."""
    spoken = words(text)
    others = sum(word in _FOREIGN or (word.isalpha() and not word.isascii()) for word in spoken)
    return others > sum(word in _ENGLISH for word in spoken)


@cache
def everyday(*lists: str) -> frozenset[str]:
    """The stems of the named lists in everyday.toml."""
    return frozenset(stem(word) for name in lists for word in listed(name))


@cache
def listed(name: str) -> frozenset[str]:
    """The words of one list in everyday.toml, as written and as `words` folds them."""
    source = Path(__file__).with_name("everyday.toml").read_text(encoding="utf-8")
    listing = tomllib.loads(source)[name]
    return frozenset([*listing.split(), *words(listing)])


def _recurs(uses: list[_Use], least: int) -> bool:
    return len(uses) >= least and 3 * sum(use.is_noun for use in uses) >= len(uses)


def _wording(uses: list[_Use]) -> str:
    """The commonest spelling, with "the" if an article usually came before it."""
    spellings = Counter(use.surface for use in uses if use.is_noun)
    surface = min(spellings, key=lambda spelling: (-spellings[spelling], spelling.swapcase()))
    articles = sum(use.before in _ARTICLES for use in uses)
    return f"the {surface}" if 2 * articles > len(uses) else surface


def _japanese(sentence: str) -> Iterator[_Use]:
    for noun in _JAPANESE_NOUN.findall(sentence):
        if noun not in everyday("japanese") and noun[:2] != noun[2:4]:  # "ワクワク" is a sound
            yield _Use(noun, noun, is_noun=True)


def _spaced(sentence: str) -> Iterator[_Use]:
    tokens = _TOKEN.findall(sentence)
    lower = [token.lower() for token in tokens]
    is_english = len(_FOREIGN.intersection(lower)) <= len(_ENGLISH.intersection(lower))
    has_case = any(token.islower() for token in tokens)
    keys = [_key(word, is_english) for word in lower]
    verbs = everyday("verbs")
    for n, (token, key) in enumerate(zip(tokens, keys, strict=True)):
        if not key:
            continue
        before = lower[n - 1] if n else ""
        is_capital = has_case and before[-1:].isalpha() and token[0].isupper()
        if not is_english:
            if is_capital:
                yield _Use(key, token, is_noun=True)
            continue
        if key in verbs and (before not in _ARTICLES or before == "her"):  # "let her leave"
            continue
        surface = token if is_capital or (has_case and token.isupper()) else lower[n]
        after = lower[n + 1] if n + 1 < len(tokens) else ""
        is_led = before in _ARTICLES or before in _LEADS
        if n > 1 and lower[n - 2] in _ARTICLES and before.isalpha() and before not in STOP_WORDS:
            is_led, before = True, lower[n - 2]  # "the new kitchen"
        has_head = bool(after) and keys[n + 1] != "" and keys[n + 1] not in verbs
        if has_head:
            pair = f"{surface} {tokens[n + 1]}"
            yield _Use(f"{key} {keys[n + 1]}", pair, is_capital or is_led, before)
        is_noun = is_capital or after in _COPULAS or (is_led and not has_head)
        yield _Use(key, surface, is_noun, "" if has_head else before)


def _key(word: str, is_english: bool) -> str:
    """The stem under which a word is counted, or "" if the word cannot be a topic."""
    if not (3 <= len(word) <= _LONGEST and word.replace("-", "").isalpha()) or word in STOP_WORDS:
        return ""
    key = stem(word)
    if key in everyday("empty") or stem(word.partition("-")[0]) in everyday("empty"):
        return ""
    if is_english:
        return "" if len(word) > 4 and _NOT_A_NOUN.search(word) else key
    return "" if key in everyday("german") else key
