"""The words of a Slack message, from its text, blocks and attachments, in Slack's own markup."""

from typing import Any

from graphbrain.importers.documents import Entry

_BORROWED = ("is_share", "is_msg_unfurl", "is_app_unfurl", "from_url", "original_url")
_TEXTS = ("pretext", "title", "text", "value", "body", "fields", "elements", "rows", "blocks")
_LAYOUTS = ("rich_text_section", "rich_text_preformatted", "rich_text_quote")
_SIGNS = {"user": ("@", "user_id"), "channel": ("#", "channel_id"), "broadcast": ("!", "range")}
_PLACEHOLDER = "This content can't be displayed."


def words(entry: Entry) -> str:
    text, blocks = (entry.get("text") or "").strip(), _objects(entry.get("blocks"))
    if text and all(block.get("type") == "rich_text" for block in blocks):
        blocks = []  # what a person types is in both
    parts = [_text(blocks)]
    for attachment in _objects(entry.get("attachments")):
        if not _is_borrowed(attachment):
            parts.append(_text(attachment) or _text(attachment.get("fallback")))
    rest = "\n".join(part for part in parts if part and part not in text)
    is_fallback = text == _PLACEHOLDER or " ".join(text.split()) in " ".join(rest.split())
    return (rest if is_fallback else f"{text}\n{rest}").strip()


def borrows(entry: Entry) -> bool:
    """Whether a message shows a link's preview or somebody else's message."""
    return any(map(_is_borrowed, _objects(entry.get("attachments"))))


def _is_borrowed(attachment: Entry) -> bool:
    return any(map(attachment.get, _BORROWED))


def _objects(value: object) -> list[Entry]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _text(node: Any, joint: str = "\n") -> str:
    if isinstance(node, list):
        return joint.join(filter(None, map(_text, node)))
    if not isinstance(node, dict):
        return node if isinstance(node, str) else ""
    kind = str(node.get("type"))
    if kind in ("actions", "input", "button"):
        return ""
    if kind in _SIGNS:
        sign, key = _SIGNS[kind]
        return f"<{sign}{node.get(key, '')}>"
    if kind == "link":
        return f"<{node.get('url', '')}|{_escaped(node.get('text'))}>"
    if kind == "emoji":
        return f":{node.get('name', '')}:"
    if kind == "text":
        return _escaped(node.get("text"))
    if kind in _LAYOUTS:
        return "&gt; " * (kind == "rich_text_quote") + _text(node.get("elements"), "")
    return _text([node.get(key) for key in _TEXTS])


def _escaped(text: object) -> str:
    return str(text or "").replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
