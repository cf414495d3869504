"""The options that every command takes."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

from cogloop.errors import InputError
from cogloop.store.clock import Clock


@dataclass(frozen=True)
class Common:
    home: Path
    now: datetime | None
    models: tuple[str, ...]
    """Specs, the smallest first."""
    json: bool

    @property
    def own_workspace(self) -> Path:
        """The workspace of the accounts that were added without one."""
        return self.home / "workspace"

    def clock(self, zone: tzinfo | None = None) -> Clock:
        return Clock(self.now, zone)


def common_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the common options, and pass them as the command's first argument."""

    @click.option(
        "--home", type=click.Path(path_type=Path), envvar="COGLOOP_HOME", help="Where memory is kept."
    )
    @click.option("--now", metavar="ISO", help="Set the clock.")
    @click.option(
        "--model", "models", metavar="SPEC", multiple=True, help="A language model; smallest first."
    )
    @click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
    @functools.wraps(command)
    def wrapper(
        home: Path | None, now: str | None, models: tuple[str, ...], as_json: bool, **rest: Any
    ) -> Any:
        specs = tuple(spec for spec in models if spec != "none")
        folder = (home or user_data_path("cogloop")).expanduser()  # no shell expands a host's settings
        return command(Common(folder, _moment(now), specs, as_json), **rest)

    return wrapper


def _moment(text: str | None) -> datetime | None:
    try:
        return None if text is None else datetime.fromisoformat(text)
    except ValueError:
        raise InputError(
            f"--now takes an ISO time such as 2026-03-12T09:10:00+08:00, not {text!r}."
        ) from None
