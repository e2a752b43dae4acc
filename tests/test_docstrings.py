"""Every public call has a docstring that fits its signature. No database is needed."""

import ast
import dataclasses
import inspect
import re
import textwrap
from importlib import import_module
from itertools import pairwise
from typing import get_type_hints

from pydantic import BaseModel

import graphbrain
from graphbrain.aio.agents import AsyncWorker
from graphbrain.types.inputs import Input

SERVICES = "user_model mental_model mood personality inner_life strategy hygiene".split()
ELSEWHERE = {
    "importers": "read",
    "viewer": "create_app",
    "mcp": "create create_group",
    "agents.langchain": "Incoming SocialMemory",
    "agents.openai_agents": "run",
    "agents.pydantic_ai": "SocialMemory",
    "agents.discord": "attach Listener",
    "agents.slack": "attach Listener",
    "agents.telegram": "attach Listener",
}
# Callers get these from another call, so their constructors are not public.
HANDED_OUT = """Room PreparedTurn Worker Listener AsyncRoom AsyncPreparedTurn AsyncWorker UserModel
    MentalModel Mood PersonalityEvolution InnerLife StrategyLearning Hygiene""".split()
# A docstring here would become part of the output schema that the MCP server gives a model.
WITHOUT_DOCSTRING = {"MemoryRef"}


def is_ours(thing):
    return getattr(thing, "__module__", "").partition(".")[0] == "graphbrain"


def exported():
    yield from ((name, getattr(graphbrain, name)) for name in graphbrain.__all__)
    for service in SERVICES:
        cls = get_type_hints(getattr(graphbrain.Brain, service).fget)["return"]
        yield cls.__name__, cls
    yield "AsyncWorker", AsyncWorker
    for module, names in ELSEWHERE.items():
        try:
            found = import_module(f"graphbrain.{module}")
        except (ImportError, graphbrain.GraphbrainError):  # its extra is not installed
            continue
        yield from ((f"{module}.{name}", getattr(found, name)) for name in names.split())


def methods(cls):
    """Its public methods and properties, less the hooks that a framework defines and calls."""
    foreign = {name for base in cls.__mro__ if not is_ours(base) for name in vars(base)}
    for name in dir(cls):
        if name not in foreign and (name == "__call__" or not name.startswith("_")):
            member = inspect.getattr_static(cls, name)
            member = getattr(member, "fget", None) or getattr(member, "__func__", member)
            if inspect.isfunction(member):
                yield name, member


def public():
    for name, thing in exported():
        if inspect.isclass(thing) or inspect.isfunction(thing):
            yield name, thing
        if inspect.isclass(thing):
            yield from ((f"{name}.{method}", found) for method, found in methods(thing))


PUBLIC = dict(public())


def docstring(thing):
    """Its own text, never a base class's. A class's includes that of its public constructor."""
    texts = [thing.__doc__]
    if inspect.isclass(thing) and is_constructed(thing) and not dataclasses.is_dataclass(thing):
        texts.append(thing.__init__.__doc__)
    return "\n\n".join(inspect.cleandoc(text) for text in texts if text)


def is_constructed(cls):
    return not (cls.__name__ in HANDED_OUT or issubclass(cls, BaseModel | Exception))


def parameters(thing):
    if inspect.isclass(thing) and not is_constructed(thing):
        return []
    names = [name for name in inspect.signature(thing).parameters if name not in ("self", "cls")]
    if dataclasses.is_dataclass(thing):  # less the fields of a framework's base class
        return [name for name in names if name in inspect.get_annotations(thing)]
    return names


def documented_arguments(text):
    section = re.search(r"^Args:\n((?: .*\n?)+)", text, re.MULTILINE)
    return re.findall(r"^    \*{0,2}(\w+):", section[1], re.MULTILINE) if section else []


def examples(text):
    """The indented blocks that follow a blank line, as the entries of a section do not."""
    return [textwrap.dedent(b) for b in re.findall(r"\n\n(    .*(?:\n+    .*)*)", text)]


def documented_fields(model):
    for cls in filter(is_ours, model.__mro__):
        for field, after in pairwise(ast.parse(inspect.getsource(cls)).body[0].body):
            if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr):
                yield field.target.id


def test_methods_are_found_however_they_are_defined():
    inherited, mirrored = {"Brain.local", "Room.id", "Room.recall"}, {"AsyncBrain.connect"}
    assert inherited | mirrored | {"Hygiene.pin", "OpenAIModel.__call__"} <= PUBLIC.keys()


def test_everything_public_has_a_docstring():
    assert {name for name, thing in PUBLIC.items() if not thing.__doc__} == WITHOUT_DOCSTRING


def test_args_names_every_parameter_in_order_and_nothing_else():
    wrong = {
        name: f"Args has {documented}, and the signature has {parameters(thing)}"
        for name, thing in PUBLIC.items()
        if (documented := documented_arguments(docstring(thing))) != parameters(thing)
    }
    assert wrong == {}


def test_every_field_that_a_caller_fills_in_has_a_docstring():
    missing = [
        f"{name}.{field}"
        for name, model in PUBLIC.items()
        if inspect.isclass(model) and issubclass(model, Input)
        for field in model.model_fields.keys() - set(documented_fields(model))
    ]
    assert missing == []


def test_every_example_is_python():
    found = [(name, code) for name, thing in PUBLIC.items() for code in examples(docstring(thing))]
    assert "Brain.correct_role" in dict(found)
    for name, code in found:
        compile(code, name, "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
