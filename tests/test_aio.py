"""AsyncBrain mirrors Brain, off the loop's thread."""

import asyncio
import inspect
import threading

import pytest

from graphbrain import AsyncBrain, Brain, DatabaseError, InvalidInputError, MoodSignal

SERVICES = "user_model mental_model mood personality inner_life strategy hygiene".split()


def public(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def test_every_call_is_mirrored_with_its_signature(brain, home, driver):
    mirror = AsyncBrain(driver, agent=brain.agent, tenant=brain.tenant)
    pairs = [(brain, mirror), (home, asyncio.run(mirror.room("home")))]
    for original, copy in pairs + [(getattr(brain, s), getattr(mirror, s)) for s in SERVICES]:
        assert public(original) == public(copy)
        for name in public(original) - {"local", "connect", "for_agent", "worker"}:
            if inspect.ismethod(method := getattr(original, name)):
                assert inspect.iscoroutinefunction(getattr(copy, name))
                wanted = inspect.signature(method).parameters
                assert inspect.signature(getattr(copy, name)).parameters == wanted
    assert list(inspect.signature(AsyncBrain).parameters) == list(
        inspect.signature(Brain).parameters
    )


def test_a_conversation_runs_with_nothing_on_the_loops_thread(server, new_tenant, monkeypatch):
    from graphbrain.graph.database import Database

    threads, session = set(), Database.session

    def watched(self, **options):
        threads.add(threading.current_thread())
        return session(self, **options)

    monkeypatch.setattr(Database, "session", watched)

    async def converse():
        async with AsyncBrain.connect(server.uri, server.auth, tenant=new_tenant()) as brain:
            home = await brain.room("home", ["ana", "ben"])
            thread = await brain.room("thread", home)
            await brain.relate("ana", "sister", of="ben", audience=home)
            await asyncio.gather(*(thread.observe("ana", f"Line {n}") for n in range(5)))
            await brain.mood.record(MoodSignal(pleasure=-0.5))
            other = brain.for_agent("other")
            assert (other.tenant, await other.rooms()) == (brain.tenant, [])
            assert (await brain.inner_life.tick(home)).reason
            assert await thread.members() == ("ana", "ben")
            with pytest.raises(InvalidInputError, match="speaker is blank"):
                await home.observe(" ", "Hello")
            prompt = (await home.context("ben", "Which line?")).prompt
        with pytest.raises(DatabaseError, match="closed"):
            await brain.people()
        return prompt

    prompt = asyncio.run(converse())
    assert [part for part in ('role="sister"', "sad") if part not in prompt] == []
    assert [n for n in range(5) if f"Line {n}" not in prompt] == []
    assert threads
    assert threading.current_thread() not in threads


def test_a_fault_in_opening_is_raised_when_it_is_awaited():
    brain = AsyncBrain.local(7)

    async def open_it():
        await brain

    with pytest.raises(InvalidInputError, match="path must be"):
        asyncio.run(open_it())
