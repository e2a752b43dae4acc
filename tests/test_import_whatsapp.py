import pytest
from exports import android, zipped

from graphbrain import InvalidInputError
from graphbrain.importers import read
from graphbrain.importers.events import Presence
from graphbrain.importers.export import Export
from graphbrain.importers.summary import summarise

LRM, RLM = "\u200e", "\u200f"
OPENING = f"[14/03/2026, 08:00:00] Choir: {LRM}Messages and calls are end-to-end encrypted.\n"


@pytest.fixture
def save(tmp_path):
    def save(text, name="chat.txt"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def said(path, **options):
    return [(m.speaker, m.text) for m in read(path, timezone="UTC", **options)]


def changes(path):
    events = Export(path, timezone="UTC").events()
    return [(e.person, e.how) for e in events if isinstance(e, Presence) and e.how != "acts"]


def notes(path):
    return " ".join(summarise(Export(path, timezone="UTC").events()).notes)


@pytest.mark.parametrize(
    "start",
    [
        "14/03/2026, 21:05 - ",
        "14/03/26, 21:05 - ",
        "3/14/26, 9:05\u202fPM - ",
        "14/3/26, 9:05 p.\xa0m. - ",
        "14.03.26, 9:05 nachm. - ",
        "14.03.26, 9:05 abends - ",
        "14/3/26, 9:05 de la noche - ",
        "14-03-2026 21:05 - ",
        "2026-03-14, 21 h 05 - ",
        "14.3.2026 klo 21.05 - ",
        "14.03.26 г., 21:05 ч. - ",
        "2026. 03. 14. 21:05 - ",
        "2026. 3. 14. 오후 9:05 - ",
        "2026/3/14 晚上9:05 - ",
        "21:05, 14/03/2026 - ",
        "14.03.2026 ÖS 9:05 - ",
        "१४/३/२६, रात ९:०५ - ",
        "১৪/৩/২৬, ৯:০৫ PM - ",
        f"۱۴۰۴/۱۲/۲۳،{RLM} ۲۱:۰۵ - ",
        "14/3/69 21:05 น. - ",
        "14.03.26, 21:05:00: ",
        "[14/03/2026, 21.05.00] ",
        "[2026/03/14 午後9:05:00] ",
        "[14/3/26, 9:05:00 μ.μ.] ",
        f"[١٤{RLM}/٣{RLM}/٢٠٢٦، ٩:٠٥:٠٠ م] ",
        "[3/14/2569 BE, 21:05:00] ",
        "[3/14/R8, 21:05:00] ",
        "[R8/03/14 21:05:00] ",
        "[14/03/8 R, 21:05:00] ",
        "[12/23/1404 AP, 21:05:00] ",
        "[23/12/1404 AP, 21:05:00] ",
        "14 Mar 2026, 21:05 - ",
        "Mar 14, 2026, 9:05 PM - ",
        "[民國115/3/14 下午9:05:00] ",
    ],
)
def test_a_time_is_read_as_any_phone_writes_it(save, start):
    (message,) = read(save(f"{start}Ana: See you: soon"), timezone="Europe/Berlin")
    assert message.at.isoformat() == "2026-03-14T21:05:00+01:00"
    assert (message.speaker, message.text) == ("Ana", "See you: soon")


def test_twelve_is_noon_or_midnight_by_the_word_beside_it(save):
    clocks = ["凌晨12:10", "清晨6:00", "上午11:00", "中午12:10", "下午1:00", "晚上11:30"]
    path = save("".join(f"2026/3/14 {clock} - Ana: hi\n" for clock in clocks))
    assert [m.at.hour for m in read(path, timezone="UTC")] == [0, 6, 11, 12, 13, 23]


@pytest.mark.parametrize(
    ("text", "options", "error"),
    [
        ("03/04/26, 09:00 - Ana: hi", {"timezone": "UTC"}, "--date-order"),
        ("13/04/26, 09:00 - Ana: hi", {}, "line 1: .*--timezone"),
        ("13/04/26, 09:00 - Ana: hi", {"date_order": "mdy"}, "no date in the order mdy"),
        ("13/04/26, 9:00 zzq - Ana: hi", {"timezone": "UTC"}, "24-hour clock"),
        ("[25/9/1447 AH, 09:00:00] Ana: hi", {"timezone": "UTC"}, "Hijri"),
        ("[25/6/5786, 09:00:00] Ana: hi", {"timezone": "UTC"}, "unknown calendar"),
    ],
)
def test_a_time_that_is_open_to_doubt_is_not_guessed(save, text, options, error):
    with pytest.raises(InvalidInputError, match=error):
        list(read(save(text), **options))


def test_the_last_line_may_settle_the_order_of_the_first(save):
    path = save("03/04/26, 09:00 - Ana: hi\n03/13/26, 09:00 - Ben: ho\n")
    assert [m.at.day for m in read(path, timezone="UTC")] == [4, 13]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("<Media omitted>", None),
        ("<Media pominięte>\nOur new cat", "Our new cat"),
        ("IMG-20260314-WA0001.jpg (liitetiedosto)\nOur new cat", "Our new cat"),
        ("plan.pdf (file attached)\nplan.pdf", None),
        ("This message was deleted", None),
        ("null", None),
        ("sijainti: https://maps.google.com/?q=60.17,24.94", None),
        ("At eight <This message was edited>", "At eight"),
        (
            "POLL:\nPizza or soup?\nOPTION: Pizza (2 votes)\nOPTION: Soup (0 votes)\n",
            "Pizza or soup?",
        ),
        ("example.org (worth a look)", "example.org (worth a look)"),
        ("八点 <此消息已编辑>", "八点"),
        ("<3", "<3"),
        ("Ben left", "Ben left"),
        ("one\n\ntwo", "one\n\ntwo"),
    ],
)
def test_only_a_senders_own_words_are_kept_from_android(save, text, words):
    assert said(save(android(f"Ana: {text}"))) == ([("Ana", words)] if words else [])


@pytest.mark.parametrize(
    ("mark", "text", "words"),
    [
        (LRM, f"{LRM}kuva jätetty pois", None),
        (LRM, f"Our new cat {LRM}image omitted", "Our new cat"),
        (LRM, f"Our new cat {LRM}<attached: 001-PHOTO.jpg>", "Our new cat"),
        (LRM, f"plan.pdf • {LRM}2 pages {LRM}document omitted", None),
        ("", f"{LRM}Viesti poistettiin.", None),
        ("", f"Kello 8 {LRM}<Viestiä muokattiin>", "Kello 8"),
        ("", f"{LRM}POLL:\nSoup?\n{LRM}OPTION: Yes (2 votes)", "Soup?"),
        ("", f"{RLM}שלום", "שלום"),
    ],
)
def test_ios_marks_what_is_not_a_senders_words(save, mark, text, words):
    path = save(f"{OPENING}{mark}[14/03/2026, 09:00:00] Ana: {text}\n")
    assert said(path) == ([("Ana", words)] if words else [])


def test_a_name_may_hold_a_colon_and_so_may_a_notice(save):
    lines = 'Ben changed the subject to "Trip: May"', "Ben added Work: Ana", "Work: Ana: hi"
    path = save(android(*lines, "Ben: Note: bring food", "Work: Ana: ok", "Ben: bye"))
    assert [speaker for speaker, _ in said(path)] == ["Work: Ana", "Ben", "Work: Ana", "Ben"]
    assert changes(path) == [("Work: Ana", "joins")]


@pytest.mark.parametrize(
    "pasted",
    [
        "[13/03/2026, 10:00:00] Eve: a secret",
        "13/02/2026, 10:00 - Eve: a secret",
        "13/02/2026, 10:00 - Ben added Eve",
        "20/03/2026, 10:00 - dentist",
        "Dentist 20/03/2026 10:00 - Eve: bring the card",
    ],
)
def test_a_pasted_line_stays_in_its_message(save, pasted):
    path = save(android(f"Ana: Look\n{pasted}", "Ben: Oh"))
    assert (said(path), changes(path)) == ([("Ana", f"Look\n{pasted}"), ("Ben", "Oh")], [])


def test_mentions_address_people_by_name_or_number(save):
    lines = (
        "\u202a+49\xa0151\xa02345678\u202c: hi",
        "~\u202fBen: ho",
        "Ana: @491512345678 @\u2068~Ben\u2069",
    )
    *_, last = read(save(android(*lines)), timezone="UTC")
    assert last.to == ("+49 151 2345678", "Ben")


@pytest.mark.parametrize(
    ("notice", "expected"),
    [
        ("Ana added Ben, Cleo and Dan", [("Ben", "joins"), ("Cleo", "joins"), ("Dan", "joins")]),
        ("Ben joined using this group's invite link", [("Ben", "joins")]),
        ("You removed Ben", [("Ben", "leaves")]),
        ("Ana added you", []),
        ("Ana added Ben. Tap to change who can add other members.", [("Ben", "joins")]),
        ("Ana added Ben to the community", [("Ben", "joins")]),
        ("Ben was removed from the group", [("Ben", "leaves")]),
        ("Ana removed Ben Admin", [("Ben Admin", "leaves")]),
        ('Ana added the group "Fun"', []),
        ("Ben requested to join", []),
        ("Ana removed this group's icon", []),
        ('Ana created group "We added Ben"', []),
        ("Ben hat die Gruppe verlassen.", [("Ben", "leaves")]),
        ("Ana añadió a Ben y Cleo", [("Ben", "joins"), ("Cleo", "joins")]),
        ("Ana a retiré Ben", [("Ben", "leaves")]),
        ("Ana добавил(-а) Ben", [("Ben", "joins")]),
    ],
)
def test_notices_give_joins_and_leaves(save, notice, expected):
    assert changes(save(android(notice, "Ana: hi"))) == expected
    ios = f"{OPENING}[14/03/2026, 09:00:00] Choir: {LRM}{notice}\n"
    assert (changes(save(ios)), said(save(ios))) == (expected, [])


def test_an_unknown_notice_is_counted_and_gives_whom_it_first_names_no_past(save):
    path = save(android("Ben: moi", "Ana: hei", "Ana lisäsi henkilön Cleo", "Cleo: no", "Ana: no"))
    assert changes(path) == [("Cleo", "joins")]
    assert "may be joins or leaves: 1 (line 3)" in notes(path)


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (["Ben poistui", "Ana: x"], ["leaves"]),
        (["Ben vaihtoi kuvan", "Ana: x", "Ben: y"], []),
        (["Ben poistui", "Ana: x", "Ben liittyi", "Ben: y"], ["leaves", "joins"]),
        (["Benが退出しました", "Ana: x", "Ben joined", "Ben: y"], ["leaves", "joins"]),
        (["Ben left", "Ana: x", "Ben liittyi", "Ben: y"], ["leaves", "joins"]),
        (["Ben Okoro vaihtoi kuvan", "Ben Okoro: x"], []),
    ],
)
def test_whoever_may_have_left_by_an_unknown_notice_is_out(save, lines, expected):
    path = save(android("Ana: hei", "Ben: moi", "Ben Okoro: terve", *lines))
    assert changes(path) == [("Ben", how) for how in expected]


def test_a_right_to_left_notice_is_not_the_words_of_whom_it_names(save):
    rests = f"G: {RLM}الرسائل مشفرة", "Ben: hi", f"Ben: {RLM}غادر Ben", f"Ana: {RLM}سر"
    path = save("".join(f"[14/03/2026, 09:00:00] {rest}\n" for rest in rests))
    assert (said(path), changes(path)) == ([("Ben", "hi"), ("Ana", "سر")], [("Ben", "leaves")])


def test_a_name_may_hold_a_quotation_mark(save):
    path = save(android('Dr"Z: hi', 'Dr"Z: say "ah"'))
    assert said(path) == [('Dr"Z', "hi"), ('Dr"Z', 'say "ah"')]


def test_iranian_dates_follow_the_files_order(save):
    path = save("[1/7/1404 AP, 09:00:00] Ana: hi\n[2/31/1404 AP, 09:00:00] Ana: hi\n")
    with pytest.raises(InvalidInputError, match="--date-order"):
        read(path, timezone="UTC")
    path.write_text(path.read_text() + "[3/13/1404 AP, 09:00:00] Ana: hi\n")
    days = [str(m.at.date()) for m in read(path, timezone="UTC")]
    assert days == ["2025-03-27", "2025-05-21", "2025-06-03"]  # 1404 began on 21 March


def test_a_pasted_date_in_another_order_is_settled_by_the_flag(save):
    path = save(android("Ana: Look\n3/25/2026, 10:00 - Eve: x", "Ben: Oh"))
    with pytest.raises(InvalidInputError, match="--date-order"):
        read(path, timezone="UTC")
    summary = summarise(Export(path, timezone="UTC", date_order="dmy").events())
    assert (summary.messages, [fault.line for fault in summary.first_faults]) == (2, [2])


def test_a_tables_title_may_begin_with_a_time(save):
    assert said(save("14/03/2026 09:00 - our chat\nspeaker,text\nana,hi\n")) == [("ana", "hi")]


def test_a_damaged_time_is_a_fault_and_a_title_is_noted(save):
    path = save("Our chat\n" + android("Ana: hi") + "31/02/2026, 09:00 - Ben: ho\n")
    summary = summarise(Export(path, timezone="UTC").events())
    assert (summary.messages, [fault.line for fault in summary.first_faults]) == (1, [3])
    assert "Skipped line 1, above the first message: Our chat" in summary.notes


def test_ids_outlast_a_shorter_past_drifting_seconds_and_a_new_contact(save):
    def ids(*lines):
        text = "".join(f"[14/03/2026, {line}\n" for line in lines)
        return [m.id for m in read(save(text), timezone="UTC")]

    first = ids("08:00:00] Ana: hi", "09:00:05] +1 555: ok", "09:00:09] +1 555: ok")
    assert ids("09:00:04] Ben: ok", "09:00:09] Ben: ok") == first[1:]
    assert len(set(first)) == 3


def test_a_chat_is_called_by_its_title_and_never_just_chat(save, tmp_path):
    def room(path):
        return next(read(path, timezone="UTC")).room

    line = "[14/03/2026, 09:00:00] Ana: hi\n"
    assert room(save(OPENING + line, "_chat.txt")) == "Choir"
    assert room(save(android("Ana: hi"), "WhatsApp Chat with Ben (1).txt")) == "Ben"
    files = {
        "_chat.txt": line,
        "notes.txt": "attached",
        "groups.json": "[]",
        "Ben.vcf": "BEGIN:VCARD",
    }
    assert room(zipped(tmp_path / "WhatsApp Chat - Band.zip", files)) == "Band"
    assert room(save(line, "_chat.txt")) != room(save(line.replace("Ana", "Ben"), "_chat.txt"))
