"""The words of a Telegram message's own writer, from its text, rich blocks or poll."""

from collections.abc import Iterator
from typing import Any

from graphbrain.importers.documents import Entry

_INLINE = ("text", "texts")
_BLOCKS = ("title", "content", "blocks", "items", "rows", "cells", "caption")


def body(entry: Entry) -> Any:
    poll = entry.get("poll") or {}
    return entry.get("text") or entry.get("rich_message") or poll.get("question")


def words(node: Any, joint: str = "") -> str:
    """Block quotes are left out."""
    if isinstance(node, list):
        return joint.join(filter(None, (words(inner, joint) for inner in node)))
    if not isinstance(node, dict):
        return node if isinstance(node, str) else ""
    if is_quote(node):
        return "\n"
    texts = [words(node.get(key), "" if key in _INLINE else "\n") for key in (*_INLINE, *_BLOCKS)]
    return "\n".join(filter(None, texts))


def entities(node: Any) -> Iterator[Entry]:
    """Every object in a body, except those inside a quote."""
    if isinstance(node, dict):
        yield node
        node = [] if is_quote(node) else list(node.values())
    for inner in node if isinstance(node, list) else ():
        yield from entities(inner)


def is_quote(entity: Entry) -> bool:
    return "quote" in str(entity.get("type"))
