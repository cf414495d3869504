import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from cogloop.store.database import Database
from cogloop.store.tables.habits import HabitRow
from tests.homes.full.seen import STORED

pytestmark = pytest.mark.extra


def dump(home):
    """Every row, read without the code that copies. FTS5's own tables depend on the order of writing."""
    with closing(sqlite3.connect(home / "cogloop.db")) as raw:
        tables = raw.execute(
            "SELECT name FROM pragma_table_list WHERE type IN ('table', 'virtual')"
        ).fetchall()
        return {
            name: sorted(raw.execute(f"SELECT * FROM {name}"), key=repr)
            for (name,) in tables
            if not name.startswith("sqlite_")
        }


def files(home):
    return {
        path.relative_to(home): path.read_bytes()
        for path in home.glob("*/*")
        if path.suffix in (".eml", ".ics")
    }


def test_a_stored_home_goes_to_postgresql_and_back_whole(cogloop, url, tmp_path, monkeypatch):
    home, back = shutil.copytree(STORED / "home", tmp_path / "old"), tmp_path / "back"
    assert cogloop("memory", "recall", "crate", "--home", home).returncode == 0  # it upgrades and indexes
    habit = HabitRow("plan", "taught", 0, 0, False, "")
    with closing(Database(home)) as database:
        database.habits.delete(deleted := database.habits.add(habit))

    there = json.loads(cogloop("home", "copy", home, url, "--json").stdout)
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "another machine"))
    assert cogloop("home", "copy", url, back).returncode == 0

    assert there["rows"]["runs"] == 86 and there["rows"]["passages"] and there["left"] == []
    assert dump(back) == dump(home) and files(back) == files(home) != {}
    listed = [
        cogloop("runs", "list", "--limit", 100, "--json", "--home", each).stdout for each in (home, url)
    ]
    assert listed[0] == listed[1]
    for copy in (url, back):
        with closing(Database(copy)) as database:
            assert database.habits.add(habit) == deleted + 1
    again = cogloop("home", "copy", home, url)
    assert again.returncode == 2 and "The target is in use" in again.stderr


def test_a_database_that_is_no_home_is_not_copied_or_made_one(cogloop, server, url, tmp_path):
    ended = cogloop("home", "copy", url, tmp_path / "new")
    assert ended.returncode == 2 and "There is no home" in ended.stderr
    assert server.execute("SELECT 1 FROM pg_namespace WHERE nspname = 'cogloop'", url) == []
