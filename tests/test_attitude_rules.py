"""The rules that read beliefs, desires and intentions from one message."""

import random
import sys
from datetime import UTC, datetime, timedelta, timezone

import pytest
from support import START

from graphbrain import FactFinding
from graphbrain.perception.rules.attitudes import attitudes
from graphbrain.perception.rules.attitudes.reading import MOST


def table(rows):
    """Lines of "sentence -> what it states; what else", as test cases."""
    cases = [line.strip().split(" -> ") for line in rows.strip().splitlines()]
    return pytest.mark.parametrize(("text", "expected"), cases, ids=[text for text, _ in cases])


def each(rows):
    return pytest.mark.parametrize("text", [line.strip() for line in rows.strip().splitlines()])


def read(text, kind="belief", **options):
    found = attitudes(text, START, **options)
    assert {item.kind for item in found} <= {kind}
    return "; ".join(f"{item.subject or 'I'}: {item.key} = {item.value}" for item in found)


# START is 09:00 on Monday 2026-03-02.
@table("""
    The meeting is at 3pm -> the meeting: time = 15:00
    the meeting's at 3 -> the meeting: time = 15:00
    The meeting moved to 5pm -> the meeting: time = 17:00
    The meeting got pushed back from 3pm to 4:30 -> the meeting: time = 16:30
    Actually it's at 5 -> it: time = 17:00
    The meeting is at 5, not 3 -> the meeting: time = 17:00
    The meeting is not at 3pm -> the meeting: time = not 15:00
    The party is at 8 on Friday -> the party: day = 2026-03-06; the party: time = 20:00
    The exam is on March 9 -> the exam: day = 2026-03-09
    The exam is on June the 9th -> the exam: day = 2026-06-09
    We moved the meeting to Friday -> the meeting: day = 2026-03-06
    The meeting is in room 4 -> the meeting: place = room 4
    The shop is on Mill Street -> the shop: place = on mill street
    The meeting is off -> the meeting: cancelled = True
    I put the keys in the drawer -> the keys: place = drawer
    I'm in the lobby waiting -> I: place = lobby
    The door isn't locked -> the door: locked = False
    The door is unlocked -> the door: locked = False
    My car is broken -> I: car broken = True
    I live in Leeds -> I: home = leeds
    I don't live in Leeds any more -> I: home = not leeds
    Mia works at Acme -> Mia: employer = acme
    I'm allergic to nuts and eggs -> I: allergic to nuts = True; I: allergic to eggs = True
    I like jazz -> I: likes jazz = True
    Mia doesn't like jazz -> Mia: likes jazz = False
    The kids like jazz -> the kids: likes jazz = True
    My favourite colour is green -> I: favourite colour = green
    I think the plan is bad -> the plan: bad = True
    I don't think the plan is bad -> the plan: bad = False
    I moved to York, did you hear? -> I: home = york
""")
def test_a_stated_belief_is_read(text, expected):
    assert read(text) == expected


@table("""
    I want a dog -> I: dog = True
    I don't want a dog any more -> I: dog = False
    I no longer want a dog -> I: dog = False
    I’d love to learn Spanish -> I: learn spanish = True
    I want a dog and I need a holiday -> I: dog = True; I: holiday = True
    I want 犬 and I want 猫 -> I: 犬 = True; I: 猫 = True
""")
def test_a_stated_desire_is_read(text, expected):
    assert read(text, "desire") == expected


@table("""
    I have an interview on Thursday -> I: interview = True
    My interview moved to Friday -> I: interview = True
    My interview is cancelled -> I: interview = False
    My interview went well -> I: interview = False
    I'm going to call the plumber tomorrow -> I: call the plumber = True
    I'll call the plumber -> I: call the plumber = True
    I won't call the plumber -> I: call the plumber = False
    We're flying to Oslo on Friday -> I: fly to oslo = True
""")
def test_a_stated_intention_is_read(text, expected):
    assert read(text, "intention") == expected


@table("""
    Al steals the gem -> the gem: stolen = True; the gem: holder = al; the gem: place = unknown
    The ruby is in the vault -> the ruby: place = vault
    The thief hides the ruby in the well -> the ruby: place = well
    Sally puts the marble in the basket -> the marble: place = basket
    Anne moves the marble to the box -> the marble: place = box
    Anne gives the key to the guard -> the key: holder = guard; the key: place = unknown
    The guard enters the vault -> the guard: place = vault
    The guard leaves the vault -> the guard: place = not vault
    The gate opens -> the gate: open = True
    The bridge collapsed -> the bridge: collapsed = True
""")
def test_an_event_leaves_things_in_a_state(text, expected):
    assert read(text, event=True) == expected


@table("""
    I have an interview on Thursday -> 03-05 17:00
    I have an interview next Monday at 10 -> 03-09 10:00
    I'm going to call the plumber tomorrow -> 03-03 17:00
    Tomorrow morning I'll call the plumber -> 03-03 09:00
    I'll call the plumber at 3 p.m. on Friday -> 03-06 15:00
    I'll call the plumber in half an hour -> 03-02 09:30
    I'll call the plumber at 8am -> 03-03 08:00
    I'll paint the shed this weekend -> 03-08 17:00
    I have an exam on January 5 -> 01-05 17:00
""")
def test_a_plan_is_due_ahead_in_the_speakers_own_offset(text, expected):
    at = START.replace(tzinfo=timezone(timedelta(hours=9)))
    (plan,) = attitudes(text, at)
    assert (f"{plan.due:%m-%d %H:%M}", plan.due.tzinfo) == (expected, at.tzinfo)
    assert plan.due > at


@table("""
    The meeting is at 3pm -> fact
    The meeting moved to 5pm -> news
    Actually, the meeting is at 5 -> news
    I don't want a dog any more -> news
    I think the meeting is at 3pm -> opinion
    I love jazz -> opinion
""")
def test_news_and_opinions_are_told_from_facts(text, expected):
    assert [item.basis for item in attitudes(text, START)] == [expected]


def test_an_item_quotes_its_own_clause():
    assert attitudes("Morning all. It's late, but I really want a dog!", START) == [
        FactFinding(kind="desire", key="dog", basis="fact", quote="I really want a dog")
    ]


def test_the_last_word_on_a_key_comes_last():
    found = attitudes("I want a dog. I don't want a dog. I want a dog.", START)
    assert [item.value for item in found] == [False, True]


@each("""
    The meeting has not moved to 5pm
    We haven't moved the meeting to 5pm
    Nobody moved the meeting to 5pm
    Neither door is locked
    It's not true that the meeting is at 3pm
    I'm not sure the meeting is at 3pm
    I never said I want a dog
    I don't hate jazz
    Is the meeting at 3pm?
    is the meeting at 3pm
    The meeting is at 3pm?
    The meeting is at 3pm, right?
    The meeting is at 3pm, isn't it
    why would I want a dog
    If the meeting is at 3pm, I will call the plumber
    I'll call the plumber if it leaks
    Should it rain, I will call the plumber
    I wish the meeting was at 3pm
    I hope the meeting is at 3pm
    I might call the plumber
    I was going to call the plumber
    The meeting may have moved to 5pm
    We should move the meeting to 5pm
    For example, the meeting is at 3pm
    e.g. the meeting is at 3pm
    In the story, I want a dog
    "I want a dog"
    > I want a dog
    He told me “I want a dog”
    Ben said the meeting is at 3pm
    According to Ben, the meeting is at 3pm
    I want a dog, Ben said
    I want a dog, just kidding
    I want a dog... not
    Put the keys in the drawer
    Let's put our bags on the rack
    Check the door is locked
""")
def test_what_is_denied_asked_supposed_quoted_or_ordered_is_not_asserted(text):
    assert attitudes(text, START) == []


@each("""
    I'll be right back
    I need to go
    I want that one
    I'll look forward to the news
    I'm dead
    I'm into The Witcher
    Dancing is like second nature
    Themes like sisterhood
    I like working like that
    My thesis is on International Trade
    The meeting is before 3pm
    The meeting is at 3 or 4
    The meeting is at 25:00
    The party is on February 31
    Quiero un perro
    明日会議があります
""")
def test_filler_figures_of_speech_and_unclear_times_state_nothing(text):
    assert attitudes(text, START) == []


@each("""
    Nobody steals the ruby
    The thief did not steal the ruby
    The thief never stole the ruby
    The thief tries to steal the ruby
    The thief may have stolen the ruby
    The thief allegedly stole the ruby
    The thief nearly killed the guard
    The thief wanted the ruby
    I want a dog
""")
def test_an_event_that_did_not_happen_changes_nothing(text):
    assert attitudes(text, START, event=True) == []


def test_a_message_gives_only_so_many_items():
    text = " ".join(f"I want {n} dogs." for n in range(2, 50))
    assert len(attitudes(text, START)) == MOST


@pytest.mark.parametrize("at", [START, datetime.max.replace(tzinfo=UTC)])
def test_no_jumble_of_the_rules_own_words_raises(at):
    words = """I i'm we the my a not never want need going to will have think like is was moved
    put stole from at on in by and but , . ' 's it meeting interview Mia ruby home tomorrow next
    Friday midnight 0 5 99:99 3pm 31 March 0000 week half an hour İ ſ ² ٣ 犬""".split()
    starts = "I want", "I'll", "I think", "The meeting is", "I have an", "Mia", "I'm", "My"
    draw = random.Random(0)
    for n in range(3000):
        text = " ".join([draw.choice(starts), *draw.choices(words, k=draw.randint(0, 6))])
        for item in attitudes(text, at, event=n % 4 == 0):
            assert item.key
            assert item.quote in text


def calls(text):
    """How many functions reading it calls, which stands in for its time."""
    count = 0

    def counter(*_):
        nonlocal count
        count += 1

    before = sys.getprofile()
    sys.setprofile(counter)
    try:
        attitudes(text, START)
    finally:
        sys.setprofile(before)
    return count


@pytest.mark.parametrize(
    "unit",
    [
        *("a", " ", "'", '"', ",", "?", "1", "at 3 ", "I want a dog, ", "and I ", "said ", "‘a"),
        f"The cat is {'on ' * 60}x. ",
        f"A a {'moved to from put in gave the ' * 6}. ",
    ],
    ids=lambda unit: unit[:16],
)
def test_the_work_on_awkward_text_is_linear(unit):
    """Within one pattern no call is counted, but backtracking at this length would hang."""
    text = (unit * 32_000)[:32_000]
    assert calls(text) <= 4.5 * calls(text[:8_000])
