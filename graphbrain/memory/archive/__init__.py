"""A brain as a file of JSON Lines, and back. docs/reference/archive.md gives the format."""

from graphbrain.memory.archive.exporting import export
from graphbrain.memory.archive.format import Archive
from graphbrain.memory.archive.restoring import restore

__all__ = ["Archive", "export", "restore"]
