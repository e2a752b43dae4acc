"""Lists the public surface as a caller meets it, and finds the changes that would break one.

An entry has a name, such as "Room.observe" or "POST /v1/room/join", and a dict. In the dict,
`is` says what it is, `bases` lists its public base classes, and `takes` and `gives` map the names
of its arguments or its result's fields to their `default`, `position` and so on.
"""

import asyncio
import inspect
import json
import re
import subprocess
import sys
from contextlib import closing
from datetime import time, timedelta
from enum import Enum
from http.client import HTTPConnection
from typing import get_args

import typer
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client
from pydantic import BaseModel
from typer.testing import CliRunner

import graphbrain
from graphbrain import cli, importers, ogm, viewer

SERVICES = "user_model mental_model mood personality inner_life strategy hygiene".split()
PROTOCOLS = "__call__ __enter__ __exit__ __aenter__ __aexit__ __await__ __bool__".split()
COMMAND = [sys.executable, "-c", "from graphbrain.cli import main; main()"]


def current(brain, driver, environment):
    """`environment` points the command line at the server that `brain` is on."""
    scope = ["--agent", brain.agent, "--tenant", brain.tenant]
    return {
        **dict(_python(brain, driver)),
        **dict(_ogm()),
        **dict(_commands("graphbrain", typer.main.get_command(cli.app))),
        **dict(_cookbook()),
        **dict(_routes(scope, environment)),
        **asyncio.run(_tools(scope, environment)),
    }


def breaks(released, now):
    """A sentence for each change that could break code written for `released`."""
    for name, old in released.items():
        new = now.get(name)
        if new is None:
            yield f"{name} is gone"
            continue
        if new["is"] != old["is"]:
            yield f"{name} was {old['is']} and is now {new['is']}"
        for base in sorted({*old.get("bases", ())} - {*new.get("bases", ())}):
            yield f"{name} no longer derives from {base}"
        for part in ("takes", "gives"):
            for key, facts in old.get(part, {}).items():
                if key in new.get(part, {}):
                    yield from _changes(f"{name}: {key}", facts, new[part][key])
                else:
                    yield f"{name} no longer {part} {key}"
        for key, facts in new.get("takes", {}).items():
            if facts.get("required") and not old.get("takes", {}).get(key, {}).get("required"):
                yield f"{name} now requires {key}"


def _changes(name, old, new):
    for fact, was in old.items():
        now = new.get(fact, "missing")
        if fact == "flags":
            for lost in (flag for flag in was if flag not in now):
                yield f"{name} no longer accepts {lost}"
        elif fact == "default" and isinstance(was, dict) and isinstance(now, dict):
            yield from _changes(f"{name}: default", was, now)  # a model may gain fields
        elif fact != "required" and now != was:
            yield f"{name} changed its {fact} from {was!r} to {now!r}"


def _value(value):
    """A default as JSON, with no module path or address in it."""
    if isinstance(value, BaseModel):
        return {name: _value(item) for name, item in value}
    if isinstance(value, list | tuple):
        return [_value(item) for item in value]
    if isinstance(value, Enum | time | timedelta):
        return repr(value)
    if callable(value):
        return "a function"
    return value if isinstance(value, str | int | float | dict | None) else str(value)


def _function(function, *, skip=0):
    takes = {}
    for position, p in enumerate(list(inspect.signature(function).parameters.values())[skip:]):
        if p.kind in (p.VAR_POSITIONAL, p.VAR_KEYWORD):
            # Callers never write these names, nor those of positional-only parameters.
            takes |= {"*": {"position": position}} if p.kind is p.VAR_POSITIONAL else {"**": {}}
            continue
        facts = {"required": True} if p.default is p.empty else {"default": _value(p.default)}
        if p.kind is not p.KEYWORD_ONLY:
            facts["position"] = position
        if p.kind is not p.POSITIONAL_ONLY:
            facts["keyword"] = True
        takes[p.name] = facts
    return {"is": "async" if inspect.iscoroutinefunction(function) else "callable", "takes": takes}


def _python(brain, driver):
    exported = {name: getattr(graphbrain, name) for name in graphbrain.__all__}
    for name, value in exported.items():
        if inspect.isclass(value):
            yield from _class(name, value, exported)
        else:
            yield name, _function(value) if callable(value) else {"is": "constant"}
    for name in ("Brain", "AsyncBrain", "OpenAIModel", "OpenAIEmbedder", "LocalEmbedder"):
        yield f"{name}()", _function(exported[name].__init__, skip=1)
    for name, owner in {"Brain": brain, "AsyncBrain": graphbrain.AsyncBrain(driver)}.items():
        for attribute in ("agent", "tenant", *SERVICES):
            if hasattr(owner, attribute):
                if attribute in SERVICES:
                    handle = type(getattr(owner, attribute))
                    yield from _members(f"{name}.{attribute}", handle)
                yield f"{name}.{attribute}", {"is": "attribute"}
    yield "importers.read", _function(importers.read)
    yield "viewer.create_app", _function(viewer.create_app)


def _class(name, cls, exported):
    public = exported | {"ValueError": ValueError, "LookupError": LookupError}
    bases = [key for key, base in public.items() if any(base is b for b in cls.__mro__[1:])]
    entry = {"is": "class"} | ({"bases": bases} if bases else {})
    if issubclass(cls, BaseModel):
        cls.model_rebuild()
        # Callers build the models that refuse unknown fields. The others are results.
        part = "takes" if cls.model_config.get("extra") == "forbid" else "gives"
        entry[part] = {
            key: {"required": True}
            if field.is_required()
            else {"default": _value(field.get_default(call_default_factory=True))}
            for key, field in cls.model_fields.items()
        }
        for key, field in cls.model_fields.items():
            for inner in _models(field.annotation):
                if inner not in exported.values():
                    yield from _class(f"{name}.{key}[]", inner, exported | {"": inner})
    yield name, entry
    yield from _members(name, cls)


def _models(annotation):
    if inspect.isclass(annotation) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models(argument)


def _members(name, cls):
    inherited = {*dir(BaseModel), *dir(Exception)}
    for key in dir(cls):
        if (key.startswith("_") or key in inherited) and key not in PROTOCOLS:
            continue
        member = getattr(cls, key)
        if key in PROTOCOLS and key != "__call__":
            yield f"{name}.{key}", {"is": "protocol"}
        elif inspect.isroutine(member):
            has_self = inspect.isfunction(inspect.getattr_static(cls, key))
            yield f"{name}.{key}", _function(member, skip=int(has_self))
        else:
            yield f"{name}.{key}", {"is": "attribute"}


def _ogm():
    for name in ogm.__all__:
        value = getattr(ogm, name)
        if not inspect.isclass(value):
            yield f"ogm.{name}", _function(value)
            continue
        gives = {}
        for key, item in value.defined_properties(aliases=False).items():
            if edge := getattr(item, "definition", None):
                gives[key] = {"edge": edge["relation_type"], "direction": int(edge["direction"])}
            else:
                gives[key] = {"type": type(item).__name__, "stored": item.db_property or key}
        yield f"ogm.{name}", {"is": "class", "gives": gives}


def _commands(name, command):
    takes, position = {}, 0
    for p in command.params:
        facts = {"required": True} if p.required else {"default": _value(p.default)}
        if p.param_type_name == "argument":
            takes[f"argument {position}"] = facts | {"count": p.nargs}
            position += 1
        else:
            shape = "switch" if p.is_flag else "values" if p.multiple else "value"
            takes[p.opts[0]] = facts | {"flags": [*p.opts, *p.secondary_opts], "shape": shape}
    yield name, {"is": "command", "takes": takes}
    for word, inner in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {word}", inner)


def _cookbook():
    def run(*arguments):
        return CliRunner().invoke(cli.app, ["cypher", *arguments], catch_exceptions=False).stdout

    for query in json.loads(run("--json")):
        needs = query["needs"].split()
        printed = run(query["name"], "--print", *(f"--param={name}=x" for name in needs))
        takes = {name: {"required": True} for name in needs}
        for name, value in re.findall(r"(?m)^:param (\w+) => (.*);$", printed):
            # The other defaults are the time, and tables that the product's own queries use.
            takes.setdefault(name, {"default": value} if name in ("limit", "days") else {})
        yield f"cookbook {query['name']}", {"is": "query", "takes": takes}


def _fields(schema):
    return {
        name: {"required": True}
        if name in schema.get("required", ())
        else {"default": field.get("default")}
        for name, field in schema.get("properties", {}).items()
    }


def _routes(scope, environment):
    command = [*COMMAND, "serve", "--port", "0", *scope]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1])
            with closing(HTTPConnection("127.0.0.1", port, timeout=120)) as connection:
                connection.request("GET", "/openapi.json")
                described = json.load(connection.getresponse())
        finally:
            server.kill()
    for path, methods in described["paths"].items():
        for method, route in methods.items():
            takes = {
                f"{p['in']} {p['name']}": {"required": True} if p.get("required") else {}
                for p in route.get("parameters", ())
            }
            if body := route.get("requestBody"):
                name = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
                takes |= _fields(described["components"]["schemas"][name])
            yield f"{method.upper()} {path}", {"is": "route", "takes": takes}


async def _tools(scope, environment):
    arguments = [*COMMAND[1:], "mcp", "tools", "ana", "--members", "ana", *scope]
    program = StdioServerParameters(command=COMMAND[0], args=arguments, env=dict(environment))
    async with stdio_client(program) as pipes, ClientSession(*pipes) as session:
        await session.initialize()
        tools = (await session.list_tools()).tools
    return {f"mcp {t.name}": {"is": "tool", "takes": _fields(t.input_schema)} for t in tools}
