"""Every query file is profiled, as it is really sent, while the graph around it grows."""

import os
import re
from collections import Counter
from datetime import timedelta
from functools import cache
from types import SimpleNamespace

import neo4j
import pytest
import tour
from conftest import RUN
from scripted_llm import ScriptedLLM
from support import START, Clock, by_topic

from benchmarks.scratch import scratch_server
from graphbrain import Brain, Config, Message
from graphbrain.graph import queries

WHOLE_DATABASE = "graph/schema/", "graph/brains/all", "memory/alike/indexed"
NAMES = [name for name in queries.names() if not name.startswith(WHOLE_DATABASE)]
CROWD, LINES_EACH, SMALL = 200, 10, 120


@cache
def files_in(statement):
    text = re.sub(r"\$q\d+\.", "$", statement)
    return tuple(name for name in NAMES if queries.load(name) in text)


def steps(plan):
    yield plan
    for child in plan.get("children", ()):
        yield from steps(child)


class Finished(list):
    """The records of a result that has been read to its end, for the sake of its profile."""

    def __init__(self, result):
        records, self.summary, self._keys = result.to_eager_result()
        super().__init__(records)

    def keys(self):
        return self._keys

    def value(self):
        return [record[0] for record in self]

    def single(self):
        return self[0] if self else None

    def consume(self):
        return self.summary


class Profiler:
    """Profiles each statement that holds a query file."""

    def __init__(self):
        self.hits = Counter()
        """Those of the dearest run, by the leg of the tour and the files of the statement."""
        self.scans, self.files = set(), set()

    def follow(self, legs, brain, clock):
        for leg in legs:
            with pytest.MonkeyPatch.context() as patch:
                patch.setenv("NO_PROXY", "127.0.0.1")
                for kind in (neo4j.Session, neo4j.Transaction, neo4j.ManagedTransaction):
                    patch.setattr(kind, "run", self._profiling(kind.run, leg))
                leg(brain, clock)
        return self

    def _profiling(self, run, leg):
        def profiled(target, query, *arguments, **keywords):
            if not (files := files_in(str(query))):
                return run(target, query, *arguments, **keywords)
            result = Finished(run(target, f"PROFILE {query}", *arguments, **keywords))
            plan = list(steps(result.summary.profile))
            hits = sum(step.get("dbHits", 0) for step in plan)
            self.hits[leg, files] = max(self.hits[leg, files], hits)
            self.scans |= {
                (files, s["args"]["Details"]) for s in plan if "Scan" in s["operatorType"]
            }
            self.files.add(files)
            return result

        return profiled


def add_crowd(brain):
    """Other people in other rooms, who long ago said the same kinds of thing as the tour's."""
    lines = (
        "The meeting is at 3pm",
        "{0}, you are wonderful and I love hiking in the hills",
        "I saw {1} at the party",
        "I have an interview on Thursday",
        "I want a dog",
    )
    for first in range(0, CROWD, 20):
        people = [f"guest{first + n}" for n in range(20)]
        brain.room(f"hall{first}", people).observe_many(
            Message(speaker=people[n % 20], text=lines[n % 5].format(*(people * 11)[n + 1 :]))
            for n in range(20 * LINES_EACH)
        )
    for n in range(SMALL):  # so that a walk over rooms, audiences or brains shows too
        brain.room(f"booth{n}", [f"guest{n}"])
        brain.for_agent("juno", f"{brain.tenant}{n}").person("ana")
    brain.tick()


@pytest.fixture(scope="module")
def tours(driver):
    """One beside a crowd, one beside a second crowd as well, and one in that crowd's own tenant.

    The first crowd is there so that all three get the plans of a large graph. Two plans of one
    query can differ by a quarter on the same data, which would look like growth.
    """
    endpoint = ScriptedLLM()

    def brain(tenant, clock, **models):
        return Brain(driver, agent="juno", tenant=f"{RUN}-{tenant}", clock=clock, **models)

    def take(tenant, legs):
        clock, config = Clock(), Config(**tour.CONFIG)
        toured = brain(tenant, clock, config=config, **tour.models(endpoint))
        return Profiler().follow(legs, toured, clock)

    def crowd(tenant):
        add_crowd(brain(tenant, lambda: START - timedelta(days=400), embedder=by_topic))

    crowd("elsewhere")
    first = take("first", tour.LEGS)
    crowd("among")
    beside = take("beside", tour.LEGS)
    among = take("among", tour.LEGS[: tour.LEGS.index(tour.read) + 1])
    endpoint.close()
    return SimpleNamespace(first=first, beside=beside, among=among)


def grown(before, after, legs):
    """The order of storage may change a few hits. A query that reads a crowd gains hundreds."""
    return {
        (leg.__name__, files): (before.hits[leg, files], hits)
        for (leg, files), hits in after.hits.items()
        if leg in legs and hits > 1.1 * before.hits[leg, files] + SMALL / 2
    }


def test_the_tour_runs_every_query(tours):
    assert set(NAMES).difference(*tours.beside.files) == set()


def test_no_query_scans_a_label_or_an_index(tours):
    assert tours.first.scans | tours.beside.scans | tours.among.scans == set()


@pytest.mark.skipif("EMPTY_GRAPH" not in os.environ, reason="takes six minutes: set EMPTY_GRAPH=1")
def test_no_query_scans_if_it_is_planned_on_an_empty_graph(endpoint, clock):
    """The managed server keeps such a plan for an hour, in which the graph may grow large."""
    settings = {"clock": clock, "config": Config(**tour.CONFIG), **tour.models(endpoint)}
    with scratch_server() as (folder, _), Brain.local(folder, agent="juno", **settings) as brain:
        assert Profiler().follow(tour.LEGS, brain, clock).scans == set()


def test_an_edge_that_is_found_by_its_key_names_its_index():
    """While a type has few edges the planner would scan them, and it may keep that plan."""
    unhinted = re.compile(r"(?m)^(?!.*CREATE).*-\[\w*:\w+ \{tenant: .*(?!\s+USING INDEX SEEK)$")
    assert [name for name in NAMES if unhinted.search(queries.load(name))] == []


def test_other_tenants_add_to_no_query(tours):
    assert grown(tours.first, tours.beside, tour.LEGS) == {}


def test_other_rooms_add_only_to_the_work_on_a_whole_brain(tours):
    assert grown(tours.first, tours.among, set(tour.LEGS) - set(tour.WHOLE_BRAIN)) == {}
    assert grown(tours.first, tours.among, tour.WHOLE_BRAIN)  # so the crowd is large enough to show
