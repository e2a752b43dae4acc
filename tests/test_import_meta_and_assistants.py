"""Meta's threads, assistants' histories, and files that have the same name."""

import json
import shutil

import pytest

from graphbrain import InvalidInputError
from graphbrain.importers import read

START = 1_741_000_000


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content, indent=1))
    return path


def heard(brain):
    query = "MATCH (m:Memory {tenant: $tenant}) RETURN m.room AS r, m.message_id AS id, m.text AS t"
    return {
        row["t"]: " ".join(sorted(set(brain.room(row["r"]).who_knows(row["id"])) - {brain.agent}))
        for row in brain.cypher(query)
    }


def spoken(path):
    return [(message.speaker, message.text) for message in read(path)]


def garbled(text):
    return text.encode().decode("latin-1")


def line(minute, sender, text=None, **more):
    entry = {"sender_name": garbled(sender), "timestamp_ms": (START + 60 * minute) * 1000}
    return entry | ({"content": garbled(text)} if text else {}) | more


def thread(folder, people, *lines):
    participants = [{"name": garbled(name)} for name in people]
    path = {"title": "Chat", "thread_path": f"inbox/{folder}"}
    return {"participants": participants, "messages": lines[::-1], **path}


@pytest.mark.parametrize("zipped", [False, True])
def test_each_thread_is_a_room_of_its_participants(run_import, brain, tmp_path, zipped):
    export = tmp_path / "export"
    inbox = export / "your_facebook_activity/messages/inbox"
    save(inbox / "a_1/message_1.json", thread("a_1", ["Ana", "Zoë"], line(2, "Zoë", "café 🙂")))
    save(inbox / "a_1/message_2.json", thread("a_1", ["Ana", "Zoë"], line(1, "Ana", "older")))
    save(inbox / "b_1/message_1.json", thread("b_1", ["Ana", "Ben", "Cy"], line(1, "Ana", "hi")))
    path = shutil.make_archive(tmp_path / "meta", "zip", export) if zipped else export
    assert [room["messages"] for room in run_import(path)["rooms"]] == [2, 1]
    assert heard(brain) == {"older": "Ana Zoë", "café 🙂": "Ana Zoë", "hi": "Ana Ben Cy"}
    assert [run_import(p)["new"] for p in (path, inbox / "a_1", inbox / "a_1/message_2.json")] == [
        0
    ] * 3


def test_a_newcomer_to_a_thread_has_not_heard_its_past(run_import, brain, tmp_path):
    lines = (
        line(1, "Ana", "before"),
        line(2, "Ana", "Ana added Cy to the group."),
        line(3, "Ben", type="Unsubscribe", users=[{"name": "Ben"}]),
        line(4, "Ana", "after"),
    )
    run_import(save(tmp_path / "message_1.json", thread("g_1", ["Ana", "Cy"], *lines)))
    assert heard(brain) == {"before": "Ana Ben", "after": "Ana Cy"}


def test_what_a_thread_has_besides_words_is_counted(run_import, tmp_path):
    lines = (
        line(1, "Ana", photos=[{"uri": "1.jpg"}]),
        line(2, "Ana", "oops", is_unsent=True),
        line(3, "Ana", "Ana sent an attachment."),
        line(4, "Ana", "look", photos=[{"uri": "2.jpg"}]),
        {"sender_name": "Ana", "content": "undated"},
    )
    path = save(tmp_path / "message_1.json", thread("a_1", ["Ana", "Ben"], *lines))
    report = run_import(path, "--dry-run")
    assert report["messages"] == 1
    assert [note[-2:] for note in report["notes"]] == ["3.", "1."]
    assert "no 'timestamp_ms'" in report["faults"][0]


def test_metas_html_export_is_refused(tmp_path):
    save(tmp_path / "messages/inbox/a_1/message_1.html", "<html>")
    with pytest.raises(InvalidInputError, match="as JSON"):
        read(tmp_path)


@pytest.mark.parametrize("ids", [False, True])
def test_two_files_of_one_name_get_a_room_each(run_import, brain, tmp_path, ids):
    def table(folder, *rows):
        rows = [f"{n if ids else ''},{row}" for n, row in enumerate(rows)]
        return save(tmp_path / folder / "chat.csv", "\n".join(["id,speaker,text", *rows]))

    paths = table("a", "ana,hi", "ben,six"), table("b", "ana,hi", "cy,secret")
    for new in (2, 0):
        found = [(report["rooms"][0]["id"], report["new"]) for report in map(run_import, paths)]
        assert found == [("chat", new), ("chat (2)", new)]
    assert run_import(table("b", "ana,hi", "cy,secret", "ana,more"))["new"] == 1
    assert heard(brain).items() >= {"six": "ana ben", "secret": "ana cy", "more": "ana cy"}.items()


def test_files_that_already_share_a_room_add_nothing(run_import, tmp_path):
    paths = [save(tmp_path / who / "chat.csv", f"speaker,text\n{who},hi") for who in ("ana", "cy")]
    for path in paths:
        run_import(path, "--room", "chat")
    assert [run_import(path)["new"] for path in paths] == [0, 0]


def conversation(id, current="c"):
    def node(parent, role, *parts):
        content = {"content_type": "multimodal_text", "parts": parts}
        return {"parent": parent, "message": {"author": {"role": role}, "content": content}}

    mapping = {
        "root": node(None, "system", "Be brief"),
        "a": node("root", "user", {"content_type": "image_asset_pointer"}, "Leeks?"),
        "c": node("a", "assistant", "In June"),
        "b": node("a", "assistant", "Never"),
    }
    return {"id": id, "create_time": START, "mapping": mapping, "current_node": current}


def test_chatgpt_gives_each_conversations_current_branch(run_import, brain, tmp_path):
    path = save(tmp_path / "conversations.json", [conversation("1"), conversation("2")])
    assert spoken(path) == [("user", "Leeks?"), ("agent", "In June")] * 2
    first, second = (run_import(tmp_path, "--members", "ana") for _ in range(2))
    assert (len(first["rooms"]), first["new"], second["new"]) == (2, 4, 0)
    assert first["people"] == ["ana"]
    assert heard(brain) == {"Leeks?": "ana", "In June": "ana"}
    assert "edited or regenerated: 2." in " ".join(first["notes"])


def test_a_broken_branch_is_named(tmp_path):
    with pytest.raises(InvalidInputError, match="broken at 'gone'"):
        spoken(save(tmp_path / "conversations.json", [conversation("1", "gone")]))


TURNS = [
    {"role": "system", "content": "Be brief"},
    {"role": "user", "content": [{"type": "text", "text": "Leeks?"}, {"type": "image_url"}]},
    {"role": "assistant", "content": None, "tool_calls": [{"id": "1"}]},
    {"role": "tool", "name": "almanac", "content": "June"},
    {"role": "assistant", "content": "In June"},
]


@pytest.mark.parametrize("content", [TURNS, {"messages": TURNS}, "\n".join(map(json.dumps, TURNS))])
def test_roles_become_the_user_and_the_agent(tmp_path, content):
    assert spoken(save(tmp_path / "h.json", content)) == [("user", "Leeks?"), ("agent", "In June")]


def test_two_users_histories_stay_apart(run_import, brain, tmp_path):
    for who in ("ana", "ben"):
        path = save(tmp_path / who / "h.json", [*TURNS, {"role": "user", "content": f"I am {who}"}])
        assert [run_import(path, "--members", who)["new"] for _ in range(2)] == [3, 0]
    assert heard(brain).items() >= {"I am ana": "ana", "I am ben": "ben"}.items()


def test_the_assistant_speaks_under_the_agents_id(run_import, tmp_path):
    report = run_import(save(tmp_path / "h.json", TURNS), "--agent", "juno", "--dry-run")
    assert report["rooms"][0]["members"] == ["juno", "user"]


def test_a_role_beside_a_speaker_is_not_used(tmp_path):
    path = save(tmp_path / "h.json", [{"name": "ana", "role": "assistant", "text": "hi"}])
    assert spoken(path) == [("ana", "hi")]


@pytest.mark.parametrize(
    ("role", "kind"),
    [("User", "TEXT"), (" user ", " text "), ("user.", "text."), ("ｕｓｅｒ", "ｔｅｘｔ")],
)
def test_a_role_or_a_parts_type_is_known_however_it_is_typed(tmp_path, role, kind):
    turn = {"role": role, "content": [{"type": kind, "text": "Leeks?"}]}
    assert spoken(save(tmp_path / "h.json", [turn])) == [("user", "Leeks?")]
    chat = conversation("1")
    chat["mapping"]["a"]["message"]["author"]["role"] = role
    assert spoken(save(tmp_path / "conversations.json", [chat]))[0] == ("user", "Leeks?")


def test_chatgpts_times_may_be_in_milliseconds(tmp_path):
    chat = conversation("1") | {"create_time": START * 1000}
    messages = read(save(tmp_path / "conversations.json", [chat]))
    assert [message.at.timestamp() for message in messages] == [START, START]


def test_an_unknown_role_is_named(tmp_path):
    with pytest.raises(InvalidInputError, match="its role is 'critic'"):
        spoken(save(tmp_path / "h.json", [{"role": "critic", "content": "hi"}]))


def test_a_thread_saved_again_with_seconds_and_split_accents_reads_the_same(tmp_path):
    entry = {"sender_name": "ZoA\u0303«", "timestamp_ms": START, "content": "hi"}
    [message] = read(save(tmp_path / "message_1.json", thread("a_1", ["Zoë"], entry)))
    assert (message.speaker, message.at.timestamp()) == ("Zoë", START)


def test_plain_json_with_participants_is_not_taken_for_a_thread(tmp_path):
    messages = [{"speaker": "ana", "text": "hi", "timestamp_ms": START * 1000}]
    path = save(tmp_path / "log.json", {"participants": [{"name": "ana"}], "messages": messages})
    assert spoken(path) == [("ana", "hi")]
