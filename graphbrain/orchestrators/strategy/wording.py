"""Has an LLM word the guidelines. It sees what was found, and no name or message."""

from functools import partial

from graphbrain.endpoints import asking
from graphbrain.endpoints.llm import LLM, UnusableReplyError
from graphbrain.graph.store import Row, Tx
from graphbrain.orchestrators.strategy import reading
from graphbrain.orchestrators.strategy.models import Guideline
from graphbrain.runtime import Runtime

_LONGEST = 120
_SHOWN = ("dimension", "direction", "cases", "text")
_INSTRUCTIONS = (
    "Each line is a finding about how an assistant should talk, with a draft in `text`. Word each "
    "as one short instruction to the assistant. Keep its meaning, add nothing, and use no names "
    'or numbers. Reply with JSON: {"guidelines": [{"dimension": "...", "text": "..."}]}'
)
_ITEM = asking.record(dimension={"type": "string"}, text={"type": "string"})


def reword(runtime: Runtime) -> tuple[list[Guideline], list[str]]:
    """The guidelines that were worded, and why calls failed. Each call is about one person."""
    worded: list[Guideline] = []
    errors: list[str] = []
    if runtime.llm is None:
        return worded, errors
    unanswered = 0
    for row in runtime.store.read(lambda tx: tx.rows("orchestrators/strategy/unworded")):
        try:
            texts = _ask(runtime.llm, row["guidelines"])
        except Exception as error:
            errors.append(asking.cause(error))
            unanswered = 0 if isinstance(error, UnusableReplyError) else unanswered + 1
            if unanswered == asking.OUTAGE:
                break
        else:
            unanswered = 0
            stored = runtime.write(partial(_store, texts=texts))
            worded += [reading.guideline(found, row["person"]) for found in stored]
    return worded, errors


def _ask(llm: LLM, guidelines: list[Row]) -> list[Row]:
    lines = [{name: found[name] for name in _SHOWN} for found in guidelines]
    reply = asking.ask(llm, _INSTRUCTIONS, lines, guidelines={"type": "array", "items": _ITEM})
    texts = {
        str(item.get("dimension")): text
        for item in reply["guidelines"]
        if isinstance(item, dict) and (text := asking.prose(item.get("text"), _LONGEST + 1))
        if len(text) <= _LONGEST and not any(map(str.isdigit, text))
    }
    usable = [g | {"text": texts[g["dimension"]]} for g in guidelines if g["dimension"] in texts]
    if not usable:
        raise UnusableReplyError(
            f"The reply words no guideline in at most {_LONGEST} characters and without numbers"
        )
    return usable


def _store(tx: Tx, texts: list[Row]) -> list[Row]:
    return list(tx.value("orchestrators/strategy/word", guidelines=texts))
