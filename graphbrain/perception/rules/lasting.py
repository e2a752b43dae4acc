"""Finds the few kinds of fact that stay true of a person for months, and keeps them as quotes.

These rules do not parse the sentence. They need only its kind, since the reader gets its own words.
"""

import re
from collections.abc import Iterator
from functools import cache

from graphbrain.perception.rules.assertion import QUOTED, SUPPOSED, split
from graphbrain.perception.rules.attitudes.vocabulary import JOBS
from graphbrain.perception.stop_words import latin_language
from graphbrain.perception.terms import words
from graphbrain.types.findings import FactFinding

_LONGEST = 200  # characters of a sentence
_WHOLE = 160  # characters of a message that is quoted whole
_CONDITIONS = (
    "asthma|diabetes|epilepsy|arthritis|dementia|vertigo|hay ?fever|migraines|eczema|ibs|adhd"
    "|co?eliac|pacemaker|hearing aids?|high blood pressure|(?:bad|dodgy) (?:back|knees?|hip|heart)"
)
_JOBS = "|".join(sorted(JOBS))
_ADVERBS = r"(?:(?:\w+ly|very|so|still|now|also|quite|a bit|dead|super) ){0,2}"
_PRONOUN = r"(?:he|she|it|that|this|who|there|everyone|nobody)\b"
_WHO = rf"(?P<who>i|(?:my|our) [a-z]+(?: (?-i:[A-Z][a-z]+))?|(?!{_PRONOUN})[a-z]+)"
_BE = r"(?:'m|(?<=\bi)m|'s| am| is|'ve been| have been| has been| went| gone)"
_IS = rf"\b{_WHO}{_BE} (?P<no>not |no longer )?{_ADVERBS}"
_HAS = rf"\b{_WHO}(?:'ve| have| has| got)(?: got)? (?:an? )?(?:(?:severe|bad|mild|serious) )?"
_I = rf"\b(?P<who>i) {_ADVERBS}"
_NEVER = r"(?:never|don'?t|do not|can'?t|cannot|no longer)"
_AT_ALL = r"(?=\W*$|,)|(?<!can't eat)(?= any ?more)"
_THING = r"(?!(?:it|that|this|you|what|how|much|enough|any ?more|being|the (?:same|rest))\b)[\w-]+"
_THING += r"(?: (?!(?:now|too|either|anymore|though|btw|lol)\b)[\w-]+(?=\W*$|,))?"  # "red meat"

# Each is (pattern, whether others must allow for it). `key` is the matter, and `value` its value.
_KINDS = (
    (rf"{_IS}(?P<key>(?:allergic|intolerant)(?: to {_THING})?|\w+[ -]intolerant)", True),
    (rf"{_HAS}(?P<key>(?:\w+ )?(?:allergy|allergies|intolerance|phobia))", True),
    (
        rf"{_IS}(?:an? )?(?P<key>vegan|vegetarian|veggie|pesc[ae]tarian|teetotal|sober|co?eliac"
        r"|(?:gluten|dairy)[ -]free|diabetic|asthmatic|epileptic|pregnant|dyslexic|deaf"
        r"|hard of hearing|claustrophobic|(?:[\w-]+ )?colou?r[ -]?blind)",
        True,
    ),
    (r"(?P<who>)\b\w+ (?:years?|yrs?|months?) (?P<key>sober|teetotal)", True),
    (rf"{_HAS}(?:type \w+ )?(?P<key>{_CONDITIONS})", True),
    (rf"\b(?P<who>my) (?P<key>{_CONDITIONS}|(?:\w+ )?allerg(?:y|ies))", True),
    (rf"{_I}(?:'ve |have )?(?P<key>(?:stopped|gave up|given up) (?:eat|drink)ing \w+)", True),
    (rf"{_IS}(?P<key>(?:afraid|scared|terrified|petrified) of {_THING})", True),
    (rf"{_IS}(?P<key>on (?:[\w-]+ for life|medication|insulin|blood thinners|crutches))", True),
    (rf"\b{_WHO} (?:uses?|am in|is in|needs?) an? (?P<key>wheelchair|walking stick)", True),
    (rf"\b{_WHO} gets? {_ADVERBS}(?P<key>(?:sea|car|travel|motion)[ -]?sick|migraines)", True),
    (
        rf"{_I}(?P<key>{_NEVER} (?:eat|drink)(?: {_THING}|{_AT_ALL}))",
        True,
    ),
    (rf"{_I}(?P<key>(?:{_NEVER}|never learn\w+ to) (?:swim|drive|cycle)(?=\W*$|[,.]| so ))", True),
    (
        rf"{_I}(?P<key>(?:{_NEVER} |only )?(?:work|do) (?:on )?(?:\w+days|nights|weekends|shifts))",
        True,
    ),
    (rf"{_IS}an? (?:\w+ )?(?P<value>{_JOBS})(?P<key>)", False),
    (
        r"\b(?P<who>my) (?P<key>birthday)(?:'s| is) (?:on |in )?"
        r"(?P<value>(?:the )?\d\w*|[adfjmnos][a-z]+ \d+)",
        False,
    ),
    (
        r"\b(?P<who>i|we)(?:'ve| have| got| adopted)(?: got)? (?:an?|two|three) (?:\w+ )?"
        r"(?P<key>dog|puppy|cat|kitten|rabbit|hamster|parrot|horse)s?"
        r"(?=\W*$|[,.!]| (?:now|called|named|and|who))",
        False,
    ),
    (
        r"\b(?P<who>i) (?:have|has|got) (?:an?|one|two|three|four|\d) (?:\w+ )?"
        r"(?P<key>kids|children|sons?|daughters?|brothers?|sisters?)(?![\w'])",
        False,
    ),
)
_CUE = re.compile(
    r"allerg|intoleran|phobi|veg[aeg]|tarian|total|sober|liac|free|diabet|asthma|epilep|pregnant"
    r"|dyslex|deaf|hearing|blind"
    rf"|{_CONDITIONS}|(?:afraid|scared|fied) of|for life|medication|insulin|thinners|crutches"
    r"|wheelchair|stick|sick| eat|drink|swim|drive|cycle|days|nights|weekends|shifts|birthday"
    rf"|call|nickname|go by| an? (?:\w+ )?(?:{_JOBS})"
    r"|(?:m|s|have|ve|got|adopted) (?:an?|one|two|three|four|\d) "
)
_NICKNAME = (
    r"\b(?P<who>)(?:(?:everyone|everybody|people|friends|they) (?:all |just )?calls? me"
    r"|my nickname(?:'s| is)|i go by|(?:you can|just|please) call me(?= (?-i:[A-Z])))"
    r" (?P<value>(?!(?:an?|the|when|if|back|on|at|about|every|all|that|names|crazy)\b)"
    r"[^\W\d]+)(?=\W*$|,)"
)
# These words are nearly the same in most languages with Latin letters. Before one stands a form of
# "to be" or "to have", which tells "I am vegan" from "the vegan restaurant".
_BORROWED = re.compile(
    r"\b(?:soy|eres|es|somos|son|tengo|tiene|suis|est|ai|sono|è|ho|ha|sou|é|tenho|tem|bin|ist|habe"
    r"|hat|ben|is|heb|heeft|är|er|har|jestem|jest|mam) (?:\w+ )?"
    r"(?P<key>(?:al+[eé]rg|intol[eé]ra|v[eé]g[eé]ta[ar]|v[eé]gan|[cz][oöœ]?e?l[ií]a[ckq]|diab)\w*)",
    re.IGNORECASE,
)
_GRAMMAR_KEYS = ("job", "employer", "home")
_GRAMMAR_CONSTRAINTS = ("allergic to ", "afraid of ")
_BRIEF = re.compile(r"\b(?:at|on (?:my way|the (?:bus|train|way)))\b", re.IGNORECASE)
_NOT_MEANT = re.compile(
    r"\b(?:kidding|joking|jk|used to|said|says|thinks?|thought)\b", re.IGNORECASE
)


def with_lifetime(fact: FactFinding) -> FactFinding:
    """A fact that the grammar found, marked if it is of a kind that lasts or that soon passes."""
    if fact.kind != "belief":
        return fact
    if (is_constraint := fact.key.startswith(_GRAMMAR_CONSTRAINTS)) or fact.key in _GRAMMAR_KEYS:
        return fact.model_copy(
            update={"lasts": "always", "constraint": is_constraint and fact.value is True}
        )
    if fact.key == "place" and fact.subject is None and _BRIEF.search(fact.quote):
        return fact.model_copy(update={"lasts": "hours"})
    return fact


def lasting_facts(text: str) -> Iterator[FactFinding]:
    if (word := _BORROWED.search(text)) and _is_foreign(text):
        if len(text) <= _LONGEST and "?" not in text:
            key = word["key"].lower()
            yield FactFinding(quote=text, basis="fact", key=key, lasts="always", constraint=True)
        return
    for sentence in split(text):
        start, end, own = sentence.told
        if not own or len(own) > _LONGEST or QUOTED in own or not _CUE.search(own.lower()):
            continue
        for pattern, is_constraint in _patterns():
            if (found := pattern.search(own)) and _is_meant(own[: found.start()], own):
                # The sentences around it often say to what, or what follows from it.
                quote = text.strip() if len(text) <= _WHOLE else text[start:end].rstrip(".!")
                yield _finding(found, quote, is_constraint)
                break


@cache
def _patterns() -> list[tuple[re.Pattern[str], bool]]:
    """Compiled at their first use, since all of them together would slow every start."""
    kinds = (*_KINDS, (_NICKNAME + "(?P<key>)(?P<nickname>)", False))
    return [(re.compile(rf"{source}(?![\w-])", re.IGNORECASE), flag) for source, flag in kinds]


def _is_foreign(text: str) -> bool:
    return latin_language(words(text), has_accents=not text.isascii()) is not None


def _is_meant(before: str, sentence: str) -> bool:
    return not (SUPPOSED.search(before) or _NOT_MEANT.search(sentence))


def _finding(found: re.Match[str], quote: str, is_constraint: bool) -> FactFinding:
    groups = found.groupdict()
    who, holds = groups["who"].lower(), not groups.get("no")
    key = groups["key"].lower() or ("nickname" if "nickname" in groups else "job")
    value: str | bool = holds
    if named := groups.get("value"):
        value = named if holds else f"not {named}"
    subject: str | None = groups["who"]
    if who in ("", "i", "we", "my"):
        subject = None
    elif len(parts := groups["who"].split()) == 3:  # "my sister Ana"
        subject = parts[-1]
    elif who.startswith(("my ", "our ")):
        subject, key = None, f"{who.partition(' ')[2]} {key}"
    return FactFinding(
        quote=quote,
        basis="fact",
        subject=subject,
        key=key,
        value=value,
        lasts="always",
        constraint=is_constraint and holds,
    )
