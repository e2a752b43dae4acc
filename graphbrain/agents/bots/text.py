"""Fits text to graphbrain's limits on the way in, and to a platform's on the way out."""

from collections.abc import Callable, Iterator

from graphbrain.types.inputs import MAX_TEXT_LENGTH


def storable(text: str, limit: int = MAX_TEXT_LENGTH) -> str:
    return text[:limit].encode(errors="replace").decode().strip()


def parts(text: str, limit: int, escape: Callable[[str], str]) -> Iterator[str]:
    """Pieces that have at most `limit` UTF-16 code units once they are escaped.

    A piece ends at a paragraph, line, sentence or word, if its second half has one.
    """
    while text := text.strip():
        end = min(len(text), limit)
        while True:
            if end < len(text):
                breaks = (text.rfind(gap, end // 2, end) for gap in ("\n\n", "\n", ". ", " "))
                end = next((found + 1 for found in breaks if found > 0), end)
            length = len(escape(text[:end].rstrip()).encode("utf-16-le")) // 2
            if length <= limit:
                break
            end = max(1, end * limit // length)
        yield text[:end].rstrip()
        text = text[end:]
