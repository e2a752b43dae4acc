"""What resolving a run of arrivals decides to write."""

from dataclasses import dataclass, field

from graphbrain.audiences.audiences import Audience
from graphbrain.graph.store import Row
from graphbrain.ingest.arrival import Arrival
from graphbrain.ingest.records import Record
from graphbrain.ingest.signals import Entry
from graphbrain.types.findings import TaglineFinding


@dataclass
class Changes:
    """The rows are parameters of the queries that `commit` names."""

    texts: list[Arrival] = field(default_factory=list)
    """New and edited texts, with their links. A run's are all of one kind."""
    people: dict[str, str | None] = field(default_factory=dict)
    """Those to be created, each with their name if a message introduces them."""
    audiences: set[Audience] = field(default_factory=set)
    replied_to: list[str] = field(default_factory=list)
    situations: list[Row] = field(default_factory=list)
    situations_seen: list[Row] = field(default_factory=list)
    """The types that an LLM gave to the situations of stored messages."""
    claims: dict[str, Row] = field(default_factory=dict)
    roles: dict[str, Row] = field(default_factory=dict)
    ratings: dict[str, Row] = field(default_factory=dict)
    signals: list[Entry] = field(default_factory=list)
    readings: list[Row] = field(default_factory=list)
    """What each of an LLM's facts draws on, revises and replaces."""
    named: dict[str, Row] = field(default_factory=dict)
    """The relatives with no name who get one."""
    taglines: list[tuple[Record, TaglineFinding]] = field(default_factory=list)
    accepted: int = 0
    """How many findings, affect aside, led to something being stored."""
