"""Everything that a home stores, behind one small interface for each thing."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from cogloop.errors import InputError, require
from cogloop.store.address import FILE_NAME, DatabaseUrl, HomeAddress, address_of, is_unused
from cogloop.store.copying import CopyReport, copy_home
from cogloop.store.parts import StoreParts
from cogloop.store.sqlite.backups import Backups
from cogloop.store.sqlite.opening import open_sqlite
from cogloop.store.tables.accounts import AccountTable
from cogloop.store.tables.calendar_changes import CalendarChangeTable
from cogloop.store.tables.calendar_uploads import CalendarUploadTable
from cogloop.store.tables.chunks import ChunkTable
from cogloop.store.tables.completions import CompletionTable
from cogloop.store.tables.conversations import ConversationTable
from cogloop.store.tables.council_cases import CouncilCaseTable
from cogloop.store.tables.entities import EntityTable
from cogloop.store.tables.episodes import EpisodeTable
from cogloop.store.tables.erasing import Eraser
from cogloop.store.tables.evidence import EvidenceTable
from cogloop.store.tables.examples import ExampleTable
from cogloop.store.tables.facts import FactTable
from cogloop.store.tables.forgotten import ForgottenTable
from cogloop.store.tables.habits import HabitTable
from cogloop.store.tables.indexed_files import IndexedFileTable
from cogloop.store.tables.indexed_items import IndexedItemTable
from cogloop.store.tables.indexed_mail import IndexedMailTable
from cogloop.store.tables.lessons import LessonTable
from cogloop.store.tables.passages import PassageTable
from cogloop.store.tables.routers import RouterTable
from cogloop.store.tables.sent_mail import SentMailTable
from cogloop.store.tables.sleep import SleepTable
from cogloop.store.tables.typed_lines import TypedLineTable
from cogloop.store.tables.utilities import UtilityTable
from cogloop.store.tables.vectors import VectorTable
from cogloop.store.tables.workspaces import WorkspaceTable


class Database:
    """A database in the current format: in a folder, at a PostgreSQL URL, or in memory. Threads may share it."""

    def __init__(self, home: str | HomeAddress | None = None, *, create: bool = True) -> None:
        """Without `create`, a home that is not there yet raises `InputError`."""
        address = None if home is None else address_of(home)
        self.address = address.absolute() if isinstance(address, Path) else address
        """What opens this home again, and names it to the user."""
        self._parts = _open(self.address, create)
        self._connection = connection = self._parts.connection
        fulltext = self._parts.fulltext
        self.home = self._parts.folder
        """Its folder on this machine. That of a shared home holds only copies and caches."""
        self.path = self.address / FILE_NAME if isinstance(self.address, Path) else None

        self.backups = Backups(self.path)
        self.files, self.locks, self.outages = self._parts.files, self._parts.locks, self._parts.outages
        self.runs, self.jobs, self.attempts = self._parts.runs, self._parts.jobs, self._parts.attempts
        self.conversations = ConversationTable(connection)
        self.completions = CompletionTable(connection)

        self.episodes = EpisodeTable(connection)
        self.vectors = VectorTable(connection)
        self.entities = EntityTable(connection)
        self.facts = FactTable(connection)
        self.sleep = SleepTable(connection)
        self.forgotten = ForgottenTable(connection)
        self.erasing = Eraser(connection, fulltext)

        self.habits = HabitTable(connection)
        self.lessons = LessonTable(connection)
        self.examples = ExampleTable(connection)
        self.evidence = EvidenceTable(connection)
        self.utilities = UtilityTable(connection)
        self.chunks = ChunkTable(connection)
        self.routers = RouterTable(connection)
        self.council_cases = CouncilCaseTable(connection)
        self.typed_lines = TypedLineTable(connection)

        self.workspaces = WorkspaceTable(connection, self.home)
        self.sent_mail = SentMailTable(connection)
        self.calendar_changes = CalendarChangeTable(connection)
        self.calendar_uploads = CalendarUploadTable(connection)
        self.accounts = AccountTable(connection)
        self.indexed_files = IndexedFileTable(connection)
        self.indexed_items = IndexedItemTable(connection)
        self.indexed_mail = IndexedMailTable(connection, fulltext)
        self.passages = PassageTable(connection, fulltext)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is stored inside it is kept, or none. A nested transaction joins the outer one."""
        with self._connection.transaction():
            yield

    def rehearsal(self) -> AbstractContextManager[None]:
        """A transaction that is always undone, for a dry run."""
        return self._connection.rehearsal()

    def others_version(self) -> object:
        """Differs after another process has stored something, so that what was read before may be out of date."""
        return self._connection.others_version()

    def check(self) -> None:
        """Raise `StorageError` if the database is damaged. It may read all of it."""
        self._connection.check()

    def size(self) -> int:
        """In bytes."""
        return self._connection.size()

    def copy_to(self, target: "Database") -> CopyReport:
        """Copy the whole home into an empty one, and check the copy."""
        return copy_home(self._parts, target._parts)

    def close(self) -> None:
        self._connection.close()


def _open(address: HomeAddress | None, create: bool) -> StoreParts:
    if not isinstance(address, DatabaseUrl):
        if address and not create and is_unused(address):
            raise InputError(f"There is no home in {address}.")
        return open_sqlite(address)
    require("psycopg", "postgres")
    from cogloop.store.postgres.opening import open_postgres

    return open_postgres(address, create)
