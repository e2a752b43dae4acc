"""Derived ids. They are part of the stored format, and the same in every tenant."""

import hashlib
import json


def digest(*parts: str | int | float | None) -> str:
    """A 128-bit id for a tuple of values, from which the values cannot be read."""
    return hashlib.blake2b(json.dumps(parts).encode(), digest_size=16).hexdigest()
