"""Runs the rules for each kind of request over a message."""

import re
from collections.abc import Iterator
from datetime import datetime

from graphbrain.perception.rules.requests.catching_up import catch_ups
from graphbrain.perception.rules.requests.confiding import confidence
from graphbrain.perception.rules.requests.forgetting import forgettings
from graphbrain.perception.rules.requests.message import Message
from graphbrain.perception.rules.requests.passing import passings
from graphbrain.types.findings import RequestFinding

MOST = 5
# Every request holds one of these words, in some form, or one of these phrases.
_CUE_WORDS = frozenset(
    """tell telling remind reminding inform notify warn heads pass passing mention mentioning relay
    announce catch catching fill filling speed caught history backlog scrollback messages missed
    joined forget forgetting unlearn delete deleting erase erasing remove removing wipe scrub purge
    memory remembering store storing retain between btwn among amongst secret confidential
    confidentially private ears repeat repeated repeating reveal disclose breathe further grave
    nous schtum wraps""".split()
)
_IN_A_PHRASE = frozenset(
    """let letting sure share sharing forward keep keeping remember save hold spread word say shared
    passed public common leave out know knowing eyes records notes brain mind memories record
    confidence stay stays date just only before hear heard kept message text""".split()
)
_CUE_PHRASE = re.compile(
    r"""\ (?:let(?:ting)?\ (?!me\ |us\ |s\ )(?:\w+\ ){0,12}?(?:know|see|read|find|slip|get\ out|on)
    | make\ sure\ (?:\w+\ ){1,12}?(?:knows?|aware|told|hears?)
    | (?:shar(?:e|ing)|forward)\ (?:this|that|it|my|the|with|what|all|any|our|everything)
    | keep(?:ing)?\ (?:this|that|it|the|my|all|what|everything|quiet|mum)
    | (?:t|dont|not|stop|(?:you|u)\ to)\ (?:remember|keep|keeping|save|hold\ on|spread|a\ word
        |say\ a\w*|for\ sharing|to\ be|public|common|leave\ (?:this|the|our)|get\ out)
    | (?:t|cant|cannot|never|can|must|mustnt|should|not|to|ever)\ (?:know|find\ out)
    | want\ (?:\w+\ ){1,4}(?:knowing|finding) | (?:your|ur)\ (?:eyes|records|notes|brain|mind
      |memories)
    | off\ the\ record | in\ (?:\w+\ )?confidence | stays?\ (?:in|within|inside|here) | up\ to\ date
    | say\ nothing | heard?\ \w+\ from\ me | kept\ quiet | (?:message|text)\ (?:\w+\ ){1,4}that
    | (?:just|only)\ for\ (?:you|u) | s\ the\ word | before\ \w+\ (?:arrived|came|got|was))\ """,
    re.VERBOSE,
)
_WORD = re.compile(r"[a-z]+")


def stated_requests(text: str, at: datetime) -> Iterator[RequestFinding]:
    """The requests in `text` to keep a confidence, pass on, catch up or forget: five at most.

    "Tell Ben I'm late, but don't mention that I overslept" gives a confidence with the words
    "I overslept" and a request to pass on "I'm late". A confidence always comes first. Who is
    addressed, and whether the speaker may ask, is for the caller to decide.

    Args:
        text: A message in English.
        at: When it was said, in the speaker's offset, from which "after Saturday" is worked out.
    """
    words = _WORD.findall(text.lower())
    if _CUE_WORDS.isdisjoint(words) and (
        _IN_A_PHRASE.isdisjoint(words) or not _CUE_PHRASE.search(f" {' '.join(words)} ")
    ):
        return
    message = Message(text)
    opened = list(catch_ups(message, at))
    passed = [p for p in passings(message, at) if all(p.start != o.start for o in opened)]
    placed = sorted([*opened, *passed, *forgettings(message, at)], key=lambda p: p.start)
    secret = confidence(message, placed)
    findings = [p.finding for p in placed]
    if secret:
        findings = [secret, *(f for f in findings if not _defies(f, secret))]
    yield from findings[:MOST]


def _defies(request: RequestFinding, secret: RequestFinding) -> bool:
    """Whether a group is to hear a secret now, as in "tell everyone, but don't tell Mum"."""
    is_group = any(name.lower().startswith(("everyone", "the ")) for name in request.to)
    is_same = not secret.words or not set(secret.words).isdisjoint(request.words)
    return is_group and is_same and not request.after
