"""Takes the requests that a perceiver found in a message, and carries out those that count."""

from collections import Counter
from collections.abc import Sequence

from graphbrain.audiences.outcomes import Decision
from graphbrain.graph.store import WriteTx
from graphbrain.ingest import records, removal, sealing
from graphbrain.ingest.records import Record
from graphbrain.ingest.requests import confidences, log
from graphbrain.ingest.requests.forgetting import forget
from graphbrain.ingest.requests.log import Asking, Done
from graphbrain.ingest.requests.sources import is_alone
from graphbrain.ingest.requests.widening import catch_up, pass_on
from graphbrain.ingest.rewriting import Writer
from graphbrain.perception import names, values
from graphbrain.perception.names import Text
from graphbrain.social import people
from graphbrain.types.errors import InvalidInputError
from graphbrain.types.findings import RequestFinding

_MOST = 5  # of one message


def keep(writer: Writer, room: str, id: str, found: Sequence[RequestFinding], seq: int) -> bool:
    """Keep any confidence that is `found` in a message. Returns whether a message was moved."""
    tx, asked = writer.tx, [finding for finding in found if finding.kind == "confide"]
    if not asked:
        return False
    record = records.load(tx, room, id)
    earlier = log.listed(tx, room, message=id)
    if record.speaker in (None, tx.agent) or any(r.kind == "confide" for r in earlier):
        return False
    asking = Asking("confide", room, record, record.speaker, seq, record.at)
    return confidences.confide(writer, asking, is_bare=not any(f.words for f in asked))


def grant(
    writer: Writer,
    room: str,
    id: str,
    found: Sequence[RequestFinding],
    seq: int,
    *,
    by_llm: bool = False,
) -> bool:
    """Decide the other requests of a message. Returns whether any message's text changed.

    A request that was carried out or undone is not taken up again, whoever finds it.
    """
    tx, has_changed, numbers = writer.tx, False, Counter[str]()
    asked = [finding for finding in found if finding.kind != "confide"][:_MOST]
    settled = Counter(
        request.kind
        for request in (log.listed(tx, room, message=id) if asked else ())
        if request.speaker and request.status in ("done", "undone")
    )
    secrets = [finding for finding in found if finding.kind == "confide"]
    for finding in sorted(asked, key=lambda finding: finding.kind == "forget"):
        record = records.load(tx, room, id)
        if settled[finding.kind] or not _is_for_the_agent(tx, room, record, finding, by_llm):
            continue
        key = numbers[finding.kind]
        asking = Asking(finding.kind, room, record, record.speaker, seq, record.at, key)
        numbers[finding.kind] += 1
        if writer.runtime.config.honour_requests and _conflicts(finding, secrets):
            log.store(tx, asking, Done(Decision("what_unclear", finding.to)))
        else:
            has_changed |= decide(writer, asking, finding)
    return has_changed


def decide(writer: Writer, asking: Asking, found: RequestFinding) -> bool:
    """Carry out or refuse one request to widen or forget. Returns whether any text changed."""
    if not writer.runtime.config.honour_requests:
        log.store(writer.tx, asking, Done(Decision("ignored", found.to)))
    elif found.kind == "forget":
        return forget(writer, asking, found)
    else:
        (pass_on if found.kind == "pass_on" else catch_up)(writer, asking, found)
    return False


def reopen(tx: WriteTx, room: str, id: str) -> None:
    """Take back what a message asked to widen, so that its edited text is decided afresh.

    A request that was undone stays so, or mending a typo would make it again.
    """
    ids = [
        request.id
        for request in log.listed(tx, room, message=id)
        if request.speaker
        and request.kind in ("pass_on", "catch_up")
        and request.status != "undone"
    ]
    if released := removal.revoke(tx, ids):
        removal.delete(tx, released).settle(tx)
    for request in ids:
        tx.rows("ingest/requests/delete", id=request)


def undo(writer: Writer, id: str) -> bool:
    """Undo a request. Returns whether there is one with this id."""
    tx = writer.tx
    if (request := tx.row("ingest/requests/get", id=id)) is None:
        return False
    if request["kind"] == "forget":
        if request["outcome"] == "forgotten":
            raise InvalidInputError("What was forgotten is gone: its speaker can say it again")
        return True
    if released := removal.revoke(tx, [id]):
        removal.delete(tx, released).settle(tx)
    if request["outcome"] == "kept":
        for record in records.find(tx, request["room"], request["messages"]).values():
            sealing.unseal(writer, request["room"], record)
    return True


def _conflicts(finding: RequestFinding, secrets: Sequence[RequestFinding]) -> bool:
    """Whether a request would open something that the same message holds back.

    "Catch Kate up, but leave out the salaries" would. "Tell Ben that I'm engaged, but don't tell
    Mum" would not: there the words to pass on are the very secret.
    """
    if finding.kind != "pass_on":
        return finding.kind == "catch_up" and bool(secrets)
    held_back = {values.key(words) for secret in secrets for words in secret.words} - {""}
    passed = set(map(values.key, finding.words)) - held_back
    return any(secret in words for secret in held_back for words in passed)


def _is_for_the_agent(
    tx: WriteTx, room: str, record: Record, found: RequestFinding, by_llm: bool
) -> bool:
    """In a group, "tell Mum I'm late" is mostly said to a person, and is then their business."""
    if record.speaker in (None, tx.agent):
        return False
    plain = ("to", "name", "reply")
    addressed = {link.person for link in record.links if link.how in plain}
    implied = {link.person for link in record.links if link.how == "follow" and by_llm}
    if addressed - {tx.agent}:  # a host may give every message the agent as `to`
        return _calls_the_agent(tx, record, found)
    if addressed:
        return True
    if not found.needs_addressee or tx.agent in implied or _calls_the_agent(tx, record, found):
        return True
    return is_alone(tx, room, record)


def _calls_the_agent(tx: WriteTx, record: Record, found: RequestFinding) -> bool:
    """Chats drop the comma of "otto, tell them", so its name counts outside the request's parts."""
    if all(link.person != tx.agent for link in record.links):
        return False
    text, agent = record.text, people.get(tx, tx.agent)
    for words in filter(None, (*found.words, *found.to, found.about)):
        text = text.replace(words, " ")
    return any(map(Text(text).spells, names.forms(agent.id, agent.name, agent.aliases)))
