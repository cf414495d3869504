"""The options that every command takes."""

import functools
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime, tzinfo
from pathlib import Path
from typing import Any

import click
from platformdirs import user_data_path

from cogloop.errors import InputError
from cogloop.store.address import HomeAddress, address_of, is_unused
from cogloop.store.clock import Clock
from cogloop.store.files import make_private_folder

OWN_WORKSPACE = "workspace"


@dataclass(frozen=True)
class Common:
    home: HomeAddress
    now: datetime | None
    models: tuple[str, ...]
    """Specs, the smallest first."""
    json: bool

    def folder(self) -> Path:
        """The home's folder on this machine."""
        if isinstance(self.home, Path):
            return self.home
        from cogloop.store.database import Database

        with closing(Database(self.home)) as database:
            return database.files.folder

    def own_workspace(self) -> Path | None:
        """The workspace of the accounts that were added without one, on any machine, if there is one."""
        if is_unused(self.home):
            return None
        from cogloop.store.database import Database

        with closing(Database(self.home)) as database:
            folder = database.files.path(OWN_WORKSPACE)
            if any(known.root == folder.resolve() for known in database.workspaces.all()):
                make_private_folder(folder)
        return folder if folder.is_dir() else None

    def clock(self, zone: tzinfo | None = None) -> Clock:
        return Clock(self.now, zone)


def workspace_option(purpose: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Add --workspace, with `purpose` as its help."""
    folder = click.Path(path_type=Path)
    return click.option(
        "--workspace", "-w", type=folder, envvar="COGLOOP_WORKSPACE", metavar="DIR", help=purpose
    )


def common_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the common options, and pass them as the command's first argument."""

    @click.option(
        "--home",
        metavar="DIR|URL",
        envvar="COGLOOP_HOME",
        help="Where memory is kept: a folder, or postgresql://...",
    )
    @click.option("--now", metavar="ISO", help="Set the clock.")
    @click.option(
        "--model", "models", metavar="SPEC", multiple=True, help="A language model; smallest first."
    )
    @click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
    @functools.wraps(command)
    def wrapper(
        home: str | None, now: str | None, models: tuple[str, ...], as_json: bool, **rest: Any
    ) -> Any:
        specs = tuple(spec for spec in models if spec != "none")
        address = user_data_path("cogloop") if home is None else address_of(home)
        return command(Common(address, _moment(now), specs, as_json), **rest)

    return wrapper


def _moment(text: str | None) -> datetime | None:
    try:
        return None if text is None else datetime.fromisoformat(text)
    except ValueError:
        raise InputError(
            f"--now takes an ISO time such as 2026-03-12T09:10:00+08:00, not {text!r}."
        ) from None
