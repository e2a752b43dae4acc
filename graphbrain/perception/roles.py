"""The words for what one person is to another."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from graphbrain.types.models import Gender

LATE = "late "
"""Before a role, as in "late husband", it says that its holder has died."""


@dataclass(frozen=True)
class Kind:
    """A role, named by its neutral word."""

    name: str
    inverse: str | None
    bond: str
    """The type of dyad that this role creates. A later role with the same bond replaces this one.
    """
    floor: int | None = None
    female: str = ""
    male: str = ""
    synonyms: str = ""


def _read_kinds() -> Iterator[Kind]:
    for line in Path(__file__).with_name("roles.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            name, inverse, bond, floor, *words = (cell.strip() for cell in line.split("|"))
            yield Kind(name, inverse, bond, int(floor) if floor else None, *words)


def _fold(word: str) -> str:
    return re.sub(r"[\s_-]+", "", word.casefold().removeprefix(LATE))


_KINDS = tuple(_read_kinds())
WORDS = {
    word: kind
    for kind in _KINDS
    for word in f"{kind.name} {kind.female} {kind.male} {kind.synonyms}".split()
}
_BY_WORD = {_fold(word): kind for word, kind in WORDS.items()}
# These words imply a gender, but a prompt must not use them for "partner" or "ex-partner".
_UNPROMPTED: dict[Gender, str] = {
    "female": "girlfriend fiancée fiancee ex-wife ex-girlfriend ex-fiancée ex-fiancee",
    "male": "boyfriend fiancé ex-husband ex-boyfriend ex-fiancé",
}
_GENDERS = {
    _fold(word): gender
    for gender, words in _UNPROMPTED.items()
    for kind in _KINDS
    for word in f"{words} {kind.female if gender == 'female' else kind.male}".split()
}
_ORDER = {kind.name: index for index, kind in enumerate(_KINDS)}

FLOORS = {kind.name: kind.floor for kind in _KINDS if kind.floor}


def kind_of(word: str) -> Kind:
    """The kind that a word names. Any other word is a kind of its own, with no inverse."""
    own = "_".join(word.casefold().split())
    return _BY_WORD.get(_fold(word)) or Kind(own, None, own)


def gender_of(word: str) -> Gender | None:
    """The gender that a role word gives its holder. "Fiance", with no accent, is used for any."""
    return _GENDERS.get(_fold(word))


def is_late(word: str) -> bool:
    return word.casefold().startswith(LATE)


def spoken(word: str, gender: Gender | None) -> str:
    """`word`, or its gendered form if it is a neutral one and the gender is known."""
    if is_late(word):
        return LATE + spoken(word[len(LATE) :], gender)
    kind = kind_of(word)
    forms = {"female": kind.female, "male": kind.male}.get(gender or "", "")
    if forms and _fold(word) == _fold(kind.name):
        return forms.split()[0]
    return word.replace("_or_", " or ")


def plain(word: str) -> str:
    """A pet name such as "mum" or "sis" as the word that somebody outside the family would use."""
    if is_late(word):
        return LATE + plain(word[len(LATE) :])
    kind = kind_of(word)
    if not kind.female or word.casefold().startswith(("half", "twin")):
        return word
    return spoken(kind.name, gender_of(word)).replace(" ", "_")


def order(kind: str) -> tuple[int, str]:
    """A sort key that puts the closest kind first, and a senior before their junior."""
    return _ORDER.get(kind, len(_ORDER)), kind
