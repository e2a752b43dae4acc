"""Works out whom a message addresses and whom it mentions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, partial

from graphbrain.audiences.audiences import Audience
from graphbrain.audiences.knowledge import Knowledge
from graphbrain.endpoints.vectors import Vector
from graphbrain.graph.store import Tx
from graphbrain.ingest.hostility_target import blamed
from graphbrain.ingest.message_audience import Hearing
from graphbrain.ingest.records import How, Link, Record
from graphbrain.perception import names
from graphbrain.perception.names import Reference, Text, Words
from graphbrain.perception.rules.relations import RoleWord, role_words
from graphbrain.social import identity, kinship, mentions
from graphbrain.types.models import Message


@dataclass
class Arrival:
    """A message on its way into the graph."""

    message: Message
    record: Record
    hearing: Hearing
    newest: bool
    """Whether it comes after everything that its audience has heard in the room."""
    claimed: frozenset[Words] | None
    """The names in its statements, if it has any. Their bearers are found along with the roles."""
    vector: Vector | None
    named: dict[str, str] = field(default_factory=dict)
    """Once it is linked, whom each name means that any listener would understand alike."""

    @cached_property
    def words(self) -> Text:
        return Text(self.message.text)


class Linker:
    """Links a run of arrivals in order, as if each had been stored before the next came."""

    def __init__(self, tx: Tx, roster: str | None, run: list[Arrival]) -> None:
        self._tx = tx
        self._directory = mentions.Directory(tx, roster, (arrival.words for arrival in run))
        self._knowledge = cache(partial(Knowledge.of, tx))
        self._known: dict[tuple[Audience, str], bool] = {}

    def link(
        self, arrival: Arrival, earlier: Mapping[str, Record], followed: str | None
    ) -> list[Link]:
        """`followed` is whoever spoke just before.

        What rests on the first listeners' knowledge goes to their sealed audience.
        """
        record, hearing = arrival.record, arrival.hearing
        candidates = self._directory.candidates(arrival.words)
        listening = {c.person for c in candidates if hearing.includes(c)} | {self._tx.agent}
        sealed = hearing.audience.sealed()
        plain, acquainted = mentions.resolve(
            arrival.words, candidates, listening, lambda people: self._known_to(sealed, people)
        )
        called = [r for r in plain if r.calls and r.person in listening]
        addressed: dict[str, How] = dict.fromkeys((r.person for r in called), "name")
        addressed |= dict.fromkeys(arrival.message.to, "to")
        addressed.pop(record.speaker or "", None)

        # "Mum" is first the speaker's own mother, and only then whoever goes by that name.
        taken = {reference.name for reference in called}
        words = [w for w in role_words(record.text) if names.words(w.word) not in taken]
        relatives = self._relatives(record, sealed, words)
        acquainted += [r for r in plain if any(r.name == names.words(w.word) for w in words)]
        settled = {names.words(w.word) for w in relatives if w.bare}.union(arrival.claimed or ())

        def meant(references: list[Reference]) -> set[str]:
            return {r.person for r in references if r.name not in settled} - addressed.keys()

        aside = meant(acquainted) | set(relatives.values()) - addressed.keys()
        links = {Link(person, "acquaintance", sealed.id) for person in aside}
        mentioned = meant([reference for reference in plain if reference not in acquainted])
        links -= {link for link in links if link.person in mentioned}
        links |= {Link(person, "mention", record.heard_in) for person in mentioned}
        understood = mentioned | addressed.keys()
        arrival.named = {" ".join(r.name): r.person for r in plain if r.person in understood}

        implied, heard_by = _implied(arrival, addressed, earlier, followed), record.heard_in
        if not addressed and any(word.calls for word in words):
            heard_by, present = sealed.id, self._knowledge(sealed).listeners or ()
            for person in (p for word, p in relatives.items() if word.calls and p in present):
                implied = person, "role"
                links.discard(Link(person, "acquaintance", sealed.id))

        regard, culprits = record.affect.regard, None
        if regard < 0:
            listeners = [c for c in candidates if c.person in listening - {record.speaker}]
            culprits = blamed(
                record.affect.barbs, listeners, addressed, implied[0] if implied else None
            )
        for person, how in [*addressed.items(), *([implied] if implied else [])]:
            felt = regard if culprits is None or person in culprits else 0.0
            links.add(Link(person, how, heard_by, felt))
        return sorted(link for link in links if link.person != record.speaker)

    def _relatives(
        self, record: Record, audience: Audience, words: list[RoleWord]
    ) -> dict[RoleWord, str]:
        if not words or record.speaker is None:
            return {}
        speaker = identity.canonical(self._tx, [record.speaker]).values()
        ties = kinship.held(self._tx, speaker, self._knowledge(audience).audiences, record.at)
        return {word: person for word in words if (person := kinship.meant_by(word.word, ties))}

    def _known_to(self, audience: Audience, people: set[str]) -> set[str]:
        if unasked := {person for person in people if (audience, person) not in self._known}:
            known = self._knowledge(audience).knows_of(self._tx, unasked)
            self._known |= {(audience, person): person in known for person in unasked}
        return {person for person in people if self._known[audience, person]}


def _implied(
    arrival: Arrival,
    addressed: Mapping[str, How],
    earlier: Mapping[str, Record],
    followed: str | None,
) -> tuple[str, How] | None:
    """The addressee that the conversation implies. It never looks outside the audience."""
    record, reply_to = arrival.record, arrival.message.reply_to
    if record.speaker is None:
        return None
    if reply_to is not None:
        parent = earlier.get(reply_to)
        if parent and parent.heard_in == record.heard_in and parent.speaker is not None:
            return None if parent.speaker in addressed else (parent.speaker, "reply")
    if addressed:
        return None
    if reply_to is None and followed is not None and followed != record.speaker:
        return followed, "follow"
    listener = arrival.hearing.only_listener(record.speaker)
    return (listener, "only_listener") if listener else None
