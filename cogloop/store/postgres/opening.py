"""Opening a shared home: check whose it is, and make its tables if it is new."""

from platformdirs import user_state_path

from cogloop.errors import InputError, StorageError
from cogloop.store.address import DatabaseUrl
from cogloop.store.attempts import SharedAttempts
from cogloop.store.files import make_private_folder
from cogloop.store.parts import StoreParts
from cogloop.store.postgres.connection import PostgresConnection
from cogloop.store.postgres.files import SharedFiles
from cogloop.store.postgres.fulltext import ArrayIndex
from cogloop.store.postgres.jobs import SharedJobs
from cogloop.store.postgres.link import Link
from cogloop.store.postgres.locks import SharedLocks
from cogloop.store.postgres.outages import SharedOutages
from cogloop.store.postgres.runs import PostgresRunTable
from cogloop.store.postgres.schema import SCHEMA, creation_script
from cogloop.store.sqlite.layout import table_layouts
from cogloop.store.sqlite.migrations import FORMAT

# The first stores any text, and the second does not look at it.
_ENCODINGS = ("UTF8", "SQL_ASCII")


def open_postgres(url: DatabaseUrl, create: bool) -> StoreParts:
    """Raises `StorageError`, and changes nothing, if the schema is another program's or a newer cogloop's."""
    link = Link(url)
    connection, locks = PostgresConnection(link), SharedLocks(link)
    try:
        if (home := _home(link)) is None:
            if not create:
                raise InputError(f"There is no home in {url}.")
            with connection.transaction():  # another machine may have made it while this one waited
                home = _home(link) or _create(link, connection)
        id, storage_format = home
        if storage_format != FORMAT:  # the first that PostgreSQL has had is 2
            raise StorageError(
                f"{url} was written by another cogloop, in storage format {storage_format}, and was left"
                f" untouched. This one reads format {FORMAT}. Upgrade cogloop."
            )
        folder = make_private_folder(user_state_path("cogloop") / "homes" / id)
        files = SharedFiles(folder, connection)
        files.refresh()
    except BaseException:
        connection.close()
        raise
    runs = PostgresRunTable(connection, link, locks)
    return StoreParts(
        folder,
        connection,
        ArrayIndex(connection),
        runs,
        locks,
        files,
        SharedOutages(connection),
        SharedJobs(connection, link),
        SharedAttempts(folder),
    )


def _home(link: Link) -> tuple[str, int] | None:
    """Its id and its format, or None if the schema is absent or empty."""
    rows = link.persist("SELECT tablename FROM pg_tables WHERE schemaname = $1", [SCHEMA])
    if not rows:
        return None
    if not {("home",), ("events",)}.issubset(rows):
        raise StorageError(
            f"The schema {SCHEMA} of {link.url} is not a cogloop home, and was left untouched."
        )
    ((id, storage_format),) = link.persist(f"SELECT id::text, format FROM {SCHEMA}.home")
    return id, storage_format


def _create(link: Link, connection: PostgresConnection) -> tuple[str, int]:
    ((encoding,),) = link.run("SHOW server_encoding")
    if encoding not in _ENCODINGS:
        raise StorageError(
            f"{link.url} has the encoding {encoding}. Use a database made with ENCODING 'UTF8'."
        )
    # IF NOT EXISTS would need the right to make a schema, even where one was made for this role.
    if not link.run("SELECT 1 FROM pg_namespace WHERE nspname = $1", [SCHEMA]):
        link.run(f"CREATE SCHEMA {SCHEMA}")
    link.run(creation_script())
    for name, table in table_layouts().items():
        connection.write_many(
            f"INSERT INTO {name} VALUES ({', '.join('?' * len(table.columns))})", table.first_rows
        )
    ((id,),) = link.run("INSERT INTO home (format) VALUES ($1) RETURNING id::text", [FORMAT])
    return id, FORMAT
