"""Whose words a reader takes a message for, and that it loses none without saying so."""

import json

import pytest
from exports import START, discord, slack, telegram, workspace, write
from test_import_mail import mail

from graphbrain.importers import read
from graphbrain.importers.export import Export
from graphbrain.importers.summary import summarise


@pytest.fixture
def box(tmp_path):
    def box(*mails):
        (tmp_path / "box").write_text("".join(mails), encoding="utf-8")
        return tmp_path / "box"

    return box


@pytest.fixture
def group(tmp_path):
    def group(*messages, shift=0, kind="private_group"):
        messages = [m | {"id": m["id"] + shift} for m in messages]
        chat = {"name": "Band", "type": kind, "id": 9, "messages": messages}
        return write(tmp_path / "result.json", chat)

    return group


@pytest.fixture
def new(cli):
    def new(path):
        code, out, err = cli("import", path, "--json")
        assert code == 0, err
        return json.loads(out)["new"]

    return new


def notes(path):
    return " ".join(summarise(Export(path).events()).notes)


@pytest.mark.parametrize(
    "labels",
    [
        "Ouvert,Brouillons",
        "=?UTF-8?Q?Wichtig,Entw=C3=BCrfe?=",
        "=?UTF-8?B?U3BhbQ==?=",
        "迷惑メール",
    ],
)
def test_drafts_and_spam_are_left_out_in_any_spelling(box, labels):
    path = box(mail("No", X_Gmail_Labels=labels), mail("Yes", X_Gmail_Labels="Sent,Draft plans"))
    assert [m.text for m in read(path)] == ["Yes"]


def test_unreceived_mail_with_unknown_labels_is_heard_by_its_writer_alone(box):
    path = box(mail(X_Gmail_Labels="Rasimu"), mail("Hi", X_Gmail_Labels="Kikasha", Received="by x"))
    assert [len(m.heard_by) for m in read(path)] == [1, 2]
    assert "may be drafts" in notes(path)


@pytest.mark.parametrize(
    ("headers", "speaker"),
    [
        ({"X_Original_From": "Kim Lee <kim@x.org>"}, "kim@x.org"),
        ({"Reply_To": "choir@x.org, Kim Lee <kim@x.org>"}, "kim@x.org"),
        ({"Cc": "Lou <lou@x.org>, Kim Lee <kim@x.org>"}, "kim@x.org"),
        ({"Cc": "Lou <lou@x.org>"}, "Kim Lee (choir@x.org)"),
        ({"From": "Lou <lou@x.org>", "Reply_To": "kim@x.org"}, "lou@x.org"),
    ],
)
def test_a_list_that_rewrites_from_is_not_the_speaker(box, headers, speaker):
    listed = {"From": "Kim Lee via Choir <choir@x.org>", "List_Post": "<mailto:choir@x.org>"}
    (message,) = read(box(mail(To="choir@x.org", **listed | headers)))
    assert message.speaker == speaker


@pytest.mark.parametrize(
    "quote",
    [
        "Feladó: Ben\nElküldve: 2026. március 2. 8:05\nCímzett: Ana\nTárgy: VÁ: Plan\n\nsecret",
        "Από: Ben\nΣτάλθηκε: 2/3/26 8:05\nΠρος: Ana;\nCleo\nΘέμα: Plan\n\nsecret",
        "----- Pesan asli -----\nDari: Ben\nKepada: Ana\nTanggal: 2 Maret 2026 08.05\n\nsecret",
        "Vào 2 thg 3, 2026 lúc 08:05 Ben <\nben@x.org> đã viết:\n> secret",
        "2026年3月2日(月) 8:05 Ben <ben@x.org>:\nsecret",
        "\u202bبتاريخ 2 مارس 2026 8:05 كتب Ben <ben@x.org>:\u202c\n> secret",
    ],
)
def test_quoted_mail_is_known_by_its_shape(box, quote):
    path = box(mail(f"Note: agreed\n\n{quote}", Subject="Re: Plan"))
    assert [m.text for m in read(path)] == ["Note: agreed"]
    assert "quotes" in notes(path)


def test_an_invitation_is_not_a_quoted_header(box):
    body = "What: Plan\nWhen: 2 March 2026 8:05\nWhere: home\nBring: cake\n\nDo come."
    assert [m.text for m in read(box(mail(body, Subject="Re: Plan")))] == [body]


def test_each_name_of_a_webhook_is_a_person_and_a_renamed_bot_is_one(tmp_path):
    def post(n, id, name, discriminator):
        author = {"id": id, "name": name, "discriminator": discriminator, "isBot": True}
        return discord(n, name, "hi", author=author)

    posts = [(1, "7", "Kim", "0000"), (2, "7", "Lou", "0000")]
    posts += [(3, "8", "old", "1234"), (4, "8", "new", "1234")]
    export = {"guild": {}, "channel": {"id": "5"}, "messages": [post(*p) for p in posts]}
    speakers = [m.speaker for m in read(write(tmp_path / "art.json", export))]
    assert speakers == ["Kim", "Lou", "new", "new"]


def test_slack_bridges_blocks_and_attachments_keep_their_speakers(tmp_path):
    bridge = {"subtype": "bot_message", "bot_id": "B1"}
    section = {"type": "section", "text": {"type": "mrkdwn", "text": "Disk full, <@UA>"}}
    typed = [{"type": "text", "text": "1 < 2 "}, {"type": "user", "user_id": "UB"}]
    rich = {"type": "rich_text", "elements": [{"type": "rich_text_section", "elements": typed}]}
    messages = [
        slack(0, None, "Disk full", username="kim", blocks=[section], **bridge),
        slack(1, None, username="lou", attachments=[{"title": "db2", "text": "down"}], **bridge),
        slack(2, "UA", blocks=[rich]),
        slack(3, "UA", "Look", attachments=[{"is_share": True, "text": "secret"}]),
    ]
    path = workspace(tmp_path, general=("channels", "UA UB", messages))
    assert [(m.speaker, m.text) for m in read(path)] == [
        ("kim", "Disk full, @Ana Silva"),
        ("lou", "db2\ndown"),
        ("ana", "1 < 2 @Ben Silva"),
        ("ana", "Look"),
    ]
    assert "shared messages" in notes(path)


def test_the_workspaces_of_a_grid_keep_channels_of_one_name_apart(tmp_path):
    write(tmp_path / "org_users.json", [{"id": "UA", "name": "ana"}, {"id": "UB", "name": "ben"}])
    for team, user in (("north", "UA"), ("south", "UB")):
        channel = {"id": f"C{user}", "name": "general", "members": [user]}
        write(tmp_path / "teams" / team / "channels.json", [channel])
        write(tmp_path / "teams" / team / "general" / "2026-03-14.json", [slack(0, user, team)])
    write(tmp_path / "a" / "b" / "2026-03-14.json", [])
    rooms = summarise(Export(tmp_path).events()).rooms
    founders = {id: room.founders() for id, room in rooms.items()}
    assert founders == {"general:CUA": ["ana"], "general:CUB": ["ben"]}
    assert "no workspace" in notes(tmp_path)


def test_telegram_reads_rich_messages_and_polls_and_leaves_quotes_out(group):
    line = {"type": "concat", "text": [{"type": "plain", "text": "a "}, {"text": "b"}]}
    blocks = [{"text": line}, {"type": "quote", "text": "secret"}, {"items": [{"text": "c"}]}]
    path = group(
        telegram(1, "Ana", 1, [{"type": "blockquote", "text": "secret"}, "\nNo!"]),
        telegram(2, "Ana", 1, rich_message={"blocks": blocks}),
        telegram(3, "Ana", 1, poll={"question": [{"type": "bold", "text": "Tea"}, "?"]}),
    )
    assert [" ".join(m.text.split()) for m in read(path)] == ["No!", "a b c", "Tea?"]
    assert "block quotes" in notes(path)


SAID = [
    telegram(1, "Ana", 1, "ok"),
    telegram(2, "Ana", 1, "ok", date_unixtime=str(START + 60)),
    telegram(3, "Ben", 2, "fine"),
    telegram(4, "Ben", 2, "later"),
]


@pytest.mark.parametrize("first", ["private_group", "private_supergroup"])
def test_two_members_exports_of_a_basic_group_store_each_message_once(new, group, brain, first):
    """A supergroup keeps Telegram's numbers as ids, as earlier releases did for any chat."""
    assert new(group(*SAID[:3], kind=first)) == 3
    assert new(group(*SAID[:2], SAID[2] | {"text": "edited"})) == 0
    assert new(group(*SAID, shift=-1)) == 1
    assert new(group(*SAID, shift=700)) == 0


def test_a_message_retracted_under_its_number_does_not_come_back(new, group, brain):
    new(group(*SAID, kind="private_supergroup"))
    brain.room("Band:9").retract("3")
    assert new(group(*SAID)) == 0
