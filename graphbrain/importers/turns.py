"""The turns of a conversation with an assistant, each of which has a `role` and a `content`."""

import unicodedata
from collections.abc import Iterator

from graphbrain.importers.events import Tally
from graphbrain.types.errors import InvalidInputError

USER = "user"
"""The id of an assistant's user whom nobody has named."""
UNNAMED = Tally(f"Messages of an unnamed user, whose id is {USER!r} unless --members gives one")
UNSPOKEN = Tally("Passed over as nobody's words (instructions, reasoning, tool calls and results)")
ATTACHED = Tally("Parts of messages that are not text, such as images, passed over")
OF_USER = ("user", "human")
OF_AGENT = ("assistant", "ai", "model", "bot")
OF_NOBODY = ("system", "developer", "tool", "function")
_TEXTS = ("text", "input_text", "output_text", "audio_transcription")


def keyword(written: object) -> str:
    """A role or a part's type in one spelling, however it was typed."""
    return unicodedata.normalize("NFKC", str(written)).strip().removesuffix(".").lower()


def pieces(content: object) -> Iterator[str | Tally]:
    """The texts of a content, which is a string or a list of parts, and a count of the rest."""
    if not isinstance(content, str | list | None):
        raise InvalidInputError("its content is neither a text nor a list of parts: give one")
    for part in content if isinstance(content, list) else [content or ""]:
        if isinstance(part, dict) and not part.get("thought"):
            kind = part.get("type", part.get("content_type", "text"))
            part = part.get("text") if keyword(kind) in _TEXTS else None
        yield part if isinstance(part, str) else ATTACHED


def split(content: object) -> tuple[str, list[Tally]]:
    """A content's text, and what was passed over."""
    found = list(pieces(content))
    text = "\n".join(piece for piece in found if isinstance(piece, str)).strip()
    return text, [piece for piece in found if isinstance(piece, Tally)]
