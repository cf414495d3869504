"""The tables of the current format, as data. PostgreSQL's are made from these, and a home is copied by them."""

import re
from contextlib import closing
from functools import cache
from graphlib import TopologicalSorter
from sqlite3 import Connection
from typing import Any, NamedTuple

from cogloop.store.sqlite import migrations
from cogloop.store.sqlite.connection import connect


class ColumnLayout(NamedTuple):
    type: str
    required: bool
    default: str | None
    """In SQL."""
    parent: str | None
    """The table whose row it refers to, and is deleted with."""


class IndexLayout(NamedTuple):
    columns: tuple[str, ...]
    unique: bool
    where: str


class TableLayout(NamedTuple):
    columns: dict[str, ColumnLayout]
    key: tuple[str, ...]
    """What its rows are ordered by: its primary key, or else `rowid`."""
    numbered: bool
    """Its key is one integer that the database gives out."""
    indexes: list[IndexLayout]
    first_rows: list[tuple[Any, ...]]


@cache
def table_layouts() -> dict[str, TableLayout]:
    """By name, with each table after those that it refers to. The full-text index is not among them."""
    with closing(connect(None)) as model:
        migrations.create(model)
        tables = model.execute(
            "SELECT name, wr FROM pragma_table_list"
            " WHERE schema = 'main' AND type = 'table' AND name NOT GLOB 'sqlite_*' ORDER BY name"
        )
        found = {name: _table(model, name, without_rowid) for name, without_rowid in tables.fetchall()}
    parents = {name: [c.parent for c in table.columns.values() if c.parent] for name, table in found.items()}
    return {name: found[name] for name in TopologicalSorter(parents).static_order()}


def _table(model: Connection, name: str, without_rowid: bool) -> TableLayout:
    parents = dict(model.execute('SELECT "from", "table" FROM pragma_foreign_key_list(?)', [name]))
    declared = model.execute('SELECT name, type, "notnull", dflt_value, pk FROM pragma_table_info(?)', [name])
    columns, primary = {}, {}
    for column, kind, required, default, place in declared:
        columns[column] = ColumnLayout(kind, bool(required), default, parents.get(column))
        if place:
            primary[place] = column
    key = tuple(primary[place] for place in sorted(primary))
    is_rowid = len(key) == 1 and columns[key[0]].type == "INTEGER"
    return TableLayout(
        columns,
        key if without_rowid or is_rowid else ("rowid",),
        not without_rowid,
        _indexes(model, name),
        model.execute(f'SELECT * FROM "{name}"').fetchall(),
    )


def _indexes(model: Connection, table: str) -> list[IndexLayout]:
    found = []
    listed = 'SELECT name, "unique", sql FROM pragma_index_list(?) LEFT JOIN sqlite_schema USING (name) ORDER BY name'
    for name, unique, sql in model.execute(listed, [table]).fetchall():
        columns = tuple(
            column for (column,) in model.execute("SELECT name FROM pragma_index_info(?)", [name])
        )
        where = re.search(r"\bWHERE\b.*", sql or "", re.DOTALL)
        found.append(IndexLayout(columns, bool(unique), where[0] if where else ""))
    return found
