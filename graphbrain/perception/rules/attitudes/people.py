"""Reads people's employers, homes, jobs, ages, allergies and tastes."""

import re

from graphbrain.perception.roles import WORDS
from graphbrain.perception.rules.attitudes import phrases
from graphbrain.perception.rules.attitudes import vocabulary as v
from graphbrain.perception.rules.attitudes.claim import Basis, Claim

_FACT = re.compile(
    r"""(?P<who>.+?)(?P<helper>'s|\ (?:do|does|am|is|are|have|has))?
    (?P<no>\ not|\ never|\ used\ to)?\ (?:
      (?:(?:works?|working)\ (?:at|for)|(?P<hired>(?:got|started)\ a\ (?:new\ )?job\ at))
        \ (?P<employer>.+)
    | (?:works?|working)\ as\ an?\ (?P<job>.+)
    | (?:(?:lives?|living)\ in|(?P<moved>moved\ to))\ (?P<home>.+)
    | (?:(?<=am\ )|(?<=is\ )|(?<='s\ )|(?<=not\ ))(?:
        an?\ (?P<trade>.+) | (?P<age>\d\d?)(?:\ years\ old)?
      | (?P<towards>allergic\ to|afraid\ of|scared\ of)\ (?P<things>.+))
    | turned\ (?P<turned>\d\d?)
    | (?:(?P<likes>likes?|loves?|enjoys?|adores?)|hates?|dislikes?|can\ not\ stand)\ (?P<taste>.+)
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_FAVOURITE = re.compile(r"my favou?rite (?P<sort>\w+(?: \w+)?) is (?P<which>.+)", re.IGNORECASE)
_AT = re.compile(r" (?:at|for) (.+)")


def about_people(clause: str) -> list[Claim]:
    if (found := _FAVOURITE.fullmatch(clause)) and (which := phrases.thing_key(found["which"])):
        return [Claim("I", f"favourite {found['sort'].lower()}", which, "opinion")]
    found = _FACT.fullmatch(clause)
    if not found or not (phrases.is_speaker(who := found["who"]) or phrases.is_definite(who)):
        return []
    holds = not found["no"]
    if found["taste"]:
        if not _is_verb(found):
            return []
        return _taste(who, found["taste"], bool(found["likes"]), holds)
    if found["towards"]:
        towards = found["towards"].lower().replace("scared", "afraid")
        things = map(phrases.thing_key, found["things"].split(" and "))
        return [Claim(who, f"{towards} {thing}", holds) for thing in things if thing]
    basis: Basis = "news" if found["hired"] or found["moved"] or found["turned"] else "fact"
    if not (phrases.is_speaker(who) or phrases.is_name(who) or who.lower().startswith("my ")):
        return []
    if phrases.is_occasion(who) or (found["age"] and not _can_be_aged(who, found["helper"])):
        return []
    return [
        Claim(who, key, value if holds else f"not {value}", basis)
        for key, value in _single_valued(found).items()
    ]


def _can_be_aged(who: str, verb: str | None) -> bool:
    """Whether a bare number is an age, unlike in "Friday not 7", "we are 8" and "my seat is 12"."""
    last = who.lower().split()[-1]
    if who.lower().startswith("my "):
        return bool(verb) and (last in WORDS or last in v.PETS or who.split()[-1].istitle())
    return bool(verb) and not (last == "we" or last in v.NUMBERED or last in v.NOT_PLACES)


def _single_valued(found: re.Match[str]) -> dict[str, str]:
    if age := found["age"] or found["turned"]:
        return {"age": age}
    if role := found["job"] or found["trade"]:
        job = phrases.head(role).lower()
        if not phrases.is_thing(job) or not (found["job"] or job.split()[-1] in v.JOBS):
            return {}
        employer = _AT.search(role)
        named = employer and phrases.is_name(employer[1])
        return {"job": job} | ({"employer": employer[1].lower()} if employer and named else {})
    key = "employer" if found["employer"] else "home"
    value = phrases.head(found[key])
    if found["moved"] and not phrases.is_name(value):
        return {}
    name = phrases.bare(value)
    return {key: name} if phrases.is_thing(name) and v.NOT_PLACES.isdisjoint(name.split()) else {}


def _is_verb(found: re.Match[str]) -> bool:
    """Whether "like" is a verb here, unlike in "Dancing is like flying" or "Themes like love"."""
    if (found["likes"] or "").lower() != "like":
        return True
    if found["helper"]:
        return found["helper"].lower() in (" do", " does")
    return bool(found["no"]) or not phrases.is_name(found["who"])


def _taste(who: str, liked: str, likes: bool, holds: bool) -> list[Claim]:
    if not (likes or holds):
        return []  # not hating is not liking
    if liked.startswith("to "):
        thing = phrases.action_key(liked[3:], dated=True)
    else:
        # "I love the colours" praises what is at hand, and "I love hearing that" is politeness.
        thing = (
            None if liked.startswith(("the ", "hearing ", "seeing ")) else phrases.thing_key(liked)
        )
    return [Claim(who, f"likes {thing}", likes and holds, "opinion")] if thing else []
