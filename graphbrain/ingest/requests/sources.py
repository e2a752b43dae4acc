"""Finds the earlier words that a request is about. It looks only at the speaker's own."""

from collections.abc import Sequence
from datetime import datetime
from itertools import takewhile
from math import ceil
from typing import Any, NamedTuple

from graphbrain.audiences import audiences, rooms
from graphbrain.audiences.audiences import ALL
from graphbrain.graph.store import Tx, WriteTx
from graphbrain.graph.times import from_micros
from graphbrain.ingest import removal
from graphbrain.ingest.records import Record, node_id
from graphbrain.ingest.requests.log import Asking
from graphbrain.perception import values
from graphbrain.perception.languages import query_terms
from graphbrain.perception.replies import LULL, is_filler
from graphbrain.perception.rules.assertion import split
from graphbrain.social import identity, people
from graphbrain.types.config import Config

LOOK_BACK = 6  # lines in which "that" can find its message

_MOST_READ = 200
_MOST_WORDS, _LEAST_RUN = 20, 3
_STEM = 5  # letters, so that "my allergy" finds "I'm allergic"
_FILLER = frozenset(query_terms("old earlier last new exact thing stuff bit said told gave"))


class Line(NamedTuple):
    id: str
    speaker: str | None
    text: str
    micros: int
    seq: int
    reply_to: str | None = None
    is_read: bool = False
    """Whether the LLM has read it."""

    @property
    def at(self) -> datetime:
        return from_micros(self.micros)


class Passage(NamedTuple):
    room: str
    message: str
    text: str
    values: Sequence[str] = ()
    """Those in it that are of the kind asked for, such as a code."""


def around(
    tx: Tx, room: str, record: Record, heard_in: Sequence[str], *, before: int = 0, after: int = 0
) -> tuple[list[Line], list[Line]]:
    """The lines before and after a message that were said to some audiences, the nearest first."""
    place = {"room": room, "audiences": heard_in, "at": record.at, "seq": record.seq}
    earlier, later = tx.value("ingest/requests/around", before=before, after=after, **place)
    return [Line(*line) for line in earlier], [Line(*line) for line in later]


def is_alone(tx: Tx, room: str, record: Record) -> bool:
    """Whether only its speaker and the agent heard a message."""
    audience, state = record.audience, rooms.load(tx, room)
    if audience.kind != "list" and (state.partial or state.public):
        return False
    listeners = audiences.listeners(tx, audience.sealed(), 3)
    return len(set(identity.canonical(tx, listeners).values())) == 1


def unread_around(tx: WriteTx, room: str, record: Record, config: Config) -> None:
    """Have the LLM read again the messages that it may have read together with this one."""
    if not record.is_read:
        return
    reach = config.llm_batch_size + LOOK_BACK
    earlier, later = around(tx, room, record, [record.heard_in], before=reach, after=reach)
    removal.unread(tx, [node_id(room, line.id) for line in (*earlier, *later) if line.is_read])


def last_said(tx: WriteTx, asking: Asking, audible: Sequence[str]) -> list[Passage]:
    """What "that" means: the message replied to, or else the last one, if it is their own."""
    record, own = asking.message, identity.merged_with(tx, [asking.speaker or ""])
    count = _MOST_READ if record.reply_to else LOOK_BACK
    earlier, _ = around(tx, asking.room, record, audible, before=count)
    replied = [line for line in earlier if line.id == record.reply_to and line.speaker != tx.agent]
    recent = [line for line in earlier[:LOOK_BACK] if record.at - line.at <= LULL]
    # After "Shall I tell Ben about the plumber?", it is the agent's question that "that" means.
    since = takewhile(lambda line: line.speaker != tx.agent or "?" not in line.text, recent)
    meant = replied or [m for m in since if m.speaker != tx.agent and not is_filler(m.text)]
    return [Passage(asking.room, m.id, m.text) for m in meant[:1] if m.speaker in own]


def quoted(tx: Tx, asking: Asking, words: str, audible: Sequence[str]) -> list[Passage]:
    """The speaker's latest message that has these very words."""
    stems = [term[:_STEM] for term in query_terms(words)]
    found = (
        Passage(room, id, words)
        for room, id, t, _ in _own(tx, asking, stems, audible)
        if words in t
    )
    return [*found][:1]


def described(tx: Tx, asking: Asking, about: str, audible: Sequence[str]) -> list[Passage]:
    """The speaker's sentences that best fit a description such as "my locker code", latest first.

    A sentence needs more than half of the description's own words. A word for a kind of value
    counts for nothing, or "my locker code" would find the door code. The words of an LLM's
    facts count as their sentence's, so "the salary figure" finds "I'll ask for 71,500".
    """
    own_name = query_terms(people.get(tx, asking.speaker or "").name)
    terms = set(query_terms(about)).difference(_FILLER, own_name)
    labels = terms & values.LABELS
    stems = {term[:_STEM] for term in terms - labels or labels}
    scored: list[tuple[int, Passage]] = []
    for room, id, text, facts in _own(tx, asking, sorted(stems), audible) if stems else ():
        sentences = [text[sentence.start : sentence.end] for sentence in split(text)]
        for sentence, following in zip(sentences, [*sentences[1:], ""], strict=True):
            part = sentence if "address" in labels else _clause(sentence, stems)
            found = values.of_kind(part, labels) or values.of_kind(sentence, labels)
            if labels and not found and (len(query_terms(following)) <= 2):
                found = values.of_kind(following, labels)  # "The gate code? It's 4821."
            is_told = found or not (labels or sentence.endswith("?"))
            read = (
                t
                for quote, its in facts
                if quote in sentence or sentence in quote
                for t in its.split()
            )
            score = len(stems.intersection(t[:_STEM] for t in (*query_terms(sentence), *read)))
            if is_told and score >= ceil((len(stems) + 1) / 2):
                scored.append((score, Passage(room, id, sentence, found)))
    best = max((score for score, _ in scored), default=0)
    return [passage for score, passage in scored if score == best]


def repeated(tx: Tx, asking: Asking, about: str) -> str | None:
    """The words of a description that are themselves the value: those that the speaker has used.

    English puts the label first, as in "the hiding place under the blue pot". So of the runs that
    end latest, it is the one in most messages. A description that names a kind of value has none:
    "my gym locker code" is not the code.
    """
    words, terms = about.replace("-", " ").split()[:_MOST_WORDS], query_terms(about)
    if not values.LABELS.isdisjoint(terms):
        return None
    said = [values.key(text) for _, _, text, _ in _own(tx, asking, terms, ALL)]
    for end in range(len(words), 0, -1):
        runs = (" ".join(words[start:end]) for start in range(end))
        uses = {
            run: sum(values.key(run) in text for text in said)
            for run in runs
            if len(query_terms(run)) >= _LEAST_RUN
        }
        if any(uses.values()):
            return max(uses, key=uses.__getitem__)
    return None


def _own(tx: Tx, asking: Asking, stems: list[str], audible: Sequence[str]) -> list[list[Any]]:
    record = asking.message
    point = {"speaker": asking.speaker, "at": record.at, "seq": record.seq, "count": _MOST_READ}
    return list(tx.value("ingest/requests/own_words", stems=stems, audiences=audible, **point))


def _shared(text: str, stems: set[str]) -> int:
    return len(stems.intersection(term[:_STEM] for term in query_terms(text)))


def _clause(sentence: str, stems: set[str]) -> str:
    """The part of "the locker is 7093 and the bus is 142" that is asked about."""
    clauses = sentence.replace(" and ", ", ").replace("; ", ", ").split(", ")
    return max(clauses, key=lambda clause: _shared(clause, stems))
