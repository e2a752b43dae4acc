"""Reads what the speaker wants and what they plan."""

import re
from datetime import datetime

from graphbrain.perception.rules.attitudes import phrases
from graphbrain.perception.rules.attitudes import vocabulary as v
from graphbrain.perception.rules.attitudes.claim import Claim
from graphbrain.perception.rules.attitudes.times import When, when

_SPEAKER = re.compile(r"(?P<before>.*?)\b(?:i|we) (?P<rest>.+)", re.IGNORECASE)
_DESIRE = re.compile(
    r"""(?:(?:do|would|am|are|have)\ )?(?P<no>not\ |never\ )?
    (?:want|need|(?:(?<=would\ )|(?<=would\ not\ ))(?:like|love)|hope(?=\ to)
      |hoping(?:\ for|(?=\ to))|dying(?:\ for|(?=\ to))|craving|(?:always\ wanted|been\ wanting))
    \ (?:to\ (?P<action>.+)|(?P<thing>.+))""",
    re.IGNORECASE | re.VERBOSE,
)
_INTENTION = re.compile(
    r"""(?:(?:do|am|are|have)\ )?(?P<no>not\ )?
    (?: (?:will|shall)(?P<never>\ not|\ never)?\ (?P<will>.+)
      | (?:plan|planning|intend|decided|promise|about)(?P<against>\ not)?\ to\ (?P<action>.+)
      | (?:plan|planning)\ on\ (?P<doing>.+) | planning\ (?P<thing>.+)
      | going\ to\ (?P<going>.+)
      | (?:(?:have|got)\ to|gotta|must)\ (?P<must>.+)
      | (?:have\ got|have|got|(?P<had>had(?=\ my)))\ (?:an?|my)\ (?P<occasion>.+)
      | (?P<progressive>\w+ing\b.*) )""",
    re.IGNORECASE | re.VERBOSE,
)
_DESTINATION = re.compile(r"(?:the|an?|my|our|your|his|her|their) |[A-Z]")
_JOURNEY = re.compile(r"(?:flying|moving|travell?ing) to [A-Z]")


def aims(clause: str, at: datetime) -> list[Claim]:
    found = _SPEAKER.fullmatch(clause)
    if not found or (found["before"] and when(found["before"].strip(), at).rest):
        return []
    if desire := _DESIRE.fullmatch(found["rest"]):
        return _desire(desire, at)
    if intention := _INTENTION.fullmatch(found["rest"]):
        return _intention(intention, found["before"], at)
    return []


def _desire(found: re.Match[str], at: datetime) -> list[Claim]:
    time = when(found["action"] or found["thing"], at)
    if found["action"]:
        key = phrases.action_key(time.rest, dated=time.due is not None)
    else:
        key = phrases.thing_key(time.rest)
    return [Claim("I", key, not found["no"], kind="desire")] if key else []


def _intention(found: re.Match[str], before: str, at: datetime) -> list[Claim]:
    form = found.lastgroup or ""
    time = when(f"{phrases.main(found[form])} {before}".strip(), at)
    holds = not (found["no"] or found["never"] or found["against"] or found["had"])
    key = _key(form, time, holds)
    return [Claim("I", key, holds, "fact", "intention", time.due if holds else None)] if key else []


def _key(form: str, time: When, holds: bool) -> str | None:
    phrase, dated = time.rest, time.due is not None
    verb, _, rest = phrase.partition(" ")
    if form == "thing":
        return phrases.thing_key(phrase)
    if form == "occasion":
        known = phrases.is_occasion(phrase) and (dated or not holds)
        return phrases.thing_key(phrases.head(phrase)) if known else None
    if form == "must" and not dated:
        return None
    if form == "progressive":
        # Without a date, the clause describes a current activity and not a plan.
        called_off = not holds and verb in ("going", "coming", "flying", "moving", "attending")
        if verb not in v.PLANNED or not (dated or called_off or _JOURNEY.match(phrase)):
            return None
    if form == "going" and (_DESTINATION.match(phrase) or phrase in v.BARE_PLACES - {"work"}):
        phrase = f"go to {phrase}"
    elif form in ("doing", "progressive"):
        phrase = f"{v.PLANNED.get(verb, verb)} {rest}"
    elif verb == "be" and (doing := rest.partition(" "))[0] in v.PLANNED:
        phrase = f"{v.PLANNED[doing[0]]} {doing[2]}"
    return phrases.action_key(phrase, dated=dated)
