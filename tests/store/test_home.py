"""A home is private, and stays sound while several connections use it."""

import os
import shutil
import sqlite3
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from cogloop.errors import StorageError
from cogloop.store.database import Database
from cogloop.store.locks import try_lock
from cogloop.store.sqlite import connection, health

STORED = Path(__file__).parents[1] / "homes" / "full" / "stored" / "home"


@pytest.fixture
def no_umask():
    earlier = os.umask(0)
    yield
    os.umask(earlier)


def open_to_others(home):
    return {str(path.relative_to(home)) for path in [home, *home.rglob("*")] if path.stat().st_mode & 0o077}


def test_a_home_in_a_folder_that_was_open_is_private_while_it_is_in_use(tmp_path, no_umask):
    home = tmp_path / "made before"
    home.mkdir()
    database = Database(home)
    database.conversations.append("desk", "run")
    with try_lock(home, "run"):
        assert len(list(home.rglob("*"))) == 6
        assert open_to_others(home) == set()


def test_an_older_home_is_closed_but_not_the_users_own_files_nor_what_a_link_leads_to(tmp_path, no_umask):
    home = shutil.copytree(STORED, tmp_path / "old")
    for path in [home, *home.rglob("*")]:
        path.chmod(0o755)
    (tmp_path / "elsewhere").touch()
    (home / "outbox" / "link").symlink_to(tmp_path / "elsewhere")
    with closing(Database(home)):
        left = open_to_others(home)
    assert {name for name in left if not name.startswith(("prompts", "councils"))} == {"outbox/link"}


def test_a_folder_that_everybody_shares_stays_shared(tmp_path):
    tmp_path.chmod(0o1777)
    Database(tmp_path).close()
    assert stat.S_IMODE(tmp_path.stat().st_mode) == 0o1777
    assert open_to_others(tmp_path) == {"."}


def test_a_lock_has_one_holder_and_leaves_no_file(tmp_path):
    def contend(_):
        with try_lock(tmp_path, "run") as is_held:
            if is_held:
                (tmp_path / "inside").mkdir()  # it raises for a second holder
                (tmp_path / "inside").rmdir()
            return is_held

    with try_lock(tmp_path, "run") as first, try_lock(tmp_path, "other") as other:
        assert (first, other, contend(0), contend(0)) == (True, True, False, False)
    with ThreadPoolExecutor(3) as pool:
        assert any(list(pool.map(contend, range(200))))
    assert {path.name for path in (tmp_path / "locks").iterdir()} <= {"gate"}


def test_a_busy_home_opens_and_a_write_that_waits_too_long_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "LOCK_WAIT_SECONDS", 0.0)
    with Database(tmp_path).transaction():
        second = Database(tmp_path)
        for write in (second.check, lambda: second.conversations.append("desk", "run")):
            with pytest.raises(StorageError, match="is busy"):
                write()
    second.check()


def test_damage_in_any_table_is_found_at_the_start(tmp_path):
    Database(tmp_path).close()
    file = tmp_path / "cogloop.db"
    with closing(sqlite3.connect(file)) as raw:
        ((size,),) = raw.execute("PRAGMA page_size")
        pages = [page for (page,) in raw.execute("SELECT rootpage FROM sqlite_schema WHERE rootpage")]
    whole = file.read_bytes()
    for page in pages:
        file.write_bytes(whole[: (page - 1) * size] + b"\xff" * size + whole[page * size :])
        with pytest.raises(StorageError, match="is damaged"):
            Database(tmp_path)


def test_an_old_sqlite_is_refused_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    health.checked_sqlite_version.cache_clear()
    with pytest.raises(StorageError, match=r"needs SQLite 3\.37 or later"):
        Database(tmp_path / "new")
    assert not (tmp_path / "new" / "cogloop.db").exists()


def test_the_log_stays_short_and_is_checkpointed_only_while_nobody_can_write(tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "LOG_BYTES", 100_000)
    file, could_write = tmp_path / "any.db", []

    def try_to_write(statement):
        if "wal_checkpoint" in statement:
            with closing(sqlite3.connect(file, timeout=0)) as other:
                could_write.append(False)
                other.execute("BEGIN IMMEDIATE")
                could_write[-1] = True

    writer = connection.SqliteConnection(file)
    writer.make_durable()
    writer.raw.set_trace_callback(try_to_write)
    assert writer.query("PRAGMA wal_autocheckpoint") == [(0,)]
    writer.query("CREATE TABLE filler (data)")
    for turn in range(40):
        if turn < 20:
            writer.query("INSERT INTO filler VALUES " + ", ".join(["(zeroblob(150))"] * 70))
        else:
            writer.write_many("INSERT INTO filler VALUES (zeroblob(?))", [[10_000]])
        assert (tmp_path / "any.db-wal").stat().st_size < 150_000
    assert 2 < len(could_write) < 20 and not any(could_write)
