"""Times as the graph holds them, and as queries give them: numbers are far quicker to unpack."""

from datetime import UTC, datetime, timedelta, timezone

MICROSECOND = timedelta(microseconds=1)
YEAR_ONE = -62_135_596_800_000_000  # in epoch microseconds
_UNIX_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def micros(at: datetime) -> int:
    return (at - _UNIX_EPOCH) // MICROSECOND


def millis(at: datetime) -> int:
    """A time as Cypher's `epochMillis` gives it."""
    return micros(at) // 1_000


def from_micros(at: int) -> datetime:
    return _UNIX_EPOCH + at * MICROSECOND


def offset_of(at: datetime) -> int:
    """In seconds. A time is stored in UTC, with this beside it."""
    return int((at.utcoffset() or timedelta()).total_seconds())


def with_offset(at: datetime, seconds: int) -> datetime:
    return at.astimezone(timezone(timedelta(seconds=seconds)))
