"""`Brain.evidence`: the messages behind something that the brain holds."""

from collections.abc import Sequence
from typing import Literal

from graphbrain.audiences import audiences
from graphbrain.audiences.outcomes import Decision
from graphbrain.graph.raw import native
from graphbrain.graph.store import Row, Tx
from graphbrain.ingest import sharing
from graphbrain.ingest.records import node_id
from graphbrain.memory.recall import found_in
from graphbrain.social.facts import listing, statements
from graphbrain.types.errors import NotFoundError
from graphbrain.types.evidence import Evidence, EvidenceKind

_MOST_MESSAGES = 20
_WISHES = {
    "confide": "keep something in confidence",
    "pass_on": "pass something on",
    "catch_up": "catch a newcomer up",
    "forget": "forget something",
}


def evidence(tx: Tx, id: str) -> Evidence:
    row = native(tx.row("memory/evidence", id=id, note=node_id(None, id), count=_MOST_MESSAGES))
    if row is None:
        raise NotFoundError(
            f"There is no role, rating, fact, tagline, hint, request, note or signal {id!r}: "
            "check the id, and that it was not retracted"
        )
    kind: EvidenceKind
    item, people = row["item"], dict(row["people"])
    if row["fact"]:
        said, people = statements.one(row["fact"])
        kind, text = "fact", listing.sentence(said, people)
    else:
        kind, text = _worded(row["label"], item, [name for _, name in row["people"]])
    heard_by = audiences.load(tx, filter(None, row["audiences"])).values()
    is_public = any(audience.kind == "everyone" for audience in heard_by)
    return Evidence(
        id=id,
        kind=kind,
        text=text,
        by=_author(row),
        people=tuple(people),
        known_to=None if is_public else tuple(sorted(sharing.listeners(tx, heard_by))),
        messages=tuple(found_in(message).memory for message in row["messages"]),
        quotes=tuple(dict.fromkeys(row["quotes"])),
        rests_on=tuple(item.get("roles") or ()),
        retractable=kind != "tagline" and (kind != "request" or _is_in_force(item)),
    )


def _worded(label: str, item: Row, names: Sequence[str]) -> tuple[EvidenceKind, str]:
    match label:
        case "RELATED":
            verb = "was" if item.get("until") else "is"
            return "role", f"{names[0]} {verb} {names[1]}'s {item['role']}"
        case "RATED":
            return "rating", f"{names[0]}'s stance toward {names[1]} is {item['value']:+.2f}"
        case "Tagline":
            parts = filter(None, (item.get("stable_tagline"), item.get("current_status")))
            return "tagline", f"{names[0]}: {' '.join(parts)}"
        case "Hint":
            return "hint", f"Avoid {item['topic']} around {names[0]}"
        case "Request":
            asker, to = names[0] if names else "The host", ", ".join(item["to"])
            wish = _WISHES[item["kind"]] + (f" ({to})" if to else "")
            return "request", f"{asker} asked to {wish}: {_status(item)}"
        case "Memory":
            return "note", item["text"] or ""
    return "signal", item["text"] or f"A signal for {item['service']}"


def _status(request: Row) -> str:
    return Decision(request["outcome"], request["to"], request.get("after")).status


def _is_in_force(request: Row) -> bool:
    return request["kind"] != "forget" and _status(request) != "undone"


def _author(row: Row) -> Literal["host", "rules", "llm"]:
    stated = row["item"].get("how") or row["item"].get("by")
    if stated == "host" or (row["label"] == "Request" and not row["people"]):
        return "host"
    return "llm" if stated == "llm" else "rules" if stated or row["messages"] else "host"
