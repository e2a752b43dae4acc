"""The facts of a text by all the rules: the grammar, the lasting kinds, and promises."""

from datetime import datetime

from graphbrain.perception.rules.attitudes import attitudes
from graphbrain.perception.rules.attitudes.reading import MOST
from graphbrain.perception.rules.lasting import lasting_facts, with_lifetime
from graphbrain.perception.rules.promises import promises
from graphbrain.types.findings import FactFinding

_LONGEST = 4_000  # characters that the rules beside the grammar read


def stated_facts(text: str, at: datetime, *, event: bool) -> list[FactFinding]:
    """`event` is for a narrated text, which has no speaker to promise anything."""
    found = list(map(with_lifetime, attitudes(text, at, event=event)))
    if event:
        return found
    lasting = [fact.quote for fact in found if fact.lasts == "always"]
    found += (f for f in lasting_facts(text[:_LONGEST]) if not any(q in f.quote for q in lasting))
    for promise in promises(text[:_LONGEST], at):
        # Where the grammar has read the same plan, its shorter quote and its date are kept.
        same = (n for n, f in enumerate(found) if (f.kind, f.key) == ("intention", promise.key))
        if (index := next(same, None)) is None:
            found.append(promise)
        elif found[index].value == promise.value:
            given = promise.model_dump(include={"status", "owed_to"})
            found[index] = found[index].model_copy(update=given)
    return found[:MOST]
