"""Works out whom a message addresses and whom it mentions."""

from collections.abc import Mapping

from graphbrain.ingest.arrival import Arrival
from graphbrain.ingest.hostility_target import blamed
from graphbrain.ingest.records import How, Link, Record
from graphbrain.ingest.snapshot import Snapshot
from graphbrain.perception import names
from graphbrain.perception.names import Reference
from graphbrain.perception.rules.relations import RoleWord
from graphbrain.social import kinship, mentions


def link(
    snapshot: Snapshot, arrival: Arrival, parent: Record | None, followed: str | None
) -> tuple[list[Link], dict[str, str]]:
    """A message's links, and whom each name in it means if any listener would understand it alike.

    `parent` is the message that it replies to, and `followed` is whoever spoke just before. A link
    that rests on what the first listeners know gets their sealed audience, so that it does not
    reach somebody who is let into the room's past.
    """
    record, hearing, text = arrival.record, arrival.hearing, arrival.reading.words.copy()
    candidates, sealed = snapshot.directory.candidates(text), hearing.audience.sealed()
    listening = {c.person for c in candidates if hearing.includes(c)} | {snapshot.agent}
    plain, acquainted = mentions.resolve(
        text, candidates, listening, lambda ids: ids & snapshot.knowledge[sealed].acquaintances
    )
    called = [r for r in plain if r.calls and r.person in listening]
    addressed: dict[str, How] = dict.fromkeys((r.person for r in called), "name")
    addressed |= dict.fromkeys(arrival.to, "to")
    addressed.pop(record.speaker or "", None)

    # "Mum" is first the speaker's own mother, and only then whoever goes by that name.
    taken = {reference.name for reference in called}
    words = [w for w in arrival.reading.relatives if names.words(w.word) not in taken]
    relatives = _relatives(snapshot, arrival, words)
    acquainted += [r for r in plain if any(r.name == names.words(w.word) for w in words)]
    # The names in a claim are resolved with the claim, where the role helps to tell who is meant.
    settled = {names.words(w.word) for w in relatives if w.bare}
    settled |= {names.words(name) for claim in arrival.claims for name in claim.names}

    def meant(references: list[Reference]) -> set[str]:
        return {r.person for r in references if r.name not in settled} - addressed.keys()

    mentioned = meant([reference for reference in plain if reference not in acquainted])
    aside = (meant(acquainted) | set(relatives.values()) - addressed.keys()) - mentioned
    links = {Link(person, "acquaintance", sealed.id) for person in aside}
    links |= {Link(person, "mention", record.heard_in) for person in mentioned}
    understood = mentioned | addressed.keys()
    named = {" ".join(r.name): r.person for r in plain if r.person in understood}

    implied, heard_by = _implied(arrival, addressed, parent, followed), record.heard_in
    if not addressed and any(word.calls for word in words):
        heard_by, present = sealed.id, snapshot.knowledge[sealed].listeners or ()
        for person in (p for word, p in relatives.items() if word.calls and p in present):
            implied = person, "role"
            links.discard(Link(person, "acquaintance", sealed.id))
    regard, culprits = record.affect.regard, None
    if regard < 0:
        listeners = [c for c in candidates if c.person in listening - {record.speaker}]
        sharp = record.affect.quote
        culprits = blamed(sharp, listeners, addressed, implied[0] if implied else None)
    for person, how in [*addressed.items(), *([implied] if implied else [])]:
        felt = regard if culprits is None or person in culprits else 0.0
        links.add(Link(person, how, heard_by, felt))
    return sorted(link for link in links if link.person != record.speaker), named


def _relatives(snapshot: Snapshot, arrival: Arrival, words: list[RoleWord]) -> dict[RoleWord, str]:
    """Whom each of the speaker's words such as "my sister" means, where only one person fits."""
    record = arrival.record
    if not words or record.speaker is None:
        return {}
    roles = snapshot.roles_for(arrival.hearing.audience.sealed(), record.at)
    ties = roles.held(snapshot.kept(record.speaker))
    return {word: person for word in words if (person := kinship.meant_by(word.word, ties))}


def _implied(
    arrival: Arrival, addressed: Mapping[str, How], parent: Record | None, followed: str | None
) -> tuple[str, How] | None:
    """The addressee that the conversation implies. It never looks outside the audience."""
    record = arrival.record
    if record.speaker is None:
        return None
    if parent and parent.speaker is not None:
        return None if parent.speaker in addressed else (parent.speaker, "reply")
    if addressed:
        return None
    if record.reply_to is None and followed is not None and followed != record.speaker:
        return followed, "follow"
    listener = arrival.hearing.only_listener(record.speaker)
    return (listener, "only_listener") if listener else None
