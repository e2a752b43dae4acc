"""Rules for sentences that give a role by its noun: "my sister Mia", "Ana is Ben's boss"."""

import re
from collections.abc import Iterator
from itertools import product

from graphbrain.perception.pointers import SPEAKER, Who
from graphbrain.perception.rules.relations import vocabulary
from graphbrain.perception.rules.relations.records import Match
from graphbrain.perception.rules.relations.shapes import Pattern, Shape

_OWNED = r"(?P<of>OWNER) (?P<role>ROLE)"
_MANY = r"(?P<of>OWNER) (?P<role>ROLES)"
_HOLDER = r"(?P<holder>NAME)"
_HOLDERS = r"(?P<holder>NAMES)"
_SUBJECT = r"(?P<holder>PERSON|he|she)"
# Any other word could change the role: "my wife in the play", "my boss for a day".
_COMPLETE = (
    r"(?= PAUSE| (?:and|but|so|now|too|who|because|since|though|after all|btw|by the way|i|you"
    r"|at (?:work|school|N\d+)|from (?:work|school|college|university|N\d+)) )"
)
_GLAD = r"am (?:so |very |really )?(?:proud|glad|lucky|grateful|blessed) to"
_NO_LIST = r"(?! , (?:and|or|NAME|my|me) )"
_GOES_ON = r"(?= , (?!(?:and|or|NAME|my|me|i|you|he|she|it|we|they|please) )\w)"

# These patterns presuppose the role, so they may match anywhere in a sentence.
_BESIDE = Pattern(rf"{_OWNED} {_HOLDER}")
_APPOSED = [
    Pattern(source)
    for source in (
        rf"{_MANY}(?: [,:(])? (?P<holder>(?=NAME (?:,|and) )NAMES)(?! , (?:NAME|my) )",
        rf"{_OWNED} \( {_HOLDER} \)",
        rf"{_OWNED} , {_HOLDER}{_GOES_ON}",
        rf"(?:this is|here is|meet|introduce) {_OWNED} , {_HOLDER}(?= PAUSE)",
        rf"(?<=^ ){_OWNED} , {_HOLDER} , s?he",
        rf"{_HOLDER} \( {_OWNED} \)",
        rf"{_HOLDER} , {_OWNED}{_GOES_ON}",
        rf"(?:is|am|meet|met|with|to|from|for|about|saw) {_HOLDER} , {_OWNED}(?= PAUSE){_NO_LIST}",
        rf"{_HOLDER}(?: ,)? who is {_OWNED}{_COMPLETE}",
        rf"(?P<of>NAME) and (?:his|her) (?P<role>ROLE)(?: ,)? {_HOLDER}",
        rf"(?P<of>NAME) (?:is bringing|brought|(?:came|lives|is here|is coming) with) (?:his|her) "
        rf"(?P<role>ROLE) {_HOLDER}",
        rf"(?P<of>NAME and NAME) (?:and|with) their (?P<role>ROLE)(?: ,)? {_HOLDER}",
        rf"{_OWNED} (?:, (?:his|her)|(?:, )?whose) name is {_HOLDER}{_COMPLETE}",
        rf"(?:introduce (?:you|everyone) to|say (?:hi|hello) to) {_OWNED} , {_HOLDER}(?= PAUSE)",
    )
]
# These are clauses, and begin with their subject.
_PREDICATED = [
    Pattern(source)
    for source in (
        rf"{_SUBJECT} BE {_OWNED}{_COMPLETE}",
        rf"{_SUBJECT} BE (?:an?|the) (?P<role>ROLE) of (?P<of>mine|ours|yours|NAME(?: 's)?)"
        + _COMPLETE,
        rf"{_SUBJECT} BE one of {_MANY}{_COMPLETE}",
        rf"as {_OWNED}(?: ,)? (?P<holder>i)",
        rf"(?P<holder>i) am NAME , {_OWNED}(?= PAUSE)",
        rf"it is (?P<holder>me) , {_OWNED}(?= PAUSE)",
        rf"{_SUBJECT} (?:will always be|(?:has|have|'s) been|happens? to be) {_OWNED}"
        rf"(?:{_COMPLETE}|(?= for (?:\S+ )?(?:years|months)))",
        rf"(?P<holder>i) (?:{_GLAD} be|love being) {_OWNED}{_COMPLETE}",
        rf"i {_GLAD} have (?P<holder>you|NAME) as {_OWNED}{_COMPLETE}",
        rf"{_HOLDERS} are {_MANY}{_COMPLETE}",
        rf"{_MANY} are (?:called |named )?(?P<holder>(?=NAME (?:,|and) )NAMES){_COMPLETE}",
        rf"{_OWNED} (?:'s name is|is called|is named) {_HOLDER}{_COMPLETE}",
        rf"{_OWNED} is {_HOLDER}(?= PAUSE)",
        rf"(?P<of>PERSON) (?:have|has)(?: got)? (?:an?|one) (?P<role>ROLE) "
        rf"(?:(?:, )?(?:called|named) |, )?{_HOLDER}{_COMPLETE}",
        rf"(?P<of>PERSON) (?:have|has)(?: got)? (?:two|three|four|[2-6]) (?P<role>ROLES) "
        rf"(?:called|named|[,:]) (?P<holder>(?=NAME (?:,|and) )NAMES){_COMPLETE}",
    )
]
_ENDED = [
    Pattern(rf"{_SUBJECT} BE no longer {_OWNED}{_COMPLETE}"),
    Pattern(rf"{_SUBJECT} BE not {_OWNED} any (?:more|longer)"),
]
# In these the name is in the sentence before, or in the one after.
_AFTERTHOUGHT = Pattern(rf"(?<=^ ){_OWNED} [.!]")
_UNNAMED = [
    Pattern(rf"(?:this is|meet|with|to|about|from|visiting|visited) {_OWNED} [.!]"),
    Pattern(r"(?P<of>i) have(?: got)? (?:an?|one) (?P<role>ROLE)(?: now)? [.!]"),
]
_PRESENTS = Pattern(r"(?:this is|meet|(?:am|are) (?:bringing|visiting)) NAME [.!]")
_NAMING = Pattern(rf"(?<=^ )(?:(?:his|her) name (?:is|'s)|s?he is called) {_HOLDER}{_COMPLETE}")
_TITLED = Pattern(rf"(?P<role>ROLE) {_HOLDER}")

# After these verbs the capitalised word may be a second object: "I bought my son Lego".
_GIVES = re.compile(
    r" (?:tell|tells|telling|told|g[ia]ves?|giving|show(?:s|ed|ing)?|buy(?:s|ing)?|bought|get|got"
    r"|teach(?:es|ing)?|taught|sen[dt]|sending|read(?:s|ing)?|promised?|remind(?:ed)?|fed|feed"
    r"|ma[dk]e|making|cook(?:ed)?|owe|lent|name|naming) $"
)
_OBJECT_FOLLOWS = re.compile(r" (?:about|that|an?|the|some|my|i|we|how|what) ")
_SOMEBODY_ELSES = re.compile(
    r" (?:(?:my|our|your|his|her|their|'s|an?|the)(?: \S+)?"
    r"|great|late|am|is|are|me(?: ,)?|[NR]\d+) $"
)
_HOUSEHOLD_NAMES = frozenset({"uncle sam", "granny smith", "aunt flo", "aunt jemima"})


def claims(shape: Shape) -> Iterator[Match]:
    for found in _BESIDE.compiled.finditer(shape.text):
        if _is_one_phrase(shape, found):
            yield from _claims(shape, found)
    for rule in _APPOSED:
        for found in rule.compiled.finditer(shape.text):
            yield from _claims(shape, found)
    for rule in (*_PREDICATED, *_ENDED):
        for found in rule.compiled.finditer(shape.text):
            if shape.states(found):
                yield from _claims(shape, found, ended=rule in _ENDED)
    yield from _titled(shape)
    yield from _across_sentences(shape)


def _claims(shape: Shape, found: re.Match[str], ended: bool = False) -> Iterator[Match]:
    role = shape.word(found["role"])
    for holder in shape.people(found["holder"], found.start("holder")):
        for of in shape.people(found["of"], found.start("of")):
            yield Match(holder, role, of, found.start(), ended)


def _across_sentences(shape: Shape) -> Iterator[Match]:
    """As in "I'm bringing Tom. My boyfriend." and "I have a sister. Her name is Mia."."""
    named: list[tuple[re.Match[str], list[Who]]] = []
    found, before = _AFTERTHOUGHT.compiled.search(shape.text), shape.previous
    if found and before and before.told() is before and _PRESENTS.compiled.search(before.text):
        named.append((found, shape.introduced(found.start())))
    for rule in _UNNAMED:
        if (found := rule.compiled.search(shape.text)) and not shape.doubts(found):
            after = shape.next()
            if (name := _NAMING.compiled.search(after.text)) and after.states(name):
                named.append((found, after.people(name["holder"], name.start("holder"))))
    for found, holders in named:
        for holder, of in product(holders, shape.people(found["of"], found.start("of"))):
            yield Match(holder, shape.word(found["role"]), of, found.start())


def _is_one_phrase(shape: Shape, found: re.Match[str]) -> bool:
    if shape.has_capital(found["role"]) and shape.word(found["role"]) not in vocabulary.TITULAR:
        return False  # a heading or a title, where every word has a capital
    if shape.word(found["role"]) == "parent":
        return False  # people say "mum" or "dad"; a parent with a name is a class or a company
    return not _GIVES.search(shape.before(found.start())) or bool(
        _OBJECT_FOLLOWS.match(shape.text, found.end())
    )


def _titled(shape: Shape) -> Iterator[Match]:
    """A relative with a title, like Aunt Iris, is the speaker's unless said to be another's."""
    for found in _TITLED.compiled.finditer(shape.text):
        role, name = shape.word(found["role"]), shape.word(found["holder"])
        if (
            role in vocabulary.TITULAR
            and shape.has_capital(found["role"])
            and not _SOMEBODY_ELSES.search(shape.before(found.start()))
            and f"{role} {name.lower()}" not in _HOUSEHOLD_NAMES
        ):
            for holder in shape.people(found["holder"], found.start("holder")):
                yield Match(holder, role, SPEAKER, found.start())
