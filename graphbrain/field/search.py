"""The full-text index of memories. Only tokens made here reach Lucene."""

from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

from graphbrain.graph.ids import digest
from graphbrain.graph.store import Tx
from graphbrain.perception.terms import terms

_MOST = 500  # terms, and audiences: Lucene refuses a query of more than 1,024 clauses
_MONTHS = """january february march april may june july august september october november
    december""".split()


def indexed(text: str, at: datetime) -> str:
    """A text's terms, with its date as the speaker had it, since questions often give one."""
    found = terms(text)
    return " ".join(found and found + terms(f"{at.day} {_MONTHS[at.month - 1]} {at.year}"))


def scope(tx: Tx, audience: str) -> str:
    """Tokens for a memory's brain and audience, so that a search never reads another's matches."""
    return f"{_token(tx.tenant, tx.agent)} {_token(tx.tenant, tx.agent, audience)}"


def anywhere(tx: Tx, text: str) -> list[str]:
    """Searches of this brain that together find any term of `text`."""
    brain = [_token(tx.tenant, tx.agent)]
    return [_query(brain, part) for part in _parts([*dict.fromkeys(terms(text))])]


def among(tx: Tx, audiences: Sequence[str], wanted: Sequence[str]) -> list[str]:
    """Searches that together cover these audiences, for the first 500 terms."""
    tokens = [_token(tx.tenant, tx.agent, audience) for audience in audiences]
    return [_query(part, wanted[:_MOST]) for part in _parts(tokens)] if wanted else []


def _query(scopes: Sequence[str], wanted: Sequence[str]) -> str:
    quoted = " ".join(f'"{term}"' for term in wanted)
    return f"+scope:({' '.join(scopes)})^0 +terms:({quoted})"


def _parts(items: list[str]) -> list[list[str]]:
    return [items[start : start + _MOST] for start in range(0, len(items), _MOST)]


@lru_cache(maxsize=4_096)
def _token(*parts: str) -> str:
    return digest(*parts)[:16]
