"""Roles and facts in the wording of everyday chat: pasted text, lower case, short forms."""

import time

import pytest
from support import START, chat, named, roles

from graphbrain import RoleFinding
from graphbrain.perception.rules.attitudes import attitudes
from graphbrain.perception.rules.relations import asserts, role_words, stated_roles

WORDS = "I live in Oslo. My wife Eva is a nurse."


def read(text):
    return [(found.person, found.role, found.of) for found in stated_roles(text)]


@pytest.mark.parametrize(
    "frame",
    [
        "Could you translate this into French?\n{}",
        "summarise: {}",
        "Fix the grammar in this paragraph:\n{}",
        "Got this from a customer today:\n\n{}",
        "Here's the email my landlord sent. Any thoughts?:\n{}",
        "what should I reply to this text\n\n{}",
        "look what Sam sent me: {}",
        "can u make this sound nicer:\n{}",
        "---------- Forwarded message ---------\n{}",
        "From: Sam\nSubject: news\n\n{}",
        "[12/03/2026, 09:14] Sam: hi\n{}",
        "Is it too blunt?\n\nDear Sir,\n{}",
        "{}\n\nPlease proofread the above",
    ],
)
def test_pasted_text_asserts_nothing(frame):
    text = frame.format(WORDS)
    assert (read(text), attitudes(text, START), asserts(text, "I live in Oslo")) == ([], [], False)


@pytest.mark.parametrize(
    "frame",
    [
        "Quick note: {}",
        "Here's the thing:\n{}",
        "check this out: {}",
        "Got your email\n{}",
        "I work as a translator\n{}",
        "I have to translate all day\n{}",
        "This is me: {}",
        "{} Please proofread this:\nWe regret the delay.",
    ],
)
def test_the_speakers_own_words_around_a_colon_or_line_break_count(frame):
    text = frame.format(WORDS)
    assert (read(text), asserts(text, "I live in Oslo")) == ([("Eva", "wife", "I")], True)


@pytest.mark.parametrize("piece", ["this a b ", "translate x. ", "from: a\n", "ben is my mum "])
def test_a_long_message_is_searched_quickly(piece):
    start = time.process_time()
    stated_roles("Mum\n" + piece * (32_000 // len(piece)))
    assert time.process_time() - start < 1


@pytest.mark.parametrize(
    "text",
    [
        "Grandpa... grandpa... right, I'm off",
        "oh mum…",
        "Nana, nana, nana.",
        "Dad... he would have loved this",
        "RIP, Grandma",
    ],
)
def test_a_relative_who_is_thought_of_is_not_the_addressee(text):
    assert read(text) == []


@pytest.mark.parametrize("text", ["Mum! Mum!", "Mum... can you come?", "Mum, mum. We won!"])
def test_an_urgent_or_hesitant_call_is_still_a_call(text):
    assert read(text) == [("you", "mum", "I")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("my gf Mia is here", ("Mia", "girlfriend", "I")),
        ("Tom is my bf", ("Tom", "boyfriend", "I")),
        ("my ex gf Mia rang", ("Mia", "ex-girlfriend", "I")),
        ("Ur mum Rosa rang", ("Rosa", "mum", "you")),
        ("ur my sis", ("you", "sis", "I")),
        ("u r my bff", ("you", "best friend", "I")),
    ],
)
def test_short_forms_are_role_words(text, expected):
    assert read(text) == [expected]


def test_my_gf_is_the_speakers_girlfriend(brain):
    dm = brain.room("dm", ["ana"])
    _, said = chat(dm, "ana: Mia is my girlfriend", "ana: my gf is ill")
    assert list(said.mentioned) == named(brain, "Mia")
    assert [word.word for word in role_words("ask my sis")] == ["sis"]


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("ben is my cousin btw", "cousin"),
        ("ben's my boss", "boss"),
        ("going out with my brother ben later", "brother"),
        ("ben and i are married", "spouse"),
        ("is ben my cousin", None),
        ("ben is not my cousin", None),
    ],
)
def test_a_name_in_lower_case_is_somebody_whom_the_listeners_know(brain, home, text, role):
    home.observe("ana", text)
    assert roles(brain, "ben", "ana") == ([role] if role else [])


def test_a_word_in_lower_case_introduces_nobody_and_finds_no_stranger(brain, home):
    brain.room("dm", ["mum"]).observe("mum", "My friend Zed rang")
    before = brain.people()
    chat(home, "ana: zed is my cousin", "ana: pizza is my best friend", "ana: my sister snores")
    assert (brain.people(), roles(brain, *named(brain, "Zed"), "ana")) == (before, [])


def test_a_hosts_perceiver_may_introduce_somebody_in_lower_case(new_brain):
    found = RoleFinding(quote="ma sœur léa", person="léa", role="sister", of="I")
    brain = new_brain(perceiver=lambda _: [found])
    brain.room("dm", ["ana"]).observe("ana", "ma sœur léa")
    assert len(named(brain, "léa")) == 1


@pytest.mark.parametrize("text", ["Night, Grandma", "cheers, mum!", "Aunt Rosa is here"])
def test_somebody_called_dad_uses_the_childrens_words(brain, text):
    brain.person("paul", "Dad")
    home = brain.room("home", ["paul", "Rosa", "ana"])
    home.observe("paul", text, to=["Rosa"])
    assert roles(brain, "Rosa", "paul") == []
    home.observe("ana", text, to=["Rosa"])
    assert roles(brain, "Rosa", "ana") != []


def test_somebody_called_dad_can_still_say_who_his_mother_is(brain):
    brain.room("home", ["Dad", "Rosa"]).observe("Dad", "Rosa is my mum")
    assert roles(brain, "Rosa", "Dad") == ["mother"]


def test_a_known_father_is_no_child_of_whoever_goes_by_mum(brain, home):
    brain.relate("ben", "father", of="ana", audience=home)
    home.observe("ben", "Thanks, Mum")
    assert roles(brain, "mum", "ben") == []


@pytest.mark.parametrize(
    "lines",
    [
        ("My friend Rachel rang", "My friend Rachel Green is a buyer"),
        ("My friend Rachel Green is a buyer", "My roommate Rachel rang"),
    ],
)
def test_a_first_name_and_a_full_name_are_one_person(brain, lines):
    chat(brain.room("dm", ["ana"]), *(f"ana: {line}" for line in lines))
    assert len([p for p in brain.people() if p.name.startswith("Rachel")]) == 1


def test_somebody_who_calls_herself_aunt_rachel_has_no_aunt(brain):
    brain.room("flat", ["Rachel Green", "ben"]).observe("Rachel Green", "Come to Aunt Rachel!")
    assert named(brain, "Rachel") == []


@pytest.mark.parametrize(
    "text", ["9 not 8", "Friday not 12", "Saturday is 12", "we are 6", "Table is 4", "7pm is 19"]
)
def test_a_bare_number_is_no_age(text):
    assert [found for found in attitudes(text, START) if found.key.endswith("age")] == []


@pytest.mark.parametrize("text", ["im 25", "Mia is 25", "My sister is 25"])
def test_a_person_has_an_age(text):
    assert [found.value for found in attitudes(text, START)] == ["25"]
