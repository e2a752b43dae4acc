"""Decides who and what could change the reply to a message. The rest stays out of the prompt."""

import re
from collections.abc import Collection, Sequence

from graphbrain.envelope.inferences import Inference, Urgency
from graphbrain.envelope.selection import Bearing, Candidate
from graphbrain.perception import roles
from graphbrain.perception.rules.affect import is_bad_news, is_life_event, is_personal
from graphbrain.perception.rules.relations import vocabulary
from graphbrain.social.dyads import Dyad
from graphbrain.social.taglines.storage import Tagline

_ROLE = re.compile(
    rf"\b(?:my|our) (?:[\w-]+ )?(?:(?P<role>(?a:{vocabulary.ROLE}))|family)\b", re.IGNORECASE
)
# These are the rules' wordings, with those that earlier releases stored.
_COMPANY = re.compile(r"(?:^| )(?:Talks(?: most)? with|Comes up in talk of) .*\.$")
_TOPICS = re.compile(r"(?:^| )Talks about .*\.$")
_QUOTE = re.compile(r'(?:Said|.+ said)(?: to .+?)?: "(?P<words>.*)"')


def kinds_asked_about(text: str) -> set[str]:
    """The kinds of role that a message refers to, as in "my kids" or "our family"."""
    kinds: set[str] = set()
    for found in _ROLE.finditer(text):
        word = found["role"] and vocabulary.role(found["role"])[0]
        kinds |= {roles.kind_of(word).name} if word else {*roles.FLOORS}
    return kinds - {"friend"}  # "my friend" could be anybody


def tagline(whole: Tagline, candidate: Candidate) -> Tagline:
    """The parts of a tagline and a status that bear on the message."""
    stable, status = _COMPANY.sub("", whole.stable or ""), whole.status or ""
    if candidate.bearing is not Bearing.UNKNOWN:
        stable = _TOPICS.sub("", stable)
    if status.startswith("Lately on "):
        status = ""
    if quote := _QUOTE.fullmatch(status):
        is_news = is_personal if candidate.bearing is Bearing.UNKNOWN else is_life_event
        status = status if is_news(quote["words"]) else ""
    if candidate.bearing is Bearing.ASIDE:
        return Tagline(None, status if is_bad_news(status) else None)
    return Tagline(stable or None, status or None)


def is_notable(dyad: Dyad, viewer: str, ends: Sequence[Candidate]) -> bool:
    """Whether a dyad says something that the entities do not. `ends` leaves out the viewer."""
    bearings = {candidate.bearing for candidate in ends}
    if dyad.is_troubled:
        return dyad.status == "strained" or bearings != {Bearing.ASIDE}  # one jibe may be banter
    if viewer in (dyad.a, dyad.b):
        if dyad.status == "distant":
            return Bearing.ASIDE not in bearings
        return dyad.status == "warm" and Bearing.UNKNOWN in bearings
    if dyad.role:
        return bearings != {Bearing.ASIDE}
    return dyad.status in ("warm", "distant") and Bearing.ASIDE not in bearings


def is_telling(inference: Inference, aside: Collection[str]) -> bool:
    """A dislike or a kinship matters for anybody taking part. Weaker guesses must be asked for."""
    return inference.urgency <= Urgency.KIN or not any(p in aside for p in inference.people)
