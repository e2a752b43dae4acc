"""Small exports in the layouts of WhatsApp, Telegram, Discord and Slack."""

import json
import zipfile

START = 1_773_478_800  # 2026-03-14T09:00Z


def write(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value, indent=1), encoding="utf-8")
    return path


def telegram(id, name, user, text="", **more):
    who = {"actor": name, "actor_id": f"user{user}", "type": "service"}
    if "action" not in more:
        who = {"from": name, "from_id": f"user{user}", "type": "message"}
    return {"id": id, "date_unixtime": str(START + 60 * id), "text": text} | who | more


def discord_user(name):
    return {"id": str(ord(name[0])), "name": name, "nickname": name.title()}


def discord(id, name, content="", kind="Default", mentions=(), **more):
    return {
        "id": str(id),
        "type": kind,
        "timestamp": f"2026-03-14T09:{id:02}:00+01:00",
        "content": content,
        "author": discord_user(name),
        "mentions": list(map(discord_user, mentions)),
    } | more


def slack(minute, user, text="", **more):
    return {
        "type": "message",
        "ts": f"{START + 60 * minute}.000100",
        "user": user,
        "text": text,
    } | more


def workspace(folder, **conversations):
    """Each conversation is its list's file, its members' ids and its messages."""
    people = {"UA": "ana", "UB": "ben", "UC": "cleo", "UD": "dan"}
    users = [
        {"id": id, "name": name, "profile": {"real_name": f"{name.title()} Silva"}}
        for id, name in people.items()
    ]
    write(folder / "users.json", users)
    lists = {"channels": []}
    for name, (file, members, messages) in conversations.items():
        named = {"id": name} if file == "dms" else {"id": f"C{name.upper()}", "name": name}
        lists.setdefault(file, []).append(named | {"members": members.split()})
        write(folder / name / "2026-03-14.json", messages)
    for file, entries in lists.items():
        write(folder / f"{file}.json", entries)
    return folder


def android(*rests):
    return "".join(f"14/03/2026, 09:{n:02} - {rest}\n" for n, rest in enumerate(rests))


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path
