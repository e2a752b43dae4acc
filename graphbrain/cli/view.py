"""`graphbrain view`: a brain, drawn in the browser."""

import secrets
import sys
import threading
import webbrowser
from typing import Annotated
from urllib.parse import urlencode

import typer

from graphbrain.cli.options import Agent, Folder, Tenant, find_room, needing, open_brain, unknown


def view(
    person: Annotated[
        str | None, typer.Argument(help="Who is at the centre. Default: whoever has most ties.")
    ] = None,
    room: Annotated[
        str | None, typer.Option(help="The room to begin in. Default: the latest to talk.")
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="Default: any free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in your browser.")] = True,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
) -> None:
    """Look at people, ties and the prompt on a local page. It changes nothing."""
    with needing("serve"):
        from graphbrain.http import running
        from graphbrain.viewer import create_app

    token = secrets.token_urlsafe(32)
    with open_brain(path, agent, tenant) as brain:
        start = {"token": token}
        if room is not None:
            start["room"] = find_room(brain, room).id
        if person is not None:
            kept = {id: p.id for p in brain.people() for id in (p.id, *p.merged)}
            if person not in kept:
                raise unknown(brain, "person", person, kept)
            start["centre"] = kept[person]
        with running.listen("127.0.0.1", port) as socket:
            url = f"http://127.0.0.1:{socket.getsockname()[1]}/#{urlencode(start)}"
            print(url, flush=True)
            print("Whoever has this link can read the whole brain. Ctrl-C stops.", file=sys.stderr)
            if browser:  # a terminal's browser does not return until it is closed
                threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
            running.run(create_app(brain, token), socket)
