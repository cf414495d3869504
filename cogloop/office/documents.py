"""Reading documents with no home and no index, for skills of your own."""

import logging
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path

from cogloop.errors import InputError
from cogloop.office.entities import Document
from cogloop.office.readers.documents import read_document, readable
from cogloop.office.readers.problems import UNKNOWN_KIND, Report, Unreadable, skipping
from cogloop.office.workspace.scan import File, scan
from cogloop.store.clock import Clock

log = logging.getLogger(__name__)


def read_documents(path: str | Path, report: Callable[[str], None] = log.warning) -> Iterator[Document]:
    """The text and tables of one file, or of every document in a folder and below it.

    `report` is given a sentence, starting with the file's name, for whatever is skipped or had to be guessed.
    In a folder, files of other kinds are passed over in silence.
    """
    path = Path(path).expanduser()
    if path.is_dir():
        return _read((file for file in scan(path, None, report) if readable(file.source)), report)
    if not path.is_file():
        raise InputError(f"{path} is neither a file nor a folder.")
    return _read(iter([File.at(path.name, path)]), report)


def _read(files: Iterator[File], report: Report) -> Iterator[Document]:
    zone = Clock().zone
    for file in files:
        problems: list[str] = []
        document = None
        with skipping("it", problems.append):
            if not readable(file.source):
                raise Unreadable(UNKNOWN_KIND)
            changed = datetime.fromtimestamp(file.status.st_mtime, zone)
            document = read_document(file.read(), file.source, changed, zone, problems.append)
        for problem in problems:
            report(f"{file.source}: {problem}")
        if document:
            yield document
