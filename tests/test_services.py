"""What holds for the six services together: the mapping, the switches, and ticking."""

import json
import random
import re
import subprocess
import sys
from contextlib import ExitStack
from datetime import timedelta

import pytest
from support import START, chat, minute

from graphbrain import (
    Brain,
    Budget,
    InvalidInputError,
    MentalSignal,
    Message,
    MoodSignal,
    UserSignal,
    default_mapping,
)

SERVICES = ("user_model", "mental_model", "mood", "personality", "inner_life", "strategy")
LINES = (
    "Thank you Juno, you are wonderful",
    "Juno, you are so selfish",
    "The meeting is at 3pm",
    "The meeting moved to 5pm",
    "I want a dog",
    "I don't want a dog any more",
    "My dad died",
)
WORKER = """
import json, sys
from datetime import datetime
from graphbrain import Brain
uri, auth, tenant, now = json.loads(sys.argv[1])
with Brain.connect(
    uri, tuple(auth), agent="juno", tenant=tenant, clock=lambda: datetime.fromisoformat(now)
) as brain:
    print(flush=True)
    for _ in sys.stdin:
        brain.tick()
"""


def fed(brain):
    rows = brain.cypher("MATCH (s:Signal {tenant: $tenant}) RETURN DISTINCT s.service AS service")
    return {row["service"] for row in rows}


def talk(brain):
    dm = brain.room("dm", ["ana"])
    chat(dm, "ana: I want a dog", "juno: Which kind?", *["ana: Thank you, you are wonderful!"] * 5)
    return dm


def states(brain):
    people = [
        (brain.user_model.profile(person), brain.mental_model.state(person).model_dump_json())
        for person in ("ana", "ben")
    ]
    # The digits after a signal's time count the brain's writes, ticks included.
    people = [(profile, re.sub(r":\d{15}\"", '"', mind)) for profile, mind in people]
    return brain.mood.current(), brain.personality.current(), people


def test_observe_feeds_the_services_and_the_prompt_shows_labels(brain):
    dm = talk(brain)
    assert fed(brain) == set(SERVICES) - {"inner_life"}
    prompt = dm.context("ana", budget=Budget(social=0)).prompt
    assert '<wants who="ana">I want a dog</wants>' in prompt
    assert "cheerful</mood>" in prompt
    assert not any(map(str.isdigit, prompt))


def test_no_manner_is_tried_out_on_somebody_in_distress(brain, clock):
    dm = talk(brain)
    brain.strategy.bound("formality", 0, 0)
    assert "<manner>" in dm.context("ana", "Which dog?").prompt
    clock.advance(hours=3)
    dm.observe("ana", "My dad died this morning")
    context = dm.context("ana", "I want to kill myself")
    assert (context.situation.type, "<manner>" in context.prompt) == ("crisis", False)


def test_with_every_service_off_nothing_is_inferred(new_brain):
    brain = new_brain(**dict.fromkeys(SERVICES, False), infer_trust=False)
    dm = talk(brain)
    brain.tick()
    brain.reflect()
    assert fed(brain) == set()
    assert dm.context("ana").prompt == dm.context("ana").social_world
    assert brain.circle("ana")[0].trust_score == 0
    assert brain.inner_life.tick(dm).reason == "switched_off"
    with pytest.raises(InvalidInputError, match="mood is switched off"):
        brain.mood.record(MoodSignal(pleasure=1))


def test_a_mapping_can_be_replaced_or_built_on(new_brain):
    def mapping(seen):
        yield from (s for s in default_mapping(seen) if isinstance(s, UserSignal))
        if seen.previous and seen.previous.speaker == seen.agent and seen.text == "y":
            yield MentalSignal(person=seen.speaker, audience=seen.audience, key="agrees")

    brain = new_brain(mapping=mapping)
    dm = brain.room("dm", ["ana"])
    *_, last = chat(dm, "ana: I want a dog", "ana: y", "juno: Deal?", "ana: y")
    assert fed(brain) == {"user_model", "mental_model"}
    (belief,) = brain.mental_model.state("ana").beliefs
    assert [ref.id for ref in belief.evidence] == [last.id]
    dm.retract(last.id)
    assert fed(brain) == {"user_model"}


@pytest.mark.parametrize(
    ("made", "cause"),
    [
        (None, "must yield signals"),
        (["joy"], "not str"),
        ([UserSignal(person="ana", audience=["ana", "ben"])], "audience=observation.audience"),
        ([MoodSignal()] * 901, "900 signals"),
    ],
)
def test_a_bad_mapping_is_named_and_stores_nothing(new_brain, made, cause):
    dm = new_brain(mapping=lambda _: made).room("dm", ["ana"])
    with pytest.raises(InvalidInputError, match=cause):
        dm.observe("ana", "Hello")
    assert dm.recall("Hello") == []


def test_a_service_takes_only_its_own_signal(brain):
    with pytest.raises(InvalidInputError, match="takes a UserSignal, not MoodSignal"):
        brain.user_model.record(MoodSignal())


def test_how_it_is_ticked_changes_no_mood_trait_familiarity_or_belief(
    new_brain, clock, driver, server
):
    chance = random.Random(4)
    messages = [
        Message(
            speaker=chance.choice(["ana", "ben"]),
            text=chance.choice(LINES),
            id=str(n),
            at=minute(n // 10 * 1440 + n % 10 - chance.choice([0, 0, 0, 30])),
        )
        for n in range(20)
    ]
    end = messages[-1].at + timedelta(hours=1)

    def play(brain, after_each):
        clock.now = START
        brain.room("home", ["ana", "ben"])
        for n, message in enumerate(messages):
            clock.now = max(clock.now, message.at)
            brain.room("home").observe_many([message])
            brain = after_each(brain, n) or brain
        clock.now = end
        return states(brain)

    def restart(brain, n):
        if n % 7 == 0:
            brain.tick()
            return Brain(driver, agent="juno", tenant=brain.tenant, clock=clock)
        return None

    never = play(new_brain(), lambda brain, n: None)
    assert min(never[0].arousal, never[1].drift) > 0
    assert play(new_brain(), lambda brain, n: brain.tick() and None) == never
    assert play(new_brain(), lambda brain, n: n % 10 == 9 and brain.tick() and None) == never
    assert play(new_brain(), restart) == never

    shared = new_brain()
    setting = json.dumps([server.uri, server.auth, shared.tenant, end.isoformat()])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        command = [sys.executable, "-c", WORKER, setting]
        workers = [stack.enter_context(subprocess.Popen(command, **pipes)) for _ in range(4)]
        for worker in workers:
            worker.stdout.readline()

        def nudge(brain, n):
            for worker in workers if n % 5 == 4 else ():
                print(file=worker.stdin, flush=True)

        assert play(shared, nudge) == never
    assert [worker.returncode for worker in workers] == [0] * 4
    assert states(shared) == never


def test_a_persons_export_holds_what_the_services_have_of_them_alone(brain, tmp_path):
    talk(brain)
    brain.room("other", ["ben"]).observe("ben", "I want a yacht")
    brain.export(tmp_path / "ana.jsonl", person="ana")
    text = (tmp_path / "ana.jsonl").read_text()
    assert all(part in text for part in ('"dog"', '"Profile"', '"user_model"', '"strategy"'))
    assert "yacht" not in text


def test_a_restored_brain_has_the_same_state(brain, new_brain, tmp_path, clock):
    talk(brain)
    clock.advance(hours=3)
    brain.tick()
    brain.export(tmp_path / "all.jsonl")
    copy = new_brain()
    copy.restore(tmp_path / "all.jsonl")
    assert states(copy) == states(brain)
    assert copy.room("dm").context("ana", "dog") == brain.room("dm").context("ana", "dog")
    assert copy.cypher("MATCH (d:Desire {tenant: $tenant}) RETURN d.key AS key") == [{"key": "dog"}]
