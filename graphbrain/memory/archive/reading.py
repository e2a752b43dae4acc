"""Reads an archive, and trusts none of it."""

import codecs
import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import IO, Any

from graphbrain.graph import schema
from graphbrain.graph.store import Row
from graphbrain.memory.archive import format
from graphbrain.memory.archive.format import Archive
from graphbrain.types.errors import InvalidInputError

_LONGEST_LINE = 2**24
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,9})?[+-]\d\d:\d\d")
_WRAPPERS = {
    (b"\x1f\x8b", b"PK", b"BZh", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd"): "is compressed: unpack it",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, b"{\0", b"\0"): "is not UTF-8: convert it back",
}
_ALTERED = "It was changed or damaged after the export: use an untouched copy"


@dataclass
class Contents:
    """What a check of the whole file found."""

    agent: str
    counts: Archive
    ids: dict[str, set[str]] = field(repr=False)
    """By label."""


class Reader:
    def __init__(self, file: IO[bytes], path: Path) -> None:
        self._file, self._path = file, path
        self._number = 0
        self._header: Row = {}
        self._trailer: Row = {}

    def check(self) -> Contents:
        """Read to the end, and raise at anything that a restore would fail on."""
        ids: dict[str, set[str]] = defaultdict(set)
        edges = 0
        for row, _ in self.rows():
            if not _has_valid_values(row):
                raise self._bad_line("has a value that no archive holds")
            if "node" in row:
                self._check_node(row, ids, edges)
                ids[row["node"]].add(row["id"])
            else:
                self._check_edge(row, ids)
                edges += 1
        counts = Archive.of(Counter({label: len(found) for label, found in ids.items()}), edges)
        if self._trailer["end"] != counts.model_dump() or ids["Brain"] != {"brain"}:
            raise self._refusal(f"does not hold what its last line counts. {_ALTERED}")
        return Contents(self._header["agent"], counts, ids)

    def rows(self) -> Iterator[tuple[Row, int]]:
        """Each node and edge, and its size in bytes. The checksum is compared after the last."""
        lines, checksum = self._lines(), hashlib.sha256()
        first = next(lines, b"")
        self._header = self._read_header(first)
        checksum.update(first + b"\n")
        for line in lines:
            if (row := _parse(line)) is None:
                if not self._file.read(1):
                    break
                raise self._bad_line("is not a JSON object in UTF-8")
            if "end" in row:
                if row.get("sha256") != checksum.hexdigest():
                    raise self._refusal(f"does not match its checksum. {_ALTERED}")
                if next(lines, None):
                    raise self._bad_line("comes after the archive's end")
                self._trailer = row
                return
            checksum.update(line + b"\n")
            yield row, len(line)
        raise self._refusal(f"is cut off at line {self._number:,}: copy or export it again")

    def _lines(self) -> Iterator[bytes]:
        """The lines, less what an editor or a transfer may add to them."""
        self._file.seek(0)
        self._number = 0
        while line := self._file.readline(_LONGEST_LINE):
            self._number += 1
            if line := line.removeprefix(codecs.BOM_UTF8).strip():
                yield line

    def _read_header(self, line: bytes) -> Row:
        for starts, cause in _WRAPPERS.items():
            if line.startswith(starts):
                raise self._refusal(cause)
        header = _parse(line) or {}
        if header.get("format") != format.FORMAT:
            if format.FORMAT.encode() in line:
                raise self._bad_line("is not an archive's header alone")
            raise self._refusal(
                "is not a graphbrain archive: give a file that export wrote, or use "
                "`graphbrain import` for a file of messages"
            )
        for key, known in (("version", format.VERSION), ("schema", format.schema_version())):
            if type(header.get(key)) is not int:
                raise self._bad_line(f"has no {key} number")
            if header[key] > known:
                raise self._refusal(
                    f"is from a newer graphbrain ({key} {header[key]}, and this one knows up to "
                    f"{known}): upgrade graphbrain"
                )
        if header.get("person") is not None:
            raise self._refusal(
                "holds one person's data, which is for reading: restore a whole brain's export"
            )
        if not isinstance(header.get("agent"), str):
            raise self._bad_line("names no agent")
        return header

    def _check_node(self, row: Row, ids: dict[str, set[str]], edges: int) -> None:
        label, id = row["node"], row.get("id")
        if not isinstance(label, str) or label not in schema.LABELS:
            raise self._bad_line(f"has the unknown label {label!r:.60}")
        if not isinstance(id, str) or id in ids[label] or edges:
            raise self._bad_line("has a node that is repeated, out of order or without an id")

    def _check_edge(self, row: Row, ids: dict[str, set[str]]) -> None:
        if not isinstance(type := row.get("edge"), str):
            raise self._bad_line("is neither a node nor an edge")
        if type not in schema.EDGES:
            raise self._bad_line(f"has the unknown edge type {type!r:.60}")
        for end in (row.get("from"), row.get("to")):
            match end:
                case [str(label), str(id)] if id in ids.get(label, ()):
                    pass
                case _:
                    raise self._bad_line("has an edge to a node that is missing")

    def _bad_line(self, cause: str) -> InvalidInputError:
        return self._refusal(f"line {self._number:,} {cause}. {_ALTERED}")

    def _refusal(self, cause: str) -> InvalidInputError:
        return InvalidInputError(f"{self._path} {cause}")


def _parse(line: bytes) -> Row | None:
    try:
        row = json.loads(line.decode())
    except (ValueError, RecursionError):
        return None
    return row if isinstance(row, dict) else None


def _has_valid_values(row: Row) -> bool:
    properties, times = row.get("properties", {}), row.get("times", {})
    return (
        isinstance(properties, dict)
        and isinstance(times, dict)
        and all(map(_is_property, properties.values()))
        and all(_is_time(at) for value in times.values() for at in _items(value))
    )


def _is_property(value: Any) -> bool:
    """Neo4j stores scalars, and lists of one kind of them."""
    items = _items(value)
    kinds = {*map(type, items)}
    if kinds == {int}:
        return all(-(2**63) <= item < 2**63 for item in items)
    return len(kinds) <= 1 and kinds <= {str, float, bool}


def _is_time(value: Any) -> bool:
    try:
        return bool(_TIME.fullmatch(value) and datetime.fromisoformat(value))
    except (TypeError, ValueError):
        return False


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
