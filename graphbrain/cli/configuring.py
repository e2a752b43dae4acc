"""Gives each command that opens a brain the option `--config`, and applies the settings to it."""

import os
from collections.abc import Callable
from contextvars import ContextVar
from functools import wraps
from inspect import Parameter, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from graphbrain import Config, InvalidInputError

DEFAULT_FILE = Path("graphbrain.toml")
_SHARED = ("path", "agent", "tenant", "model", "embedder", "base_url")
_VARIABLES = tuple(
    f"GRAPHBRAIN_{name}".upper()
    for name in (*_SHARED, "config", "serve", "view", "worker", "mcp", "bot", "chat")
)

brain_config = ContextVar[Config | None]("brain_config", default=None)
"""The `Config` for the brain that the running command opens."""


def configured(command: Callable[..., None]) -> Callable[..., None]:
    """The command with `--config` as a further option, which is read before the others."""

    @wraps(command)
    def run(*arguments: Any, config: str | None = None, **options: Any) -> None:
        command(*arguments, **options)

    option = typer.Option(
        metavar="FILE",
        help=f"A TOML file of settings. Default: {DEFAULT_FILE}, if there is one.",
        envvar="GRAPHBRAIN_SETTINGS",
        is_eager=True,
        callback=_apply,
    )
    kind: Any = Annotated[str | None, option]
    added = Parameter("config", Parameter.KEYWORD_ONLY, default=None, annotation=kind)
    own = signature(command)
    run.__signature__ = own.replace(parameters=[*own.parameters.values(), added])  # type: ignore[attr-defined]
    run.__annotations__ = command.__annotations__ | {"config": kind}
    return run


def _apply(context: typer.Context, given: str | None) -> None:
    file = Path(given).expanduser() if given else DEFAULT_FILE if DEFAULT_FILE.is_file() else None
    brain_config.set(None)
    if file is None and not any(name.upper().startswith(_VARIABLES) for name in os.environ):
        return
    from graphbrain.cli.settings import load  # its library is slow to import

    settings, name = load(file), context.info_name or ""
    options = {
        flag.removeprefix("--").replace("-", "_"): option
        for option in context.command.params
        for flag in option.opts[:1]
        if flag.startswith("--") and flag != "--config"
    }
    own: dict[str, Any] = getattr(settings, name, {})
    if unknown := own.keys() - options.keys():
        raise InvalidInputError(
            f"[{name}] in {file} has no setting {min(unknown)!r}: use {', '.join(options)}"
        )
    shared = settings.model_dump(include=set(_SHARED), exclude_none=True)
    if "model" not in options and shared.get("embedder", "local") == "local":
        shared.pop("base_url", None)  # it is for a model that this command does not use
    context.default_map = {
        options[key].name or "": _as_option(key, value, options[key].multiple)
        for key, value in (shared | own).items()
        if key in options
    }
    brain_config.set(settings.brain_config())


def _as_option(key: str, value: object, is_repeatable: bool) -> object:
    """A setting in the form that its option takes, which would otherwise make a list into text."""
    if is_repeatable:
        return value if isinstance(value, list) else [value]
    if key == "members" and isinstance(value, list):
        return ",".join(map(str, value))
    if isinstance(value, list | dict):
        raise InvalidInputError(f"The setting {key!r} takes one value, not a list or a table")
    return value
