import json
import shutil

import pytest
from exports import START, discord, slack, telegram, workspace, write

from graphbrain import InvalidInputError
from graphbrain.importers import read
from graphbrain.importers.events import Presence
from graphbrain.importers.export import Export
from graphbrain.importers.summary import summarise


def changes(path):
    events = Export(path).events()
    return [(e.person, e.how) for e in events if isinstance(e, Presence) and e.how != "acts"]


@pytest.fixture
def group(tmp_path):
    def group(*messages):
        chat = {"name": "Band", "type": "private_group", "id": 9, "messages": messages}
        return write(tmp_path / "result.json", chat)

    return group


@pytest.fixture
def channel(tmp_path):
    def channel(*messages):
        export = {"guild": {"id": "1"}, "channel": {"id": "5", "name": "art"}, "messages": messages}
        return write(tmp_path / "art.json", export)

    return channel


def test_telegram_keeps_words_replies_and_mentions(group):
    parts = ["Yes, ", {"type": "mention_name", "text": "Ana", "user_id": 1}, "!"]
    path = group(
        telegram(1, "Ana", 1, "Ready?", date="2026-03-14T14:31:00"),
        telegram(2, "Ben", 2, parts, reply_to_message_id=1),
        telegram(3, "Ben", 2, "Not Ben's words", forwarded_from=None),
        telegram(4, "Ben", 2, photo="photos/1.jpg"),
        telegram(5, "Ben", 2, action="pin_message"),
    )
    first, second = read(path)
    assert (first.room, first.at.isoformat()) == ("Band:9", "2026-03-14T14:31:00+05:30")
    assert (second.speaker, second.text, second.to) == ("Ben", "Yes, Ana!", ("Ana",))
    assert second.reply_to == first.id


def test_telegrams_service_messages_give_joins_and_leaves(group):
    path = group(
        telegram(1, "Ana", 1, action="invite_members", members=["Ben", None]),
        telegram(2, "Cleo", 3, action="join_group_by_link"),
        telegram(3, "Ana", 1, action="remove_members", members=["Ben"]),
    )
    assert changes(path) == [("Ben", "joins"), ("Cleo", "joins"), ("Ben", "leaves")]


def test_namesakes_stay_two_people(group):
    path = group(
        telegram(1, "Sam", 1, "hi"), telegram(2, "Sam", 2, "ho"), telegram(3, None, 3, "x")
    )
    assert [m.speaker for m in read(path)] == ["Sam (1)", "Sam (2)", "Deleted Account"]


def test_a_namesakes_invitation_brings_back_nobody_who_left(group):
    path = group(
        telegram(1, "Sam", 1, "bye"),
        telegram(2, "Ana", 3, action="remove_members", members=["Sam"]),
        telegram(3, "Ana", 3, action="invite_members", members=["Sam"]),
        telegram(4, "Sam", 2, "hi"),
    )
    assert changes(path) == [("Sam (1)", "leaves"), ("Sam (2)", "joins")]


@pytest.mark.parametrize("sort_keys", [False, True])
def test_a_whole_account_has_a_room_for_each_chat(tmp_path, sort_keys):
    def chat(id, name):
        messages = [telegram(id, "Ana", 1, f"Hi {name}")]
        return {"name": name, "type": "personal_chat", "id": id, "messages": messages}

    account = {"about": "", "chats": {"list": [chat(2, "Ben"), chat(3, "Cleo")]}}
    (tmp_path / "result.json").write_text(json.dumps(account, sort_keys=sort_keys))
    rooms = summarise(Export(tmp_path).events()).rooms
    assert {id: room.founders() for id, room in rooms.items()} == {
        "Ben:2": ["Ana", "Ben"],
        "Cleo:3": ["Ana", "Cleo"],
    }
    with pytest.raises(InvalidInputError, match="names its own rooms"):
        list(Export(tmp_path, room="all").events())


def test_an_entry_that_cannot_be_read_is_numbered(group):
    path = group(telegram(1, "Ana", 1, "hi"), {"type": "message", "text": "when?"}, 7)
    faults = summarise(Export(path).events()).first_faults
    assert [str(fault)[:25] for fault in faults] == [
        "entry 2: it has no 'date'",
        "entry 3: it is not laid o",
    ]


def test_discord_keeps_words_replies_mentions_and_changes(channel):
    path = channel(
        discord(1, "ana", "Look"),
        discord(1, "ana", "Look"),
        discord(2, "ben", "Joined the server.", "GuildMemberJoin"),
        discord(3, "ben", "<@97> <:wow:12>", "Reply", ["ana"], reference={"messageId": "1"}),
        discord(4, "ben", attachments=[{"fileName": "cat.png"}]),
        discord(5, "ana", "Removed Ben from the group.", "RecipientRemove", ["ben"]),
    )
    assert [(m.room, m.speaker, m.text, m.to, m.reply_to) for m in read(path)] == [
        ("art:5", "ana", "Look", (), None),
        ("art:5", "ben", "@Ana :wow:", ("ana",), "1"),
    ]
    assert changes(path) == [("ben", "joins"), ("ben", "leaves")]


def test_discord_in_reverse_is_refused(channel):
    with pytest.raises(InvalidInputError, match="oldest first"):
        read(channel(*(discord(n, "ana", "hi") for n in (3, 2, 1))))


@pytest.mark.parametrize("as_zip", [False, True])
def test_slack_is_read_from_a_folder_or_a_zip(tmp_path, as_zip):
    thread = f"{START}.000100"
    messages = [
        slack(0, "UA", "<@UB> <!here> 1 &lt; 2 &amp; <https://a.org|this>", thread_ts=thread),
        slack(1, "UC", "<@UC> has joined the channel", subtype="channel_join"),
        slack(2, "UB", "See <#CGENERAL>", thread_ts=thread),
        slack(3, None, "Build passed", subtype="bot_message", bot_id="B1", username="ci"),
        slack(4, "UA", "set the channel topic: x", subtype="channel_topic"),
        slack(5, "UX", "Hello", user_profile={"name": "guest", "real_name": "A Guest"}),
    ]
    path = workspace(
        tmp_path / "export" / "acme",
        general=("channels", "UA UB UC", messages),
        D1=("dms", "UA UD", [slack(9, "UA", "Psst")]),
    )
    if as_zip:
        path = shutil.make_archive(tmp_path / "acme", "zip", path.parent)
    assert [(m.room, m.speaker, m.text, m.to, m.reply_to) for m in read(path)] == [
        ("dm:D1", "ana", "Psst", (), None),
        (
            "general:CGENERAL",
            "ana",
            "@Ben Silva @here 1 < 2 & this (https://a.org)",
            ("ben",),
            None,
        ),
        ("general:CGENERAL", "ben", "See #general", (), thread),
        ("general:CGENERAL", "ci", "Build passed", (), None),
        ("general:CGENERAL", "guest", "Hello", (), None),
    ]
    assert changes(path) == [("cleo", "joins")]


def test_slacks_lists_may_be_empty_and_its_folders_named_as_on_macos(tmp_path):
    hello = [slack(0, "UA", "Hello")]
    path = workspace(tmp_path, old=("channels", "", hello), café=("groups", "UA UB", hello))
    (path / "café").rename(path / "cafe\u0301")
    rooms = summarise(Export(path).events()).rooms
    assert {id: (room.has_list, room.founders()) for id, room in rooms.items()} == {
        "café:CCAFÉ": (True, ["ana", "ben"]),
        "old:COLD": (False, ["ana"]),
    }
    with pytest.raises(InvalidInputError, match="give the workspace's zip or folder"):
        read(path / "old" / "2026-03-14.json")
