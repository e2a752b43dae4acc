"""CSV and its relatives: a header, then one row for each message."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from graphbrain.importers import fields
from graphbrain.importers.events import Fault, Note, Record
from graphbrain.importers.source import HEAD_LINES
from graphbrain.types.errors import InvalidInputError

_SEPARATORS = ",;\t|"
_DECLARATION = re.compile(r'"?sep=([^"\n])', re.IGNORECASE)  # Excel's way to name the separator
_PLACEHOLDERS = frozenset(r"NULL null None NA N/A n/a #N/A NaN nan \N -".split())
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+")
_WHOLE_FLOAT = re.compile(r"\d+\.0")


class _Header(NamedTuple):
    line: int
    separator: str
    names: tuple[str, ...]


def recognises(head: Sequence[str]) -> bool:
    return _find_header(head) is not None


def records(lines: Iterator[str]) -> Iterator[Record | Fault | Note]:
    head = list(islice(lines, HEAD_LINES))
    header = _find_header(head)
    assert header is not None
    for number, line in enumerate(head[: header.line - 1], 1):
        if (title := line.strip(f'{_SEPARATORS}" \n')) and not _DECLARATION.match(line):
            yield Note(f"Skipped line {number}, above the header: {title[:60]}")
    try:
        layout = fields.layout(header.names)
    except InvalidInputError as error:
        yield Fault(header.line, str(error))
        return
    for row in _rows(chain(head[header.line :], lines), header.separator, header.line + 1):
        if isinstance(row, Fault):
            yield row
            continue
        number, cells = row
        if sorted(cells) == sorted(layout.names):  # the header of another file, joined to this one
            layout = fields.layout(cells)
        elif any(cells):
            try:
                yield Record(number, _values(cells, layout), layout.ignored)
            except InvalidInputError as error:
                yield Fault(number, str(error))


def _find_header(head: Sequence[str]) -> _Header | None:
    """The first line that, split in some way, names both a speaker and a text."""
    declared = _DECLARATION.match(head[0])
    for number, line in enumerate(head, 1):
        for separator in declared[1] if declared else _SEPARATORS:
            row = next(_rows([line], separator, number), None)
            names = () if row is None or isinstance(row, Fault) else row[1]
            if {"speaker", "text"} <= set(map(fields.field_of, names)):
                return _Header(number, separator, names)
    return None


def _rows(
    lines: Iterable[str], separator: str, first: int
) -> Iterator[tuple[int, tuple[str, ...]] | Fault]:
    """Each row with the line it starts on."""
    # Strict, or a stray quote would fold the rows after it, whispers too, into one message.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=True)
    while True:
        number = first + reader.line_num
        try:
            yield number, tuple(cell.strip() for cell in next(reader))
        except StopIteration:
            return
        except csv.Error as error:
            yield Fault(
                number,
                f"its quotes do not pair up, or a cell is too long ({error}): "
                'put the cell in quotes, and write each quote inside it as ""',
            )


def _values(cells: tuple[str, ...], layout: fields.Layout) -> dict[str, object]:
    # Some programs omit a row's last cells if blank, but that looks just like a lost whisper.
    missing = len(layout.names) - len(cells)
    required = max(layout.places["speaker"], layout.places["text"])
    if missing < 0 or len(cells) <= required or (missing and "heard_by" in layout.places):
        raise InvalidInputError(
            f"the header has {len(layout.names)} cells and this row has {len(cells)}: give every "
            "cell, and put quotes around one that holds a separator or a line break"
        )
    for name, cell in list(zip(layout.names, cells, strict=False))[1:]:  # the first may be an index
        if cell and not name:
            raise InvalidInputError(f"{cell[:60]!r} is in a column with no name: name the column")
    picked = layout.pick(cells + ("",) * missing)
    return {field: _value(field, str(cell)) for field, cell in picked.items()}


def _value(field: str, cell: str) -> str | None:
    """Undo what spreadsheets and data frames do to a cell."""
    if field == "speaker":
        return None if cell in ("null", "NULL") else cell
    if field == "text":
        return cell
    if cell in _PLACEHOLDERS:
        if field == "heard_by":
            raise InvalidInputError(
                f"heard_by is {cell!r}: leave it empty if the whole room heard, or name who did"
            )
        return None
    if _ROUNDED.fullmatch(cell) and field != "importance":
        raise InvalidInputError(
            f"{field} is {cell}, a number that a spreadsheet has rounded: "
            "export it again with that column as text"
        )
    if field in ("id", "reply_to") and _WHOLE_FLOAT.fullmatch(cell):
        return cell.removesuffix(".0")
    return cell
