"""Bringing the index up to date with a source. An import that is interrupted goes on where it stopped."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from pathlib import PurePosixPath

from cogloop import limits
from cogloop.memory.forgetting import Forgotten
from cogloop.office.entities import Document
from cogloop.office.readers.blocks import Block, Sheet
from cogloop.office.readers.calendar_tables import read_calendar_rows
from cogloop.office.readers.calendars import read_calendar
from cogloop.office.readers.contact_tables import read_contact_rows
from cogloop.office.readers.contacts import cards_as_text, read_vcards
from cogloop.office.readers.documents import TABLES, document_of, read_blocks
from cogloop.office.readers.mail import MailPlace, read_mail
from cogloop.office.readers.mailboxes import messages
from cogloop.office.readers.problems import UNKNOWN_KIND, Report, Unreadable, skipping
from cogloop.office.sources import BATCH_BYTES, BATCH_PIECES, Delta, Kind, Source, SourcePiece, prefix_of
from cogloop.office.workspace import index
from cogloop.office.workspace.address_books import holds_own_cards, is_contact_table, is_received
from cogloop.office.workspace.detached import DetachedFiles
from cogloop.office.workspace.forgetting import without_forgotten
from cogloop.store.database import Database

Progress = Callable[[int, int, str], None]
"""Takes the bytes done, the bytes in all, and the file being read. It may raise, to stop the import."""


@dataclass
class Importer:
    database: Database
    workspace: int
    zone: tzinfo
    """For dates that name none."""
    setting: str
    """Files are read again when this changes."""
    forgotten: Forgotten
    detached: DetachedFiles

    def update(self, source: Source, progress: Progress | None = None) -> list[str]:
        """Read what is new or changed, and drop what is gone. Returns the problems that are not one piece's."""
        problems: list[str] = []
        done = 0
        try:
            for delta in source.changes(self.marks(source.prefix), self.forgotten.holds):
                total = done + delta.remaining
                for piece, position in self._read(delta.pieces):
                    if progress:
                        progress(min(done + position, total), total, piece.source)
                done += sum(piece.size for piece in delta.pieces)
                self._finish(delta)
                problems += delta.problems
        finally:
            self.settle()
        if progress and done:
            progress(done, done, "")
        return problems

    def marks(self, prefix: str) -> dict[str, str]:
        """Of a source's pieces. One that was not read to its end, or by other readers, has an empty mark."""
        states, own = self.database.indexed_files.states(self.workspace, prefix), f"{self.setting} "
        return {
            source: state.removeprefix(own) if state.startswith(own) else ""
            for source, state in states.items()
            if prefix or not prefix_of(source)
        }

    def problems(self) -> list[str]:
        """Of all the pieces."""
        return [
            f"{source}: {problem}" for source, problem in self.database.indexed_files.problems(self.workspace)
        ]

    def add(self, pieces: Sequence[SourcePiece]) -> None:
        for _ in self._read(pieces):
            pass

    def replace(self, source: str, piece: SourcePiece | None) -> bool:
        """Bring one piece up to date, and say whether it was not. None says that it is gone."""
        if self.marks(source).get(source) == (piece.mark if piece else None):
            return False
        if piece:
            self.add([piece])
        else:
            self.drop([source])
        self.settle()
        return True

    def drop(self, sources: Iterable[str]) -> None:
        self.database.indexed_files.delete(self.workspace, sources)

    def settle(self) -> None:
        index.settle(self.database, self.workspace)

    def _state(self, mark: str) -> str:
        return f"{self.setting} {mark}"

    def _finish(self, delta: Delta) -> None:
        if not (delta.gone or delta.marks):
            return
        files = self.database.indexed_files
        with self.database.transaction():
            self.drop(delta.gone)
            for folder, unread in delta.unread.items():
                files.set_unread(self.workspace, folder, unread)
            for folder, mark in delta.marks.items():
                files.put(self.workspace, folder, self._state(mark), [])

    def _read(self, group: Sequence[SourcePiece]) -> Iterator[tuple[SourcePiece, int]]:
        """Read files and store them together, yielding how far it has come."""
        if not group:
            return
        readings = [_Reading(file) for file in group]
        position = 0
        for reading in readings:
            yield reading.file, position
            for offset in self._items(reading):
                yield reading.file, position + offset
            position += reading.file.size
        with self.database.transaction():
            for reading in readings:
                self._store(reading, finished=True)

    def _items(self, reading: "_Reading") -> Iterator[int]:
        file = reading.file
        with skipping("it", reading.problems.append):
            if not file.size:
                if PurePosixPath(file.source).suffix:  # mail programs keep an empty file for an empty folder
                    raise Unreadable("it is empty")
                return
            kind = file.kind
            if kind is None:
                raise Unreadable(UNKNOWN_KIND)
            changed = datetime.fromtimestamp(file.modified, self.zone)
            place = MailPlace(file.source, changed, self.zone, self.detached.of(file.source))
            if kind == "mail":
                yield from self._mail(reading, place)
            else:
                items = _whole_file(file, kind, place, reading.problems.append)
                state = self._state(file.mark)
                reading.add([index.prepare(item, f"{state} {n}", n) for n, item in enumerate(items)])

    def _mail(self, reading: "_Reading", place: MailPlace) -> Iterator[int]:
        """Only the messages that are new are parsed, so a mailbox that grew costs little.

        One with a problem is stored under another digest, so that it is parsed again and its problem stays listed.
        """
        known = self.database.indexed_items.digests(self.workspace, place.source)
        stored_up_to = 0
        with reading.file.open() as opened:
            for number, raw in enumerate(messages(opened), 1):
                digest = f"{self.setting} {raw.digest}"
                label = f"message {number}"
                if digest in known:
                    reading.kept.add(digest)
                    continue
                noted: list[str] = []
                with skipping(label, reading.problems.append):
                    if mail := read_mail(raw, place, noted.append):
                        if flags := reading.file.mail_flags:
                            mail = mail.model_copy(update=flags)
                        label += f" ({mail.subject[:80]!r})" if mail.subject else ""
                        stored = f"{self.setting} in part {raw.digest}" if noted else digest
                        reading.add([index.prepare(mail, stored, raw.offset)])
                reading.problems += [f"{label}: {problem}" for problem in noted]
                if len(reading.pending) >= BATCH_PIECES or raw.offset - stored_up_to > BATCH_BYTES:
                    self._store(reading, finished=False)
                    stored_up_to = raw.offset
                    yield raw.offset

    def _store(self, reading: "_Reading", *, finished: bool) -> None:
        state = self._state(reading.file.mark) if finished else ""
        with self.database.transaction():
            self.forgotten.refresh()  # another process may have forgotten something while this was read
            if self.forgotten:
                if self.forgotten.holds(reading.file.source):
                    reading.pending.clear()
                    return
                reading.pending = list(without_forgotten(reading.pending, self.forgotten))
                reading.problems[:] = [p for p in reading.problems if not self.forgotten.holds(p)]
            file = self.database.indexed_files.put(
                self.workspace, reading.file.source, state, reading.problems
            )
            for prepared in reading.pending:
                index.add(self.database, self.workspace, file, prepared)
            reading.pending.clear()
            if finished:
                self.database.indexed_items.keep_only(file, reading.kept)


class _Reading:
    def __init__(self, file: SourcePiece) -> None:
        self.file = file
        self.pending: list[index.Prepared] = []
        self.kept: set[str] = set()
        self.problems: list[str] = []

    def add(self, items: list[index.Prepared]) -> None:
        self.pending += items
        self.kept.update(item.digest for item in items)


def _whole_file(file: SourcePiece, kind: Kind, place: MailPlace, report: Report) -> Sequence[index.Item]:
    data = file.read()
    if kind == "calendar":
        return read_calendar(data, file.source, report)
    if kind == "contacts":
        cards = read_vcards(data, file.source, report)
        if prefix_of(file.source) or holds_own_cards(file.source):
            return cards
        report(
            "read it as a document, since it lies among files from others; to trust it, move it to contacts/"
        )
        title = PurePosixPath(file.source).stem
        return [Document(source=file.source, title=title, text=cards_as_text(cards), at=place.changed)]
    suffix = PurePosixPath(file.source).suffix.lower()
    blocks = read_blocks(data, suffix, report)
    items: list[index.Item] = []
    others = []
    for block in blocks:
        held, is_all = _held(block, file.source, report) if suffix in TABLES else ([], False)
        items += held
        if not is_all:
            others.append(block)
    if blocks and not others:
        return items
    return [*items, document_of(others, file.source, place.changed, place.zone, report)]


def _held(block: Block, source: str, report: Report) -> tuple[Sequence[index.Item], bool]:
    """The user's own events or contacts in a table, and whether they are all that it holds."""
    if not isinstance(block, Sheet) or is_received(source):
        return [], False
    held: Sequence[index.Item] | None = read_calendar_rows(block.grid, source, report)
    is_all = bool(held)
    if not held:
        people, layout = read_contact_rows(block.grid.rows, source)
        held = people if is_contact_table(source, layout) else []
        is_all = bool(held) and layout != "mixed"
    if is_all and block.grid.cut:
        report(f"read only the first {limits.TABLE_ROWS:,} rows")
    return held, is_all
