"""The built-in perceiver, which runs each set of rules on a text."""

from collections.abc import Iterator

from graphbrain.perception.rules.affect import perceive
from graphbrain.perception.rules.facts import stated_facts
from graphbrain.perception.rules.relations import stated_roles
from graphbrain.perception.rules.requests import stated_requests
from graphbrain.types.findings import Finding, Utterance


def default_perceiver(utterance: Utterance) -> Iterator[Finding]:
    """What the English rules find in a text: its affect, its roles and facts, and its requests.

    `Config(perceiver=...)` replaces this function. To add to it, call it from your own:

        def perceiver(utterance):
            yield from default_perceiver(utterance)
            if found := re.search(r"ma sœur (\\w+)", utterance.text):
                yield RoleFinding(quote=found[0], person=found[1], role="sister", of="I")

    Args:
        utterance: The text, with its speaker and the time against which "tomorrow" is read.
    """
    yield perceive(utterance.text)
    yield from stated_roles(utterance.text)
    yield from stated_facts(utterance.text, utterance.at, event=utterance.speaker is None)
    yield from stated_requests(utterance.text, utterance.at)
