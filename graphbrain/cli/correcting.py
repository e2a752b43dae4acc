"""The commands that put a brain right: `retract`, `merge` and `unmerge`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from graphbrain import Brain, Evidence, InvalidInputError, NotFoundError, Person
from graphbrain.cli.options import Agent, Folder, Json, Tenant, find_person, open_brain
from graphbrain.cli.output import show, show_json, show_table

_MOST_LISTED = 100
_MOST_QUOTED = 3


def retract(
    what: Annotated[
        str,
        typer.Argument(
            metavar="ID|PERSON",
            help="The id of a role, fact or request. A person alone lists theirs, with the ids.",
        ),
    ],
    of: Annotated[
        str | None, typer.Option(metavar="PERSON", help="Retract the role between the two people.")
    ] = None,
    instead: Annotated[
        str | None,
        typer.Option(metavar="ROLE", help="State this role in its place, for the same listeners."),
    ] = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Change nothing, and show the evidence.")
    ] = False,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
    as_json: Json = False,
) -> None:
    """Take back a wrong role or fact, or undo a request.

    For example: graphbrain retract Charlie --of Ross --instead girlfriend
    """
    with open_brain(path, agent, tenant) as brain:
        holder = None
        if of is not None:
            holder = find_person(brain, what)
            wrong = _role_between(brain, holder, find_person(brain, of))
        else:
            try:
                wrong = brain.evidence(what)
            except NotFoundError:
                if instead is not None:
                    raise
                _list(_held_of(brain, what), as_json)
                return
        if instead is not None and wrong.kind != "role":
            raise InvalidInputError(f"--instead replaces a role, and that is a {wrong.kind}")
        if wrong.kind == "request" and not wrong.retractable:
            raise InvalidInputError(f"There is nothing to undo. {wrong.text}")
        if wrong.kind == "tagline":
            raise InvalidInputError(
                "A tagline is made from roles and messages: retract one of those"
            )
        right = None
        if instead is not None and not dry_run:
            stated = brain.correct_role(wrong.id, instead, person=holder.id if holder else None)
            right = brain.evidence(stated.id)
        elif not dry_run:
            brain.retract(wrong.id)
    if as_json:
        show_json({"retracted": wrong.model_dump(), "stated": right and right.model_dump()})
        return
    show(f"{'Would retract' if dry_run else 'Retracted'} the {wrong.kind}: {wrong.text}")
    for said in wrong.messages[:_MOST_QUOTED]:
        show(f"  {said.at:%Y-%m-%d} {said.room or 'note'}, {said.speaker or 'event'}: {said.text}")
    if right:
        show(f"Stated: {right.text}")


def merge(
    keep: Annotated[str, typer.Argument(help="The person to keep, by id or name.")],
    other: Annotated[str, typer.Argument(help="Their duplicate.")],
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
) -> None:
    """Make two people one, who may hear all that either has heard. `unmerge` undoes it."""
    with open_brain(path, agent, tenant) as brain:
        ids = [find_person(brain, given).id for given in (keep, other)]
        kept = brain.merge(*ids)
    show(f"{ids[1]!r} is now {kept.name} ({kept.id!r}).")


def unmerge(
    other: Annotated[str, typer.Argument(help="The id that was merged into another, or the name.")],
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
) -> None:
    """Part two people who were merged. What came under this id goes back to it."""
    with open_brain(path, agent, tenant) as brain:
        kept = find_person(brain, other)
        if other not in kept.merged and len(kept.merged) != 1:
            ids = ", ".join(map(repr, kept.merged)) or "nobody"
            raise InvalidInputError(f"{kept.name} is merged with {ids}: give the id to part")
        parted = brain.unmerge(other if other in kept.merged else kept.merged[0])
    show(f"{parted.name} ({parted.id!r}) is a person of their own again.")


def _role_between(brain: Brain, one: Person, other: Person) -> Evidence:
    stated = [kin for kin in brain.kinship(one.id, to=other.id) if not kin.inferred]
    found = [brain.evidence(id) for id in dict.fromkeys(kin.steps[0].id for kin in stated)]
    if not found:
        raise NotFoundError(f"No role is stated between {one.name} and {other.name}")
    if len(found) > 1:
        roles = "".join(f"\n  {role.id}  {role.text}" for role in found)
        raise InvalidInputError(f"They have several roles. Give the id of one:{roles}")
    return found[0]


def _held_of(brain: Brain, given: str) -> list[Evidence]:
    """A person's roles, the facts about them and the requests that they made."""
    try:
        person = find_person(brain, given)
    except NotFoundError:
        raise NotFoundError(
            f"{given!r} is no person, and not the id of a role, fact or request: "
            "check it, --agent and --tenant"
        ) from None
    requests = (request for room in brain.rooms() for request in room.requests())
    asked = [r for r in requests if r.speaker in (person.id, *person.merged)]
    lists = brain.about(person.id).roles, brain.facts(person.id), asked[::-1]
    return [brain.evidence(item.id) for items in lists for item in items[:_MOST_LISTED]]


def _list(held: Sequence[Evidence], as_json: bool) -> None:
    if as_json:
        show_json([item.model_dump() for item in held])
        return
    if held:
        show_table(
            ("id", "kind", "what is held", "from"),
            (
                (e.id, e.kind, e.text, e.messages[0].text[:200] if e.messages else e.by)
                for e in held
            ),
        )
    show("Nothing was changed. Give an id to retract it." if held else "Nothing is held of them.")
