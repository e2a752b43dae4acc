"""Reduces a sentence to a shape that short patterns can match.

"Um, that's my little sister Mia Chen!" has the shape " that is my R0 N1 ! ". N is a name, R a role
and P a role in the plural; the number says which. Every word has a space on both sides.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from graphbrain.perception.pointers import ADDRESSEE, SPEAKER, Who
from graphbrain.perception.rules.assertion import (
    QUOTED,
    SUPPOSED,
    TITLES,
    Sentence,
    split,
)
from graphbrain.perception.rules.normalising import spell_out_token
from graphbrain.perception.rules.relations import vocabulary

_TOKEN = re.compile(
    rf"""(?P<role>(?ai:{vocabulary.ROLE}))(?![\w-]|'am)
    | ['‘`](?i:cause)\b | (?:gett|go|see|dat|break|marry)in'
    | (?:{"|".join(TITLES)})\.?\ [A-Z][^\W\d_]+
    | '(?i:s|m|re|ve|d|ll)\b | (?<=s)'(?!\w)
    | \w+(?:-\w+|'(?!(?i:s|m|re|ve|d|ll)\b)\w+)*
    | \.{{2,}} | -+ | {QUOTED}+ | \S""",
    re.VERBOSE,
)
_PAUSE = re.compile(r"\.{2,}|-+|[…–—]")
_FILLER = re.compile(r"u+[hm]+|erm?|actually|y'know|kinda", re.IGNORECASE)
_STAMMER = re.compile(r"\b(\w[\w']{0,10})(?:-\1\b)+", re.IGNORECASE)
_PRONOUNS = frozenset("it that he she here there who what".split())
_LONGEST = 600
_MOST_CHARACTERS = 4_000  # in sentences with a cue, so that no message is slow to read
_LEAST_CHARGE = 50
_LONGEST_NAME = 3

_PARTS = {
    "NAME": r"N\d+",
    "NAMES": r"N\d+(?:(?: , N\d+){0,6}(?: ,)? and N\d+)?",
    "ROLE": r"R\d+",
    "ROLES": r"P\d+",
    "PERSON": r"(?:i|me|you|(?:my R\d+ )?N\d+|(?:my )?R\d+)",
    "OWNER": r"(?:my|our|your|(?:N\d+ and )?N\d+ 's|(?:my )?R\d+ 's)",
    "BE": r"(?:am|is|are|'s)(?: (?:still|now|also|really|officially|finally|both|happily|just))?",
    "PAUSE": r"(?:[^\w\s']|$)",
}
_OPENER = re.compile(
    r"(?:^|[,;:(!]| (?:and|but|so|because|cause|since|as|well|oh|hi|hey|yes|yeah|okay|ok|now|btw"
    r"|fyi|anyway|also|plus|look|though|although|yesterday|today|sadly|finally|i mean"
    r"|(?:know|knew|remember|forget|believe|announce|glad|happy|sorry|sad|excited|thrilled|proud"
    r"|lucky|upset|reali[sz]e|found out|turns out|guess what|(?:thing|truth|news|point) is(?: ,)?)"
    r"(?: that)?)) $"
)
_OWNED = re.compile(
    r" (?:my|our|your|yo|his|her|their|whose|'s|an?|the|this|that|any|every|some|no|am|are"
    r"|be|being|called|call me|as|like)(?: (?:late|single|great|future|step|foster|god|other))? $"
)
_LEADS = re.compile(
    r" (?:to|with|for|from|at|about|when|if|is|was|did|does|has|tell|told|ask|asked|call|see|saw"
    r"|visit|visiting|miss|love|thanks|you|hello|bye|goodbye|night|goodnight|morning|sorry|please"
    r"|no|birthday) $"
)
FINISHED = re.compile(
    r" (?:too|here|there|now|again|please|right|relax|luck|much|today|tonight|later|soon|okay|ok"
    r"|(?:know|guess) what|(?:get|got|take|do|did|need|about|for) (?:it|that|this)"
    r"|(?:you look|sounds)(?: so| really)?(?: good| great| nice| fine| well| tired)?"
    r"|(?:thanks|thank you) for (?:everything|dinner|lunch|(?:the|your) (?:help|lift|ride|advice))"
    r"|(?:me|us|am|be) (?:honest|safe|fine|serious|careful)|me alone) $"
)
"""Matches the end of a phrase that takes no object.

A role word after such a phrase addresses somebody even without a comma: "good luck Mum".
"""
_ENDS = re.compile(r"R\d+ (?:[,.!?]|$)")
_INTRODUCES = re.compile(
    r"(?: N\d+ ,)?(?: (?!he |she |him |her |an? |the )[a-z',]+)*?"
    r" (?:is|meet|met|know|remember|saw|called|with|to|from|about|bringing|invited|visiting)"
    r" (?P<name>N\d+)(?: 's (?:wedding|party|birthday|house|place))? (?:[,.!?;] |(?=because ))"
    r"(?:because )?"
)
_ACTS = re.compile(
    r" (?P<name>N\d+) (?:(?:just )?(?:called|rang|texted|left|arrived)"
    r"|is (?:here|coming|visiting))(?: today| tonight| tomorrow| earlier)? [,.!;] "
)
_GREETS = re.compile(r"hi|hey|hello|thanks|bye|night|goodnight")
_DOUBTED = re.compile(
    r" (?:not|never|\w+n't(?! believe| forget)|dont|nobody|neither"
    r"|thinks?|thought(?! you should know)|hopes?|guess|probably|would|might"
    r"|someday|one day|same|such|as soon|as long) [^,;]*$"
)
_DISBELIEVED = re.compile(r" (?!can't)\w+n't believe (?:that )?$")
_CONDITION = re.compile(r" (?:if|unless|or|not [.!]|in (?:my|your|his|her) dreams) ")


class Pattern:
    """A pattern over whole words of a shape, in which the keys of `_PARTS` are shorthand.

    It is compiled at its first use, since all of them together would slow every start.
    """

    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def compiled(self) -> re.Pattern[str]:
        expanded = re.sub(r"\b[A-Z]{2,}\b", lambda part: _PARTS[part[0]], self._source)
        return re.compile(rf"(?<= )(?:{expanded})(?= |$)")


class Shape:
    def __init__(
        self, sentence: Sentence, previous: Sentence | None = None, following: str = ""
    ) -> None:
        self.sentence = sentence
        self.following = following
        self._previous = previous
        self._words: dict[str, str] = {}
        self._capitalised: set[str] = set()
        self._qualifiers: dict[str, str] = {}
        self._parts: list[str] = []
        for token in _TOKEN.finditer(_STAMMER.sub(r"\1", sentence.own)):
            if token["role"] and self._is_role(token[0]):
                self._add_role(token[0])
            else:
                self._add(token[0])
        self.text = f" {' '.join(self._parts)} "

    @cached_property
    def previous(self) -> "Shape | None":
        return Shape(self._previous) if self._previous else None

    def told(self) -> "Shape":
        """The shape of the part before any question. Offsets are the same in both shapes."""
        told = self.sentence.told
        return self if told == self.sentence else Shape(told, self._previous)

    def next(self) -> "Shape":
        """The shape of what the following sentence tells."""
        own = self.following if len(self.following) <= _LONGEST else ""
        return Shape(Sentence(0, len(own), own).told)

    def qualifier(self, role: str) -> str:
        """The word that was dropped before a role, as written."""
        return self._qualifiers.get(role, "")

    def word(self, symbol: str) -> str:
        return self._words[symbol]

    def has_capital(self, role: str) -> bool:
        return role in self._capitalised

    def before(self, place: int) -> str:
        return self.text[:place]

    def opens_clause(self, place: int) -> bool:
        """Whether a subject could start here, unlike the name in "a friend of Mia is"."""
        return _OPENER.search(self.text, max(0, place - 20), place) is not None

    def states(self, clause: re.Match[str]) -> bool:
        """Whether a match is a clause of its own, which nothing around it puts in doubt."""
        return self.opens_clause(clause.start()) and not self.doubts(clause)

    def doubts(self, words: re.Match[str]) -> bool:
        before = self.before(words.start())
        return bool(
            _DOUBTED.search(before.rpartition(" but")[2])
            or _DISBELIEVED.search(before)
            or _CONDITION.search(self.text, words.end())
        )

    def people(self, phrase: str, place: int) -> list[Who]:
        """Whom a PERSON, NAMES or OWNER at `place` stands for. Nobody, if that is unclear."""
        words = phrase.removesuffix(" 's").split()
        if names := [Who("name", self.word(w)) for w in words if w.startswith("N")]:
            return names if all(len(n.word.split()) <= _LONGEST_NAME for n in names) else []
        if phrase in ("he", "she"):
            return self.introduced(place)
        if words[-1].startswith("R"):
            own = words[0] == "my" or self.is_bare(words[-1], place)
            return [Who("role", self.word(words[-1]))] if own else []
        return [ADDRESSEE if words[0] in ("you", "your", "yours") else SPEAKER]

    def is_bare(self, role: str, place: int) -> bool:
        """Whether the role at `place` is used as a name: "ask Mum", but not "a single mum"."""
        before = re.sub(r"[RP]\d+ (?:and|or) $", "", self.before(place))
        if self.word(role) not in vocabulary.CALLED:
            return False
        if FINISHED.search(before) and _ENDS.match(self.text, place):
            return True
        if _OWNED.search(before):
            return False
        if self.word(role).endswith(("mother", "father")) and not self.has_capital(role):
            return False
        return bool(self.has_capital(role) or self.opens_clause(place) or _LEADS.search(before))

    def introduced(self, place: int) -> list[Who]:
        """Whom "he" or "she" means: the person named just before, if only one was named."""
        shape, before = self, self.before(place)
        if not before.strip() and self.previous:
            shape, before = self.previous, self.previous.text
        found = _INTRODUCES.fullmatch(before) or _ACTS.fullmatch(before)
        if found is None or SUPPOSED.search(before):
            return []
        return shape.people(found["name"], found.start("name"))

    def _is_role(self, written: str) -> bool:
        if written.lower() not in vocabulary.GREETED:
            return True
        last = next((part for part in reversed(self._parts) if part != ","), "")
        return not written.isupper() and _GREETS.fullmatch(last) is not None

    def _add_role(self, written: str) -> None:
        word, plural = vocabulary.role(written)
        dropped = []
        while self._parts and self._is_harmless(self._parts[-1], word):
            dropped.append(self._parts.pop())
        if self._parts[-1:] in (["old"], ["former"], ["previous"], ["first"]) and (
            former := vocabulary.former(word)
        ):
            self._parts.pop()
            word = former
        symbol = self._symbol("P" if plural else "R", word)
        if dropped:
            self._qualifiers[symbol] = self._words.get(dropped[0], dropped[0])
        if written.istitle():
            self._capitalised.add(symbol)

    def _is_harmless(self, part: str, role: str) -> bool:
        word = self._words.get(part, part).lower()
        if word == "baby" and role in vocabulary.CALLED:
            return False  # a "baby daddy" is the father of one's child
        return (
            word in vocabulary.HARMLESS
            or (word == "old" and role == "friend")  # an old boss is a former one
            or word.endswith("-year-old")
        )

    def _add(self, written: str) -> None:
        lower, last = written.lower(), self._parts[-1] if self._parts else ""
        if _FILLER.fullmatch(written):
            return
        if lower == "," or _PAUSE.fullmatch(lower):
            if last not in ("", ",", "my"):  # "Tom is my... boyfriend"
                self._parts.append(",")
        elif vocabulary.is_name(written, last if last[:1].isalnum() or last == "," else ""):
            if last.startswith("N"):
                self._words[last] += f" {written}"
            else:
                self._symbol("N", written)
        elif lower == "'s" and last in _PRONOUNS:
            self._parts.append("is")
        elif lower == "my" and last == "your":  # "ur my sister"
            self._parts[-1:] = "you", "are", "my"
        elif lower == "'":  # the possessive of "my parents' house"
            self._parts.append("'s")
        else:
            self._parts += spell_out_token(written)

    def _symbol(self, letter: str, word: str) -> str:
        symbol = f"{letter}{len(self._words)}"
        self._words[symbol] = word
        self._parts.append(symbol)
        return symbol


def shapes(text: str) -> Iterator[Shape]:
    """The shapes of the sentences that may state a role.

    Very long sentences are skipped, and the total length is capped so that no message is slow.
    """
    previous, budget = None, _MOST_CHARACTERS
    for sentence, following in pairwise([*split(text), Sentence(len(text), len(text), "")]):
        if len(sentence.own) <= _LONGEST and vocabulary.has_cue(sentence.own):
            budget -= max(len(sentence.own), _LEAST_CHARGE)
            if budget < 0:
                return
            yield Shape(sentence, previous, following.own)
        previous = sentence if len(sentence.own) <= _LONGEST else None
