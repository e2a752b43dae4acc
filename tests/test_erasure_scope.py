"""Which messages an erasure takes, which it leaves, and which it hands to the operator."""

import pytest
from support import chat

from graphbrain import EVERYONE, Erasure
from graphbrain.memory.traces import Finding, Traces
from graphbrain.perception import names

GOES, DOUBTFUL, STAYS = Finding.CERTAIN, Finding.DOUBTFUL, Finding.NONE
WORDINGS = {
    # the person: {(among those who knew them, among strangers): texts}
    "Will": {
        (GOES, DOUBTFUL): "Will got fired|will got fired lol|Will lives at 12 Elm Road|"
        "Will just resigned|I told will about it|will's mum is ill|Ask Will|Will can't come|"
        "WILL GOT FIRED|I heard will is leaving|lunch with will|Will and Ben broke up",
        (DOUBTFUL, STAYS): "Will Smith won|Will está enfermo",
        (STAYS, STAYS): "Will you come?|Will do|I will cook|She left a will|Will the shop open?",
    },
    "May": {
        (GOES, DOUBTFUL): "May is ill|May had a baby|Have you seen May?|It is May's birthday",
        (DOUBTFUL, STAYS): "a photo of May|Theresa May resigned",
        (STAYS, STAYS): "See you in May|Due 5 May|May 5th suits|May I come?|It may rain|"
        "by the end of May|May is a lovely month",
    },
    "Hope Cook": {
        (GOES, GOES): "Hope Cook called|see x.com/hopecook",
        (GOES, DOUBTFUL): "Hope got the job|Mrs Cook is ill|I met Cook today",
        (STAYS, STAYS): "Hope you are well|I hope so|Cook the rice|I will cook",
    },
    "Dave Work": {
        (GOES, DOUBTFUL): "Dave is ill|dave is ill|Does Dave work here?",
        (STAYS, STAYS): "The boiler does not work|Work is busy|Work called",
    },
    "Maria Garcia Lopez": {
        (GOES, GOES): "Maria Garcia Lopez is here|maría garcía lópez is here",
        (GOES, DOUBTFUL): "Mrs Garcia Lopez is ill|Garcia-Lopez is ill|Maria Lopez left|Dr. Garcia",
        (DOUBTFUL, STAYS): "Jennifer Lopez sang",
    },
    "Tom Baker": {(STAYS, STAYS): "The baker is shut|tomorrow"},
    "田中": {(GOES, GOES): "田中さんは病気です"},
    "+44 7700 900123": {
        (GOES, GOES): "+447700900123|07700 900123|call 0044 7700-900-123|+44 (0)7700 900 123|"
        "ring (07700) 900123 5pm|wa.me/447700900123",
        (STAYS, STAYS): "Room 44|+44 7700 900124|+1 7700 900123|order 900123",
    },
    "14155550123@s.whatsapp.net": {(GOES, GOES): "(415) 555-0123", (STAYS, STAYS): "on whatsapp"},
    "ana.k@example.com": {
        (GOES, GOES): "Write to Ana.K@Example.com.|ana.k at example dot com|ana.k+x@example.com",
        (STAYS, STAYS): "joana.k@example.com|ana.k@example.com.au|for example|see example.com",
    },
    "@night_owl": {(GOES, GOES): "ask @Night_Owl|night_owl left", (STAYS, STAYS): "a night owl"},
}


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (name, text, expected)
        for name, cases in WORDINGS.items()
        for expected, texts in cases.items()
        for text in texts.split("|")
    ],
)
def test_wording_and_acquaintance_decide_together(name, text, expected):
    traces = Traces(names.forms(name, name, ()), [], [name])
    assert tuple(traces.find(text, knew=knew) for knew in (True, False)) == expected
    assert traces.may_be_in(text) or expected == (STAYS, STAYS)


def left(brain):
    rows = brain.cypher("MATCH (m:Memory {tenant: $tenant}) RETURN m.text AS text")
    return {row["text"] for row in rows}


def said(messages):
    return {message.text for message in messages}


def test_a_dry_run_changes_nothing_and_foretells_the_real_one(brain, tmp_path):
    brain.person("u1", "May")
    chat(brain.room("choir", ["u1", "ben"]), "u1: hello", "ben: May got fired", "ben: Bye")
    chat(brain.room("dm", ["ben"]), "ben: May is pregnant", "ben: It is due in May")
    chat(brain.room("office", ["cy"]), "cy: May is ill", "cy: I love May", "cy: See you in May")
    chat(brain.for_agent("max").room("r", ["di"]), "di: May was fired", "di: Until May, then")
    brain.export(tmp_path / "before")
    dry = brain.erase("u1", all_agents=True, dry_run=True)
    brain.export(tmp_path / "after")
    assert (tmp_path / "before").read_bytes() == (tmp_path / "after").read_bytes()
    assert said(dry.would_delete) == {"hello", "May got fired", "May is pregnant", "May was fired"}
    assert said(dry.doubtful) == {"May is ill", "I love May"}

    real = brain.erase("u1", all_agents=True)
    assert real == dry.model_copy(update={"would_delete": ()})
    for message in real.doubtful:
        brain.room(message.room).retract(message.id)
    assert left(brain) == {"Bye", "It is due in May", "See you in May", "Until May, then"}
    assert brain.erase("nobody", dry_run=True) == Erasure()


def test_a_role_word_goes_if_only_they_hold_the_role_whenever_that_was_learned(brain):
    room = brain.room("r", ["ana", "ben", "cy"])
    chat(room, "ana: my sister is ill", "ben: Ana's sister is ill", "ana: my brother is ill")
    chat(room, "ben: my sister is away", "cy: My sister has moved", "ana: my sister-in-law is ill")
    room.observe("ben", "How is your sister?", to=["ana"])
    for sister, of in (("u1", "ana"), ("u1", "cy"), ("u2", "cy"), ("u3", "ben")):
        brain.relate(sister, "sister", of=of, audience=["zed"])
    assert said(brain.erase("u1").doubtful) == {"My sister has moved"}
    assert left(brain) == {
        "my brother is ill",
        "my sister is away",
        "My sister has moved",
        "my sister-in-law is ill",
    }


@pytest.mark.parametrize("known_by", ["alias", "role"])
def test_mum_is_whom_the_room_calls_that(brain, known_by):
    brain.person("u1", "Maria", aliases=["Mum"] if known_by == "alias" else [])
    if known_by == "role":
        brain.relate("u1", "mother", of="ana", audience=EVERYONE)
    chat(brain.room("home", ["u1", "ana", "ben"]), "ana: Mum is ill", "ben: mum has a scan")
    chat(brain.room("dm", ["ana"]), "ana: I worry about Mum")
    chat(brain.room("other", ["cy", "di"]), "cy: Mum is baking", "di: my mum is too")
    assert brain.erase("u1").doubtful == ()
    assert left(brain) == {"Mum is baking", "my mum is too"}


def test_what_was_learned_from_a_kept_message_stays(brain):
    brain.person("u1", "Dave Work")
    room = brain.room("office", ["cy"])
    room.observe("cy", "I want a new desk at work")
    brain.avoid("work", around="cy", audience=room)
    before = room.context("cy", "desk").prompt
    brain.erase("u1")
    assert room.context("cy", "desk").prompt == before
