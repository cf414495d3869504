import sqlite3
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cogloop import Clock, Memory
from cogloop.errors import CogloopError, InputError, StorageError
from cogloop.store.database import Database
from cogloop.store.journal import StoredEntry, open_journal

plain = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.text()
    | st.binary()
    | st.floats(allow_nan=False)
    | st.dates()
)
values = st.recursive(
    plain,
    lambda inner: (
        st.lists(inner) | st.tuples(inner) | st.dictionaries(st.sampled_from(["$", "hash", "a", 1]), inner)
    ),
    max_leaves=12,
)


@given(values)
def test_the_journal_gives_back_what_it_was_given(tmp_path_factory, value):
    database = Database(tmp_path_factory.getbasetemp() / "journal")
    journal = open_journal(database)
    event = StoredEntry(
        f"run-{len(journal.runs())}", 1, "result", 0.0, {"value": value, "large": [value] * 200}
    )
    journal.append([event], 0)
    assert journal.events(event.run) == [event]
    database.close()


def test_the_second_of_two_writers_of_a_run_fails(tmp_path):
    first, second = open_journal(Database(tmp_path)), open_journal(Database(tmp_path))
    event = StoredEntry("r", 0, "note", 0.0, {"name": "caf\udce9"})
    first.append([event], 0)
    first.append([event], 1)
    with pytest.raises(CogloopError, match="advanced elsewhere"):
        second.append([event], 1)
    assert second.events("r") == [event, event]
    with pytest.raises(InputError, match="no run 'x'"):
        second.events("x")


def test_another_programs_database_is_left_untouched(tmp_path):
    with sqlite3.connect(tmp_path / "cogloop.db") as connection:
        connection.execute("CREATE TABLE theirs (x)")
    before = (tmp_path / "cogloop.db").read_bytes()
    with pytest.raises(StorageError, match="not a cogloop database"):
        Database(tmp_path)
    assert (tmp_path / "cogloop.db").read_bytes() == before


def test_a_clock_set_to_the_same_time_twice_goes_on_from_the_last_event(tmp_path):
    start = datetime(2026, 1, 5, 9, tzinfo=ZoneInfo("UTC"))
    open_journal(Database(tmp_path)).append([StoredEntry("r", 0, "note", start.timestamp() + 300, {})], 0)
    assert Memory(tmp_path, clock=Clock(start)).clock.now() >= start + timedelta(seconds=300)
    assert Memory(tmp_path, clock=Clock(start - timedelta(days=1))).clock.now() < start
