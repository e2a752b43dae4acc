"""The file of settings, which holds the defaults of commands' options and a brain's `Config`."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_settings import (
    BaseSettings,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
    SettingsError,
)

from graphbrain import Config, InvalidInputError

_PATHS = ("path", "tokens")


class Settings(BaseSettings):
    """A variable such as GRAPHBRAIN_MODEL or GRAPHBRAIN_CONFIG__HONOUR_REQUESTS beats the file."""

    model_config = SettingsConfigDict(
        env_prefix="GRAPHBRAIN_", env_nested_delimiter="__", env_ignore_empty=True, extra="forbid"
    )

    path: Path | None = None
    agent: str | None = None
    tenant: str | None = None
    model: str | None = None
    embedder: str | None = None
    base_url: str | None = None
    config: dict[str, Any] = {}
    """The fields of `Config`."""
    serve: dict[str, Any] = {}
    """This and the following hold further options of the command of that name."""
    view: dict[str, Any] = {}
    worker: dict[str, Any] = {}
    mcp: dict[str, Any] = {}
    bot: dict[str, Any] = {}
    chat: dict[str, Any] = {}

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings

    def brain_config(self) -> Config:
        given = dict(self.config)
        if given.get("quiet_hours") == []:  # TOML has no null
            given["quiet_hours"] = None
        return Config(**given)


def load(file: Path | None) -> Settings:
    """The settings of the environment and, beneath them, those of the file."""
    try:
        settings = Settings(**_read(file)) if file else Settings()
        settings.brain_config()
    except ValidationError as error:
        cause = "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise InvalidInputError(
            f"The settings in {file or 'the environment'} are wrong: {cause}"
        ) from None
    except (OSError, ValueError, SettingsError) as error:
        raise InvalidInputError(
            f"Cannot use the settings in {file or 'the environment'}: {error}"
        ) from None
    return settings


def _read(file: Path) -> dict[str, Any]:
    """The file's settings less those that a variable sets, with paths taken from its folder."""
    given = tomllib.loads(file.read_text(encoding="utf-8-sig"))
    for key in given:
        if key.startswith("_"):  # BaseSettings would take it for one of its own arguments
            raise ValueError(f"there is no setting {key!r}")
        if key in Config.model_fields and key not in Settings.model_fields:
            raise ValueError(f"{key!r} belongs under [config]")
    commands = [
        table for name, table in given.items() if name != "config" and isinstance(table, dict)
    ]
    variables = Settings()
    for table in commands:  # a command's table would beat the variable for all commands
        for key in (*variables.model_fields_set, *variables.config):
            table.pop(key, None)
    for table in (given, *commands):
        for key in _PATHS:
            if isinstance(table.get(key), str):
                table[key] = file.parent / Path(table[key]).expanduser()
    return given
