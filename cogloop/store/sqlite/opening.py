"""Opening a database: check whose it is, that it is whole, and bring it to the current format."""

from pathlib import Path

from cogloop.errors import InputError, StorageError
from cogloop.store.address import FILE_NAME
from cogloop.store.files import PRIVATE_FOLDER
from cogloop.store.home_files import HomeFiles
from cogloop.store.locks import FileLocks
from cogloop.store.outages import Outages
from cogloop.store.parts import StoreParts
from cogloop.store.privacy import close_home, create_privately
from cogloop.store.sqlite import migrations
from cogloop.store.sqlite.backups import Backups
from cogloop.store.sqlite.connection import SqliteConnection
from cogloop.store.sqlite.fulltext import Fts5Index
from cogloop.store.sqlite.health import checked_sqlite_version
from cogloop.store.sqlite.runs import SqliteRunTable

CHECKED_BYTES = 64 * 1024 * 1024
"""A larger file takes too long to check at each start; damage in it is reported when it is reached."""


def open_sqlite(folder: Path | None) -> StoreParts:
    """The home in a folder, which is made if need be; or without one, a database in memory."""
    if folder is not None:
        try:
            folder.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot use {folder} as a home: {error.strerror}.") from error
    connection, files = _connect(folder and folder / FILE_NAME), HomeFiles(folder)
    fulltext, runs = Fts5Index(connection), SqliteRunTable(connection)
    return StoreParts(folder, connection, fulltext, runs, FileLocks(files), files, Outages())


def _connect(path: Path | None) -> SqliteConnection:
    """Raises `StorageError`, and changes nothing, if the file is another program's, newer or damaged."""
    checked_sqlite_version()
    if path:
        create_privately(path)
    connection = SqliteConnection(path)
    try:
        version = _version(connection)
        if version and path and path.stat().st_size <= CHECKED_BYTES:
            connection.check_tables()
        if path:
            close_home(path)
        connection.make_durable()
        if version < migrations.VERSION:
            _upgrade(connection)
        connection.query("PRAGMA foreign_keys = ON")
    except BaseException:
        connection.close()
        raise
    return connection


def _version(connection: SqliteConnection) -> int:
    ((version, owner, tables),) = connection.query(
        "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_schema)"
        " FROM pragma_user_version, pragma_application_id"
    )
    if tables and owner != migrations.APPLICATION_ID:
        raise StorageError(f"{connection.path} is not a cogloop database and was left untouched.")
    if version > migrations.VERSION:
        raise StorageError(
            f"{connection.path} was written by a newer cogloop, in storage format "
            f"{migrations.format_of(version)} (user_version {version}), and was left untouched. "
            f"This one reads up to format {migrations.FORMAT}. Upgrade cogloop."
        )
    return int(version)


def _upgrade(connection: SqliteConnection) -> None:
    # The write lock is held from before the backup to the commit, so the backup misses nothing.
    with connection.transaction():
        version = _version(connection)  # another process may have migrated while this one waited
        if version == 0:
            migrations.create(connection.raw)
        elif version < migrations.VERSION:
            old = migrations.format_of(version)
            Backups(connection.path).make(old)
            try:
                migrations.migrate(connection.raw, version)
            except Exception as error:
                raise StorageError(
                    f"{connection.path} could not be upgraded from format {old} to format {migrations.FORMAT}, "
                    f"and was left as it was: {error}."
                ) from error
