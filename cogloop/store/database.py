"""Everything that a home stores, behind one small interface for each thing."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from cogloop.errors import InputError
from cogloop.store.files import PRIVATE_FOLDER
from cogloop.store.sqlite.accounts import AccountTable
from cogloop.store.sqlite.backups import Backups
from cogloop.store.sqlite.calendar_changes import CalendarChangeTable
from cogloop.store.sqlite.calendar_uploads import CalendarUploadTable
from cogloop.store.sqlite.completions import CompletionTable
from cogloop.store.sqlite.conversations import ConversationTable
from cogloop.store.sqlite.council_cases import CouncilCaseTable
from cogloop.store.sqlite.entities import EntityTable
from cogloop.store.sqlite.episodes import EpisodeTable
from cogloop.store.sqlite.erasing import Eraser
from cogloop.store.sqlite.evidence import EvidenceTable
from cogloop.store.sqlite.examples import ExampleTable
from cogloop.store.sqlite.facts import FactTable
from cogloop.store.sqlite.forgotten import ForgottenTable
from cogloop.store.sqlite.habits import HabitTable
from cogloop.store.sqlite.health import check_file
from cogloop.store.sqlite.indexed_files import IndexedFileTable
from cogloop.store.sqlite.indexed_items import IndexedItemTable
from cogloop.store.sqlite.indexed_mail import IndexedMailTable
from cogloop.store.sqlite.lessons import LessonTable
from cogloop.store.sqlite.opening import open_database
from cogloop.store.sqlite.passages import PassageTable
from cogloop.store.sqlite.routers import RouterTable
from cogloop.store.sqlite.runs import RunTable
from cogloop.store.sqlite.sent_mail import SentMailTable
from cogloop.store.sqlite.sleep import SleepTable
from cogloop.store.sqlite.typed_lines import TypedLineTable
from cogloop.store.sqlite.vectors import VectorTable
from cogloop.store.sqlite.workspaces import WorkspaceTable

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
