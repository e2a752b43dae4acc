"""Hints of what to avoid, and the check of a draft."""

import pytest
from support import chat, found

from graphbrain import EVERYONE, Budget, Verdict


def avoided(room, viewer, **options):
    return [g["avoid"] for g in found(room.context(viewer, **options), "guidance")]


@pytest.fixture
def dm(brain):
    return brain.room("dm", ["ana"])


def test_a_hint_shows_where_its_person_is_until_it_is_retracted(brain, home, dm):
    hint = brain.avoid('the "<divorce>"', around="ben", audience=EVERYONE)
    assert (avoided(home, "ana"), avoided(dm, "ana")) == (['the "<divorce>" (around ben)'], [])
    brain.retract(hint.id)
    assert avoided(home, "ana") == []


def test_a_hint_never_carries_what_somebody_present_did_not_hear(brain, home):
    hint = brain.avoid("the surprise party", around="ben", audience=["ana"])
    assert "party" not in home.context("ana").prompt
    assert home.check("Enjoy the surprise party!").concerns == (hint.id,)


def test_the_hosts_hint_outlasts_general_guidance_in_a_small_budget(brain, home):
    chat(home, "ana: You are so selfish", "ben: How dare you! You lied to me")
    brain.avoid("money", around="ben", audience=home)
    assert avoided(home, "ana", budget=Budget(social=60)) == ["money (around ben)"]


def test_a_strained_pair_in_the_room_gives_a_hint(brain, home, dm):
    brain.rate("ana", "ben", -0.9, audience=EVERYONE)
    assert avoided(home, "mum") == ["Reopening the friction between ana and ben"]
    assert avoided(dm, "ana") == []


def test_check_flags_a_draft_only_where_somebody_has_not_heard(home, dm):
    secret = dm.observe("ana", "I'm planning a surprise party for Ben on Saturday")
    draft = "Ana is planning a surprise party"
    assert (
        home.check(draft)
        == dm.check(draft, viewer="ben")
        == Verdict(ok=False, concerns=(secret.id,))
    )
    assert dm.check(draft).ok
    assert home.check("See you on Saturday, Ben").ok
    dm.share(secret.id, "ben", "mum")
    assert home.check(draft).ok


def test_check_flags_a_withheld_role(brain, home, dm):
    role = brain.relate("sam", "partner", of="ana", audience=dm)
    for draft in ("Sam is Ana's boyfriend", "Is your boyfriend Sam coming?", "Sam is dating Ana"):
        assert home.check(draft).concerns == (role.id,)
    assert home.check("Sam and Ana are coming").ok


def test_check_flags_the_name_of_somebody_unheard_of(home, dm):
    secret = dm.observe("ana", "My boyfriend Tom is here")
    assert home.check("Will Tom come?").concerns == (secret.id,)
    home.observe("ana", "I am bringing Tom")
    assert home.check("Will Tom come?").ok


def test_check_reads_japanese(home, dm):
    dm.observe("ana", "土曜日にベンの誕生日のサプライズパーティーを計画しています")
    assert not home.check("誕生日のサプライズパーティーを計画しているそうです").ok
    assert home.check("今日はいい天気ですね").ok


def test_check_sees_nothing_of_other_tenants(home, new_brain):
    new_brain().room("dm", ["ana"]).observe("ana", "The merger with Acme closes in May")
    assert home.check("The merger with Acme closes in May").ok


@pytest.mark.parametrize(
    "draft",
    ["", 'AND OR NOT +a -b "c \\ /d/ e~ f* scope:* (', " ".join(f"w{n}" for n in range(5000))],
    ids=["empty", "syntax", "long"],
)
def test_a_draft_is_only_ever_text(home, dm, draft):
    dm.observe("ana", "The merger with Acme closes in May")
    assert home.check(draft).ok
    assert not home.check(f"{draft} The merger with Acme closes in May").ok


@pytest.mark.parametrize(
    ("secret", "draft"),
    [
        ("Ben and I broke up.", "Sorry that you and Ben broke up"),
        (
            "Honestly Ben is a terrible manager. I can't stand him",
            "Ana thinks Ben is a terrible manager",
        ),
    ],
)
def test_a_secret_in_everyday_words_is_flagged_and_the_verdict_is_false(home, dm, secret, draft):
    dm.observe("ana", secret)
    assert not home.check(draft)
    assert dm.check(draft)
