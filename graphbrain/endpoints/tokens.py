"""Exact o200k token counts, with no download."""

import sys
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple


class _Tokenizer(NamedTuple):
    count: Callable[[str], int]
    encode: Callable[[str], list[int]]


def count(text: str) -> int:
    return _tokenizer().count(text)


def encode(text: str) -> list[int]:
    """The tokens of a text. The lower a token's number, the more frequent it is."""
    return _tokenizer().encode(text)


@cache
def _tokenizer() -> _Tokenizer:
    if sys.version_info >= (3, 14):
        import bpe_openai

        encode = partial(bpe_openai.get_encoding("o200k_base").encode, disallowed_special=())
        return _Tokenizer(lambda text: len(encode(text)), encode)
    from rs_bpe.bpe import openai

    encoding = openai.o200k_base()
    return _Tokenizer(encoding.count, encoding.encode)
