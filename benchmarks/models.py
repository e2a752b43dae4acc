"""The options by which a benchmark is given an LLM, an embedder and a judge."""

import argparse
import json
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from graphbrain import LocalEmbedder, OpenAIModel
from graphbrain.endpoints import asking

_TIMEOUT = 3_600  # seconds, for a slow local model
_AT_ONCE = 10  # items in one call to the judge
WORKERS = 6


def add_options(parser: argparse.ArgumentParser, *, judge: bool = False) -> None:
    parser.add_argument("--embed", action="store_true", help="add MiniLM; needs the `local` extra")
    parser.add_argument("--llm", metavar="URL", help="an OpenAI-compatible endpoint that reads")
    parser.add_argument("--model", default="default", help="the model's name at the endpoints")
    if judge:
        parser.add_argument("--judge", metavar="URL", help="an endpoint that scores the prompts")


def chosen(options: argparse.Namespace) -> dict[str, Any]:
    """Keyword arguments for `Brain.local`."""
    return {
        "embedder": LocalEmbedder() if options.embed else None,
        "llm": options.llm and OpenAIModel(options.model, base_url=options.llm, timeout=_TIMEOUT),
    }


def verdicts(
    options: argparse.Namespace,
    instructions: str,
    items: Sequence[Mapping[str, object]],
    choices: Sequence[str],
) -> list[str]:
    """The judge's choice for each item."""
    llm = OpenAIModel(options.model, base_url=options.judge, timeout=_TIMEOUT)
    shape = {"type": "array", "items": {"type": "string", "enum": list(choices)}}
    instructions += ' Each input line is one item. Reply as {"verdicts": [...]}, in their order.'

    def judge(start: int) -> Iterator[str]:
        some = items[start : start + _AT_ONCE]
        given = asking.ask(llm, instructions, some, verdicts=shape)["verdicts"]
        if len(given) != len(some) or not set(given) <= set(choices):
            raise SystemExit(f"The judge gave {json.dumps(given)} for {len(some)} items")
        return iter(given)

    with ThreadPoolExecutor(WORKERS) as pool:
        return [v for some in pool.map(judge, range(0, len(items), _AT_ONCE)) for v in some]
