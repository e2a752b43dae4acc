"""Loads the files of `cypher/`, and expands the fragments that they include.

A rule that several queries need is written once, in `cypher/fragments/`. A query includes it as
`@name(arguments)`. The fragment's first line, such as `// @visible(item)`, names its parameters,
and each is replaced by the text of its argument. A fragment's own variables begin with an
underscore, so that they cannot join with the query's. Only shipped files are expanded, never a
user's text or values.

Two more forms are filled in from the table of `schema.py`:

- The lines between `@union(group)` and `@end` are repeated for each label of a group, with its name
  in place of `<Label>`, and joined by `UNION ALL`. Cypher's own dynamic labels use no index.
- `@text_of(n, Hint)` is the list of the text fields of `n`, a node with that label.
"""

import re
from functools import cache
from pathlib import Path

from graphbrain.graph import schema

_PACKAGE = Path(__file__).parents[1]
# Inside the package in a wheel, beside it in a checkout.
ROOT = _PACKAGE / "cypher" if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parent / "cypher"

# Arguments hold no commas or parentheses: they are variables, properties and parameters.
_INCLUDE = re.compile(r"@(\w+)\(([^()]*)\)")
# A variable or a parameter, but not a property, the start of a string or the key of a map.
_VARIABLE = re.compile(r"(?<![\w.$'])\$?\w+\b(?!: )")
_UNION = re.compile(r"^( *)@union\((\w+)\)\n(.*?)^ *@end\n", re.MULTILINE | re.DOTALL)


@cache
def load(name: str) -> str:
    """The text of a query, without its comment lines: it is sent with every call."""
    return "\n".join(line for line in source(name).splitlines() if not _is_comment(line)).strip()


def source(name: str) -> str:
    """A query with its comments, and with its fragments expanded so that it can be pasted."""
    text = _UNION.sub(lambda block: _union(*block.groups()), written(name))
    return "".join(map(_expand, text.splitlines(keepends=True)))


def written(name: str) -> str:
    """A file as it is on disk."""
    return (ROOT / f"{name}.cypher").read_text(encoding="utf-8")


def names() -> list[str]:
    """The name of every query that can run by itself, which leaves out fragments and migrations."""
    paths = (path.relative_to(ROOT).with_suffix("") for path in ROOT.rglob("*.cypher"))
    return sorted(p.as_posix() for p in paths if p.parts[0] not in ("fragments", "migrations"))


def _union(indent: str, group: str, body: str) -> str:
    branches = (body.replace("<Label>", label) for label in schema.GROUPS[group])
    return f"{indent}UNION ALL\n".join(branches)


def _expand(line: str) -> str:
    if _is_comment(line):
        return line
    indent = line[: len(line) - len(line.lstrip(" "))]
    return _INCLUDE.sub(lambda call: _fragment(*call.groups()).replace("\n", f"\n{indent}"), line)


@cache
def _fragment(name: str, arguments: str) -> str:
    if name == "text_of":
        node, label = _split(arguments)
        return f"[{', '.join(f'{node}.{field}' for field in schema.LABELS[label].text)}]"
    file = f"fragments/{name}"
    (_, parameters), *_ = _INCLUDE.findall(written(file))
    if len(_split(arguments)) != len(_split(parameters)):
        raise TypeError(f"@{name}({arguments}) does not fit @{name}({parameters})")
    given = dict(zip(_split(parameters), _split(arguments), strict=True))
    return _VARIABLE.sub(lambda word: given.get(word[0], word[0]), load(file))


def _split(arguments: str) -> list[str]:
    return [argument.strip() for argument in arguments.split(",") if argument.strip()]


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("//")
