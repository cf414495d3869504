"""Copying a whole home into an empty one, whichever database each has."""

import shutil
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import Any, NamedTuple

from cogloop.errors import InputError, StorageError
from cogloop.store.address import FILE_NAME
from cogloop.store.connection import Connection, quoted
from cogloop.store.files import make_private_folder
from cogloop.store.fulltext import LONGEST_TERM, FullText
from cogloop.store.home_files import SHARED
from cogloop.store.parts import StoreParts
from cogloop.store.sqlite.layout import TableLayout, table_layouts

_BATCH = 1000
_CHECKPOINTS = "lab"
"""They serve one machine, so they go from folder to folder."""
_MADE_AGAIN = (FILE_NAME, "attempts", "backups", "chroma", "locks", "outbox.lock")
_FILLED_BY_TRIGGERS = "cache_unsettled"


class CopyReport(NamedTuple):
    rows: dict[str, int]
    """For each table."""
    files: list[str]
    left: list[str]
    """The tables and files that somebody else has put in the home, which are not copied."""


def copy_home(source: StoreParts, target: StoreParts) -> CopyReport:
    """Copy the source as it stands at one moment, and read all of it back before the target commits.

    Raises `InputError` if the target is in use, and `StorageError` if it would differ. It then has no rows.
    """
    if source.files.folder.resolve() == target.files.folder.resolve():
        raise InputError("These are one and the same home.")
    tables = dict(sorted(table_layouts().items(), key=lambda table: table[0] == _FILLED_BY_TRIGGERS))
    reading, writing = source.connection, target.connection
    with reading.transaction(still_journal=True), writing.transaction(still_journal=True):
        for name, table in tables.items():
            if writing.query(f"{_select(name, table)} LIMIT 2") not in ([], table.first_rows):
                raise InputError(
                    f"The target is in use: it has {name}. Copy into a new folder or an empty database."
                )
        files, left = _files(source, target)
        rows = {name: _copy_table(name, table, reading, writing) for name, table in tables.items()}
        writing.set_counters(reading.counters())
        for terms in source.fulltext.all():
            target.fulltext.add(*terms)

        for name, table in tables.items():
            _compare(name, reading.stream(_select(name, table)), writing.stream(_select(name, table)))
        _compare("the full-text index", _terms(source.fulltext), _terms(target.fulltext))
        for name in files:
            _copy_file(name, source, target)
        left += [f"the table {table.name}" for table in reading.tables() if table.name not in tables]
    return CopyReport(rows, files, left)


def _copy_table(name: str, table: TableLayout, reading: Connection, writing: Connection) -> int:
    """Rows keep their order. They keep their numbers too, unless they have only a `rowid`."""
    columns, places = ", ".join(map(quoted, table.columns)), ", ".join("?" * len(table.columns))
    writing.query(f"DELETE FROM {name}")
    rows, count = reading.stream(_select(name, table)), 0
    while batch := list(islice(rows, _BATCH)):
        writing.write_many(f"INSERT INTO {name} ({columns}) VALUES ({places})", batch)
        count += len(batch)
    return count


def _select(name: str, table: TableLayout) -> str:
    return f"SELECT {', '.join(map(quoted, table.columns))} FROM {name} ORDER BY {', '.join(table.key)}"


def _terms(index: FullText) -> Iterator[tuple[Any, ...]]:
    for passage, heading, text, kind in index.all():
        yield passage, kind, *([term[:LONGEST_TERM] for term in part.split()] for part in (heading, text))


def _compare(what: str, original: Iterable[Any], copy: Iterable[Any]) -> None:
    if any(one != other for one, other in zip_longest(original, copy)):
        raise StorageError(f"The copy of {what} differs from the original, so the copy was undone.")


def _files(source: StoreParts, target: StoreParts) -> tuple[list[str], list[str]]:
    """The names of those to copy, and of those to leave."""
    source.files.refresh()
    home = source.files.folder
    ours = [top for top in sorted(home.iterdir()) if top.name in (*SHARED, _CHECKPOINTS)]
    found = [
        path for top in ours for path in (top, *sorted(top.rglob("*"))) if "__pycache__" not in path.parts
    ]
    files = [path.relative_to(home).as_posix() for path in found if path.is_file()]
    for name in files:
        if (there := target.files.path(name)).exists() and there.read_bytes() != (home / name).read_bytes():
            raise InputError(f"The target is in use: it has another {name}.")
    left = [top for top in sorted(home.iterdir()) if top not in ours and not top.name.startswith(_MADE_AGAIN)]
    left += [path for path in found if path not in ours and path.is_symlink() and not path.is_file()]
    return files, list(map(str, left))


def _copy_file(name: str, source: StoreParts, target: StoreParts) -> None:
    original = source.files.folder / name
    if name.startswith(f"{_CHECKPOINTS}/"):
        shutil.copy2(original, make_private_folder((target.files.folder / name).parent))
        return
    content = original.read_bytes()
    target.files.write(name, content, original.stat().st_mtime_ns)
    _compare(name, [content], [target.files.read(name)])
