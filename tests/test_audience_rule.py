"""Rule 1 as a property: what somebody present did not hear leaves no trace in the prompt.

A random history is played into one brain. Its twin gets the same history without whatever one of
those present may not hear, as judged by a model in plain Python. Their `<social_world>` and
`<minds>` must be identical. `<memories>` may hold only what the twin has, in any order, and
`<self>` only the agent's labels. A new kind of write joins the test as a step of `History`.

`SEEDS=100 pytest tests/test_audience_rule.py` tries more histories than CI has time for.
"""

import os
import re
from collections import Counter
from functools import partial
from xml.etree import ElementTree

import pytest
from random_history import PEOPLE, History
from scripted_llm import completion
from support import minute

from graphbrain import (
    Budget,
    OpenAIModel,
    Room,
)
from graphbrain.orchestrators.strategy import dimensions

USUAL_SEEDS = 3
QUESTION = "Sam, Zed, Ana Maria, Mia, Mum and Eli: the garden meeting, the dog, the funeral?"
OTHERS = "What did Moose promise since yesterday?"


def reading(chat):
    """An LLM whose every answer depends on all that it was shown."""
    last = {"message": len(chat), "quote": chat[-1]["text"]}
    summary = f"Seen with {len(str(chat))} letters"
    fact = {"text": f"The garden: {summary}", "subject": "garden", "key": "size", "value": summary}
    return completion(
        {
            "roles": [
                last | {"person": chat[0]["speaker"], "role": "cousin", "of": "I"},
                last | {"person": "", "role": "mother", "of": "I"},
            ],
            "stances": [last | {"toward": "Sam", "value": -0.9}],
            "situation": [last | {"type": "planning" if len(chat) % 2 else "work"}],
            "taglines": [last | {"person": chat[-1]["speaker"], "tagline": summary}],
            "facts": [
                last | fact | {"basis": "fact", "revises": 1, "also": [-1, 1], "people": ["Sam"]},
                last | fact | {"key": "dig", "subject": "Zed", "status": "open", "topic": "dog"},
            ],
        }
    )


def sections(context):
    return {part.tag: part for part in ElementTree.fromstring(f"<all>{context.prompt}</all>")}


def beside_the_messages(context):
    """The lines of `<memories>` that are facts. Every message that it explains must be there."""
    exchanges = (memory.text for memory in sections(context).get("memories", ()))
    lines = (re.sub(r" \[[\d-]{10}\]", "", line) for text in exchanges for line in text.split("\n"))
    shown = Counter(re.sub(r"^(\w+|\(event\)): ", "", line) for line in lines if line != "…")
    messages = Counter(memory.text.replace("\n", " ") for memory in context.explain().memories)
    assert messages <= shown
    return shown - messages


def assert_same_but_for_the_exceptions(a, b, labels, heard):
    """`a` is the whole brain's context and `b` its twin's. `heard` are the twin's memories."""
    ours = sections(a)
    assert ours.keys() <= {"social_world", "minds", "memories", "self"}
    assert (a.social_world, a.situation) == (b.social_world, b.situation)
    minds = [re.findall(r"(?s)<minds.*</minds>", context.prompt) for context in (a, b)]
    assert minds[0] == minds[1]

    # Hidden messages change the index's word counts, and so which visible ones score best.
    assert {memory.text for memory in a.explain().memories} <= heard
    assert beside_the_messages(a) == beside_the_messages(b)

    said = {(line.tag, part) for line in ours.get("self", ()) for part in line.text.split("; ")}
    assert said <= labels


def own_labels(brain):
    """What `<self>` may say: the mood, the traits, and any of strategy's fixed phrases."""
    values = ({name: value} for name in dimensions.DIMENSIONS for value in (0, 0.3, 0.7, 1))
    return {
        ("mood", brain.mood.current().label),
        ("traits", ", ".join(brain.personality.current().labels)),
        *(("manner", phrase) for (phrase,) in map(dimensions.labels, values)),
    }


def stored(brain):
    query = "MATCH (m:Memory {tenant: $tenant, agent: $agent}) WHERE m.id IS NOT NULL RETURN m"
    return {row["m"]["text"] for row in brain.cypher(query)}


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", USUAL_SEEDS))))
def test_what_somebody_present_did_not_hear_leaves_no_trace(new_brain, clock, endpoint, seed):
    endpoint.answer = reading
    llm = OpenAIModel("any", base_url=endpoint.url) if seed % 3 == 2 else None
    history, whole = History(seed), new_brain(llm, honour_requests=True)
    clock.now = minute(history.time)
    history.play(whole)
    labels, compared = own_labels(whole), set()

    for room, id, fact in history.messages:
        if not fact.public:
            assert whole.room(room).who_knows(id) == history.hearers(fact)

    for room in history.random.sample(list(history.rooms), 2):
        guest = history.random.choice(PEOPLE + sorted(history.members(room)))
        present = history.members(room) | {guest}
        twin = new_brain(llm, honour_requests=True)
        assert history.play(twin, None if room == "square" else present) > 0
        heard = stored(twin)
        viewers = sorted(present) if guest in history.members(room) else [guest]
        for viewer in viewers:
            for text, tokens in ((None, 250), (QUESTION, 900), (OTHERS, 400)):
                budget = Budget(social=tokens, minds=tokens, memories=tokens, agent=tokens)
                a, b = (
                    brain.room(room).context(viewer, text, budget=budget) for brain in (whole, twin)
                )
                assert_same_but_for_the_exceptions(a, b, labels, heard)
                compared |= sections(a).keys()
            a, b = (
                brain.room(room).recall("garden, love, Sam", 99, viewer=viewer)
                for brain in (whole, twin)
            )
            # A match brings its neighbours. Between two shared messages, the whole brain may have
            # a hidden one, and then they are not neighbours.
            ours, theirs = ({memory.id for memory in found} for found in (a, b))
            assert theirs - history.shared <= ours <= theirs
            for about in (None, "garden", "Moose"):
                a, b = (brain.room(room).facts(about, viewer=viewer) for brain in (whole, twin))
                assert [f.model_dump(exclude={"id"}) for f in a] == [
                    f.model_dump(exclude={"id"}) for f in b
                ]
            for read in (Room.recent, partial(Room.recall, text="", k=99, speaker="ben")):
                a, b = (read(brain.room(room), viewer=viewer) for brain in (whole, twin))
                assert [memory.id for memory in a] == [memory.id for memory in b]
            for who in ("Mia", "zed", "eli"):
                a, b = (brain.room(room).about(who, viewer=viewer) for brain in (whole, twin))
                # A shared message keeps the importance that it had in the talk where it was said.
                shared = (n for n, memory in enumerate(a.memories) if memory.id in history.shared)
                unshown = UNSHOWN | {"memories": {n: {"importance"} for n in shared}}
                assert a.model_dump(exclude=unshown) == b.model_dump(exclude=unshown)
            if room != "square":  # the numbers beneath, where a small leak would show first
                a, b = (brain.circle(viewer, present=present) for brain in (whole, twin))
                assert [p.model_dump() for p in a] == [
                    p.model_dump()
                    | {key: pytest.approx(getattr(p, key), abs=1e-9) for key in SCORES}
                    for p in b
                ]
    # One history in a hundred leaves no belief that both rooms may hear. The usual ones must.
    assert compared >= {"social_world", "memories", "self"}
    assert "minds" in compared or seed >= USUAL_SEEDS


SCORES = ("closeness_score", "valence", "trust_score")
UNSHOWN = {  # a signal's id counts the brain's writes
    "circle": True,
    "mind": {kind: {"__all__": {"id"}} for kind in ("beliefs", "desires", "intentions", "history")},
}


def test_a_shared_promise_does_not_say_who_spoke_before_it(brain, home):
    home.observe("ben", "Who has time for my garden?")
    home.observe("ana", "I'll mow the lawn for you", id="promise")
    assert [fact.owed_to for fact in home.facts("ana")] == ["ben"]
    home.share("promise", "kate")
    assert [fact.owed_to for fact in brain.room("dm", ["kate"]).facts("ana")] == [None]
