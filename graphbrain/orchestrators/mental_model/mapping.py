"""MentalModel's share of the default mapping."""

from collections.abc import Iterator

from graphbrain.perception import names
from graphbrain.perception.rules.attitudes import attitudes
from graphbrain.social.facts.signal import MentalSignal, from_finding
from graphbrain.types.signal import Observation


def signals(observation: Observation) -> Iterator[MentalSignal]:
    """What a message states, or an event shows. The agent only passes on word of things."""
    speaker, facts = observation.speaker, observation._perceived.get(observation.text)
    if facts is None:  # a host's mapping has made this observation, or changed its text
        facts = attitudes(observation.text, observation.at, event=speaker is None)
    for fact in facts:
        about = observation.named.get(" ".join(names.words(fact.subject or "")))
        is_agents = speaker == observation.agent
        if is_agents and not ((fact.subject or "").startswith("the ") and fact.basis != "opinion"):
            continue
        if signal := from_finding(fact, None if is_agents else speaker, about):
            yield signal.model_copy(update={"basis": "relayed"}) if is_agents else signal
