"""The `graphbrain` command."""

import io
import logging
import sys

import typer

from graphbrain import GraphbrainError
from graphbrain.cli import (
    bloom,
    chat,
    cookbook,
    db,
    deleting,
    demo,
    graphml,
    importing,
    memory,
    reads,
    serve,
    upkeep,
    view,
)
from graphbrain.cli.output import printable

app = typer.Typer(
    help="Social memory for LLM agents that live among several people.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(demo.demo)
app.command()(chat.chat)
app.command()(reads.context)
app.command()(reads.circle)
app.command()(cookbook.cypher)
app.command()(graphml.graphml)
app.command()(bloom.bloom)
app.command("import")(importing.import_file)
app.command()(memory.recall)
app.command()(deleting.erase)
app.command("delete-room")(deleting.delete_room)
app.command("delete-brain")(deleting.delete_brain)
app.command()(memory.export)
app.command()(memory.restore)
app.command()(upkeep.tick)
app.command()(upkeep.status)
app.command()(view.view)
app.command()(serve.serve)
app.command()(serve.mcp)
app.add_typer(db.app, name="db")


def main() -> None:
    logging.getLogger("neo4j").setLevel(logging.CRITICAL)  # its retries end in our own error
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except GraphbrainError as error:
        sys.exit(f"error: {printable(str(error))}")
