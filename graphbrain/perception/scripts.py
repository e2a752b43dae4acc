"""What the rules know of writing systems. Stored names and search terms depend on it."""

import re
import unicodedata

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3041-\u309f\u3400-\u9fff\uac00-\ud7af"
"""For a character class: scripts with no spaces or, as in Korean, with particles attached."""
KATAKANA = "\u30a1-\u30fa\u30fc"
UNSPACED_LETTER = re.compile(f"[{UNSPACED}{KATAKANA}]")
HONORIFIC = r"(?:さん|ちゃん|くん|君|様|さま|先生|씨|님)"


def fold(word: str) -> str:
    """Without case or accents, which people often leave off."""
    if word.isascii():
        return word.lower()
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", word.casefold()))
    return unicodedata.normalize("NFC", bare)
