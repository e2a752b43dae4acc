"""The full-text index of memories. Only tokens made here reach Lucene."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

from graphbrain.graph.store import Tx
from graphbrain.perception.terms import terms
from graphbrain.types.ids import digest

_MOST = 500  # terms, and audiences: Lucene refuses a query of more than 1,024 clauses
_DATES = 10
_MONTHS = terms(
    "january february march april may june july august september october november december"
)
_DATE = "@"  # before a term of a memory's date, which no word can be taken for


def indexed(found: Sequence[str], at: datetime) -> str:
    """A text's terms, with its date as the speaker had it, since questions often give one."""
    date = (f"{_DATE}{term}" for term in (at.day, _MONTHS[at.month - 1], at.year))
    return " ".join([*found, *date] if found else ())


def scope(tx: Tx, audience: str) -> str:
    """Tokens for a memory's brain and audience, so that a search never reads another's matches."""
    return f"{_token(tx.tenant, tx.agent)} {_token(tx.tenant, tx.agent, audience)}"


def anywhere(tx: Tx, text: str) -> list[str]:
    """Searches of this brain that together find any term of `text`."""
    brain = [_token(tx.tenant, tx.agent)]
    return [_query(brain, part) for part in _parts([*dict.fromkeys(terms(text))])]


def among(tx: Tx, audiences: Sequence[str], wanted: Sequence[str], *, by_date: bool) -> list[str]:
    """Searches that together cover these audiences, for the first 500 terms.

    A memory's date raises its score. With `by_date`, that alone is enough for a match.
    """
    wanted = wanted[:_MOST]
    dates = [f"{_DATE}{term}" for term in wanted if term in _MONTHS or term.isdigit()][:_DATES]
    wanted, boost = ([*wanted, *dates], "") if by_date or not dates else (wanted, f" {_any(dates)}")
    tokens = [_token(tx.tenant, tx.agent, audience) for audience in audiences]
    return [_query(part, wanted) + boost for part in _parts(tokens)] if wanted else []


def _query(scopes: Sequence[str], wanted: Sequence[str]) -> str:
    return f"+scope:({' '.join(scopes)})^0 +{_any(wanted)}"


def _any(wanted: Sequence[str]) -> str:
    quoted = " ".join(f'"{term}"' for term in wanted)
    return f"terms:({quoted})"


def _parts(items: list[str]) -> list[list[str]]:
    return [items[start : start + _MOST] for start in range(0, len(items), _MOST)]


@lru_cache(maxsize=4_096)
def _token(*parts: str) -> str:
    return digest(*parts)[:16]
