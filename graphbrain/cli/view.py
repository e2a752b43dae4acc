"""`graphbrain view`: a brain, drawn in the browser."""

import secrets
import shlex
import sys
import threading
import webbrowser
from typing import Annotated
from urllib.parse import urlencode

import typer

from graphbrain import Brain, InvalidInputError
from graphbrain.cli.options import (
    Agent,
    Folder,
    Tenant,
    find_person,
    find_room,
    needing,
    open_brain,
)
from graphbrain.cli.output import printable
from graphbrain.graph import queries

_MOST_OFFERED = 20


def view(
    context: typer.Context,
    person: Annotated[
        str | None,
        typer.Argument(help="Who is at the centre, by id or name. Default: whoever has most ties."),
    ] = None,
    room: Annotated[
        str | None, typer.Option(help="The room to begin in. Default: the latest to talk.")
    ] = None,
    edit: Annotated[
        bool, typer.Option("--edit", help="Let the page retract, correct and merge.")
    ] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="Default: any free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
) -> None:
    """Look at people, the prompt and the evidence for both on a local page.

    Without --agent and --tenant, it offers the brains that exist.
    """
    with needing("serve"):
        from graphbrain.http import running
        from graphbrain.viewer import create_app

    token = secrets.token_urlsafe(32)
    with open_brain(path, agent, tenant) as opened:
        named = [_given(context, "agent"), _given(context, "tenant")]
        brain = opened if all(named) else _choose(opened, *named)
        start = {"token": token}
        if room is not None:
            start["room"] = find_room(brain, room).id
        if person is not None:
            start["centre"] = find_person(brain, person).id
        with running.listen("127.0.0.1", port) as socket:
            url = f"http://127.0.0.1:{socket.getsockname()[1]}/#{urlencode(start)}"
            print(url, flush=True)
            rights = "read and change" if edit else "read"
            _say(f"Whoever has this link can {rights} the whole brain. Ctrl-C stops.")
            if browser:  # a terminal's browser does not return until it is closed
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            running.run(create_app(brain, token, edit=edit), socket)


def _given(context: typer.Context, option: str) -> str | None:
    """An option's value, if it came from the command line or the settings."""
    source = context.get_parameter_source(option)
    return None if source and source.name == "DEFAULT" else str(context.params[option])


def _choose(default: Brain, agent: str | None, tenant: str | None) -> Brain:
    """The one brain that fits the options, or else the one that the user picks."""
    query = queries.load("graph/brains/all")
    found = default.cypher(query, only_agent=agent, only_tenant=tenant, count=_MOST_OFFERED)
    has_default = found[:1] == [{"agent": default.agent, "tenant": default.tenant}]
    if not found or (has_default and (agent or tenant)):
        return default  # if it is empty, the page says so
    options = [shlex.join(["--agent", row["agent"], "--tenant", row["tenant"]]) for row in found]
    number = 1
    if len(found) > 1 and sys.stdin and sys.stdin.isatty():
        for n, option in enumerate(options, 1):
            _say(f"{n:>3}. {option}")
        while not 0 < (number := typer.prompt("Which brain?", 1, type=int, err=True)) <= len(found):
            _say(f"Give a number from 1 to {len(found)}.")
    elif len(found) > 1 and not has_default:
        raise InvalidInputError("There are several brains. Add one of:\n  " + "\n  ".join(options))
    elif len(found) > 1:
        _say("There are other brains too:\n  " + "\n  ".join(options[1:]))
    _say(f"Showing {options[number - 1]}")
    return default.for_agent(**found[number - 1])


def _say(text: str) -> None:
    print(printable(text), file=sys.stderr)
