import random
from datetime import UTC, date, datetime

import pytest

from graphbrain.perception.dates import periods

NOW = datetime(2026, 5, 15, 12, tzinfo=UTC)  # a Friday

# The text with its date in brackets, the default, and the first and last day.
CASES = """
what did I miss [since Tuesday]?|future|05-12 05-15
[last night]|future|05-14
[last Saturday]|future|05-09
[last week]|past|05-04 05-10
[this weekend]|past|05-16 05-17
what did you do [this weekend]?|past|05-09 05-10
[next week]|past|05-18 05-24
[in May 2023]|past|2023-05-01 2023-05-31
on [8 May, 2023]|past|2023-05-08
[3 days ago]|past|05-12
[the day after tomorrow]|past|05-17
[fri]|future|05-15
on [tues]|future|05-19
on [tues]|past|05-12
we went on [Tuesday]|future|05-12
who is coming [Tuesday]?|past|05-19
we moved it to [Tuesday]|future|05-19
[sat 23 may]|past|05-23
dinner on [sat]?|future|05-16
[November 16]|future|11-16
rent is due on [the 12th]|past|06-12
[in two weeks]|future|05-29
[29 Feb]|future|2028-02-29
[ayer]|past|05-14
[hoy]|past|05-15
[mañana] por la mañana|future|05-16
el [sábado pasado]|future|05-09
¿qué pasó [desde el lunes]?|past|05-11 05-15
[hace 3 días]|past|05-12
el [8 de mayo de 2023]|past|2023-05-08
[gestern]|past|05-14
wir sehen uns [morgen]|future|05-16
am [23. Mai] ist die Feier bei uns|future|05-23
[demain]|future|05-16
[hier soir]|past|05-14
la [semaine prochaine]|past|05-18 05-24
[amanhã]|future|05-16
[due giorni fa] non sono andato|past|05-13
[gisteren]|past|05-14
что было в [прошлую субботу]?|past|05-09
[昨日]|past|05-14
[3日前]|past|05-12
[月曜日から]何があった|past|05-11 05-15
[下周三]见|future|05-20
[5月23日]に会う|future|05-23
"""


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_a_phrase_gives_its_span_and_days(case):
    marked, default, written = case.split("|")
    days = [date.fromisoformat(day if len(day) > 5 else f"2026-{day}") for day in written.split()]
    found = periods(marked.replace("[", "").replace("]", ""), NOW, default=default)
    assert [p[:4] for p in found] == [(marked.index("["), marked.index("]") - 1, days[0], days[-1])]


@pytest.mark.parametrize(
    "text",
    """Fridays|every Monday and Thursday|I may go|this may work|those 2 may come|we sat in the sun
    |he sat at 3 tables|we march 10 miles|they wed|$12 may|at 10:30|code 12-05|the 12th floor
    |31 February|our last night in Rome|the last week of term|we built it in two weeks|Black Friday
    |https://a.example/today|Chris Hoy won|Morgen said hi|Placido Domingo sang|hoy is a surname here
    |por la mañana|todos los lunes|guten Morgen|ich bin hier und du nicht|毎週月曜日|每周三
    |she finished the 3rd|我们一周一次|五年前天气很好|April said no|c'mon""".split("|"),
)
def test_other_uses_of_date_words_give_nothing(text):
    assert periods(text.strip(), NOW, default="future") == []


def test_only_a_stated_date_is_not_relative():
    found = periods("tomorrow or 8 June", NOW, default="future")
    assert [period.is_relative for period in found] == [True, False]


def test_at_most_ten_periods_are_given():
    assert len(periods("today, " * 4_000, NOW, default="past")) == 10


@pytest.mark.parametrize("now", [NOW, NOW.replace(1, 1, 1), NOW.replace(9999, 12, 31)])
def test_any_mix_of_words_gives_ordered_periods_inside_the_text(now):
    pieces = [*CASES.replace("[", " ").replace("]", " ").replace("|", " ").split(), *"İß²٣\ud800"]
    pick = random.Random(0)
    for _ in range(1_000):
        text = " ".join(pick.choices(pieces, k=5))
        for period in periods(text, now, default=pick.choice(["past", "future"])):
            assert 0 <= period.start < period.end <= len(text)
            assert period.first <= period.last
