"""MentalModel's share of the default mapping."""

from collections.abc import Iterator

from graphbrain.perception import names
from graphbrain.perception.pointers import ADDRESSEE
from graphbrain.perception.rules.facts import stated_facts
from graphbrain.social.facts.signal import MentalSignal, from_finding
from graphbrain.types.signal import Observation


def signals(observation: Observation) -> Iterator[MentalSignal]:
    """What a message states, or an event shows. The agent only passes on word of things."""
    speaker, facts = observation.speaker, observation._perceived.get(observation.text)
    if facts is None:  # a host's mapping has made this observation, or changed its text
        facts = stated_facts(observation.text, observation.at, event=speaker is None)

    def meant(name: str) -> str | None:
        if name != str(ADDRESSEE):
            return observation.named.get(" ".join(names.words(name)))
        others = set(observation.addressed) - {observation.agent}
        return others.pop() if len(others) == 1 else None

    for fact in facts:
        is_agents = speaker == observation.agent
        if is_agents and not ((fact.subject or "").startswith("the ") and fact.basis != "opinion"):
            continue
        if signal := from_finding(fact, None if is_agents else speaker, meant):
            yield signal.model_copy(update={"basis": "relayed"}) if is_agents else signal
