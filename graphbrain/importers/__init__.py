"""Chat history from files. `read` is the only public name here."""

import os
from collections.abc import Iterator
from datetime import tzinfo

from graphbrain.importers.export import Export
from graphbrain.importers.times import DateOrder
from graphbrain.types.models import Message

__all__ = ["read"]


def read(
    path: str | os.PathLike[str],
    *,
    timezone: str | tzinfo | None = None,
    date_order: DateOrder | None = None,
) -> Iterator[Message]:
    """Stream the messages of a chat export, in the file's order, and store nothing.

        for message in read("chat.txt", timezone="Europe/Berlin"):
            print(message.room, message.speaker, message.text)

    It reads WhatsApp, Telegram, Slack, Discord, Messenger, Instagram, ChatGPT, mbox, JSON and CSV,
    and tells the format by the content. Joins and leaves are skipped, so use the command
    `graphbrain import` where who heard what matters.

    Args:
        path: The export: a file, a zip or a folder.
        timezone: An IANA name or a `tzinfo`, for times that have no offset.
        date_order: "dmy", "mdy" or "ymd": how to read 03/04/26 if the file does not settle it.

    Returns:
        Messages for `Room.observe_many`, each with an `id` and a `room`. An assistant speaks as
        "agent", and its user as "user".

    Raises:
        InvalidInputError: If the file cannot be read or its format is unknown, if it needs
            `timezone` or `date_order`, or when the iteration reaches an unreadable line.
    """
    return Export(path, timezone=timezone, date_order=date_order).messages()
