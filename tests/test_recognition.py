"""Taglines, statuses and the hub."""

import pytest
from support import chat, named

from graphbrain import Hub, Status, Tick

FOOTBALL = [
    f"ben: {line}"
    for line in ("Did you see the football?", "The football was on late", "More football soon")
]


def tagline(room, person="ben"):
    return room.about(person).stable_tagline


def test_a_tick_gives_a_true_and_specific_tagline(brain, home):
    brain.relate("ben", "son", of="mum", audience=home)
    chat(home, *FOOTBALL)
    assert "<tagline>" not in home.context("ana").prompt
    assert brain.tick() == Tick(messages=3, taglines=2)
    assert "<tagline>mum's son. Talks about the football.</tagline>" in home.context("ana").prompt
    assert "<tagline>Talks about the football.</tagline>" in home.context("mum").prompt
    assert brain.tick() == Tick()
    assert brain.status() == Status(backlog=0, taglines_due=0, errors=())


def test_a_tagline_is_made_per_audience(brain, home):
    pair = brain.room("pair", ["ana", "ben"])
    chat(pair, *FOOTBALL)
    home.observe("ben", "hello")
    brain.tick()
    assert (tagline(pair), tagline(home)) == ("Talks about the football.", None)


@pytest.mark.parametrize("trigger", [None, "role", "salient", "messages", "age", "layer"])
def test_a_tagline_is_slow_and_changes_on_a_trigger(new_brain, clock, trigger):
    brain = new_brain(tagline_messages=3)
    home = brain.room("home", ["ana", "ben"])
    chat(home, *FOOTBALL)
    brain.tick()
    chat(home, "ben: The garden needs water", "ben: I was in the garden")
    match trigger:
        case "role":
            brain.relate("ben", "brother", of="ana", audience=home)
        case "salient":
            home.observe("ben", "ok", importance=1)
        case "messages":
            home.observe("ben", "ok")
        case "age":
            clock.advance(days=8)
        case "layer":
            brain.rate("juno", "ben", 1, audience=home)
    brain.tick()
    assert ("garden" in tagline(home)) == (trigger is not None)


def test_a_status_is_fast_and_expires(brain, home, clock):
    home.observe("ben", "Morning. I got promoted today, I am so happy!")
    brain.tick()
    assert home.about("ben").current_status == 'Said: "I got promoted today, I am so happy!"'
    assert "<status>Said: " in home.context("ana").prompt
    clock.advance(days=4)
    assert home.about("ben").current_status is None


def test_a_tagline_goes_at_once_when_its_role_ends_or_is_retracted(brain, home):
    role = brain.relate("ben", "boyfriend", of="kim", audience=home)
    brain.tick()
    dm = brain.room("dm", ["ana"])
    brain.relate("ben", "ex", of="kim", audience=dm)
    assert (tagline(home), tagline(dm)) == ("kim's boyfriend.", None)
    brain.retract(role.id)
    assert tagline(home) is None


def test_a_tagline_follows_a_change_of_name(brain, home):
    brain.relate("ben", "son", of="mum", audience=home)
    brain.tick()
    brain.person("mum", "Rosa")
    brain.tick()
    assert tagline(home) == "Rosa's son."


def test_a_limited_tick_leaves_the_rest_pending(brain, home):
    def is_pending():
        return brain.tenant in [pending.tenant for pending in brain.pending(10**6)]

    assert not is_pending()
    chat(home, *FOOTBALL)
    assert (brain.tick(limit=2).messages, brain.status().backlog, is_pending()) == (2, 1, True)
    assert (brain.tick().messages, brain.status().backlog, is_pending()) == (1, 0, False)


def test_the_hub_holds_only_what_everybody_present_heard(brain, home):
    dm = brain.room("dm", ["ana"])
    brain.relate("ben", "brother", of="ana", audience=home)
    brain.relate("ben", "boyfriend", of="kim", audience=dm)
    hint = brain.avoid("exams", around="ben", audience=home)
    open_ = home.observe("ben", "I love you", to=["ana"])
    secret = dm.observe("ana", "Ben was diagnosed with cancer, I am devastated")
    hub = home.about("ben")
    assert ([r.role for r in hub.roles], hub.memories, hub.hints) == (
        ["brother"],
        (open_,),
        (hint,),
    )
    assert [(p.person, p.valence > 0) for p in hub.circle] == [("ana", True)]
    assert dm.about("ben").memories == (secret, open_)
    assert dm.about("ben", viewer="mum") == hub


def test_somebody_unheard_of_looks_the_same_as_nobody(brain, home):
    dm = brain.room("dm", ["ana"])
    dm.observe("ana", "My sister Mia is visiting")
    (mia,) = named(brain, "Mia")
    assert dm.about("Mia") == dm.about(mia)
    assert dm.about("Mia").roles[0].role == "sister"
    for who in ("Mia", mia, "nobody"):
        assert home.about(who) == Hub(person=who, name=who)
