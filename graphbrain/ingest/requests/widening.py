"""Decides the requests that let more people know: passing on, and catching somebody up."""

from graphbrain.audiences import knowledge, rooms
from graphbrain.audiences.outcomes import Decision, Outcome
from graphbrain.ingest import records, screening
from graphbrain.ingest.records import node_id
from graphbrain.ingest.requests import copies, log, sources
from graphbrain.ingest.requests.log import Asking, Done
from graphbrain.ingest.requests.recipients import Recipients
from graphbrain.ingest.requests.sources import Passage
from graphbrain.ingest.rereading import reconsider
from graphbrain.ingest.rewriting import Writer
from graphbrain.perception import names
from graphbrain.social import identity
from graphbrain.types import inputs
from graphbrain.types.findings import RequestFinding

_PRONOUNS = frozenset("her him them the new newcomer guy girl person one".split())


def pass_on(writer: Writer, asking: Asking, found: RequestFinding) -> None:
    """Release the speaker's own words, to people or rooms that they know of."""
    tx, runtime = writer.tx, writer.runtime

    def refuse(outcome: Outcome) -> None:
        log.store(tx, asking, Done(Decision(outcome, found.to)))

    if len(passages := _passages(writer, asking, found)) != 1:
        return refuse("what_unclear")
    room, id, text, _ = passages[0]
    # A reply to somebody's confidence is the replier's own words, but not their own secret.
    confiders = tx.value("ingest/requests/confiders", memory=node_id(room, id))
    if not identity.merged_with(tx, [asking.speaker or ""]).issuperset(confiders):
        return refuse("not_theirs")
    to = Recipients(tx, asking, runtime.time(), runtime.config).audience(found.to)
    if to is None:
        return refuse("who_unclear")
    decision = Decision("passed", found.to, inputs.utc(found.after))
    return copies.release(writer, asking, room, records.load(tx, room, id), text, to, decision)


def catch_up(writer: Writer, asking: Asking, found: RequestFinding) -> None:
    """Open a room's past to a newcomer, as far back as the speaker has heard it."""
    tx, runtime, room = writer.tx, writer.runtime, rooms.load(writer.tx, asking.room)
    speaker = identity.canonical(tx, [asking.speaker or ""])[asking.speaker or ""]
    stays = {row["person"]: row for row in tx.rows("ingest/requests/stays", room=room.id)[::-1]}
    newcomers = {p: stay["first_epoch"] for p, stay in stays.items() if stay["first_epoch"]}
    newcomers.pop(speaker, None)

    recipients, meant = Recipients(tx, asking, runtime.time(), runtime.config), list[set[str]]()
    for name in found.to or ["them"]:
        if _PRONOUNS.issuperset(names.words(name)):
            named = newcomers.keys() & identity.canonical(tx, asking.message.people).values()
            last = {p for p, epoch in newcomers.items() if epoch == max(newcomers.values())}
            meant.append(people if len(people := named or last) == 1 else set())
        else:
            meant.append(recipients.people(name) & stays.keys())
    people = set[str]().union(*meant)
    # A room that follows another has no stays, and so no past of its own to open.
    reach = stays[speaker]["reach"] if speaker in stays else None
    gaining = [p for p in sorted(people) if reach is not None and reach < stays[p]["reach"]]

    outcome: Outcome = "caught_up"
    is_no_use = not gaining and any(stays[person]["reach"] for person in people)
    if reach is None or is_no_use:  # they heard no more of it than the newcomer has
        outcome = "not_heard"
    elif not all(meant):
        outcome = "who_unclear"
    elif found.after and found.after > runtime.time():
        outcome = "not_yet"
    log.store(tx, asking, Done(Decision(outcome, found.to)))
    if outcome == "caught_up" and gaining:
        tx.rows("ingest/requests/grant", id=asking.id, room=room.id, people=gaining, reach=reach)
        screening.hold(writer, room.id)
        reconsider(tx, runtime.config, roster=room.id)


def _passages(writer: Writer, asking: Asking, found: RequestFinding) -> list[Passage]:
    """What is to be passed on. Earlier words count only if the request's listeners heard them."""
    tx, record = writer.tx, asking.message
    if found.words and all(words.strip() and words in record.text for words in found.words):
        return [Passage(asking.room, record.id, copies.OMISSION.join(found.words))]
    audible = knowledge.of(tx, record.audience.sealed()).audiences
    if found.words:
        return [p for words in found.words for p in sources.quoted(tx, asking, words, audible)]
    if found.about:
        return sources.described(tx, asking, found.about, audible)
    return sources.last_said(tx, asking, audible)
