"""Search terms in any language: those of `terms`, less grammar, plus the language's own stems."""

import re
import unicodedata
from functools import cache, lru_cache

from snowballstemmer import stemmer

from graphbrain.perception.scripts import KATAKANA, UNSPACED, fold
from graphbrain.perception.sentences import without_links
from graphbrain.perception.stop_words import latin_language, stop_words
from graphbrain.perception.terms import MAX_TERM_LENGTH, STOP_WORDS, stem, words

_MOST_SINGLES = 3  # one-character words searched for one question

_SCRIPTS = {
    "ARABIC": "arabic",
    "ARMENIAN": "armenian",
    "CYRILLIC": "russian",
    "DEVANAGARI": "hindi",
    "GREEK": "greek",
    "TAMIL": "tamil",
}
# Unlike `words`, this keeps accents, which stemmers expect. The ranges are vowel signs.
_WRITTEN = re.compile(rf"(?:[^\W_{UNSPACED}{KATAKANA}]|[\u064b-\u065f\u0900-\u0963\u0b82-\u0bcd])+")
_ACCENT = re.compile("[¿¡À-ÖØ-öø-ž]")
_NAME = re.compile(r"(?<=[\w,] )[A-Z][a-z]{2,}\b")
_IDEOGRAPH = re.compile("[\u3400-\u9fff]")
_LONE_IDEOGRAPH = re.compile("(?<![\u3400-\u9fff々])[\u3400-\u9fff](?![\u3400-\u9fff々])")
_KANA = re.compile(f"[\u3041-\u309f{KATAKANA}]")
# Japanese stop lists are made for segmented text and lack the endings, so these are cut out by
# shape: polite and negative endings, question words, pronouns, and particles beside a word.
_JAPANESE_GRAMMAR = re.compile(
    "[てで]?(?:ください|下さい|くれ[るた]?)|お願い|(?:[てで]い|あり|し)?(?:ました|ません|ましょう|ます)[かねよ]?"
    "|(?:でした|でしょう|です|だった)[かねよ]?|について|[てで]い?る|ない|こと|から|まで|けど"
    "|[こそあど][れの]|[こそど]こ|いつ|どう|なぜ|[私僕何誰](?![\u3400-\u9fff])|を"
    "|(?<![\u3041-\u309f])[はがのにでともへ]+|[はがのにでともへ](?![\u3041-\u309f])"
)


def search_terms(text: str) -> list[str]:
    """What is indexed for a stored text. For English, this is `terms(text)`.

    Another language loses its stop words and gains its Snowball stems. The stems of `terms` stay,
    so a text is still found when its language, or the question's, is guessed wrong. Chinese and
    Japanese give each ideograph as well as each pair of characters.
    """
    found = words(text)
    result = _stems(text, found)
    if not text.isascii():
        singles = _IDEOGRAPH.findall(_normal(text))
        result = [term for term in result if not _IDEOGRAPH.fullmatch(term)] + singles
    return result


def query_terms(text: str) -> list[str]:
    """What is searched for a question. It finds texts indexed by `search_terms` or by `terms`.

    Chinese and Japanese grammar is left out. A single ideograph is searched only where it stands
    between grammar or punctuation, and so is likely to be a word: 猫 in 我的猫在哪里.
    """
    found = words(text)
    if text.isascii() or (len(found) == 1 and _IDEOGRAPH.fullmatch(found[0])):
        return _stems(text, found)
    normal = _normal(text)
    if _KANA.search(normal):
        content = _JAPANESE_GRAMMAR.sub(" ", normal)
        found = words(content)
    elif _IDEOGRAPH.search(normal):
        phrases, characters = _chinese_grammar()
        content = phrases.sub(" ", normal)
        # A grammar character is often half of a word, as 地 is of 地铁, so such pairs stay.
        found = [word for word in words(content) if not characters.issuperset(word)]
        content = "".join(" " if letter in characters else letter for letter in content)
    else:
        return _stems(text, found)
    singles = [*dict.fromkeys(_LONE_IDEOGRAPH.findall(content))][:_MOST_SINGLES]
    longer = [word for word in found if len(word) > 1 or not re.match("[\u3041-\u9fff]", word)]
    return _stems(text, longer) + singles


def _stems(text: str, found: list[str]) -> list[str]:
    is_ascii = text.isascii()
    latin = latin_language(found, has_accents=not is_ascii and bool(_ACCENT.search(text)))
    if is_ascii and latin is None:
        return [stem(word) for word in found if word not in STOP_WORDS]
    normal = _normal(text)
    names = {name.lower() for name in _NAME.findall(normal)}  # Ben is no Dutch verb
    dropped: set[str] = set()
    added: list[str] = []
    for written in _WRITTEN.findall(normal.lower()):
        language = _SCRIPTS.get(unicodedata.name(written[0], "").partition(" ")[0], latin)
        if language is None:
            continue
        word = fold(written)
        if word in stop_words(language) and word not in names:
            dropped.add(word)
        elif len(word) <= MAX_TERM_LENGTH and word not in STOP_WORDS:
            own = _own_stem(written, language)
            if own and own != stem(word):
                added.append(own)
    return [stem(word) for word in found if word not in STOP_WORDS and word not in dropped] + added


@lru_cache(maxsize=16_384)
def _own_stem(word: str, language: str) -> str:
    # A stemmer cannot be shared between threads, and one without a cache is cheap to make.
    return fold(stemmer(language).stemWord(word))


def _normal(text: str) -> str:
    return without_links(unicodedata.normalize("NFKC", text))


@cache
def _chinese_grammar() -> tuple[re.Pattern[str], frozenset[str]]:
    """The list's question words and demonstratives, and its single characters.

    Its other entries include words that people search for, such as 安全 and 任务.
    """
    listed = stop_words("chinese")
    phrases = [word for word in listed if len(word) > 1 and set(word) & set("哪这那么们")]
    phrases.sort(key=lambda word: (-len(word), word))
    return re.compile("|".join(phrases)), frozenset(word for word in listed if len(word) == 1)
