"""`graphbrain serve` and `graphbrain mcp`."""

import os
import secrets
import sys
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from graphbrain import InvalidInputError
from graphbrain.cli.options import (
    Agent,
    BaseUrl,
    EmbedderName,
    Folder,
    Model,
    Tenant,
    find_room,
    load_models,
    needing,
    open_brain,
    split_ids,
)
from graphbrain.cli.output import show


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65_535)] = 8474,
    tokens: Annotated[
        Path | None, typer.Option(help='A TOML file with a line tenant = "token" for each tenant.')
    ] = None,
    allow_host: Annotated[
        list[str] | None, typer.Option(help="A name that clients use for it, beside localhost.")
    ] = None,
    tick: Annotated[
        float | None, typer.Option(min=0.1, metavar="SECONDS", help="Tick its tenants this often.")
    ] = None,
    model: Model = None,
    embedder: EmbedderName = None,
    base_url: BaseUrl = None,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
) -> None:
    """Serve the API over HTTP. Its token is GRAPHBRAIN_TOKEN, or else is made and printed."""
    with needing("serve"):
        from graphbrain.http import app, running

    given = None if tokens else os.environ.get("GRAPHBRAIN_TOKEN")
    made = None if tokens or given else secrets.token_urlsafe(24)
    tenants = _by_token(_read(tokens) if tokens else {tenant: given or made})
    models, bound = load_models(model, embedder, base_url), running.listen(host, port)
    with bound, open_brain(path, agent, tenant, create=True, **models) as brain:
        served = app.create(brain, tenants, hosts=allow_host or (), tick_every=tick)
        name = f"[{host}]" if ":" in host else host
        show(f"Serving on http://{name}:{bound.getsockname()[1]}, as /openapi.json describes")
        if made:
            show(f"The token for tenant {tenant!r}, until it stops: {made}")
        sys.stdout.flush()
        running.run(served, bound)


def mcp(
    room: Annotated[str | None, typer.Argument(help="The room's id.")] = None,
    speaker: Annotated[str | None, typer.Argument(help="Who is talking to the model.")] = None,
    members: Annotated[
        str | None, typer.Option(help="Create the room if it is new, as in ana,ben.")
    ] = None,
    embedder: EmbedderName = None,
    base_url: BaseUrl = None,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
) -> None:
    """Give a model tools over stdio, for one room and speaker or for many.

    With no ROOM and SPEAKER, the host gives them in each call's _meta.
    """
    with needing("mcp"):
        from graphbrain.mcp import create, create_group

    ids, models = split_ids([members] if members else None), load_models(None, embedder, base_url)
    if room is None:
        if ids is not None:
            raise InvalidInputError("--members needs a ROOM and a SPEAKER")
        with open_brain(path, agent, tenant, create=True, **models) as brain:
            create_group(brain).run()
        return
    if speaker is None:
        raise typer.BadParameter("give a SPEAKER with the ROOM, or neither")
    if ids is not None and speaker not in ids:
        raise InvalidInputError(f"--members must include the speaker, {speaker!r}")
    with open_brain(path, agent, tenant, create=ids is not None, **models) as brain:
        # Clients run this again and again, so it must not undo a later join or leave.
        if ids and room not in {known.id for known in brain.rooms()}:
            brain.room(room, ids)
        place = find_room(brain, room)
        if ids and (unheard := set(ids) - {*place.members, speaker}):
            raise InvalidInputError(
                f"Room {room!r} exists without {min(unheard)!r}: have them join, or drop --members"
            )
        create(brain, place, speaker).run()


def _read(file: Path) -> dict[str, object]:
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise InvalidInputError(
            f'Cannot read {file} as UTF-8 lines of tenant = "token": {error}'
        ) from None


def _by_token(tokens: Mapping[str, object]) -> dict[str, str]:
    tenants: dict[str, str] = {}
    for tenant, token in tokens.items():
        if not isinstance(token, str):
            raise InvalidInputError(f"The token of tenant {tenant!r} must be text in quotes")
        if tenants.setdefault(token, tenant) != tenant:
            raise InvalidInputError(f"Tenant {tenant!r} has another's token: give each its own")
    if not tenants:
        raise InvalidInputError('The file of tokens is empty: add a line tenant = "token"')
    return tenants
