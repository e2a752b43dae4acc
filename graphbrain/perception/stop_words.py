"""Stop words of other languages, and the language that a text's stop words point to."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path

from graphbrain.perception.scripts import fold
from graphbrain.perception.terms import STOP_WORDS

# The earlier language wins a tie.
_LATIN = "spanish french german portuguese italian dutch swedish danish norwegian turkish".split()
_MISSING = {"russian": ("это", "эта")}  # its list has only the other forms of this pronoun
# Words and names of English chats that are stop words elsewhere. They cast no vote, or
# "Dan met Ben" would be Dutch.
_ALSO_ENGLISH = frozenset(
    """ad af agl ai al alt ama ana ant ar att bae bare ben bin bis chi ci col com come con
    da dan dare dat dell dem den des die dig din dina dir dog door dove ed eg ella em
    end ens era eras est et eu fa fran fur gore ha ham han hans hat hay hem hen ho hon
    hun ich ill inn ins io ja kan ken kim la les li lo ma man med meg meme men met mi
    mia mig min mina mine mit mitt mod mon mot na ne ned non nu oh op os pa par per pour
    sa sara sea sean seas sein sera ses sia sig sin sine sit son sono soy sta stand
    stando sto sue sus ta tan te ten til till tin ton tot ty um un ur van var ve vi want
    war wat wil ya yo""".split()
)


@cache
def stop_words(language: str) -> frozenset[str]:
    """Without case or accents, as `words` gives them. Empty for a language with no list."""
    listed = _lists().get(f"STOPWORDS_{language.upper()}", ())
    return frozenset(map(fold, (*listed, *_MISSING.get(language, ()))))


def latin_language(found: Iterable[str], *, has_accents: bool) -> str | None:
    """The language of these words, if not English.

    It needs two stop words that English lacks, or one in a text with accents, and more of them
    than the text has stop words that only English has.
    """
    distinct, voters = set(found), _voters()
    telling, least = distinct & voters.keys(), 1 if has_accents else 2
    if len(telling) < least:
        return None
    votes = Counter(language for word in telling for language in voters[word])
    if max(votes.values()) < least:
        return None
    best = max(_LATIN, key=lambda name: (votes[name], len(distinct & stop_words(name))))
    return best if votes[best] > english_votes(distinct, best) else None


def english_votes(distinct: set[str], rival: str) -> int:
    """How many of these words are stop words in English and not in the rival language."""
    return len((distinct & STOP_WORDS) - stop_words(rival))


@cache
def _voters() -> dict[str, list[str]]:
    voters: dict[str, list[str]] = {}
    for language in _LATIN:
        for word in stop_words(language) - STOP_WORDS - _ALSO_ENGLISH:
            if len(word) > 1:
                voters.setdefault(word, []).append(language)
    return voters


@cache
def _lists() -> dict[str, tuple[str, ...]]:
    # The module holds only tuples. Importing it would load its package, and with that NumPy.
    package = find_spec("bm25s")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("Stop words need bm25s: run `pip install bm25s`.")
    spec = spec_from_file_location("stopwords", Path(package.origin).with_name("stopwords.py"))
    assert spec is not None
    assert spec.loader is not None
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return vars(module)
