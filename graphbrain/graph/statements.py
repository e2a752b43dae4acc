"""How the files of `cypher/` are sent. Only their text is joined here; values stay parameters.

Neo4j plans a query again, which can take a second, whenever a parameter's type or order of size
differs from those it has seen. It does not look into a map, so each file gets its parameters in
one: `$room` is sent as `$q0.room`. That also keeps files apart when they share a statement, which
they do because a round trip costs more than most queries.
"""

import re
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

from graphbrain.graph import queries

Row = dict[str, Any]
_PARAMETER = re.compile(r"\$(\w+)")
_PLAIN = frozenset((str, int, float, bool, type(None)))


class Call(NamedTuple):
    name: str
    parameters: Row
    columns: tuple[str, ...] = ()
    """Given for a read that has several. Each of its rows then comes as a map."""

    @classmethod
    def of(cls, name: str, parameters: Row) -> "Call":
        # A map gives null for a missing key, which would hide the mistake.
        if missing := _takes(name) - parameters.keys():
            raise TypeError(f"{name} needs {', '.join(sorted(missing))}")
        return cls(name, _wire(parameters))


@cache
def alone(name: str) -> str:
    return _part(name, 0)


@cache
def joined(writes: tuple[str, ...], reads: tuple[tuple[str, tuple[str, ...]], ...]) -> str:
    """One statement for several queries, each of which sees what those before it wrote.

    A write returns nothing. A read is given with its `Call.columns`. The statement returns one
    row, with a list for each read.
    """
    lines = [f"CALL () {{\n{_part(name, n)}\n}}" for n, name in enumerate(writes)]
    found = []
    for n, (name, columns) in enumerate(reads, len(writes)):
        text = _part(name, n)
        if columns:
            text = f"CALL () {{\n{text}\n}}\nRETURN {{{', '.join(f'{c}: {c}' for c in columns)}}}"
        found.append(f"COLLECT {{\n{text}\n}} AS found{n}")
    return "\n".join([*lines, f"RETURN {', '.join(found)}"] if found else lines)


@cache
def guarded(names: tuple[str, ...]) -> str:
    """One statement for some writes. The first returns `holds`, and the rest run for its rows."""
    return f"{joined(names, ())}\nRETURN holds"


def parameters(calls: Sequence[Call]) -> Row:
    return {f"q{n}": call.parameters for n, call in enumerate(calls)}


def _part(name: str, number: int) -> str:
    return _PARAMETER.sub(rf"$q{number}.\1", queries.load(name))


@cache
def _takes(name: str) -> frozenset[str]:
    return frozenset(_PARAMETER.findall(queries.load(name)))


def _wire(value: Any) -> Any:
    """`value` with its times as ISO text, which the driver packs far faster."""
    if isinstance(value, dict):
        return {k: item if type(item) in _PLAIN else _wire(item) for k, item in value.items()}
    if isinstance(value, (list, tuple)):
        if value and isinstance(value[0], float):  # a vector
            return value
        return [item if type(item) in _PLAIN else _wire(item) for item in value]
    return value.isoformat() if isinstance(value, datetime) else value
