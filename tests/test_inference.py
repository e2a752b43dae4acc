import math
import random
from itertools import combinations, product

import pytest
from support import found, minute, roles

from graphbrain import EVERYONE, Budget, InvalidInputError


def chain(brain, *steps, audience=EVERYONE):
    """p1 is steps[0] of p0, p2 is steps[1] of p1, and so on."""
    for n, role in enumerate(steps):
        brain.relate(f"p{n + 1}", role, of=f"p{n}", audience=audience)
    return f"p{len(steps)}"


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("mother brother", ["uncle"]),
        ("sister father", ["father"]),
        ("father daughter", ["sister"]),
        ("aunt son", ["cousin"]),
        ("wife sister", ["sister-in-law"]),
        ("son mother", ["wife"]),
        ("sibling child", ["niece or nephew"]),
        ("son grandfather", ["father", "father-in-law"]),
        ("grandmother son", ["father", "uncle"]),
        ("father mother son", ["uncle"]),
        ("son sister mother son brother father mother daughter husband mother", []),
        ("sister brother mother husband son sister father brother wife daughter", ["cousin"]),
        ("manager manager", ["indirect manager"]),
        ("manager report", ["colleague"]),
        ("colleague colleague colleague", []),
        ("sister manager", []),
        ("friend friend", []),
    ],
)
def test_a_chain_of_roles_composes(brain, steps, expected):
    assert roles(brain, chain(brain, *steps.split()), "p0") == expected


def test_an_inference_is_told_apart_and_gives_its_path(brain):
    stated = [brain.relate("mum", "mother", of="ana", audience=EVERYONE)]
    stated.insert(0, brain.relate("mum", "sister", of="joe", audience=EVERYONE))
    brain.person("joe", gender="male")
    (uncle,) = brain.kinship("joe", to="ana")
    assert (uncle.role, uncle.inferred, uncle.path) == ("uncle", True, ("joe", "mum", "ana"))
    assert list(uncle.steps) == stated
    (mother,) = brain.kinship("mum", to="ana")
    assert (mother.inferred, mother.confidence) == (False, 1)
    assert 0 < uncle.confidence < 1


def test_another_path_narrows_two_answers_to_one(brain):
    grandfather = chain(brain, "son", "grandfather")
    brain.relate("kim", "wife", of="p0", audience=EVERYONE)
    brain.relate(grandfather, "father", of="kim", audience=["kim"])
    assert roles(brain, grandfather, "p0") == ["father-in-law"]
    assert roles(brain, grandfather, "p0", present=["p0"]) == ["father", "father-in-law"]


def test_a_role_that_ended_is_no_link_for_those_who_know(brain):
    mother = chain(brain, "wife", "mother")
    brain.relate("p1", "ex-wife", of="p0", audience=["p0"])
    assert roles(brain, mother, "p0", present=["p0"]) == []
    assert roles(brain, mother, "p0", present=["p2"]) == ["mother-in-law"]


def test_a_hidden_role_word_gives_no_gender_away(brain):
    last = chain(brain, "sibling", "child")
    brain.relate(last, "girlfriend", of="zed", audience=["zed"])
    assert roles(brain, last, "p0") == ["niece"]
    assert roles(brain, last, "p0", present=["p0"]) == ["niece or nephew"]


def test_kinship_and_the_circle_agree_on_which_roles_hold(brain, clock):
    rng, times = random.Random(4), [None, None, minute(-9), minute(-3), minute(9)]
    for other in map(str, range(12)):
        for _ in range(3):
            since, until = rng.choice(times), rng.choice(times)
            if not (since and until and until <= since):
                role = rng.choice(["partner", "spouse", "ex-partner"])
                brain.relate(other, role, of="ego", audience=EVERYONE, since=since, until=until)
    circle = {profile.person: sorted(profile.roles) for profile in brain.circle("ego")}
    stated = {other: sorted(roles(brain, other, "ego")) for other in map(str, range(12))}
    assert circle == {other: words for other, words in stated.items() if words} != {}


def test_strangers_have_no_kinship_and_nobody_has_any_with_themselves(brain):
    assert brain.kinship("ana", to="nobody") == []
    with pytest.raises(InvalidInputError, match="same person"):
        brain.kinship("ana", to="ana")


def rate(brain, *ties, audience=EVERYONE):
    for a, sign, b in map(str.split, ties):
        brain.rate(a, b, 0.8 if sign == "+" else -0.8, audience=audience)


def test_stance_follows_the_formula(brain):
    rate(brain, "u + a", "a + v", "u + b", "b - v", "u - c", "c + v", "u - d", "d - v", "v - u")
    stance = brain.stance("u", toward="v")
    z = 3 - 5 * 2 / 5 - 5 * 2 / 5 - 2 + 1.5 * math.log(2 / 3)
    assert stance.value == pytest.approx(2 / (1 + math.exp(-z)) - 1)
    assert (stance.observed, stance.paths) == (False, (("u", "b", "v"), ("u", "c", "v")))


def test_with_no_evidence_stance_is_the_prior_and_has_no_confidence(brain):
    rate(brain, "u + a", "a - v", audience=["a"])
    for stance in brain.stance("u", toward="v", present=["u"]), brain.stance("x", toward="y"):
        assert (stance.value, stance.confidence) == (pytest.approx(math.tanh(1.5)), 0)


def test_a_rating_or_clear_conduct_is_an_observed_stance(brain, home):
    for _ in range(2):
        home.observe("ana", "You are so selfish", to=["ben"])
    assert brain.stance("ana", toward="ben").observed
    assert brain.stance("ana", toward="ben").value < 0
    brain.rate("ana", "ben", 0.4, audience=home)
    assert brain.stance("ana", toward="ben").value == 0.4


def test_the_envelope_holds_at_most_two_inferences_with_their_paths(brain):
    room = brain.room("home", members=["ana", "leo", "kit", "max"])
    brain.relate("ben", "brother", of="ana", audience=room)
    for child in ("leo", "kit", "max"):
        brain.relate(child, "son", of="ben", audience=room)
    context = room.context("ana", "Where is Max?", budget=Budget(social=900))
    first, _ = found(context, "inference")
    assert first == {
        "claim": "max is probably ana's nephew",
        "path": "max is ben's son; ben is ana's brother",
    }
    assert context.explain().inferences[-1].reason.endswith("over the cap of 2")


def test_dislike_is_stated_only_on_enough_visible_evidence(brain):
    room = brain.room("club", members=["ana", "tom"])
    rate(brain, "ana + a", "a - tom")
    rate(brain, "ana + b", "b - tom", "ana + c", "c - tom", audience=["ana"])
    assert found(room.context("ana"), "inference") == []
    rate(brain, "ana + b", "b - tom", "ana + c", "c - tom", audience=room)
    assert found(room.context("ana"), "inference") == [
        {"claim": "ana may dislike tom", "path": "ana is warm to a; a is cold to tom"}
    ]


def test_a_dense_family_beside_the_chain_does_not_matter(brain):
    for a, b in combinations(range(9), 2):
        brain.relate(f"s{a}", "sibling", of=f"s{b}", audience=EVERYONE)
    brain.relate("s0", "wife", of="p1", audience=EVERYONE)
    assert roles(brain, chain(brain, "brother", "mother"), "p0") == ["mother"]
    assert roles(brain, "s8", "p1") == ["sibling-in-law"]


def test_a_dense_family_is_named_nearby_and_not_searched_without_end(brain):
    for generation in range(11):
        for one, other in combinations(range(4), 2):
            sisters = f"{generation}-{one}", f"{generation}-{other}"
            brain.relate(sisters[0], "sister", of=sisters[1], audience=EVERYONE)
        for elder, child in product(range(4), repeat=2) if generation else ():
            role, of = "aunt" if elder else "mother", f"{generation}-{child}"
            brain.relate(f"{generation - 1}-{elder}", role, of=of, audience=EVERYONE)
    assert [found.role for found in brain.kinship("0-0", to="3-1")] == ["great-grandmother"]
    assert brain.kinship("0-0", to="10-1") == []
