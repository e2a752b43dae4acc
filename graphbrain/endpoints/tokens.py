"""Exact o200k token counts, with no download."""

import sys
from collections.abc import Callable
from functools import cache


def count(text: str) -> int:
    return _counter()(text)


@cache
def _counter() -> Callable[[str], int]:
    if sys.version_info >= (3, 14):
        import bpe_openai

        encoding = bpe_openai.get_encoding("o200k_base")
        return lambda text: len(encoding.encode(text, disallowed_special=()))
    from rs_bpe.bpe import openai

    counter: Callable[[str], int] = openai.o200k_base().count
    return counter
