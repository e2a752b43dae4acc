import json
import tracemalloc
from datetime import UTC, datetime, timedelta, timezone

import pytest

from graphbrain import GraphbrainError, InvalidInputError, Message
from graphbrain.importers import read
from graphbrain.importers.events import Note
from graphbrain.importers.export import Export
from graphbrain.importers.source import Source
from graphbrain.importers.storing import chunks
from graphbrain.types.ids import digest

TABLE = 'speaker,text,heard_by\nZoë,"Café, “now”?",\nben,"two\nlines",ana\n'
ROWS = [("Zoë", "Café, “now”?", None), ("ben", "two\nlines", ("ana",))]


@pytest.fixture
def load(tmp_path):
    def load(content, encoding="utf-8", **options):
        if isinstance(content, list):
            content = "".join(json.dumps(record) + "\n" for record in content)
        path = tmp_path / "chat.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return list(read(path, **options))

    return load


@pytest.fixture
def times(load):
    def times(*spellings, **options):
        return [m.at.isoformat() for m in load([said(at=at) for at in spellings], **options)]

    return times


def said(**fields):
    return {"speaker": "ana", "text": "hi"} | fields


def rows(messages):
    return [(m.speaker, m.text, m.heard_by) for m in messages]


@pytest.mark.parametrize(
    "content",
    [
        '{"id": 7, "at": "2026-03-02T09:00+05:30", "room": "home", "speaker": 12, "text": "hi", '
        '"to": ["ben"], "reply_to": 6.0, "heard_by": ["ben", 34], "importance": 0.5}',
        "id,at,room,speaker,text,to,reply_to,heard_by,importance\n"
        "7,2026-03-02T09:00+05:30,home,12,hi,ben,6.0,ben;34,0.5",
        "Message ID;Timestamp;CHANNEL; From ;Body;Recipients;In-Reply-To;Heard By;Importance\n"
        "7;2026-03-02T09:00+05:30;home;12;hi;ben;6;ben, 34;0,5",
        '{"messageId": 7, "createdAt": "2026-03-02T09:00+05:30", "chat": {"id": "home"}, '
        '"author": {"id": 12}, "content": "hi", "to": "ben", "replyTo": 6, '
        '"visibleTo": "[\\"ben\\", 34]", "importance": "0.5"}',
    ],
)
def test_every_field_is_read_under_its_usual_names(load, content):
    (message,) = load(content)
    assert message == Message(
        speaker="12",
        text="hi",
        id="7",
        at=datetime(2026, 3, 2, 3, 30, tzinfo=UTC),
        room="home",
        to=("ben",),
        reply_to="6",
        heard_by=("ben", "34"),
        importance=0.5,
    )
    assert message.at.utcoffset() == timedelta(hours=5, minutes=30)


def test_a_file_that_names_no_room_is_the_room_of_its_stem(load):
    assert [m.room for m in load([said(), said(room=None)])] == ["chat", "chat"]


def test_a_null_speaker_is_a_witnessed_event(load):
    assert load([said(speaker=None)])[0].speaker is None
    assert load("speaker,text\nnull,The door slams")[0].speaker is None


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_the_encoding_is_detected(load, encoding):
    assert rows(load(TABLE, encoding)) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", ["hi", "café", "Zoë", "à demain", "è già là", "it’s", "£5", "à€"])
def test_one_or_two_letters_are_enough_to_tell_the_encoding(load, text, encoding):
    assert [m.text for m in load(f"speaker,text\nana,{text}", encoding)] == [text]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "cp1252"])
def test_the_first_letter_that_is_not_ascii_may_come_late(load, encoding):
    plain = f"ana,{'word ' * 2000}\n" * 120
    assert load(f"speaker,text\n{plain}ana,café\n", encoding)[-1].text == "café"


@pytest.mark.parametrize("text", ["\x1b[0m\x07", "+AGEAYg-", "~{ab~}", "<meta charset=cp1252>é"])
def test_a_message_cannot_change_the_encoding_of_its_file(load, text):
    assert [m.text for m in load(f"speaker,text\nana,{text}\n")] == [text]


def test_telling_the_encoding_does_not_hold_the_file_in_memory(tmp_path):
    path = tmp_path / "chat.csv"
    path.write_bytes(b"ana,hello\n" * 1_000_000 + "ana,café\n".encode() * 1_000_000)
    tracemalloc.start()
    try:
        assert Source(path).encoding == "utf-8"
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 4
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("encoding", "is_noted"), [("cp1251", True), ("ascii", False), ("utf-8", False)]
)
def test_a_file_that_is_taken_for_windows_1252_has_a_warning(tmp_path, caplog, encoding, is_noted):
    (tmp_path / "chat.csv").write_bytes("speaker,text\nana,Привет".encode(encoding, "replace"))
    notes = [event for event in Export(tmp_path / "chat.csv").events() if isinstance(event, Note)]
    assert ("save it as UTF-8" in str(notes)) == is_noted
    list(read(tmp_path / "chat.csv"))
    assert ("save it as UTF-8" in caplog.text) == is_noted


def test_a_file_that_fits_no_encoding_is_refused_with_its_line(load):
    with pytest.raises(InvalidInputError, match=r"line 2: .* save the file as UTF-8"):
        load("speaker,text\nana,こんにちは。", "cp932")


def test_a_bad_byte_in_utf_8_is_refused_with_its_line(load):
    with pytest.raises(InvalidInputError, match="line 5: it is not valid utf-8"):
        load(TABLE.encode() + b"ana,caf\xe9,\n")


@pytest.mark.parametrize(
    "content",
    [
        TABLE.replace("\n", "\r\n"),
        TABLE.replace("\n", "\r"),
        "Family chat,,\nExported in March\n\n" + TABLE + ",,\n\n",
        'sep=;\nspeaker;text;heard_by\nZoë;Café, “now”?;\nben;"two\nlines";ana\n',
        'speaker\ttext\theard_by\nZoë\tCafé, “now”?\t\n\nben\t"two\nlines"\tana\n',
        ',speaker, text, heard_by\n0,Zoë , "Café, “now”?",\n1,ben, "two\nlines", [\'ana\']\n',
        'speaker,text,heard_by\nZoë,"Café, “now”?",\n'
        '\ufeffheard_by,speaker,text\nana,ben,"two\nlines"',
    ],
)
def test_a_table_is_read_however_it_was_saved(load, content):
    assert rows(load(content)) == ROWS


@pytest.mark.parametrize(
    ("cell", "heard_by"),
    [("", None), ("[]", ()), ('"Silva, Ana; Okoro, Ben"', ("Silva, Ana", "Okoro, Ben"))],
)
def test_only_a_blank_heard_by_means_the_whole_room(load, cell, heard_by):
    assert load(f"speaker,text,heard_by\nana,hi,{cell}")[0].heard_by == heard_by


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ("speaker,text,heard_by\nana,hi", "line 2: the header has 3 cells and this row has 2"),
        ("speaker,text,heard_by\nana,hi, you,", "line 2: the header has 3 cells"),
        ('speaker,text,heard_by\nana,"hi,\nben,secret,ana', "line 2: its quotes do not pair up"),
        ("speaker,text,heard_by\nana,hi,N/A", "line 2: heard_by is 'N/A'"),
        ("speaker,text,heard_by\nana,hi,;", "line 2: heard_by is ';'"),
        ("speaker,text,heard_by\nana,hi,[ben", "line 2: heard_by is '[ben'"),
        ("speaker,text,herd_by\nana,hi,ben", "line 2: 'herd_by' is not used"),
        ("speaker,text,\nana,hi,ben", "line 2: 'ben' is in a column with no name"),
        ("speaker,text,room\nana,hi,\nana,hi,dm", "line 2: it has no room"),
        ("speaker,text,room\nana,hi,1.2E+17", "line 2: room is 1.2E+17"),
        ("speaker,text,chat,channel\nana,hi,a,b", "line 1: both 'chat' and 'channel'"),
        ("speaker,text,Chat Title\nana,hi,dm", "line 2: 'Chat Title' is not used"),
        ([said(room="dm"), said()], "line 2: it has no room"),
        ([said(room=None, channel="dm")], "line 1: 'channel' is not used"),
        ([said(private=False), said(private=True)], "line 2: 'private' is not used"),
        ([said(meta={"heard_by": ["ben"]})], "line 1: 'meta.heard_by' is not used"),
        ([said(heard_by={})], "line 1: heard_by must be a list"),
        ([said(heard_by=False)], "line 1: heard_by must be a list"),
        ('{"speaker": "a", "text": "", "heard_by": [], "heard_by": null}', "line 1: both"),
    ],
)
def test_doubt_about_who_heard_is_an_error(load, content, error):
    with pytest.raises(InvalidInputError) as raised:
        load(content)
    assert f"chat.txt, {error}" in str(raised.value)


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ([said(), {"text": "hi"}], "line 2: it has 'text' but no speaker"),
        ([said(text=None)], "line 1: text is null"),
        ([said(), [1]], "line 2: it is not a JSON object"),
        ([said(importance=2)], "line 1: importance must be a number from 0 to 1"),
        ([said(id=1), said(id=1, text="bye")], "line 2: id '1' is that of another message"),
        ([said(local_time="09:00")], "line 1: 'local_time' is not used"),
        ('{"speaker": "ana", "text": "hi"}\n\n{"speaker": "a', "line 3: it is not valid JSON"),
        ('speaker,text\nana,"two\nlines"\n,hi', "line 4: speaker is blank"),
        (json.dumps([said(), {"text": "hi"}]), "entry 2: it has 'text' but no speaker"),
        (json.dumps([said(), said()])[:-9], "not valid JSON, or is cut short"),
        (json.dumps({"rows": [said()]}, indent=2), "one JSON document"),
        ("<!DOCTYPE html>", "export the chat again, as JSON"),
        ("ana,hi\nben,hello", "neither JSON Lines nor CSV"),
        ("\n", "no text"),
        (b"PK\x03\x04", "a workbook or an archive"),
        ("speaker,text".encode("utf-16") + b"x", "not valid utf-16"),
    ],
)
def test_what_cannot_be_read_is_named(load, content, error):
    with pytest.raises(InvalidInputError, match=r"chat\.txt") as raised:
        load(content)
    assert error in str(raised.value)


def test_messages_before_an_unreadable_line_are_yielded(tmp_path):
    (tmp_path / "chat.csv").write_text("speaker,text\nana,hi\n,oops\n")
    messages = read(tmp_path / "chat.csv")
    assert next(messages).text == "hi"
    with pytest.raises(InvalidInputError, match="line 3"):
        next(messages)


@pytest.mark.parametrize("name", ["missing.csv", "."])
def test_a_path_that_is_no_file_is_a_graphbrain_error(tmp_path, name):
    with pytest.raises(GraphbrainError, match=tmp_path.name):
        read(tmp_path / name)


@pytest.mark.parametrize(
    ("spelling", "expected"),
    [
        ("2026-03-14 21:05", "2026-03-14T21:05:00+01:00"),
        ("2026-07-14 21.05", "2026-07-14T21:05:00+02:00"),
        ("2026/3/4 21:05", "2026-03-04T21:05:00+01:00"),
        ("2026-03-14", "2026-03-14T00:00:00+01:00"),
        ("14.03.2026, 21:05:09", "2026-03-14T21:05:09+01:00"),
        ("3/14/26 9:05\u202fPM", "2026-03-14T21:05:00+01:00"),
        ("21:05 14-03-2026", "2026-03-14T21:05:00+01:00"),
        ("March 14th, 2026 at 9:05 pm", "2026-03-14T21:05:00+01:00"),
        ("14-Mar-26 21:05 CET", "2026-03-14T21:05:00+01:00"),
        ("Sat, 14 Mar 2026 21:05:00 -0500", "2026-03-14T21:05:00-05:00"),
        ("Sat Mar 14 2026 21:05:00 GMT+0900 (Japan Standard Time)", "2026-03-14T21:05:00+09:00"),
        ("2026-03-14 21:05 UTC", "2026-03-14T21:05:00+00:00"),
        ("20260314T210500Z", "2026-03-14T21:05:00+00:00"),
        (1_000_000_000, "2001-09-09T01:46:40+00:00"),
        (1_000_000_000.25, "2001-09-09T01:46:40.250000+00:00"),
        (1_000_000_000_123, "2001-09-09T01:46:40.123000+00:00"),
    ],
)
def test_times_are_read_in_their_common_spellings(times, spelling, expected):
    assert times(spelling, timezone="Europe/Berlin") == [expected]


@pytest.mark.parametrize(
    "spelling",
    ["21:05", "March 14", "31/02/2026", "46095.5", "7", "2026-03-14 21:05 EST", "2026-03-29 02:30"],
)
def test_a_partial_or_impossible_time_is_not_filled_in(times, spelling):
    with pytest.raises(InvalidInputError, match=f"line 1: .*{spelling}"):
        times(spelling, timezone="Europe/Berlin")


def test_date_and_time_columns_are_joined(load):
    zone = timezone(timedelta(hours=-3))
    (message,) = load("Date,Time,From,Message\n14/03/2026,9:05 PM,ana,hi", timezone=zone)
    assert message.at.isoformat() == "2026-03-14T21:05:00-03:00"


def test_a_time_with_no_offset_needs_a_timezone(times):
    with pytest.raises(InvalidInputError, match=r"line 2: .*timezone=.*--timezone"):
        times("2026-03-14T21:05Z", "2026-03-14T21:06")


def test_the_order_of_the_file_places_the_hour_that_repeats(times):
    night = [f"2026-10-25 {time}" for time in ("02:10", "02:50", "02:05", "02:55")]
    offsets = [at[-6:] for at in times(*night, timezone="Europe/Berlin")]
    assert offsets == ["+02:00", "+02:00", "+01:00", "+01:00"]


@pytest.mark.parametrize(
    ("dates", "order", "first"),
    [
        (["03/04/2026", "13/04/2026"], None, "2026-04-03"),
        (["03/04/2026", "03/13/2026"], None, "2026-03-04"),
        (["03/04/26", "13/04/26"], None, "2026-04-03"),
        (["04/04/2026"], None, "2026-04-04"),
        (["03/04/2026"], "mdy", "2026-03-04"),
        (["26/04/03"], "ymd", "2026-04-03"),
        (["2026/04/03"], "dmy", "2026-04-03"),
    ],
)
def test_day_and_month_order_comes_from_the_whole_file(times, dates, order, first):
    assert times(*dates, timezone="UTC", date_order=order)[0].startswith(first)


@pytest.mark.parametrize(
    ("dates", "order", "error"),
    [
        (["03/04/2026", "05/04/2026"], None, r"line 1: .*2026-04-03 .*2026-03-04 .*--date-order"),
        (["26/04/03", "26/04/04"], None, "--date-order"),
        (["13/04/2026", "04/14/2026"], None, "line 2: .* on line 1 .* different orders"),
        (["13/04/2026"], "mdy", "line 1: .* in the order mdy"),
    ],
)
def test_an_unsettled_date_order_is_never_guessed(times, dates, order, error):
    with pytest.raises(InvalidInputError, match=error):
        times(*dates, timezone="UTC", date_order=order)


@pytest.mark.parametrize(("option", "value"), [("timezone", "Mars/Base"), ("date_order", "dym")])
def test_a_bad_option_is_named(load, option, value):
    with pytest.raises(InvalidInputError, match=option):
        load(TABLE, **{option: value})


def test_repeated_lines_get_distinct_ids_that_a_longer_file_keeps(load):
    before = [m.id for m in load([said(), said()])]
    after = [m.id for m in load([said(text="earlier"), said(), said(), said()])]
    assert after[1:3] == before
    assert len(set(after)) == 4


def test_a_derived_id_survives_saving_the_file_another_way(load):
    (first,) = load([said(text="café au lait", at="2026-03-02T09:00Z")])
    (second,) = load("Sender;Message;Time\nana;cafe\u0301\xa0au lait;2026-03-02 10:00 +0100")
    assert first.id == second.id


def test_two_rooms_may_use_one_id(load):
    assert len(load([said(id=1, room="a"), said(id=1, room="b", text="bye")])) == 2


def test_interleaved_rooms_are_batched_in_their_own_order():
    messages = [Message(speaker="ana", text=str(n), room="ab"[n % 2]) for n in range(1200)]
    batches = list(chunks.by_room(messages))
    assert [(room, len(c)) for room, c in batches] == [
        ("a", 500),
        ("b", 500),
        ("a", 100),
        ("b", 100),
    ]
    assert [m for room, c in batches if room == "a" for m in c] == messages[::2]


def test_many_small_rooms_are_not_all_held_in_memory():
    text = "x" * 30_000
    messages = (Message(speaker="ana", text=text, room=str(n)) for n in range(1000))
    next(chunks.by_room(messages))
    assert next(messages, None) is not None


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("wrap", [list, lambda records: {"messages": records}])
def test_a_json_array_gives_what_its_lines_would(load, wrap, indent):
    records = [said(at=1_700_000_000.5, to=[12]), said(id=7.0, text="Zoë", importance=0.25)]
    assert load(json.dumps(wrap(records), indent=indent), "utf-16") == load(records)


def test_derived_ids_are_those_of_earlier_releases(load):
    (message,) = load([said(at="2026-03-02T09:00Z")])
    assert message.id == digest(digest("ana", "hi", "2026-03-02T09:00:00+00:00", None), 0)
