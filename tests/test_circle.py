"""Closeness, layers, roles and ratings."""

import math
import random
from datetime import timedelta

import pytest
from support import START, minute, ties

from graphbrain import EVERYONE, InvalidInputError, Message, NotFoundError


def oracle(ego, log, ratings, kin, now):
    """The circle as docs/reference/people.md defines it, from each message and not from tallies."""
    rows = []
    for other in {p for a, b, *_ in log + ratings + kin if ego in (a, b) for p in (a, b)} - {ego}:
        talk = [m for m in log if {m[0], m[1]} == {ego, other} and not m[2]]
        about = [m for m in log if m[:3] == (ego, other, True)]
        rated = [value for a, b, value in ratings if (a, b) == (ego, other)]
        floors = [floor for a, b, floor in kin if {a, b} == {ego, other}]
        if not (talk or about or rated or floors):
            continue
        weighed = [(m, 1) for m in talk] + [(m, 0.25) for m in about]
        x = math.log1p(sum(w for _, w in weighed))
        recency = max(
            (w * 0.5 ** ((now - m[3]) / timedelta(days=30)) for m, w in weighed), default=0
        )
        s = sum(w * m[4] for m, w in weighed if m[4] >= 0.5)
        own = [m[5] for m in talk if m[0] == ego]
        trust = rated[-1] if rated else sum(own) / (len(own) + 5)
        closeness = 0.4 * x / (x + 4) + 0.15 * recency + 0.05 * (1 + trust) + 0.35 * s / (s + 10)
        lately = [
            (m[5] * (3 if m[5] < 0 else 1), 0.5 ** ((now - m[3]) / timedelta(days=7))) for m in talk
        ]
        valence = sum(f * d for f, d in lately) / (1 + sum((abs(f) or 0.2) * d for f, d in lately))
        rows.append((round(closeness, 10), other, min(floors, default=5), trust, valence))
    rows.sort(key=lambda row: (-row[0], row[1]))
    for rank, (closeness, other, floor, trust, valence) in enumerate(rows, 1):
        layer = next(n for n, last in enumerate((5, 15, 50, 150, math.inf), 1) if rank <= last)
        scores = pytest.approx((closeness, trust, valence), abs=1e-8)
        yield other, rank, min(layer, floor), floor < layer, scores


@pytest.mark.parametrize(("seed", "size"), [(0, 8), (1, 30), (2, 70), (3, 220)])
def test_cypher_ranks_equal_an_independent_oracles(brain, seed, size):
    rng, people = random.Random(seed), [f"p{n}" for n in range(size)]
    regards = {"noted": 0, "I love you": 0.6369, "You never listen": -0.5}  # VADER: love is .6369
    log, ratings, kin = [], [], []
    for id in ("north", "south"):
        messages = []
        for n in range(3 * size):
            pair = [rng.choice(people[:2]), rng.choice(people[2:])]
            a, b = pair if rng.random() < 0.7 else reversed(pair)
            about, text = rng.random() < 0.2, rng.choice(list(regards))
            at = START - timedelta(hours=rng.randrange(2000), minutes=n % 2 * 30)
            importance = rng.choice([0.1, 0.1, 0.6, 1.0])
            log.append((a, b, about, at, importance, regards[text]))
            said = (
                {"text": f"I met {b}", "to": [a], "reply_to": "-"}
                if about
                else {"text": text, "to": [b]}
            )
            messages.append(Message(speaker=a, at=at, importance=importance, **said))
        brain.room(id, members=people).observe_many(messages)
    for other in rng.sample(people[2:], 5):
        a, b = rng.sample(["p0", other], 2)
        role, floor = rng.choice([("wife", 1), ("son", 1), ("aunt", 2), ("boss", 5)])
        brain.relate(a, role, of=b, audience=EVERYONE)
        kin.append((a, b, floor))
        for _ in range(2):
            ratings.append((*rng.sample(["p0", rng.choice(people[1:6])], 2), rng.uniform(-1, 1)))
            brain.rate(*ratings[-1], audience=EVERYONE)

    for ego in people[:3]:
        found = [
            (
                p.person,
                p.rank,
                p.dunbar_layer,
                p.role_floor_applied,
                (p.closeness_score, p.trust_score, p.valence),
            )
            for p in brain.circle(ego)
        ]
        assert found == list(oracle(ego, log, ratings, kin, START))
    if size > 200:
        assert brain.circle("p0")[-1].rank > 150


def test_a_child_with_40_salient_memories_outranks_10_000_routine_messages(new_brain):
    brain = new_brain(role_floors=False)
    brain.relate("kid", "child", of="ana", audience=EVERYONE)
    brain.room("home", members=["ana", "kid"]).observe_many(
        Message(speaker="ana", text="I'm so proud of you", at=START - timedelta(days=99 - n))
        for n in range(40)
    )
    routine = ["Please find the report attached", "Thanks, looks good", "The call is at three"]
    brain.room("work", members=["ana", "cole"]).observe_many(
        Message(speaker=("ana", "cole")[n % 2], text=routine[n % 3], at=minute(n - 10_000))
        for n in range(10_000)
    )
    found = [(p.person, p.interactions, p.role_floor_applied) for p in brain.circle("ana")]
    assert found == [("kid", 40, False), ("cole", 10_000, False)]


def test_equal_ties_rank_by_id_and_a_floor_displaces_nobody(new_brain):
    friends = [f"f{n}" for n in range(7)]
    for floors, mums_layer in ((True, 1), (False, 2)):
        brain = new_brain(role_floors=floors)
        brain.room("club", members=friends).observe("ana", "noted", to=friends[::-1])
        brain.relate("ana", "daughter", of="mum", audience=EVERYONE)
        circle = brain.circle("ana")
        assert [p.person for p in circle] == [*friends, "mum"]
        assert [p.dunbar_layer for p in circle] == [1, 1, 1, 1, 1, 2, 2, mums_layer]


def test_at_moves_the_decay_clock_and_hides_nothing(brain, home):
    home.observe("ana", "I love you", to=["ben"])
    now, later, earlier = (
        ties(brain, "ana", at=START + timedelta(days=days))["ben"] for days in (0, 30, -30)
    )
    assert now.closeness_score - later.closeness_score == pytest.approx(0.15 / 2)
    assert later.valence < now.valence
    assert earlier == now


def test_the_latest_visible_rating_is_the_trust(brain):
    brain.rate("ana", "ben", 0.2, audience=EVERYONE, at=minute(2))
    brain.rate("ana", "ben", 0.9, audience=EVERYONE, at=minute(1))
    secret = brain.rate("ana", "ben", -1, audience=["ana"], at=minute(2))
    assert ties(brain, "ana", present=["ana"])["ben"].trust_score == -1
    assert ties(brain, "ana", present=["ana", "ben"])["ben"].trust_score == 0.2
    brain.retract(secret.id)
    assert ties(brain, "ana")["ben"].trust_score == 0.2
    with pytest.raises(NotFoundError):
        brain.retract(secret.id)


@pytest.mark.parametrize(
    ("role", "gender", "forward", "backward"),
    [
        ("Mum", "male", "Mum", "son"),
        ("parent", None, "mother", "child"),
        ("sister in law", "female", "sister in law", "sister-in-law"),
        ("boss", "male", "boss", "report"),
        ("landlord", None, "landlord", "ana is their landlord"),
    ],
)
def test_a_role_reads_from_both_sides(brain, role, gender, forward, backward):
    brain.person("ana", gender="female")
    brain.person("ben", gender=gender)
    brain.relate("ana", role, of="ben", audience=EVERYONE)
    assert ties(brain, "ben")["ana"].roles == (forward,)
    assert ties(brain, "ana")["ben"].roles == (backward,)


def test_a_role_ends_only_for_those_who_know_that_it_did(brain):
    brain.relate("sam", "husband", of="ana", audience=EVERYONE)
    brain.relate("ana", "partner", of="sam", audience=["ana"], until=minute(-1))
    assert ties(brain, "ana", present=["ana"]) == {}
    assert ties(brain, "ana", present=["ana", "mum"])["sam"].roles == ("husband",)


def test_a_role_holds_for_its_period_and_an_earlier_period_does_not_end_it(brain):
    wedding = START + timedelta(days=10)
    brain.relate("sam", "husband", of="ana", audience=EVERYONE, since=wedding)
    brain.relate("sam", "boyfriend", of="ana", audience=EVERYONE, until=wedding)
    assert ties(brain, "ana")["sam"].roles == ("boyfriend",)
    assert ties(brain, "ana", at=wedding)["sam"].roles == ("husband",)


def test_a_role_stated_from_both_sides_keeps_both_words(brain):
    brain.relate("ana", "sister", of="ben", audience=EVERYONE)
    brain.relate("ben", "brother", of="ana", audience=EVERYONE)
    assert ties(brain, "ben")["ana"].roles == ("sister",)
    assert ties(brain, "ana")["ben"].roles == ("brother",)


def test_a_finished_period_ends_only_its_own_kind_of_role(brain):
    period = {"audience": EVERYONE, "since": minute(-9), "until": minute(-5)}
    brain.relate("ana", "wife", of="ben", audience=EVERYONE)
    brain.relate("ana", "girlfriend", of="ben", **period)
    assert ties(brain, "ben")["ana"].roles == ("wife",)
    brain.relate("ben", "husband", of="ana", **period)
    assert ties(brain, "ben") == {}


def test_stating_a_role_twice_stores_it_once_and_retracting_it_leaves_no_dyad(brain):
    first, second = (brain.relate("ana", "sister", of="ben", audience=["ben"]) for _ in range(2))
    assert first == second
    brain.retract(first.id)
    assert brain.circle("ben") == []
    assert brain.cypher("MATCH (d:Dyad {tenant: $tenant}) RETURN d") == []


def test_nobody_has_a_role_toward_themselves(brain):
    with pytest.raises(InvalidInputError, match="two different people"):
        brain.relate("ana", "sister", of="ana", audience=EVERYONE)
