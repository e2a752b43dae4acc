import json
import shlex
import subprocess
import sys

import pytest

CHAT = """id,at,speaker,text,to
1,2026-03-01T09:00Z,ana,Morning,dan
2,2026-03-01T09:01Z,ben,Hello,
3,2026-03-01T09:02Z,cleo,Hi all,
4,2026-03-01T09:03Z,ben,Welcome,
"""
ROOMS = """id,room,speaker,text,heard_by
1,home,ana,Morning,
1,dm,ana,A party for Ben,
2,home,ben,Hello,
3,home,mum,Did you get the cake?,ana
"""


@pytest.fixture
def save(tmp_path):
    def save(content):
        path = tmp_path / "family.csv"
        path.write_text(content, encoding="utf-8")
        return path

    return save


def stored(brain):
    query = "MATCH (m:Memory {tenant: $tenant, agent: $agent}) RETURN m.text AS text ORDER BY m.seq"
    return [row["text"] for row in brain.cypher(query)]


def test_all_who_speak_are_assumed_to_have_been_there(cli, brain, save):
    code, out, _ = cli("import", save(CHAT))
    assert code == 0
    assert brain.room("family").who_knows("1") == {"ana", "ben", "cleo"}
    assert "Read 4 messages" in out
    assert "ana, ben, cleo   assumed" in out
    assert "--members overrides" in out


def test_a_speaker_who_is_not_in_members_joins_on_speaking(cli, brain, save):
    cli("import", save(CHAT), "--members", "ana,ben,mum", "--room", "home")
    assert brain.room("home").who_knows("2") == {"ana", "ben", "mum"}
    assert brain.room("home").who_knows("4") == {"ana", "ben", "cleo", "mum"}


def test_an_existing_room_keeps_its_list(cli, brain, save):
    family = brain.room("family", members=["ana", "ben", "cleo", "mum"])
    _, out, _ = cli("import", save(CHAT), "--members", "eve")
    assert set(family.members) == {"ana", "ben", "cleo", "mum"}
    assert "--members was not used for family" in out


def test_rooms_and_whispers_keep_their_own_listeners(cli, brain, save):
    cli("import", save(ROOMS))
    assert brain.room("dm").who_knows("1") == {"ana"}
    assert brain.room("home").who_knows("1") == {"ana", "ben", "mum"}
    assert brain.room("home").who_knows("3") == {"ana", "mum"}


def test_members_can_be_given_for_one_room_of_several(cli, brain, save):
    cli("import", save(ROOMS), "--members", "dm=ana,cleo")
    assert brain.room("dm").who_knows("1") == {"ana", "cleo"}
    assert brain.room("home").who_knows("1") == {"ana", "ben", "mum"}


@pytest.mark.parametrize(
    ("options", "error"),
    [
        (["--members", "ana,ben"], "--members home=ana,ben"),
        (["--members", "hmoe=ana"], "names no room of the file"),
        (["--members", ","], "names nobody"),
        (["--room", "all"], "names its own rooms"),
    ],
)
def test_options_that_would_blur_rooms_store_nothing(cli, brain, save, options, error):
    code, _, err = cli("import", save(ROOMS), *options)
    assert (code, brain.rooms()) == (1, [])
    assert error in err


def test_a_longer_file_adds_only_what_is_new(cli, brain, save):
    first = "speaker,text\nana,ok\nana,ok\n"
    for content in (first, first, first + "ben,bye\nana,ok\n"):
        assert cli("import", save(content))[0] == 0
    assert stored(brain) == ["ok", "ok", "bye", "ok"]


def test_unreadable_lines_are_counted_before_the_database_is_opened(cli, save, tmp_path):
    path = save("speaker,text\nana,fine\n" + ",nobody\n" * 12)
    code, out, err = cli("import", path, "--path", tmp_path / "brain")
    assert (code, out) == (1, "")
    assert "12 unreadable lines, so nothing was stored" in err
    assert "line 3: speaker is blank" in err
    assert "and 2 more" in err
    assert not (tmp_path / "brain").exists()


def test_the_flags_that_errors_name_settle_the_times(cli, brain, save):
    path = save("date,time,from,message\n01/02/2026,09:00,ana,hi\n")
    assert "--date-order" in cli("import", path)[2]
    assert "--timezone" in cli("import", path, "--date-order", "dmy")[2]
    assert cli("import", path, "--date-order", "dmy", "--timezone", "Asia/Tokyo")[0] == 0
    (row,) = brain.cypher("MATCH (m:Memory {tenant: $tenant}) RETURN m.at AS at")
    assert row["at"].isoformat() == "2026-02-01T00:00:00+00:00"


def test_json_reports_rooms_people_and_what_was_passed_over(cli, brain, save):
    path = save("Our chat\nspeaker,text,likes\nana,hi,2\njuno,hello,0\n")
    _, out, err = cli("import", path, "--json")
    report = json.loads(out)
    assert (report["messages"], report["people"], err) == (2, ["ana"], "")
    assert report["rooms"] == [
        {"id": "family", "messages": 2, "members": ["ana"], "members_from": "assumed"}
    ]
    assert report["notes"][:2] == [
        "Skipped line 1, above the header: Our chat",
        "Fields that were not used: likes.",
    ]


@pytest.mark.parametrize("room", ["our home", "-100123"])
def test_the_suggested_commands_run(cli, save, room):
    _, out, _ = cli("import", save(CHAT), f"--room={room}", "--json")
    for command in json.loads(out)["next"]:
        run = [sys.executable, "-c", "from graphbrain.cli import main; main()"]
        done = subprocess.run(run + shlex.split(command)[1:], capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        assert "cleo" in done.stdout.lower()
    assert shlex.split(json.loads(out)["view"])[1] == "view"


def test_names_stay_text_in_the_terminal(cli, save):
    _, out, _ = cli("import", save("speaker,text\n[red]\x1b[2Jeve,hi\n"))
    assert "\x1b" not in out
    assert "[red]\\u001b[2Jeve" in out


def test_other_commands_do_not_load_the_importers():
    check = "import sys, graphbrain.cli; sys.exit('graphbrain.importers' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0
