"""A home of format 1 is upgraded whole or not at all, after a backup."""

import json
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from cogloop.errors import StorageError
from cogloop.store.database import Database
from cogloop.store.sqlite import migrations
from cogloop.store.sqlite.migrations.__main__ import migrated_schema
from cogloop.store.sqlite.migrations.format_2 import conversations
from cogloop.store.tables.runs import payload_hash

STORED = Path(__file__).parents[1] / "homes" / "full" / "stored" / "home"

# It forks, to pay for the imports once. Each child is killed at a later statement, until one gets through.
KILLED_AGAIN_AND_AGAIN = """
import itertools, os, signal, sqlite3, sys, sqlite_utils
from cogloop.store.database import Database

def dying_at(limit, connect=sqlite3.connect, count=itertools.count()):
    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(lambda _: next(count) == limit and os.kill(os.getpid(), signal.SIGKILL))
        return connection
    return traced

for limit in range(0, 100_000, 150):
    if not os.fork():
        sqlite3.connect = dying_at(limit)
        Database(sys.argv[1])
        os._exit(0)
    print(status := os.wait()[1], flush=True)
    if status != signal.SIGKILL:
        break
"""


@pytest.fixture
def home(tmp_path):
    return Path(shutil.copytree(STORED, tmp_path / "old"))


@pytest.fixture
def before(tmp_path):
    return contents(shutil.copytree(STORED, tmp_path / "untouched") / "cogloop.db")


def contents(file):
    """The `user_version`, and the rows of each table."""
    with closing(sqlite3.connect(file)) as connection:
        tables = connection.execute(
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND rootpage"
        ).fetchall()
        rows = {name: connection.execute(f'SELECT * FROM "{name}"').fetchall() for (name,) in tables}
        return connection.execute("PRAGMA user_version").fetchone()[0], rows


def test_a_new_home_has_the_schema_that_the_migrations_make(tmp_path, home):
    advice = "run `python -m cogloop.store.sqlite.migrations`"
    assert migrations.SCHEMA.read_text("utf-8") == migrated_schema(), advice
    schemas = []
    for folder in (tmp_path / "new", home):
        Database(folder).close()
        with closing(sqlite3.connect(folder / "cogloop.db")) as connection:
            schemas.append(set(connection.execute("SELECT type, name, sql FROM sqlite_schema")))
            assert connection.execute("PRAGMA foreign_key_check").fetchall() == []
    assert schemas[0] == schemas[1]
    assert not (tmp_path / "new" / "backups").exists()


def test_no_stored_value_names_a_module_and_each_payload_is_under_its_hash(home, before):
    Database(home).close()
    _, rows = contents(home / "cogloop.db")
    old_tag = re.compile(r'"\$": ?"[\w.]+:')
    assert old_tag.search(repr(before)) and not old_tag.search(repr(rows))
    payloads = dict(rows["payloads"])
    assert len(payloads) == len(before[1]["payloads"])
    assert all(payload_hash(text) == name for name, text in payloads.items() if '"$"' in text)
    referred = {name for *_, data in rows["events"] for name in re.findall(r'"hash":"(\w+)"', data)}
    assert referred and referred <= payloads.keys()
    assert all(json.loads(text) is not None for text in payloads.values())


def test_several_may_open_it_at_once_and_the_backup_is_the_home_as_it_was(home, before):
    with ThreadPoolExecutor(4) as pool:
        opened = list(pool.map(Database, [home] * 4))
    assert {len(database.runs.ids()) for database in opened} == {len(before[1]["runs"])}
    backup = home / "backups" / "format-1.db"
    assert opened[0].backups.paths() == [backup]
    assert contents(backup) == before
    assert backup in opened[0].backups.delete() and not list(backup.parent.iterdir())


def test_kills_along_the_way_lose_nothing(home, before, tmp_path):
    program = [sys.executable, "-c", KILLED_AGAIN_AND_AGAIN, home]
    *killed, last = map(int, subprocess.run(program, capture_output=True, check=True).stdout.split())
    assert len(killed) > 4 and set(killed) == {signal.SIGKILL} and last == 0
    assert contents(home / "backups" / "format-1.db") == before
    Database(tmp_path / "untouched").close()
    after, undisturbed = (contents(folder / "cogloop.db")[1] for folder in (home, tmp_path / "untouched"))
    assert after.keys() == undisturbed.keys()
    assert all(len(after[table]) == len(undisturbed[table]) for table in after)
    assert all(after[table] == undisturbed[table] for table in ("events", "payloads", "episodes", "habits"))


def test_a_step_cannot_commit_and_one_that_fails_leaves_the_home_as_it_was(home, before, monkeypatch):
    monkeypatch.setattr(conversations, "migrate", lambda db: db.commit())
    with pytest.raises(StorageError, match="from format 1 to format 2, and was left as it was"):
        Database(home)
    assert contents(home / "cogloop.db") == before


def test_without_a_backup_there_is_no_migration(home, before):
    (home / "backups").write_text("in the way")
    with pytest.raises(StorageError, match="Cannot back up"):
        Database(home)
    assert contents(home / "cogloop.db") == before


def test_a_newer_home_is_refused_by_its_format_and_left_untouched(home):
    with closing(sqlite3.connect(home / "cogloop.db")) as connection:
        connection.execute(f"PRAGMA user_version = {migrations.VERSION + 1}")

    def files():
        return {path: (path.stat().st_mode, path.is_file() and path.read_bytes()) for path in home.rglob("*")}

    untouched = files()
    with pytest.raises(StorageError, match=f"newer cogloop, in storage format {migrations.FORMAT + 1}"):
        Database(home)
    assert files() == untouched
