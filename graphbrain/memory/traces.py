"""Tells whether a text names somebody who is being erased."""

import re
from collections.abc import Collection, Iterable

from graphbrain.perception import names, roles
from graphbrain.perception.names import Text

_LINK_MARKS = re.compile(r"[@/.:]")


class Traces:
    def __init__(self, forms: Iterable[Iterable[str]], others: Iterable[Iterable[str]]) -> None:
        """`forms` are the person's names, and `others` everybody else's of several words."""
        own, longer = set(map(tuple, forms)), set(map(tuple, others))
        full = {name for name in own if len(name) > 1 and all(map(str.isalpha, name))}
        own |= {("".join(name),) for name in full}  # as in a handle
        own |= {name[-1:] for name in full if len(name) == 2 and len(name[-1]) > 3}  # a surname
        # An alias such as "Mum" is as often somebody else's.
        self._names = {name for name in own if " ".join(name) not in roles.WORDS}
        words = {word for name in self._names for word in name}
        self._others = {name for name in longer - own if not words.isdisjoint(name)}

    def are_in(self, text: str, namesakes: Collection[str] = ()) -> bool:
        """`namesakes` are other people who said the text, or whom it is known to name."""
        folded = text.lower()
        if text.isascii() and not any(name[-1] in folded for name in self._names):
            return False
        spared = {form for name in namesakes if name for form in names.forms(name, name, ())}
        for words in (Text(text), Text(_LINK_MARKS.sub(" ", text))):  # `Text` skips links
            words.take({name: set() for name in self._others})
            if any(
                words.holds(name) or (words.spells(name) and not names.is_ordinary(name))
                for name in self._names - spared
            ):
                return True
        return False
