import pytest

from graphbrain.importers import read
from graphbrain.importers.events import Contact, Fault, Relation
from graphbrain.importers.export import Export

HEADERS = {"From": "Ana <Ana@x.org>", "To": "ben@x.org", "Date": "Sat, 14 Mar 2026 09:00 +0100"}


def mail(body="Hello", envelope="ana@x.org Sat Mar 14 08:30:00 2026", **headers):
    fields = HEADERS | {name.replace("_", "-"): value for name, value in headers.items()}
    head = "".join(f"{name}: {value}\n" for name, value in fields.items() if value is not None)
    return f"From {envelope}\n{head}\n{body}\n\n"


@pytest.fixture
def save(tmp_path):
    def save(*parts, encoding="utf-8"):
        (tmp_path / "export").write_bytes("".join(parts).encode(encoding))
        return tmp_path / "export"

    return save


def events(path, kind):
    return [event for event in Export(path).events() if isinstance(event, kind)]


def test_a_mail_is_heard_by_its_sender_and_recipients_and_a_bcc_hears_no_answer(save):
    first, answer = read(
        save(
            mail(
                Cc='"Silva, Cleo" <cleo@x.org>', Bcc="dan@x.org", Message_ID="<1@x>", Subject="Plan"
            ),
            mail("Fine", From="ben@x.org", To="ana@x.org, cleo@x.org", In_Reply_To="<1@x>"),
        )
    )
    assert (first.speaker, first.text, first.to) == ("ana@x.org", "Plan\n\nHello", ("ben@x.org",))
    assert first.at.isoformat() == "2026-03-14T09:00:00+01:00"
    assert set(answer.heard_by) == {"ana@x.org", "ben@x.org", "cleo@x.org"}
    assert set(first.heard_by) == {*answer.heard_by, "dan@x.org"}
    assert (answer.room, answer.reply_to) == (first.room, first.id)


@pytest.mark.parametrize(
    "rest",
    [
        "On Fri, 13 Mar 2026 at 10:00, Ben <ben@x.org> wrote:\n> secret",
        "On Fri, 13 Mar 2026 at 10:00, Ben Okoro <\nben@x.org> wrote:\n\n> secret",
        "On Fri, 13 Mar 2026 at 10:00, Ben <ben@x.org> wrote:\nsecret",
        "Am 13.03.2026 um 10:00 schrieb Ben:\n> secret",
        "pe 13.3.2026 klo 10.00 Ben (ben@x.org):\n> secret",
        "-----Original Message-----\nsecret",
        "---------- Forwarded message ---------\nsecret",
        "Begin forwarded message:\n\nsecret",
        "________________________________\nVon: Ben\nGesendet: Freitag\nAn: Ana\n\nsecret",
        "-----Alkuperäinen viesti-----\nLähettäjä: Ben <ben@x.org>\n\nsecret",
        "보낸 사람: Ben <ben@x.org>\n보낸 날짜: 2026년 3월 13일\n받는 사람: Ana\n\nsecret",
        "-- \nAna Silva, Director",
        "--  \nAna Silva, Director",
        "Sent from my iPhone",
    ],
)
def test_quotes_forwards_and_signatures_are_not_the_writers_words(save, rest):
    (message,) = read(save(mail(f"Agreed.\n\n{rest}")))
    assert message.text == "Agreed."


def test_answers_between_quotes_and_lines_that_begin_with_from_are_kept(save):
    body = "> When?\nAt eight:\n> Where?\n\n>From the station.\n\nFrom there we walk."
    (message,) = read(save(mail(body)))
    assert message.text == "At eight:\n\nFrom the station.\n\nFrom there we walk."


@pytest.mark.parametrize(
    ("body", "headers"),
    [
        ("Caf=E9 ouvert", {"Content_Transfer_Encoding": "quoted-printable"}),
        ("Q2Fmw6kgb3V2ZXJ0", {"Content_Transfer_Encoding": "base64"}),
        ("Café ouvert", {"Content_Type": "text/plain; charset=unknown-8bit"}),
        ("Café \nouvert", {"Content_Type": "text/plain; charset=utf-8; format=flowed"}),
        (
            "<style>p {}</style><p>Caf&eacute;\n<b>ouvert</b></p>"
            '<div class="gmail_quote"><div>Ben:</div>secret</div><blockquote>secret</blockquote>',
            {"Content_Type": "text/html"},
        ),
        (
            "--b\n\nCafé ouvert\n--b\nContent-Disposition: attachment\n\nsecret\n"
            "--b\nContent-Type: message/rfc822\n\nFrom: eve@x.org\n\nsecret\n--b--",
            {"Content_Type": "multipart/mixed; boundary=b"},
        ),
    ],
)
def test_a_body_is_decoded_and_its_attachments_are_left_out(save, body, headers):
    (message,) = read(save(mail(body, **headers), encoding="latin-1"))
    assert message.text == "Café ouvert"


@pytest.mark.parametrize(
    ("text", "encoding", "label"),
    [
        ("朱镕基", "gbk", "GB2312"),
        ("똠방 안녕", "cp949", "ks_c_5601-1987"),
        ("①こんにちは", "cp932", "Shift_JIS"),
        ("สวัสดี", "cp874", "windows-874"),
        ("שלום", "iso-8859-8", "iso-8859-8-i"),
        ("Привет", "koi8-r", "koi8-r"),
        ("“Grüße”", "cp1252", "iso-8859-1"),
        ("Grüße", "utf-8", "iso-8859-1"),
        ("Привет", "utf-8", "us-ascii"),
        ("Привет", "utf-8", "no-such-charset"),
        ("José", "cp1252", "utf-8"),
        ("à demain", "cp1252", "no-such-charset"),
        ("Łódź", "iso-8859-2", "iso-8859-2"),
    ],
)
def test_subject_and_body_are_in_the_encoding_that_a_label_means(save, text, encoding, label):
    written = mail(text, Subject=text, Content_Type=f"text/plain; charset={label}")
    (message,) = read(save(written, encoding=encoding))
    assert message.text == f"{text}\n\n{text}"


@pytest.mark.parametrize(
    ("word", "text"),
    [
        ("gb2312?q?=D5=A7", "乍"),
        ("utf-7?q?caf+AOk-", "café"),
        ("utf-7?q?a+2AA-", "a?"),
        ("iso-8859-1?q?=E0", "à"),
        ("windows-1252?q?=86", "†"),
    ],
)
def test_a_label_holds_for_a_word_that_would_pass_as_utf_8(save, word, text):
    assert next(read(save(mail(Subject=f"=?{word}?=")))).text == f"{text}\n\nHello"


def test_a_letter_may_be_split_between_encoded_words_or_cut_short(save):
    subject = "=?utf-8?q?Gr=C3?= =?utf-8?q?=BC=C3=9Fe?="
    body = mail("=D0=94=D0=B0=D0", Subject=subject, Content_Transfer_Encoding="quoted-printable")
    assert next(read(save(body))).text == "Grüße\n\nДа\ufffd"


@pytest.mark.parametrize(
    "to",
    [
        "eve@x.org <ben@x.org>, cleo@x.org",
        '"eve@x.org" <ben@x.org>; cleo@x.org',
        "ben@x.org (for eve@x.org), Silva, Cleo <cleo@x.org>",
    ],
)
def test_an_address_in_a_name_hears_nothing(save, to):
    (message,) = read(save(mail(To=to)))
    assert set(message.heard_by) == {"ana@x.org", "ben@x.org", "cleo@x.org"}


def test_the_from_line_stands_in_for_missing_headers_in_any_encoding(save):
    envelope = "zoë at x.org  Sat Mar 14 08:30:00 2026"
    path = save(
        mail(envelope=envelope, From=None, Date=None, Subject="=?koi8-r?b?8NLJ18XU?="),
        mail(envelope="1@xxx Sat Mar 14 08:30:00 +0200 2026", Date="soon"),
        encoding="latin-1",
    )
    first, second = read(path)
    assert (first.speaker, first.text) == ("zoë@x.org", "Привет\n\nHello")
    assert [m.at.isoformat()[11:] for m in (first, second)] == ["08:30:00+00:00", "08:30:00+02:00"]


def test_a_mail_filed_twice_is_one_but_two_that_share_an_id_are_two(save):
    twice, unnamed = mail(Message_ID="<1@x>"), mail("No id")
    path = save(twice, twice, mail("Other", Message_ID="<1@x>"), unnamed, unnamed)
    assert [m.text for m in read(path)] == ["Hello", "Other", "No id"]


def test_a_draft_was_heard_by_nobody_and_a_bad_mail_is_numbered(save):
    path = save(mail(X_Gmail_Labels="Drafts"), mail(envelope="-", From=None), mail("Sent"))
    assert [fault.line for fault in events(path, Fault)] == [9]
    assert next(e for e in Export(path).events() if hasattr(e, "speaker")).text == "Sent"


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_mailbox_may_have_any_line_ends(save, end):
    path = save((mail("one\ntwo") + mail("three")).replace("\n", end))
    assert [m.text for m in read(path)] == ["one\ntwo", "three"]


def card(*lines):
    return "\r\n".join(["BEGIN:VCARD", *lines, "END:VCARD", ""])


def test_cards_give_names_aliases_and_genders_in_every_version(save):
    path = save(
        card(
            "VERSION:2.1",
            "FN;CHARSET=UTF-8;ENCODING=QUOTED-PRINTABLE:Zo=C3=",
            "=AB",
            "TEL:0049 151",
        ),
        card("N:Silva;Ana;;;", "PHOTO;ENCODING=b:AAA", " BBB", "NICKNAME:Ani,Nana", "GENDER:F"),
        card("FN:Dr Ben Okoro\\, J", " r", "N:Okoro;Ben", "item1.EMAIL;TYPE=work:Ben@x.org"),
    )
    assert events(path, Contact) == [
        Contact("Zoë", "Zoë", handles=("+49151",)),
        Contact("Ana Silva", "Ana Silva", ("Ani", "Nana"), "female", handles=()),
        Contact("Dr Ben Okoro, Jr", "Dr Ben Okoro, Jr", ("Ben Okoro",), handles=("ben@x.org",)),
    ]


@pytest.mark.parametrize(
    ("lines", "role"),
    [
        (["RELATED;TYPE=sibling:urn:uuid:7"], "sibling"),
        (['RELATED;TYPE="co-worker":mailto:ana@x.org'], "colleague"),
        (["item1.X-ABRELATEDNAMES:Ana Silva", "item1.X-ABLabel:_$!<Sister>!$_"], "sister"),
        (["X-ANDROID-CUSTOM:vnd.android.cursor.item/relation;Ani;8;;;"], "mother"),
        (["X-ANDROID-CUSTOM:vnd.android.cursor.item/relation;Ani;0;Aunt;;"], "aunt"),
        (["X-MS-SPOUSE:Ana Silva"], "spouse"),
    ],
)
def test_a_relation_finds_the_card_that_it_points_to(save, lines, role):
    ana = card("FN:Ana Silva", "NICKNAME:Ani", "UID:urn:uuid:7", "EMAIL:ana@x.org")
    assert events(save(card("FN:Ben", *lines), ana), Relation) == [("Ana Silva", role, "Ben")]


def test_a_shared_number_names_nobody_and_namesakes_stay_apart(save):
    home = "TEL:+4930123"
    path = save(card("FN:Ana", home), card("FN:Ben", home), card("FN:Ana", "TEL:+4940123"))
    assert [(c.id, c.handles) for c in events(path, Contact)] == [
        ("Ana", ()),
        ("Ben", ()),
        ("Ana (2)", ("+4940123",)),
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ["FN;QUOTED-PRINTABLE:Zo=EB="],
        ["FN;QUOTED-PRINTABLE:Zo=C3= ", "=AB "],
        ["FN;ENCODING=QUOTED-PRINTABLE:Zo=C3=AB=", "", "NOTE:x"],
        ["PHOTO;ENCODING=BASE64:AAA", "BBB", "", "FN:Zoë", " "],
        ["FN:Zoë", "TEL;X-CUSTOM(CHARSET=UTF-8,ENCODING=QUOTED-PRINTABLE,=41):1"],
    ],
)
def test_cards_that_phones_write_loosely_are_read_and_may_be_joined(save, lines):
    path = save(card(*lines), "\ufeff", card("FN:Ben"))
    assert [contact.name for contact in events(path, Contact)] == ["Zoë", "Ben"]
    assert events(path, Fault) == []


def test_a_broken_card_is_numbered(save):
    path = save(card("FN:Ana", "nonsense"), "BEGIN:VCARD\nFN:Ben\n")
    assert [fault.line for fault in events(path, Fault)] == [3, 5]
