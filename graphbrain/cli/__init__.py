"""The `graphbrain` command."""

import io
import logging
import sys
from collections.abc import Callable

import typer

from graphbrain import GraphbrainError
from graphbrain.cli import (
    bloom,
    bot,
    chat,
    cookbook,
    correcting,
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
from graphbrain.cli.configuring import configured
from graphbrain.cli.output import printable

app = typer.Typer(
    help="Social memory for LLM agents that live among several people.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(demo.demo)
_ON_A_BRAIN: dict[str, Callable[..., None]] = {
    "chat": chat.chat,
    "bot": bot.bot,
    "context": reads.context,
    "circle": reads.circle,
    "cypher": cookbook.cypher,
    "graphml": graphml.graphml,
    "import": importing.import_file,
    "recall": memory.recall,
    "retract": correcting.retract,
    "merge": correcting.merge,
    "unmerge": correcting.unmerge,
    "erase": deleting.erase,
    "delete-room": deleting.delete_room,
    "delete-brain": deleting.delete_brain,
    "export": memory.export,
    "restore": memory.restore,
    "tick": upkeep.tick,
    "status": upkeep.status,
    "worker": upkeep.worker,
    "view": view.view,
    "serve": serve.serve,
    "mcp": serve.mcp,
}
for name, command in _ON_A_BRAIN.items():
    app.command(name)(configured(command))
app.command()(bloom.bloom)
app.add_typer(db.app, name="db")


def main() -> None:
    logging.getLogger("neo4j").setLevel(logging.CRITICAL)  # its retries end in our own error
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app()
    except GraphbrainError as error:
        sys.exit(f"error: {printable(str(error))}")
