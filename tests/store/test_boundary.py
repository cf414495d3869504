"""SQL and connections stay in `store`, so that the layers above do not know which database they have."""

import re
import sqlite3
from pathlib import Path

import cogloop
from cogloop.store.connection import Connection
from cogloop.store.database import Database

PACKAGE = Path(cogloop.__file__).parent
SQL = re.compile(
    r"\b(import|from) (sqlite3|sqlite_utils|psycopg)\b|store\.(\w+\.)?connection"
    r"|\.execute(many|script)\(|transaction\(\) as\b"
    r"|\b(SELECT .+ FROM|INSERT (OR \w+ )?INTO|UPDATE \S+ SET|DELETE FROM|CREATE (VIRTUAL )?TABLE|PRAGMA) "
)


def test_no_other_module_holds_sql_or_imports_a_driver():
    holding = {
        path.relative_to(PACKAGE) for path in PACKAGE.rglob("*.py") if SQL.search(path.read_text("utf-8"))
    }
    assert Path("store/tables/runs.py") in holding
    assert [path for path in holding if path.parts[0] != "store"] == []


def test_a_database_hands_out_no_connection():
    database = Database()
    for name, part in vars(database).items():
        holder = getattr(part, "__self__", part)
        assert name.startswith("_") or not isinstance(holder, Connection | sqlite3.Connection), name
    with database.transaction() as given:
        assert given is None
