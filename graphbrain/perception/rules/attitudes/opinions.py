"""Reads "I think ...", whatever follows it."""

import re

from graphbrain.perception.rules.attitudes import phrases
from graphbrain.perception.rules.attitudes import vocabulary as v
from graphbrain.perception.rules.attitudes.claim import Claim

_HEDGE = re.compile(
    r"i (?:do |am )?(?P<no>not )?(?:think|believe|reckon|feel(?: like)?|bet|guess|suspect"
    r"|(?P<doubt>doubt)|(?:pretty |quite )?(?P<sure>sure|certain|convinced))(?: that(?! is))?"
    r" (?P<clause>.+)",
    re.IGNORECASE,
)
_AUXILIARY = re.compile(
    r"(?P<subject>.+?) (?:is|are|am|was|were|does|do|did"
    r"|(?P<modal>will|would|should|can|could|must|might|has|have|had))"
    r"(?P<no> not| never)? (?P<predicate>.+)",
    re.IGNORECASE,
)
_VERB = re.compile(
    r"(?P<subject>(?:[Tt]he |[Mm]y |[Oo]ur )\w+|[A-Z]\w+(?: [A-Z]\w+)?)(?P<no> never)?"
    rf"(?:'s(?P<not> not)? |(?= (?:[a-z]+(?:ed|s)|{'|'.join(sorted(v.IRREGULAR_PAST))})\b) )"
    r"(?P<predicate>.+)"
)
_DEGREE = re.compile(r"^(?:(?:very|so|quite|pretty|such|an?|the|kind of|a bit|a little) )+")


def hedged(clause: str) -> tuple[str, bool] | None:
    """The clause after "I think", and whether the speaker holds it rather than its opposite."""
    found = _HEDGE.fullmatch(clause)
    if not found or (found["no"] and (found["sure"] or found["doubt"])):
        return None
    return found["clause"], not (found["no"] or found["doubt"])


def opinion(clause: str) -> list[Claim]:
    """A claim whose key is the clause's predicate, for a clause that no other rule matches."""
    if found := _AUXILIARY.fullmatch(clause):
        modal, denied = found["modal"], found["no"]
    elif found := _VERB.fullmatch(clause):
        modal, denied = None, found["no"] or found["not"]
    else:
        return []
    subject, predicate = found["subject"], _DEGREE.sub("", found["predicate"])
    if phrases.is_speaker(subject):
        key = phrases.action_key(predicate) if modal == "should" else None
    elif not phrases.is_thing(subject):
        return []
    elif modal:
        key = phrases.thing_key(predicate.removeprefix("be ").removeprefix("been "))
    else:
        praise = predicate.lower() in ("good", "great", "right", "fine")
        key = predicate.lower() if praise else phrases.thing_key(predicate)
    if not key:
        return []
    return [Claim(subject, f"{modal.lower()} {key}" if modal else key, not denied)]
