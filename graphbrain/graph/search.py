"""The full-text indexes of memories and facts. Only tokens made here reach Lucene."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta
from functools import lru_cache
from itertools import islice

from graphbrain.graph.store import Tx
from graphbrain.perception.dates import periods
from graphbrain.perception.languages import search_terms
from graphbrain.perception.terms import terms
from graphbrain.types.ids import digest

_MOST = 300  # terms, and audiences: Lucene refuses a query of more than 1,024 clauses
_MOST_WEIGHTED = 100
_DATES = 10
_LONGEST_PERIOD = 7  # days. "Next month" says too little of any one of them
_MONTHS = terms(
    "january february march april may june july august september october november december"
)
DATE = "@"  # before a term that stands for a date, which no word can be taken for


def indexed(text: str, at: datetime) -> str:
    """A text's terms, the day on which it was said as the speaker had it, and the days it names."""
    if not (found := search_terms(text)):
        return ""
    parts = (f"{DATE}{term}" for term in (at.day, _MONTHS[at.month - 1], at.year))
    named = (
        period.first + timedelta(n)
        for period in periods(text, at, default="future")
        if (length := (period.last - period.first).days) < _LONGEST_PERIOD
        for n in range(length + 1)
    )
    return " ".join([*found, *parts, *said_on([at.date()]), *about_days(dict.fromkeys(named))])


def said_on(days: Iterable[date]) -> list[str]:
    return [f"{DATE}s{day.isoformat()}" for day in days]


def about_days(days: Iterable[date]) -> list[str]:
    return [f"{DATE}a{day.isoformat()}" for day in days]


def date_terms(words: Iterable[str]) -> list[str]:
    """The terms of a memory's own day, month and year that some of these words could mean."""
    return [f"{DATE}{term}" for term in words if term in _MONTHS or term.isdigit()][:_DATES]


def scope(tx: Tx, audience: str) -> str:
    """Tokens for a node's brain and audience, so that a search never reads another's matches."""
    return f"{_token(tx.tenant, tx.agent)} {_token(tx.tenant, tx.agent, audience)}"


def anywhere(tx: Tx, text: str) -> list[str]:
    """Searches of this brain that together find any term of `text`."""
    brain = _token(tx.tenant, tx.agent)
    return [f"+scope:{brain}^0 +{_any(part)}" for part in _parts([*dict.fromkeys(terms(text))])]


def among(
    tx: Tx,
    audiences: Sequence[str],
    wanted: Sequence[str],
    *,
    weighted: Mapping[str, float] = {},
    raising: Sequence[str] = (),
    within: Sequence[str] = (),
) -> list[str]:
    """Searches that together cover these audiences, for any of the first 300 `wanted` terms.

    `weighted` terms match too, each for that share of its score. `raising` terms add to a match
    but make none. With `within`, a match must also have one of those terms.
    """
    if not (wanted or weighted):
        return []
    clauses = f"+{_any(wanted[:_MOST], dict(islice(weighted.items(), _MOST_WEIGHTED)))}"
    clauses += f" {_any(raising)}" if raising else ""
    clauses += f" +{_any(within[:_MOST])}^0" if within else ""
    tokens = [_token(tx.tenant, tx.agent, audience) for audience in audiences]
    return [f"+scope:({' '.join(part)})^0 {clauses}" for part in _parts(tokens)]


def _any(wanted: Sequence[str], weighted: Mapping[str, float] = {}) -> str:
    quoted = [*(f'"{term}"' for term in wanted), *(f'"{t}"^{w}' for t, w in weighted.items())]
    return f"terms:({' '.join(quoted)})"


def _parts(items: list[str]) -> list[list[str]]:
    return [items[start : start + _MOST] for start in range(0, len(items), _MOST)]


@lru_cache(maxsize=4_096)
def _token(*parts: str) -> str:
    return digest(*parts)[:16]
