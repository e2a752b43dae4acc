"""Chooses the type of situation that recent messages show.

A type's evidence is the sum of three parts: its keywords, its weights times the DIAMONDS scores,
and a bonus if the people present (the "company", such as family) are typical of that type. The type
with the most evidence wins if it reaches a threshold and rests on more than one cue. A "grave" type
is a serious one, such as a crisis, whose keywords weigh more and are enough alone.
"""

import math
import re
import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from graphbrain.perception.rules import amends
from graphbrain.perception.rules.assertion import split
from graphbrain.perception.rules.hostility import is_playful
from graphbrain.perception.rules.relations import deaths
from graphbrain.perception.terms import STOP_WORDS, words
from graphbrain.social.situations import diamonds
from graphbrain.types.situation import DIMENSIONS, NEUTRAL, Situation, SituationType

WINDOW = 14
"""How many of the latest messages are read."""

_FRESH = 3  # messages whose keywords count in full, for replies seldom restate their subject
_DECAY = 0.7  # per earlier message. Keywords fade faster than scores, so that a shift shows soon.
_FADED = 0.1  # the recency below which a message's keywords are not worth adding up
_COUNTED = 9  # the messages whose keywords have not faded
_DISPLACED = 0.8  # multiplies a keyword's weight for each later message of another type
_SOBERED = 0.3  # the same, if that message hints at a grave type: bad news ends a celebration
_WEIGHTS = {"keywords": 0.45, "hints": 0.3, "traces": 0.15}
_DECISIVE = 0.65  # weight of a grave type's keyword, and of a caller's, who knows their domain
_GRAVE_WEIGHTS = _WEIGHTS | {"keywords": _DECISIVE}
_REPEAT = 0.5  # multiplies a keyword's weight for each later message that repeats the keyword
_VARIETY = 0.1  # for a type's third different word, since two may be chance
_COMPANY = 0.15
_ENOUGH = 0.5
_USUAL, _SETTLED = 0.25, 5  # lower threshold for the company's usual type, after 5 messages
_PRECEDENCE = 0.5  # bonus for a grave type over the threshold: an outage at work is a crisis first
_OWN_PRECEDENCE = 0.75  # the same for a caller's type, whose guidance fits their domain better
_NEUTRAL_CONFIDENCE = 0.3  # with a full window; proportionally less with fewer messages
_FIGURES = re.compile(  # harmless uses of words that are decisive by themselves
    r"unconscious bias\w*|ambulance (?:driver|chaser|service)s?|(?:sugar|cuteness) overdose"
    r"|funeral (?:director|home|plan)s?",
    re.IGNORECASE,
)


class Keyword(NamedTuple):
    type: str
    word: str
    weight: float
    grave: bool = False
    """Whether the keyword is of a serious type, and so is ignored in a joke such as "I died lol".
    """


class Cues(NamedTuple):
    """What one message says about the situation."""

    signals: diamonds.Signals
    keywords: tuple[Keyword, ...]
    is_sharp: bool = False
    apologises: bool = False
    text: str = ""
    """It is read for the acceptance of an apology, but only after one."""


class Reader:
    """Reads situations as the built-in types and `extra_types`. Build it once and share it."""

    def __init__(self, extra_types: tuple[SituationType, ...] = ()) -> None:
        own = {kind.name: kind for kind in extra_types}
        self._types = dict(own)  # the caller's come first, and so win ties
        keywords = [Keyword(k.name, word, _DECISIVE) for k in own.values() for word in k.keywords]
        for kind, its_keywords in _built_in():
            if kind.name not in own:
                self._types[kind.name] = kind
                keywords += its_keywords
        self._built_in = self._types.keys() - own.keys()
        self._precedence = {k.type: _PRECEDENCE for k in keywords if k.grave}
        self._precedence |= dict.fromkeys(own, _OWN_PRECEDENCE)
        self._lexicon = diamonds.Lexicon((keyword.word, keyword) for keyword in keywords)
        self._cached_cues = lru_cache(maxsize=4_096)(self._cues)

    @property
    def names(self) -> tuple[str, ...]:
        """Every name that `named` accepts. The last is "neutral"."""
        return (*self._types, NEUTRAL)

    def cues(self, text: str, valence: float, regard: float) -> Cues:
        """The cues of a message, given its valence and regard from `affect.perceive`."""
        return self._cached_cues(text, valence, regard)

    def assess(self, window: Sequence[Cues], company: frozenset[str]) -> Situation:
        """The situation after the messages of `window`, which are oldest first."""
        window = window[-WINDOW:]
        scores = diamonds.scores([cues.signals for cues in window])
        said, counts, is_made_up = _keyword_evidence(window), _counts(window), _is_made_up(window)
        chosen, best, second = None, 0.0, 0.0
        is_alarmed = any(
            keyword.type == "crisis" and keyword.weight >= _DECISIVE
            for cues in window[-_FRESH:]
            for keyword in cues.keywords
        )
        for name, kind in self._types.items():
            evidence = said.get(name, 0.0)
            for dimension, weight in kind.scores.items():
                evidence += weight * scores[dimension]
            if not company.isdisjoint(kind.company):
                evidence += _COMPANY
            if evidence >= _ENOUGH:
                evidence += self._precedence.get(name, 0.0)
            if is_alarmed and name == "support":  # danger goes before comfort
                continue
            if name in self._built_in and not (
                _is_usual(kind, window, company) or counts[name] > 1
            ):
                continue
            if is_made_up and name == "conflict":
                continue
            if evidence > best:
                chosen, best, second = kind, evidence, best
            elif evidence > second:
                second = evidence
        if chosen is None or best < (_USUAL if _is_usual(chosen, window, company) else _ENOUGH):
            return _situation(None, _NEUTRAL_CONFIDENCE * len(window) / WINDOW, scores)
        return _situation(chosen, 1 - math.exp(second - 2 * best), scores)

    def named(self, type: str, confidence: float, scores: Mapping[str, float]) -> Situation | None:
        """The situation of a type chosen elsewhere, or None if no type has that name."""
        if type != NEUTRAL and type not in self._types:
            return None
        complete = {name: _unit(scores.get(name, 0.0)) for name in DIMENSIONS}
        return _situation(self._types.get(type), _unit(confidence), complete)

    def _cues(self, text: str, valence: float, regard: float) -> Cues:
        spoken = words(text)
        literal = _FIGURES.sub(" ", text)
        keywords = self._lexicon.find(literal, spoken if literal == text else words(literal))
        if any(k.type == "celebration" for k in keywords) and "celebration" in self._built_in:
            told = " ".join(sentence.told.own for sentence in split(text))
            meant = self._lexicon.find(told, words(told))  # to ask about a party is not to cheer
            keywords = [k for k in keywords if k.type != "celebration" or k in meant]
        if "died" in spoken and "support" in self._types and any(deaths(text)):
            keywords = [*keywords, Keyword("support", "died", _DECISIVE, grave=True)]
        if any(keyword.grave for keyword in keywords) and is_playful(text):
            keywords = [keyword for keyword in keywords if not keyword.grave]
        signals = diamonds.signals(text, spoken, valence, regard)
        return Cues(signals, tuple(keywords), regard < 0, amends.apologises(text), text)


def _is_usual(kind: SituationType, window: Sequence[Cues], company: frozenset[str]) -> bool:
    """Among family, an uneventful talk is family talk. Between partners it is not a romance."""
    return len(window) >= _SETTLED and bool(company & {*kind.company} - {"partners"})


def _counts(window: Sequence[Cues]) -> Counter[str]:
    """How many separate cues each type has. A decisive keyword counts as two.

    Keywords of one message that share a word, as "so proud" and "proud of" do, are one cue.
    """
    counts = Counter[str]()
    for cues in window[-_COUNTED:]:
        counts["conflict"] += cues.is_sharp
        seen: set[tuple[str, str]] = set()
        for keyword in sorted(cues.keywords, key=lambda k: (-k.weight, -len(k.word))):
            parts = {
                (keyword.type, word) for word in keyword.word.split() if word not in STOP_WORDS
            }
            if seen.isdisjoint(parts):
                counts[keyword.type] += 1 + (keyword.weight >= _DECISIVE)
            seen |= parts
    return counts


def _is_made_up(window: Sequence[Cues]) -> bool:
    """Whether an apology was accepted within two messages, and nothing sharp followed."""
    for index in reversed(range(len(window))):
        cues = window[index]
        if cues.is_sharp or any(
            k.type == "conflict" and k.weight > _WEIGHTS["hints"] for k in cues.keywords
        ):
            return False
        follows_apology = any(before.apologises for before in window[max(index - 2, 0) : index])
        if follows_apology and amends.accepts(cues.text):
            return True
    return False


def _keyword_evidence(window: Sequence[Cues]) -> dict[str, float]:
    """For each type, its keywords' weights, combined as `diamonds.scores` combines strengths."""
    total: dict[str, float] = {}
    room: dict[str, float] = {}
    share: dict[Keyword, float] = {}
    different: dict[str, int] = {}
    later: list[tuple[set[str], float]] = []  # per later message: types, factor for the others
    for age, cues in enumerate(reversed(window), 1):
        recency = _DECAY ** max(age - _FRESH, 0)
        if recency < _FADED:
            break
        shown, keeps = set(), 1.0
        for keyword in cues.keywords:
            name, kept = keyword.type, share.get(keyword, 1.0)
            weight, left = keyword.weight * kept, room.get(name, 1.0)
            evidence = recency * left * weight
            if keyword not in share:
                different[name] = different.get(name, 0) + 1
                if different[name] == 3:
                    evidence += recency * _VARIETY
            for types, remainder in later:
                if name not in types:
                    evidence *= _DISPLACED if keyword.grave else remainder
            total[name] = total.get(name, 0.0) + evidence
            room[name], share[keyword] = left * (1 - weight), kept * _REPEAT
            if keyword.weight >= _WEIGHTS["hints" if keyword.grave else "keywords"]:
                shown.add(name)
                keeps = min(keeps, _SOBERED if keyword.grave else _DISPLACED)
        if shown:
            later.append((shown, keeps))
    return total


def _situation(kind: SituationType | None, certainty: float, scores: dict[str, float]) -> Situation:
    confidence = round(certainty, 2)
    if kind is None:
        return Situation(type=NEUTRAL, confidence=confidence, scores=scores)
    return Situation(
        type=kind.name,
        confidence=confidence,
        scores=scores,
        role=kind.role,
        approach=kind.approach,
        avoid=kind.avoid,
        tone=kind.tone,
    )


def _unit(value: float) -> float:
    return min(value, 1.0) if value > 0 else 0.0


@cache
def _built_in() -> tuple[tuple[SituationType, list[Keyword]], ...]:
    source = Path(__file__).with_name("situations.toml").read_text(encoding="utf-8")
    types = []
    for name, fields in tomllib.loads(source).items():
        lists = {key: diamonds.entries(fields.pop(key)) for key in _WEIGHTS}
        grave = fields.pop("grave", False)
        weights = _GRAVE_WEIGHTS if grave else _WEIGHTS
        keywords = [Keyword(name, w, weights[key], grave) for key in lists for w in lists[key]]
        kind = SituationType(name=name, keywords=tuple(lists["keywords"]), **fields)
        types.append((kind, keywords))
    return tuple(types)
