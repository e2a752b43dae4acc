"""Stores the beliefs, desires and intentions that an LLM read in one message."""

from collections.abc import Sequence

from graphbrain.endpoints.asking import prose
from graphbrain.graph.store import WriteTx
from graphbrain.ingest import signals
from graphbrain.ingest.records import Record, node_id
from graphbrain.ingest.signals import MOST_PER_MAPPING
from graphbrain.orchestrators.mental_model.signal import Basis, MentalSignal
from graphbrain.orchestrators.service import entry
from graphbrain.perception import names
from graphbrain.perception.llm import SeenAttitude
from graphbrain.types.minds import Kind
from graphbrain.types.signal import AsHeard

_MOST = 8
_CONFIDENCE = 0.7
_KINDS: dict[str, Kind] = {"desire": "desire", "intention": "intention"}
_BASES: dict[str, Basis] = {"fact": "fact", "news": "news"}


def store(tx: WriteTx, room: str, record: Record, seen: Sequence[SeenAttitude]) -> int:
    """Returns how many were kept. A kind that the message has already given is not added to."""
    if not seen:
        return 0
    memory = node_id(room, record.id)
    (known,) = tx.rows("orchestrators/minds/of_message", id=memory)
    people = {names.words(name): id for id, name in known["people"]}
    read = filter(None, (_signal(item, record.speaker, people) for item in seen[:_MOST]))
    fresh = {(s.kind, s.subject, s.about, s.key): s for s in read if s.kind not in known["kinds"]}
    entries = []
    for number, signal in enumerate(fresh.values(), MOST_PER_MAPPING + len(known["kinds"])):
        made = entry(signal, tx.agent, record.at, record.seq, record.heard_in)
        made.stored.properties["by"] = "llm"
        entries.append(made._replace(number=number, evidence=memory))
    signals.append(tx, entries)
    return len(entries)


def _signal(
    item: SeenAttitude, speaker: str | None, people: dict[names.Words, str]
) -> MentalSignal | None:
    subject, kind = prose(item.subject, 80), item.kind
    about = people.get(names.words(subject or ""))
    if names.words(subject or "") in (("i",), ("me",)):
        subject = None
    if speaker is None and (kind in _KINDS or not subject):
        return None
    value = item.value if isinstance(item.value, bool) else prose(item.value, 80) or True
    return MentalSignal(
        person=speaker,
        audience=AsHeard.AS_HEARD,
        kind=_KINDS.get(kind, "belief"),
        subject=None if about else subject,
        about=about,
        key=prose(item.key, 80) or "?",
        value={"true": True, "false": False}.get(str(value).lower(), value),
        basis=_BASES.get(kind, "opinion"),
        confidence=_CONFIDENCE,
        quote=prose(item.quote, 200),
    )
