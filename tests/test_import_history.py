"""Who hears what when an app's export is imported, and imported again."""

import pytest
from exports import slack, telegram, workspace, write

CHAT = [
    "09:00 - Ana: one",
    "09:01 - Ana added Cleo",
    "09:05 - Ben: two",
    "09:03 - Ana removed Dan",
    "09:04 - Cleo: three",
    "09:06 - Ana added Eve",
    "09:06 - Ana: four",
    "09:06 - Eve left",
]
HEARD = {
    "one": "Ana Ben Dan",
    "two": "Ana Ben Cleo Dan",
    "three": "Ana Ben Cleo",
    "four": "Ana Ben Cleo Eve",
}


@pytest.fixture
def chat(tmp_path):
    def chat(lines, name="home.txt"):
        (tmp_path / name).write_text("".join(f"14/03/2026, {line}\n" for line in lines))
        return tmp_path / name

    return chat


def heard(brain):
    query = "MATCH (m:Memory {tenant: $tenant}) RETURN m.room AS r, m.message_id AS id, m.text AS t"
    rows = brain.cypher(query)
    found = {r["t"]: " ".join(sorted(brain.room(r["r"]).who_knows(r["id"]))) for r in rows}
    assert len(found) == len(rows)
    return found


def epochs(brain):
    return brain.cypher("MATCH (r:Room {tenant: $tenant}) RETURN sum(r.epoch) AS n")[0]["n"]


def test_the_order_of_the_file_decides_and_a_second_import_does_nothing(run_import, chat, brain):
    first = run_import(chat(CHAT))
    assert (heard(brain), epochs(brain)) == (HEARD, 4)
    second = run_import(chat(CHAT))
    assert (heard(brain), epochs(brain)) == (HEARD, 4)
    assert [(r["new"], r["already_stored"]) for r in (first, second)] == [(4, 0), (0, 4)]
    assert "did not know of" not in " ".join(second["notes"])
    assert "Assumed that home had Ana, Ben, Dan from the start" in " ".join(first["notes"])


@pytest.mark.parametrize("stop", [2, 4, 7])
def test_an_import_that_stopped_part_way_is_completed(run_import, chat, brain, stop):
    run_import(chat(CHAT[:stop]), "--members", "Ana,Ben,Dan")
    run_import(chat(CHAT))
    assert (heard(brain), epochs(brain)) == (HEARD, 4)


def test_a_later_export_under_another_name_finds_its_room(run_import, chat, brain):
    run_import(chat(CHAT))
    later = [*CHAT[2:], "09:10 - Cleo left", "09:11 - Ben added Fay", "09:12 - Fay: five"]
    report = run_import(chat(later, "renamed.txt"))
    assert (report["new"], report["rooms"][0]["id"]) == (1, "home")
    assert heard(brain) == HEARD | {"five": "Ana Ben Fay"}


def test_an_earlier_export_gives_later_members_nothing(run_import, chat, brain):
    run_import(chat(["10:00 - Ana: late", "10:01 - Zed: later"]))
    run_import(chat(["08:00 - Ana: early", "08:01 - Ana added Ben"]), "--room", "home")
    assert heard(brain)["early"] == "Ana"
    assert set(brain.room("home").members) == {"Ana", "Zed"}


def test_a_fuller_export_keeps_the_order_within_a_minute(run_import, chat, brain):
    lines = ["09:00 - Ben: secret", "09:00 - Ana added Cleo", "09:00 - Ana: one"]
    run_import(chat(lines[1:]))
    run_import(chat(lines))
    assert heard(brain)["secret"] == "Ana Ben"


def test_whoever_joins_again_after_a_gap_between_exports_had_left(run_import, chat, brain):
    run_import(chat(["09:00 - Ana: one", "09:01 - Ben: two"]))
    later = ["11:00 - Ana: secret", "11:01 - Ana added Ben", "11:02 - Ben: three"]
    for _ in range(2):
        run_import(chat(later), "--room", "home")
        both = dict.fromkeys(["one", "two", "three"], "Ana Ben")
        assert (heard(brain), epochs(brain)) == (both | {"secret": "Ana"}, 2)


def test_an_export_that_ends_in_the_minute_of_a_stored_join_gives_it_nothing(
    run_import, chat, brain
):
    run_import(chat(["09:00 - Ana added Cleo", "09:00 - Ana: one"]))
    run_import(chat(["09:00 - Ana: secret"]), "--room", "home")
    assert heard(brain) == {"one": "Ana Cleo", "secret": "Ana"}


def test_a_leave_that_the_stored_past_lacks_is_made_and_reported(run_import, chat, brain):
    lines = ["09:00 - Ben: one", "09:01 - Ben left", "09:02 - Ana: two"]
    run_import(chat(lines[::2]))
    assert "that home did not know of" in " ".join(run_import(chat(lines))["notes"])
    assert brain.room("home").members == ("Ana",)


def test_a_join_outweighs_the_list_of_a_room_made_beforehand(run_import, chat, brain):
    brain.room("home", members=["Ana", "Ben"])
    run_import(chat(["09:00 - Ana: secret", "09:01 - Ana added Ben", "09:02 - Ben: one"]))
    assert heard(brain) == {"secret": "Ana", "one": "Ana Ben"}


def test_another_chat_of_the_same_title_gets_its_own_room(run_import, chat, brain):
    run_import(chat(["09:00 - Ana: one", "09:01 - Ben: two"]))
    other = chat(["10:00 - Ana: three", "10:01 - Cleo: four"])
    assert [run_import(other)["rooms"][0]["id"] for _ in range(2)] == ["home (2)", "home (2)"]
    assert heard(brain)["three"] == "Ana Cleo"


def test_members_adds_the_silent_but_gives_a_newcomer_no_past(run_import, chat, brain):
    run_import(chat(CHAT[:3]), "--members", "Ana,Mum,Cleo")
    assert heard(brain) == {"one": "Ana Mum", "two": "Ana Ben Cleo Mum"}


def test_slacks_conversations_keep_their_own_listeners(run_import, brain, tmp_path):
    general = [
        slack(0, "UD", "one"),
        slack(1, "UC", subtype="channel_join"),
        slack(2, "UA", "two"),
    ]
    private = {
        "hr": ("groups", "UA UB", [slack(0, "UA", "about <@UC>")]),
        "D1": ("dms", "UA UC", [slack(0, "UA", "psst")]),
    }
    run_import(workspace(tmp_path, general=("channels", "UA UB UC", general), **private))
    expected = {
        "one": "ana ben dan",
        "two": "ana ben cleo",
        "about @Cleo Silva": "ana ben",
        "psst": "ana cleo",
    }
    assert heard(brain) == expected
    assert not any(room.public for room in brain.rooms())
    assert {p.id: p.name for p in brain.people()}["ben"] == "Ben Silva"

    private["hr"] = "groups", "UA UD", [slack(9, "UA", "Ben is gone")]
    run_import(workspace(tmp_path, general=("channels", "UA UB UC", general), **private))
    assert heard(brain) == expected | {"Ben is gone": "ana"}
    assert set(brain.room("hr:CHR").members) == {"ana", "dan"}


def test_accounts_and_chats_are_known_through_a_change_of_name(run_import, brain, tmp_path):
    def export(title, id, *messages):
        chat = {"name": title, "type": "private_group", "id": id, "messages": messages}
        return write(tmp_path / "result.json", chat)

    run_import(export("Band", 9, telegram(1, "Sam", 1, "one")))
    run_import(export("Duo", 9, telegram(1, "Samuel", 1, "one"), telegram(2, "Samuel", 1, "two")))
    run_import(export("Work", 8, telegram(1, "Sam", 2, "three")))
    assert heard(brain) == {"one": "Sam", "two": "Sam", "three": "Sam (2)"}
    assert {room.id for room in brain.rooms()} == {"Band:9", "Work:8"}


def test_mail_is_imported_past_a_bad_one_and_contacts_then_name_its_people(
    run_import, brain, tmp_path
):
    start = "From - Sat Mar 14 08:30:00 2026\n"
    mail = f"{start}From: ana@x.org\nTo: ben@x.org\nBcc: dan@x.org\n\none\n\n"
    answer = f"{start}From: ben@x.org\nTo: ana@x.org\n\ntwo\n\n"
    (tmp_path / "mail").write_text(f"{mail}{start}To: ben@x.org\n\nWho?\n\n{answer}")
    report = run_import(tmp_path / "mail")
    assert (report["unreadable"], report["faults"][0][:7]) == (1, "line 8:")
    assert heard(brain) == {"one": "ana@x.org ben@x.org dan@x.org", "two": "ana@x.org ben@x.org"}

    cards = ["FN:Ana Silva\nEMAIL:Ana@x.org", "FN:Ben\nEMAIL:ben@x.org\nX-SPOUSE:Ana Silva"]
    (tmp_path / "cards").write_text("".join(f"BEGIN:VCARD\n{c}\nEND:VCARD\n" for c in cards))
    assert run_import(tmp_path / "cards")["people"] == ["ana@x.org", "ben@x.org"]
    prompt = brain.room(report["rooms"][0]["id"]).context("ben@x.org").prompt
    assert 'name="Ana Silva" role="spouse"' in prompt
    assert brain.kinship("ana@x.org", to="ben@x.org", present=["dan@x.org"]) == []


def test_what_the_brain_refuses_is_counted_apart(run_import, chat, brain):
    lines = ["09:00 - Ana: one", "09:01 - Ana added Ben", "09:02 - Ben: two"]
    path = chat(lines)
    path.write_text(path.read_text().replace("2026", "2020"))
    brain.person("Ben")
    brain.erase("Ben")
    report = run_import(path)
    assert [report[key] for key in ("new", "already_stored", "refused")] == [1, 0, 1]
    assert brain.room("home").members == ("Ana",)


def test_the_report_ends_with_people_ties_and_commands(cli, chat):
    lines = ["09:00 - Ana: Ben, tea?", "09:01 - Ben: Ana, yes please"]
    out = cli("import", chat(lines), "--timezone", "UTC")[1]
    assert "2 new, 0 already there" in out
    assert "from 2026-03-14 09:00+00:00 to 2026-03-14 09:01+00:00" in out
    people, ties, commands = out[out.index("People") :].replace(":\n\n", ":\n").split("\n\n")
    assert people == "People (2): Ana, Ben"
    assert sorted(ties.splitlines()[-1].split()[:2]) == ["Ana", "Ben"]
    assert "context home Ana" in commands


def test_a_dry_run_opens_no_brain(run_import, chat, tmp_path):
    report = run_import(chat(CHAT), "--dry-run", "--path", tmp_path / "brain")
    assert (report["messages"], report["new"], report["next"]) == (4, None, [])
    assert not (tmp_path / "brain").exists()


def test_a_table_may_be_imported_without_its_unreadable_lines(cli, brain, tmp_path):
    (tmp_path / "t.csv").write_text("speaker,text\nana,one\n,two\n")
    assert "--skip-unreadable" in cli("import", tmp_path / "t.csv")[2]
    out = cli("import", tmp_path / "t.csv", "--skip-unreadable")[1]
    assert "Left out 1 unreadable line:\n  line 3: speaker is blank" in out
    assert heard(brain) == {"one": "ana"}
