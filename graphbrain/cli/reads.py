"""The commands that read a brain."""

import sys
from typing import Annotated

import typer

from graphbrain import Budget
from graphbrain.cli.options import (
    Agent,
    Folder,
    Json,
    Present,
    Tenant,
    find_person,
    find_room,
    open_brain,
    split_ids,
)
from graphbrain.cli.output import printable, show, show_json, show_table


def context(
    room: Annotated[str, typer.Argument(help="The room's id.")],
    viewer: Annotated[str, typer.Argument(help="Whom the agent is answering.")],
    text: Annotated[str | None, typer.Argument(help="What they have just said.")] = None,
    budget: Annotated[int, typer.Option(help="Tokens for <social_world>.")] = 250,
    explain: Annotated[bool, typer.Option("--explain", help="Say what went in and why.")] = False,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
    as_json: Json = False,
) -> None:
    """Print the prompt for answering somebody in a room."""
    with open_brain(path, agent, tenant) as brain:
        result = find_room(brain, room).context(viewer, text, budget=Budget(social=budget))
    if viewer in result.explain().held_back_by:
        print(printable(f"note: {viewer!r} did not hear all of this room's past"), file=sys.stderr)
    if as_json:
        explanation = {"explanation": result.explain().model_dump()} if explain else {}
        show_json(result.model_dump() | explanation)
    else:
        show(f"{result.prompt}\n\n{result.explain()}" if explain else result.prompt)


def circle(
    ego: Annotated[str, typer.Argument(help="Whose circle it is, by id or name.")],
    present: Present = None,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
    as_json: Json = False,
) -> None:
    """Rank the people in somebody's life by closeness."""
    with open_brain(path, agent, tenant) as brain:
        profiles = brain.circle(ego, present=split_ids(present))
        if not profiles and (id := find_person(brain, ego).id) != ego:
            profiles = brain.circle(id, present=split_ids(present))
    if as_json:
        show_json([profile.model_dump() for profile in profiles])
        return
    show_table(
        ("rank", "person", "layer", "closeness", "valence", "trust", "messages", "roles"),
        (
            (
                p.rank,
                p.person if p.name.casefold() == p.person.casefold() else f"{p.name} ({p.person})",
                f"{p.dunbar_layer} (by role)" if p.role_floor_applied else p.dunbar_layer,
                f"{p.closeness_score:.2f}",
                f"{p.valence:+.2f}",
                f"{p.trust_score:+.2f}",
                p.interactions,
                ", ".join(p.roles),
            )
            for p in profiles
        ),
    )
