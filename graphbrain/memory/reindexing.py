"""Brings the messages and facts of an earlier release up to today's search terms and lifetimes.

It only adds to what is stored, and the old terms stay searchable meanwhile, so a brain works while
`tick` goes through it.
"""

from datetime import datetime
from functools import partial

from graphbrain.graph import search
from graphbrain.graph.raw import native
from graphbrain.graph.store import Row, Tx, WriteTx
from graphbrain.graph.times import with_offset
from graphbrain.ingest import signals
from graphbrain.perception.rules.lasting import with_lifetime
from graphbrain.runtime import Runtime
from graphbrain.social import identity
from graphbrain.social.facts.signal import from_finding
from graphbrain.types.findings import FactFinding

VERSION = 2
"""`Brain.indexed` of a brain that needs none of this. `graph/brains/lock` gives it to a new one."""
_AT_ONCE = 1_000
_ADDED = ("terms", "scope", "topics", "lasts", "standing", "constraint")


def catch_up(runtime: Runtime, limit: int) -> None:
    """Index up to `limit` memories and facts again. An up-to-date brain costs one read."""
    is_behind = runtime.store.read(partial(_page, count=0)) is not None
    while is_behind and (count := min(_AT_ONCE, limit)):
        is_behind, limit = runtime.write(partial(_step, count=count)), limit - count


def _page(tx: Tx, count: int) -> Row | None:
    page: Row | None = native(tx.later("memory/reindex/page", version=VERSION, count=count).get())
    return page


def _step(tx: WriteTx, count: int) -> bool:
    """Returns whether there may be more to do."""
    if (page := _page(tx, count)) is None:
        return False
    rows = page["memories"] or page["facts"]
    memories = [
        {"id": m["id"], "terms": search.indexed(m["text"], with_offset(m["at"], m["utc_offset"]))}
        for m in page["memories"]
    ]
    facts = [_fact(tx, row) for row in rows if not memories and row["terms"] is None]
    last = rows[-1]["id"] if rows else None
    tx.rows("memory/reindex/store", version=VERSION, to=last, memories=memories, facts=facts)
    identity.absorb(tx, (person for fact in facts for person, _ in fact["people"]))
    return bool(rows)


def _fact(tx: Tx, row: Row) -> Row:
    due: datetime | None = row["due"] and with_offset(row["due"], row["utc_offset"])
    given = {name: row[name] for name in ("kind", "key", "value")}
    subject = row["subject"] or row["about"]
    finding = FactFinding(quote=row["quote"] or row["key"], subject=subject, due=due, **given)
    signal = from_finding(with_lifetime(finding), row["holder"], lambda _: row["about"])
    assert signal is not None  # it was stored, so it makes sense
    entry = signals.entry(signal, tx.agent, row["at"], 0, row["audience"])
    made = signals.row(tx, entry)
    added = {name: value for name, value in made["properties"].items() if name in _ADDED}
    return {
        "id": row["id"],
        "properties": added,
        "people": made["people"],
        "topics": made["topics"],
    }
