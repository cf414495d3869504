"""`cogloop habits`: what the agent has learned to do without a model."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from cogloop.apps.options import Common, common_options
from cogloop.apps.terminal import say, say_json, say_table
from cogloop.cognition.habits.store import Habits
from cogloop.store.database import Database
from cogloop.text.encoding import json_lines


@click.group()
def command() -> None:
    """List, export, import and delete learned habits."""


@contextmanager
def _habits(common: Common) -> Iterator[Habits]:
    with closing(Database(common.home)) as database:
        yield Habits(database)


@command.command("list")
@common_options
def list_habits(common: Common) -> None:
    """Show each habit with its wordings, plan and success estimate."""
    with _habits(common) as habits:
        found = [habit.summary() for habit in habits]
    if common.json:
        for habit in found:
            say_json(habit)
    elif not found:
        say("No habits yet. They come from requests that a model or a search solved, and from corrections.")
    else:
        rows = (
            (
                habit["id"],
                "\n".join(habit["wordings"]),
                habit["plan"],
                habit["origin"],
                "retired" if habit["retired"] else f"{habit['success']:.2f} ({habit['evidence']})",
                ", ".join(map(str, habit["goes_with"])),
            )
            for habit in found
        )
        say_table(["id", "wordings", "plan", "origin", "success", "with"], rows)


@command.command("export")
@common_options
def export_habits(common: Common) -> None:
    """Print the habits as JSON lines."""
    with _habits(common) as habits:
        for record in habits.export():
            say_json(record)


@command.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@common_options
def import_habits(common: Common, file: Path) -> None:
    """Add the habits in a FILE that `export` wrote."""
    records = [record for _, record in json_lines(file.read_bytes(), file)]
    with _habits(common) as habits:
        added = habits.import_records(records)
    _tell(common, "imported", added)


@command.command("delete")
@click.argument("ids", metavar="ID...", type=int, nargs=-1, required=True)
@common_options
def delete_habits(common: Common, ids: tuple[int, ...]) -> None:
    """Delete habits for good."""
    with _habits(common) as habits:
        chosen = [habits[number] for number in dict.fromkeys(ids)]
        for habit in chosen:
            habits.delete(habit.id)
    _tell(common, "deleted", len(chosen))


@command.command("lessons")
@click.option("--clear", is_flag=True, help="Delete them all, so that those plans may be tried again.")
@common_options
def list_lessons(common: Common, clear: bool) -> None:
    """Show the plans that went wrong."""
    with _habits(common) as habits:
        if clear:
            _tell(common, "deleted", habits.clear_lessons())
            return
        rows = [
            {"request": x.case.request, "plan": x.case.solution, "reason": x.reason, "ruled out": x.firm}
            for x in habits.lessons()
        ]
    if common.json:
        for row in rows:
            say_json({name.replace(" ", "_"): value for name, value in row.items()})
    elif rows:
        say_table(list(rows[0]), (list(row.values()) for row in rows))
    else:
        say("No lessons yet.")


def _tell(common: Common, deed: str, count: int) -> None:
    if common.json:
        say_json({deed: count})
    else:
        say(f"{deed.capitalize()} {count}.")
