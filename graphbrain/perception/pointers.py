"""How a sentence points to a person, and the words that a finding uses for each way."""

from dataclasses import dataclass
from typing import Literal

from graphbrain.perception import roles


@dataclass(frozen=True)
class Who:
    """A person as a sentence points to them, before anybody has been looked up.

    `word` is a proper name as written, or for "role" the speaker's word for a relative of theirs.
    "anybody" is the unnamed other party of a break-up.
    """

    how: Literal["speaker", "addressee", "name", "role", "anybody"]
    word: str = ""

    @classmethod
    def parse(cls, words: str) -> "Who":
        """The pointer that a finding's words stand for. `str` gives the words back."""
        folded = words.casefold()
        if pronoun := _PRONOUNS.get("I" if folded in ("i", "me", "myself") else folded):
            return pronoun
        if folded.startswith("my ") and roles.kind_of(folded[3:]).inverse:
            return cls("role", words[3:])
        return cls("name", words)

    def __str__(self) -> str:
        if self.how == "role":
            return f"my {self.word}"
        return self.word or next(word for word, who in _PRONOUNS.items() if who == self)


SPEAKER, ADDRESSEE, ANYBODY = Who("speaker"), Who("addressee"), Who("anybody")
_PRONOUNS = {"I": SPEAKER, "you": ADDRESSEE, "somebody": ANYBODY}
