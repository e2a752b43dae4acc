"""Printing, in which stored text never becomes markup or a terminal's escape sequence."""

import json
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, time

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """`text` with its control characters, line feeds aside, spelled out as in JSON."""
    return _CONTROL.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


def show(text: object) -> None:
    print(printable(str(text)))


def show_json(value: object) -> None:
    print(json.dumps(value, indent=2, default=_spell))


def show_table(header: Sequence[str], rows: Iterable[Sequence[object]], wide: bool = False) -> None:
    from rich import box  # slow to import, and `--json` has no use for it
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    columns = (Column(Text(printable(h)), overflow="fold", ratio=1) for h in header)
    table = Table(*columns, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, expand=wide)
    for row in rows:
        table.add_row(*(Text(printable(_cell(value))) for value in row))
    console = Console()
    if not console.is_terminal and not wide:
        console.width = 1000  # a pipe gets whole lines
    console.print(table)


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[int], None]]:
    """A bar on standard error, if that is a terminal, and the function that advances it."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        disable=not (total and sys.stderr.isatty()),
    ) as bar:
        task = bar.add_task(title, total=total)
        yield lambda done: bar.advance(task, done)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def _cell(value: object) -> str:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=_spell)
    return "" if value is None else _spell(value)


def _spell(value: object) -> str:
    return value.isoformat() if isinstance(value, date | time) else str(value)
