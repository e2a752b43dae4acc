"""Reads the agent's turns, and the replies to them, as signals."""

import re
from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from graphbrain.orchestrators.strategy.models import StrategySignal
from graphbrain.perception.rules.manner import manner
from graphbrain.perception.sentences import without_links
from graphbrain.types.signal import Observation, Signal

_ANSWERED_WITHIN = timedelta(hours=1)  # a later message opens a new exchange
_BROADCAST = 10  # addressees, above which nobody in particular owes a reply
_MIDDLING_LENGTH = 40  # words


def _cues(phrases: str, other: str = "(?!)") -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(phrases.split(', '))})\b|{other}")


_QUESTION = re.compile(r"[?？؟]+")
_FORMAL = _cues(
    "please, kindly, thank you, regards, sincerely, dear, certainly, however, therefore, "
    "furthermore, moreover, regarding, accordingly, additionally, shall, appreciate, apologi[sz]e, "
    "assist, i am, it is, do not, cannot, i will, i would"
)
_CASUAL = _cues(
    "hey, hi, yo, yeah, yep, yup, nope, nah, lol, haha, omg, btw, gonna, wanna, gotta, kinda, "
    "cool, awesome, ok, okay, thanks, dude, stuff, wow",
    r"\w'(?:m|re|ll|ve|d|t)\b|!+|[\U0001f300-\U0001faff\u2600-\u27bf]+",
)
_PROPOSAL = _cues(
    "let's, let us, how about, what about, why not, why don't, shall i, shall we, i suggest, "
    "i recommend, i propose, you could, we could, we should, want me to, would you like, "
    "by the way, next step, have you tried, have you considered"
)
_HEDGE = _cues(
    "maybe, perhaps, might, possibly, probably, somewhat, i think, i guess, i suppose, i wonder, "
    "sort of, kind of, a bit, seems?, not sure, if you like, if you want"
)
_BLUNT = _cues(
    "must, should, need to, have to, definitely, clearly, never, always, wrong, frankly, honestly",
    r"(?:^|[.!?] )(?:yes|no|do|don't|stop|use|take|go|call|check|make|start|tell|send)\b",
)


def signals(observation: Observation) -> Iterable[Signal]:
    """A turn counts as unanswered until a reply cancels that, so silence needs no event."""
    speaker, agent, previous = observation.speaker, observation.agent, observation.previous
    if speaker == agent:
        people = [person for person in observation.addressed if person != agent]
        if not 0 < len(people) <= _BROADCAST:
            return []
        style = measure(observation.text)
        return [
            StrategySignal(person=person, audience=observation.audience, responded=False, **style)
            for person in people
        ]
    if speaker is None or previous is None or previous.speaker != agent:
        return []
    latency = observation.at - previous.at
    if not timedelta(0) <= latency <= _ANSWERED_WITHIN:
        return []
    if observation.addressed and agent not in observation.addressed:
        return []
    reply = StrategySignal(
        person=speaker,
        audience=observation.audience,
        at=previous.at,  # which keeps it in its turn's conversation
        responded=True,
        latency=latency,
        length=manner(observation.text).words,
        sentiment_shift=observation.valence,
    )
    return [reply]


def measure(text: str) -> dict[str, Any]:
    """Each dimension of a text.

    A count `n` gives `n / (n + h)`, where `h` is 40 words, one proposal or one question. Opposed
    cues give `(a + 1) / (a + b + 2)`, which is 0.5 where there are none.
    """
    text = without_links(text).lower()
    words = manner(text).words
    formal, casual, proposals, blunt, hedges, questions = (
        len(cues.findall(text)) for cues in (_FORMAL, _CASUAL, _PROPOSAL, _BLUNT, _HEDGE, _QUESTION)
    )
    return {
        "verbosity": words / (words + _MIDDLING_LENGTH),
        "formality": (formal + 1) / (formal + casual + 2),
        "initiative": proposals / (proposals + 1),
        "directness": (blunt + 1) / (blunt + hedges + 2),
        "question_rate": questions / (questions + 1),
    }
