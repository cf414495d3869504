"""Everything that a home stores, behind one small interface for each thing."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from cogloop.errors import InputError
from cogloop.store.files import PRIVATE_FOLDER
from cogloop.store.sqlite.backups import Backups
from cogloop.store.sqlite.health import check_file
from cogloop.store.sqlite.opening import open_database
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
from cogloop.store.tables.runs import RunTable
from cogloop.store.tables.sent_mail import SentMailTable
from cogloop.store.tables.sleep import SleepTable
from cogloop.store.tables.typed_lines import TypedLineTable
from cogloop.store.tables.utilities import UtilityTable
from cogloop.store.tables.vectors import VectorTable
from cogloop.store.tables.workspaces import WorkspaceTable

FILE_NAME = "cogloop.db"


class Database:
    """A database in the current format: under `home`, or in memory without one. Threads may share it."""

    def __init__(self, home: str | Path | None = None) -> None:
        self.home = None if home is None else Path(home).expanduser().absolute()
        self.path = None if self.home is None else self.home / FILE_NAME
        if self.home is not None:
            try:
                self.home.mkdir(mode=PRIVATE_FOLDER, parents=True, exist_ok=True)
            except OSError as error:
                raise InputError(f"Cannot use {self.home} as a home: {error.strerror}.") from error
        self._connection = connection = open_database(self.path)

        self.backups = Backups(self.path)
        self.runs = RunTable(connection)
        self.conversations = ConversationTable(connection)
        self.completions = CompletionTable(connection)

        self.episodes = EpisodeTable(connection)
        self.vectors = VectorTable(connection)
        self.entities = EntityTable(connection)
        self.facts = FactTable(connection)
        self.sleep = SleepTable(connection)
        self.forgotten = ForgottenTable(connection)
        self.erasing = Eraser(connection)

        self.habits = HabitTable(connection)
        self.lessons = LessonTable(connection)
        self.examples = ExampleTable(connection)
        self.evidence = EvidenceTable(connection)
        self.utilities = UtilityTable(connection)
        self.chunks = ChunkTable(connection)
        self.routers = RouterTable(connection)
        self.council_cases = CouncilCaseTable(connection)
        self.typed_lines = TypedLineTable(connection)

        self.workspaces = WorkspaceTable(connection)
        self.sent_mail = SentMailTable(connection)
        self.calendar_changes = CalendarChangeTable(connection)
        self.calendar_uploads = CalendarUploadTable(connection)
        self.accounts = AccountTable(connection)
        self.indexed_files = IndexedFileTable(connection)
        self.indexed_items = IndexedItemTable(connection)
        self.indexed_mail = IndexedMailTable(connection)
        self.passages = PassageTable(connection)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All that is stored inside it is kept, or none. A nested transaction joins the outer one."""
        with self._connection.transaction():
            yield

    def rehearsal(self) -> AbstractContextManager[None]:
        """A transaction that is always undone, for a dry run."""
        return self._connection.rehearsal()

    def check(self) -> None:
        """Read the whole database, however large, and raise `StorageError` if it is damaged."""
        check_file(self._connection)

    def close(self) -> None:
        self._connection.close()
