"""`cogloop home`: move a home between a folder and PostgreSQL, and give a shared one its files."""

from contextlib import closing
from pathlib import Path

import click

from cogloop.apps.options import Common, common_options
from cogloop.apps.terminal import say, say_json, warn
from cogloop.errors import InputError
from cogloop.store.address import address_of
from cogloop.store.database import Database

FOLDER = click.Choice(["councils", "prompts"])


@click.group()
def command() -> None:
    """Copy a home, and put councils and prompts in one."""


@command.command()
@click.argument("source", metavar="FROM")
@click.argument("target", metavar="TO")
@common_options
def copy(common: Common, source: str, target: str) -> None:
    """Copy a whole home into an empty one, and check the copy. Each is a folder, or postgresql://...

    Stop whatever uses FROM first, and go on with only one of the two: each would finish the unfinished runs.
    """
    origin, destination = address_of(source), address_of(target)
    with closing(Database(origin, create=False)) as old, closing(Database(destination)) as new:
        rows, files, left = old.copy_to(new)
    if common.json:
        say_json({"from": str(origin), "to": str(destination), "rows": rows, "files": files, "left": left})
        return
    say(
        f"Copied {origin} to {destination}, and read it all back. Runs: {rows['runs']:,}."
        f" Rows: {sum(rows.values()):,}. Files: {len(files):,}."
    )
    if left:
        warn(f"Not cogloop's, and not copied: {', '.join(left)}.")


@command.command()
@click.argument("folder", type=FOLDER)
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@common_options
def put(common: Common, folder: str, files: tuple[Path, ...]) -> None:
    """Copy files into the home's councils or prompts, for every machine. They replace any of the same name."""
    contents = {f"{folder}/{file.name}": file.read_bytes() for file in files}
    with closing(Database(common.home)) as database, database.transaction():
        for name, content in contents.items():
            database.files.write(name, content)
    _tell(common, "Stored", list(contents))


@command.command()
@click.argument("folder", type=FOLDER)
@click.argument("name")
@common_options
def remove(common: Common, folder: str, name: str) -> None:
    """Delete a file from the home's councils or prompts."""
    with closing(Database(common.home)) as database:
        there = sorted(path.name for path in database.files.path(folder).glob("*") if path.is_file())
        if name not in there:
            raise InputError(
                f"The home's {folder} have no {name}. They have: {', '.join(there) or 'nothing'}."
            )
        database.files.delete(f"{folder}/{name}")
    _tell(common, "Deleted", [f"{folder}/{name}"])


def _tell(common: Common, verb: str, names: list[str]) -> None:
    if common.json:
        say_json({verb.lower(): names})
    else:
        say(f"{verb} {', '.join(names)}.")
