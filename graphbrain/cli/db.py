"""`graphbrain db`: the managed server of a folder."""

from dataclasses import asdict
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from graphbrain import Brain, Config, InvalidInputError
from graphbrain.cli.options import DEFAULT_FOLDER, Json
from graphbrain.cli.output import show, show_json

if TYPE_CHECKING:
    from graphbrain.graph.server import ManagedServer

app = typer.Typer(
    help="Start, stop, inspect or browse a local brain's Neo4j.", no_args_is_help=True
)

Folder = Annotated[Path, typer.Option("--path", help="The folder of a local brain.")]
IdleMinutes = Annotated[
    float, typer.Option(min=0.01, max=1e7, help="Stop this long after the last brain closes.")
]


@app.command()
def start(
    path: Folder = DEFAULT_FOLDER, idle_minutes: IdleMinutes = 10, as_json: Json = False
) -> None:
    """Start the server if it is not running, and print how to connect."""
    Brain.local(path, config=Config(idle_timeout=timedelta(minutes=idle_minutes))).close()
    status(path, as_json)


@app.command()
def browser(
    path: Folder = DEFAULT_FOLDER,
    idle_minutes: IdleMinutes = 60,
    open_page: Annotated[
        bool, typer.Option("--open/--no-open", help="Open the page in your web browser.")
    ] = True,
    as_json: Json = False,
) -> None:
    """Open Neo4j Browser. The server restarts with HTTP on loopback, until it next stops."""
    import webbrowser

    server = _server(path, Config(idle_timeout=timedelta(minutes=idle_minutes)))
    if not server.exists():
        raise InvalidInputError(
            f"There is no brain in {path}: give --path, "
            "or make one with `graphbrain import` or `graphbrain demo`"
        )
    server.serve_browser()
    status(path, as_json)
    if open_page and (state := server.status()) and state.browser:
        webbrowser.open(state.browser)


@app.command()
def stop(path: Folder = DEFAULT_FOLDER) -> None:
    """Stop the server. A brain that is still open starts it again on its next call."""
    server = _server(path)
    running = server.status()
    server.stop()
    show(f"Stopped the Neo4j in {path}." if running else f"No Neo4j is running in {path}.")


@app.command()
def status(path: Folder = DEFAULT_FOLDER, as_json: Json = False) -> None:
    """Say whether the server is running, and how to connect."""
    state = _server(path).status()
    if as_json:
        show_json({"running": state is not None} | (asdict(state) if state else {}))
    elif state is None:
        show(f"No Neo4j is running in {path}. Start it with `graphbrain db start`.")
    else:
        page = f"  Browser   {state.browser}\n" if state.browser else ""
        show(
            f"Neo4j is running (pid {state.pid}, open brains: {state.clients}).\n"
            f"{page}"
            f"  URI       {state.uri}\n"
            f"  Username  {state.username}\n"
            f"  Password  in {state.password_file}\n"
            f"It stops {state.idle_seconds / 60:g} min after the last brain closes."
        )


def _server(path: Path, config: Config | None = None) -> "ManagedServer":
    from graphbrain.graph.server import ManagedServer  # other commands may never need it

    return ManagedServer(path, config or Config())
