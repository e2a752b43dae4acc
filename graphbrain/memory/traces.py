"""Tells whether a text names somebody who is being erased."""

import re
from collections.abc import Collection, Iterable, Iterator
from enum import IntEnum

from graphbrain.memory import name_usage
from graphbrain.memory.addresses import Addresses, is_address
from graphbrain.perception import names, roles
from graphbrain.perception.names import Spot, Text, Words
from graphbrain.perception.sentences import without_links

_LINK_MARKS = re.compile(r"[@/.:]")
_NO_NAMES = name_usage.TITLES | frozenset(
    """the old new big little van von der den del della dos das bin ibn abu work home mobile cell
    office phone number gym school uni landlord landlady""".split()
)
"""Parts of a name that mean nobody by themselves: titles, particles and address book labels."""


class Finding(IntEnum):
    """How surely a text is about the person. Of several findings, the greatest counts."""

    NONE = 0
    DOUBTFUL = 1
    CERTAIN = 2


class Traces:
    def __init__(
        self,
        forms: Iterable[Iterable[str]],
        others: Iterable[Iterable[str]],
        spellings: Collection[str] = (),
    ) -> None:
        """`forms` are the person's names as words, and `others` everybody else's of several words.

        `spellings` are their ids, names and aliases as they were given.
        """
        own = set(map(tuple, forms)) - {names.words(s) for s in spellings if is_address(s)}
        self._addresses = Addresses(spellings)
        self._handles = {names.words(s) for s in spellings if " " not in s and not s.istitle()}
        self.role_words = {word for name in own if (word := " ".join(name)) in roles.WORDS}
        """Aliases such as "Mum", which are as often somebody else's: see `role_traces.py`."""
        own = {name for name in own if " ".join(name) not in self.role_words}
        qualified = {names.words(s) for s in spellings if re.search(r"\w[:/]\w", s)}
        full = {name for name in own - qualified if len(name) > 1 and all(map(str.isalpha, name))}
        self._words = {word for name in own for word in name}
        self._whole = {name for name in own if len(name) > 1}
        self._given = {name[0] for name in own if len(name) == 1} | set(map("".join, full))
        # A handle such as "night_owl" is no name when its words stand apart.
        self._phrases = {name for name in self._handles if any(map(name_usage.is_word, name))}
        self._phrases -= {names.words(s) for s in spellings if " " in s}
        self._parts = {
            word for name in full - self._phrases for word in name if len(word) > 1
        } - self._given
        self._parts -= _NO_NAMES | roles.WORDS.keys()
        self._others = {n for n in set(map(tuple, others)) - own if not self._words.isdisjoint(n)}

    def are_in(self, text: str) -> bool:
        """Whether a text names them, if those who heard it knew the person."""
        return self.find(text, knew=True) == Finding.CERTAIN

    def may_be_in(self, text: str) -> bool:
        """A quick test, which every text passes in which `find` finds something."""
        folded = text.lower()
        return (
            not text.isascii()
            or any(word in folded for word in self._words)
            or self._addresses.are_in(text)
        )

    def are_spelled_in(self, text: str) -> bool:
        """Whether a word of any of their names occurs, in whatever sense."""
        return not (self._words | self.role_words).isdisjoint(names.words(text))

    def find(self, text: str, *, knew: bool, namesakes: Collection[str] = ()) -> Finding:
        """`knew` is whether the speaker or a listener knew the person. `namesakes` are the names
        of other people who said the text, or whom it is known to name.
        """
        if self._addresses.are_in(text):
            return Finding.CERTAIN
        spared = {form for name in namesakes if name for form in names.forms(name, name, ())}
        links = " ; ".join(part for part in text.split() if without_links(part) != part)
        found = [Finding.NONE]
        for words in (Text(text), Text(_LINK_MARKS.sub(" ", links))):  # `Text` skips links
            words.take({name: set() for name in self._others})
            found += self._findings(words, knew, spared)
        return max(found)

    def _findings(self, text: Text, knew: bool, spared: set[Words]) -> Iterator[Finding]:
        for name in self._whole - spared:
            if any(self._is_whole_name(name, spot) for spot in text.spots(name)):
                yield Finding.CERTAIN
        for word in self._given | self._parts:
            if (word,) in spared:
                continue
            if len(word) == 1 or word.isdigit():
                yield Finding.CERTAIN if text.holds((word,)) else Finding.NONE
            else:
                yield from (self._weigh(word, spot, knew) for spot in text.spots((word,)))

    def _is_whole_name(self, name: Words, spot: Spot) -> bool:
        """Not so in "does Dave work here?" or "may day", whose words are weighed one by one."""
        if all(map(str.isdigit, name)):
            return spot.before.endswith("@")
        *others, last = spot.written.split()
        is_phrase = name in self._phrases or name_usage.is_word(name[-1])
        return not (others and last.islower() and is_phrase)

    def _weigh(self, word: str, spot: Spot, knew: bool) -> Finding:
        if name_usage.is_rare(word) or (spot.before.endswith("@") and (word,) in self._handles):
            return Finding.CERTAIN
        if word in self._parts and len(word) == 2 and not spot.written.istitle():
            return Finding.NONE  # "de", "al"
        usage = name_usage.usage(word, spot, is_surname=word in self._parts)
        beside = {part for other in name_usage.neighbours(spot) for part in names.words(other)}
        if usage != "word" and beside:
            usage = "name" if beside <= self._words else "unclear"
        if usage == "name":
            return Finding.CERTAIN if knew else Finding.DOUBTFUL
        return Finding.DOUBTFUL if usage == "unclear" and knew else Finding.NONE
