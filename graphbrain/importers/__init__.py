"""Chat history from files. `read` is the only public name here."""

import os
from collections.abc import Iterator
from datetime import tzinfo

from graphbrain.importers.export import Export
from graphbrain.importers.times import DateOrder
from graphbrain.models import Message

__all__ = ["read"]


def read(
    path: str | os.PathLike[str],
    *,
    timezone: str | tzinfo | None = None,
    date_order: DateOrder | None = None,
) -> Iterator[Message]:
    """Stream the messages of a JSON Lines or CSV file, in the file's order.

    Each has an `id`, and a `room`, which is the file's stem if the file names none. `timezone`, an
    IANA name or a tzinfo, is for times that have no offset. `date_order` says how to read 03/04/26
    where the rest of the file does not. An unreadable line raises `InvalidInputError`.
    """
    return Export(path, timezone=timezone, date_order=date_order).messages()
