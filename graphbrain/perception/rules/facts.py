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
    for fact in lasting_facts(text[:_LONGEST]):
        # Where the grammar has read the same words, its key and value are kept.
        same = (n for n, f in enumerate(found) if _says(f, fact))
        if (index := next(same, None)) is None:
            found.append(fact)
        else:
            given = fact.model_dump(include={"lasts", "constraint"})
            found[index] = found[index].model_copy(update=given)
    for promise in promises(text[:_LONGEST], at):
        # Where the grammar has read the same plan, its shorter quote and its date are kept.
        same = (n for n, f in enumerate(found) if (f.kind, f.key) == ("intention", promise.key))
        if (index := next(same, None)) is None:
            found.append(promise)
        elif found[index].value == promise.value:
            given = promise.model_dump(include={"status", "owed_to"})
            found[index] = found[index].model_copy(update=given)
    return found[:MOST]


def _says(parsed: FactFinding, lasting: FactFinding) -> bool:
    matter = lasting.value if isinstance(lasting.value, str) else lasting.key
    return parsed.kind == "belief" and matter.lower().removeprefix("not ") in parsed.quote.lower()
