"""Which words are roles in running text, and which capitalised words are not names."""

import re

from graphbrain.perception import roles

# These are not read as roles, because they mostly mean slang, things or organisations.
_UNREAD = frozenset(
    "bro report family kin employer ai_partner aunt_or_uncle niece_or_nephew".split()
)
_JOINT = re.compile(r"[ _-]|(?<=^step)|(?<=^co)(?=worker)|(?<=^room)|(?<=^grand)")
_IRREGULAR = {"child": "children", "wife": "wives", "boss": "bosses", "ex": "exes"}


def _plural(word: str) -> str:
    head, law, _ = word.partition("-in-law")
    for one, many in _IRREGULAR.items():
        if head.endswith(one):
            return head.removesuffix(one) + many + law
    return f"{head}s{law}"


def _fold(word: str) -> str:
    return re.sub(r"[ _-]", "", word.lower())


_SINGULAR = [word for word in roles.WORDS if word not in _UNREAD]
_FORMS = {_plural(word): (word, True) for word in _SINGULAR} | {w: (w, False) for w in _SINGULAR}
_SHORT = {"gf": "girlfriend", "bf": "boyfriend", "bff": "best_friend", "bestie": "best_friend"}
_SHORT |= {"ex-gf": "ex-girlfriend", "ex-bf": "ex-boyfriend", "wifey": "wife", "roomie": "roommate"}
_FORMS |= {short: (word, False) for short, word in _SHORT.items()}
_BY_FOLD = {_fold(form): meaning for form, meaning in _FORMS.items()}

ROLE = "|".join("[ -]?".join(_JOINT.split(form)) for form in sorted(_FORMS, key=len, reverse=True))
"""A pattern for any role word in lower case, singular or plural, however it is hyphenated."""

_CUES = frozenset(_BY_FOLD) | frozenset(
    """married engaged dating dated divorce divorced broke broken split dumped couple together marry
    marrying propose break breaking divorcing seeing date report reports worker workers mate
    mates proposed eloped honeymoon datin breakin marryin""".split()
)
_PHRASES = ("going out", "over between", "left me for")
_LETTERS = re.compile(r"[a-zé]+")

CALLED = frozenset(
    """mum mom mummy mommy mama mother dad daddy papa grandma granny gran nana grandmother grandpa
    grandad granddad grandfather auntie aunty momma ma gram grams gramps""".split()
)
"""Words that stand in for a name. "Father", "sis" and "son" are said to strangers too."""

GREETED = frozenset({"ma", "gram", "grams"})
"""Words that are roles only straight after a greeting."""

TITULAR = CALLED - GREETED - {"mother", "mama", "momma", "papa", "daddy"} | {
    "aunt",
    "uncle",
    "cousin",
}
"""Words that go before a relative's name."""

HARMLESS = frozenset(
    """little big older younger elder eldest oldest youngest middle baby kid twin only own new
    current lovely dear dearest beloved darling sweet beautiful wonderful amazing awesome gorgeous
    handsome good close closest very favourite favorite annoying crazy stupid poor teenage adopted
    biological real actual maternal paternal childhood longtime next-door line lil loving proud
    sweetest silly geeky nerdy cute smart brilliant estranged newborn grown-up other identical
    firstborn precious adorable fabulous incredible gifted talented pregnant elderly idiot dumb
    live-in long-term brand-new""".split()
)
"""Adjectives that leave a role true, unlike "late", "future" and "work"."""

_NOT_NAMES = frozenset(
    """a about actually after again ah all also although always am an and another any anybody
    anyone anything anyway anyways apparently are as ask at aw aww be because been before besides
    both bring btw but by bye call can cause come congrats congratulations could dear did do does
    dude each either even every everybody everyone everything except finally find fine for from
    fyi get give go god good goodbye goodnight got great guess guys had happy has have he hello
    help her here hers hey hi him his hmm honey how however huh i if in invite is it its just last
    left let like listen look lord love maybe me meanwhile meet met mine more most my nah neither
    never next no nobody none nope nor not nothing now of off oh ok okay on once one only ooh oops
    or other our out over please plus poor really remember right sadly saw say see she should since
    so some somebody someone something sometimes soon sorry still such sure sweetie take tell than
    thank thanks that the their them then there these they this those though to told too turns uh
    um until up ur us visit wait was we welcome well were what whatever when where which while who
    whoa whoever whose why with woah would wow ya yay yeah yep yes yet yo you your yours yup
    today tonight tomorrow yesterday morning afternoon evening night weekend monday tuesday
    wednesday thursday friday saturday sunday january february march july september october
    november december christmas xmas easter thanksgiving halloween eid diwali hanukkah
    english french spanish german italian chinese japanese american british indian
    google youtube facebook instagram whatsapp wikipedia amazon netflix zoom skype facetime
    coffee caffeine chocolate tea wine beer food music time life nature money work sleep pain
    failure experience necessity history practice patience silence fear death science books
    dogs cats people jesus christ
    imagine suppose assume pretend perhaps unless whether wish roleplay role-play heard rumor rumour
    says said""".split()
)
_MONTHS = frozenset("april may june august".split())
_DERIVED = re.compile(
    r"\w{3}(?:ing|tions?|ness|ism|(?:ous|ful|ent|ate|al|est|ab|ite|ed|ki)ly|[^rm]ed)$"
)


def has_cue(text: str) -> bool:
    """Whether any rule could match. This cheap check lets most messages skip the rules."""
    lower = text.lower()
    return not _CUES.isdisjoint(_LETTERS.findall(lower)) or any(p in lower for p in _PHRASES)


def former(word: str) -> str | None:
    """The word for who once held a role, where there is one."""
    return f"ex-{word}" if f"ex-{word}" in roles.WORDS else None


def role(written: str) -> tuple[str, bool]:
    """The singular of a word that `ROLE` matched, and whether it was plural."""
    word, plural = _BY_FOLD[_fold(written)]
    return word.replace("_", " "), plural


def is_name(word: str, previous: str) -> bool:
    """Whether a word reads as part of a name. `previous` is empty where any word has a capital."""
    lower = word.lower()
    if not word[0].isupper() or word.isupper() or lower in _NOT_NAMES or lower.endswith("n't"):
        return False
    if lower in _MONTHS and previous in ("in", "last", "next", "since"):
        return False
    return bool(previous) or not _DERIVED.search(lower)
