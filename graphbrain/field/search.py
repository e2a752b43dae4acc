"""The full-text index of messages. Only tokens made here reach Lucene."""

from graphbrain.graph.ids import digest
from graphbrain.graph.store import Tx
from graphbrain.perception.terms import terms

_MOST_TERMS = 500  # Lucene refuses a query of more than 1,024 clauses


def indexed(text: str) -> str:
    return " ".join(terms(text))


def scope(tx: Tx, audience: str) -> str:
    """Tokens for a message's brain and audience, so that a search never reads another's matches."""
    return f"{_token(tx)} {_token(tx, audience)}"


def queries(tx: Tx, text: str) -> list[str]:
    """Searches of this brain that together find any term of `text`."""
    words = [f'"{term}"' for term in dict.fromkeys(terms(text))]
    return [
        f"+scope:{_token(tx)} +terms:({' '.join(words[start : start + _MOST_TERMS])})"
        for start in range(0, len(words), _MOST_TERMS)
    ]


def _token(tx: Tx, *more: str) -> str:
    return digest(tx.tenant, tx.agent, *more)[:16]
