"""`graphbrain cypher`: a query of the caller's, or one from the cookbook by name."""

import json
import re
from datetime import UTC, datetime
from typing import Annotated, Any

import typer

from graphbrain import Config, InvalidInputError
from graphbrain.cli.options import Agent, Folder, Json, Tenant, open_brain
from graphbrain.cli.output import show, show_json, show_table
from graphbrain.social import cookbook

# A named query's ids are text, even where they look like numbers.
_IDS = frozenset("ego message other person room subject to topic".split())


def cypher(
    query: Annotated[
        str | None,
        typer.Argument(help="A query's name, or read-only Cypher. $tenant and $agent are bound."),
    ] = None,
    param: Annotated[
        list[str] | None, typer.Option(help="NAME=VALUE, where the value is JSON or plain text.")
    ] = None,
    paste: Annotated[
        bool, typer.Option("--print", help="Print a named query to paste into Neo4j Browser.")
    ] = False,
    path: Folder = None,
    agent: Agent = "agent",
    tenant: Tenant = "default",
    as_json: Json = False,
) -> None:
    """Run a query on the graph. With no argument, list the named ones."""
    recipe = cookbook.find(query or "")
    parameters = dict(_parameter(p, _IDS if recipe else frozenset()) for p in param or ())
    if paste:
        if recipe is None:
            raise InvalidInputError("--print takes a query's name: `graphbrain cypher` lists them")
        bound = recipe.bind(parameters, Config(), datetime.now(UTC))
        for name, value in ({"tenant": tenant, "agent": agent} | bound).items():
            # In brackets, since Browser takes what is in bare braces for a query.
            text = f"({_literal(value)})" if isinstance(value, dict) else _literal(value)
            show(f":param {name} => {text};")
        show("\n// In Neo4j Browser, run the :param lines above by themselves, and then this.")
        show(re.sub(r"(?m)^// :param .*\n", "", recipe.source).strip())
        return
    if query is None:
        rows = _contents()
    else:
        with open_brain(path, agent, tenant) as brain:
            rows = brain.cypher(query, **parameters)
    if as_json:
        show_json(rows)
        return
    if query == "circle":  # one row that holds them all, which is quicker to send
        rows = [_brief(tie) for tie in rows[0]["circle"]]
    if rows:
        show_table(list(rows[0]), (list(row.values()) for row in rows))
    else:
        show("No rows.")


def _contents() -> list[dict[str, Any]]:
    optional = cookbook.defaults(Config(), datetime.now(UTC))
    return [
        {
            "name": recipe.name,
            "needs": " ".join(name for name in recipe.parameters if name not in optional),
            "gives": recipe.purpose,
        }
        for recipe in cookbook.recipes().values()
    ]


def _brief(tie: dict[str, Any]) -> dict[str, Any]:
    columns = "rank person name dunbar_layer closeness_score valence trust_score interactions"
    return {name: tie[name] for name in columns.split()}


def _parameter(assignment: str, ids: frozenset[str]) -> tuple[str, Any]:
    name, equals, value = assignment.partition("=")
    if not (name and equals):
        raise InvalidInputError(f"--param takes NAME=VALUE, not {assignment!r}")
    try:
        parsed = json.loads(value)
    except ValueError:
        return name, value
    return name, value if name in ids and not isinstance(parsed, str) else parsed


def _literal(value: Any) -> str:
    """A value as `:param` takes it. JSON's escapes are also Cypher's."""
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_key(k)}: {_literal(v)}' for k, v in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_literal, value))}]"
    return json.dumps(
        value.isoformat() if isinstance(value, datetime) else value, ensure_ascii=False
    )


def _key(name: str) -> str:
    return name if re.fullmatch(r"[A-Za-z_]\w*", name) else f"`{name.replace('`', '``')}`"
