"""Tells whether a text names somebody who is being erased."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from graphbrain.perception import names, roles
from graphbrain.perception.names import Text, Words

_DISTINCTIVE = 6  # characters, from which a spelling is looked for inside links and addresses too


@dataclass(frozen=True)
class Traces:
    names: frozenset[Words]
    spellings: frozenset[str]

    @classmethod
    def of(cls, forms: Iterable[Iterable[str]], spellings: Iterable[str]) -> "Traces":
        """An alias such as "Mum" is left out: it is as often somebody else's."""
        own = (name for name in map(tuple, forms) if " ".join(name) not in roles.WORDS)
        long = (s.casefold() for s in spellings if len(s) >= _DISTINCTIVE and not s.isalpha())
        return cls(frozenset(own), frozenset(long))

    def are_in(self, text: str, namesakes: Collection[str] = ()) -> bool:
        """`namesakes` are other people whom the text is known to name."""
        folded = text.casefold()
        if any(spelling in folded for spelling in self.spellings):
            return True
        if text.isascii() and not any(name[-1] in folded for name in self.names):
            return False
        taken = {form for name in namesakes if name for form in names.forms(name, name, ())}
        words = Text(text)
        return any(
            words.holds(name) or (words.spells(name) and not names.is_ordinary(name))
            for name in self.names - taken
        )
