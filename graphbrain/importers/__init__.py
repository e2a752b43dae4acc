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
    """Stream the messages of an export, in the file's order. Its content tells its format.

    WhatsApp, Telegram, Slack, Discord, Messenger, Instagram, ChatGPT, mbox, JSON and CSV are read,
    also in a zip or a folder. An assistant speaks as `agent`, and its user as `user`.
    Each message has an `id` and a `room`. Joins and leaves are left to `graphbrain import`.
    `timezone`, an IANA name or a tzinfo, is for times that have no offset. `date_order` says how to
    read 03/04/26 where the rest of the file does not. An unreadable line raises
    `InvalidInputError`.
    """
    return Export(path, timezone=timezone, date_order=date_order).messages()
