"""All that differs between the two databases."""

from pathlib import Path
from typing import NamedTuple

from cogloop.store.attempts import Attempts
from cogloop.store.connection import Connection
from cogloop.store.fulltext import FullText
from cogloop.store.home_files import HomeFiles
from cogloop.store.jobs import Jobs
from cogloop.store.locks import Locks
from cogloop.store.outages import Outages
from cogloop.store.tables.runs import RunTable


class StoreParts(NamedTuple):
    folder: Path | None
    connection: Connection
    fulltext: FullText
    runs: RunTable
    locks: Locks
    files: HomeFiles
    outages: Outages
    jobs: Jobs = Jobs()
    attempts: Attempts = Attempts()
