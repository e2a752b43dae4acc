"""Gives every message of a file an id of its own, the same at each reading."""

import sqlite3
import unicodedata
from datetime import UTC

from graphbrain.types.errors import InvalidInputError
from graphbrain.types.ids import digest
from graphbrain.types.models import Message


def plain(text: str) -> str:
    """A text without the differences that saving it another way makes."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


class Identities:
    """What it has seen is in a temporary database, so that memory does not grow with the file."""

    def __init__(self) -> None:
        self._seen = sqlite3.connect("", check_same_thread=False)
        self._seen.execute("CREATE TABLE seen (key PRIMARY KEY, content, line, n) WITHOUT ROWID")

    def close(self) -> None:
        self._seen.close()

    def count(self, key: str) -> int:
        """How often `key` has been counted before."""
        row = self._seen.execute("SELECT n FROM seen WHERE key = ?", [key]).fetchone()
        before: int = row[0] if row else 0
        self._seen.execute("REPLACE INTO seen VALUES (?, NULL, NULL, ?)", [key, before + 1])
        return before

    def identify(self, message: Message, line: int) -> Message:
        """Derive a missing id from the content and the number of earlier lines just like it.

        Changing what goes into the id would make the next import store each message again.
        """
        text = plain(message.text)
        at = message.at.astimezone(UTC).isoformat() if message.at else None
        heard_by = None if message.heard_by is None else digest(*sorted(message.heard_by))
        content = digest(message.speaker, text, at, heard_by)
        key = digest(message.room, message.id, None if message.id else content)
        row = self._seen.execute("SELECT content, line, n FROM seen WHERE key = ?", [key])
        first_content, first_line, repeats = row.fetchone() or (content, line, 0)
        if first_content != content:
            raise InvalidInputError(
                f"id {message.id!r} is that of another message in this room, on line {first_line}: "
                "give each its own id, or remove the ids"
            )
        self._seen.execute(
            "REPLACE INTO seen VALUES (?, ?, ?, ?)", [key, content, first_line, repeats + 1]
        )
        if message.id:
            return message
        return message.model_copy(update={"id": digest(content, repeats)})
