"""Old runs leave the journal, for good or into an archive that can bring them back."""

import gzip
import io
import json
import logging
import zlib
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, Field

from cogloop.cognition.outcome import ENDED, status_of
from cogloop.cognition.run import Run
from cogloop.errors import InputError
from cogloop.memory.forgetting.marks import Forgotten, id_signature
from cogloop.memory.forgetting.redaction import event_structure, texts
from cogloop.store.clock import SimulatedClock
from cogloop.store.database import Database
from cogloop.store.files import write_whole
from cogloop.store.journal import EncodedEvent, Journal, open_journal

log = logging.getLogger(__name__)


class ArchivedRun(BaseModel):
    """A line of an archive, which is JSON Lines under gzip."""

    run: str
    events: list[EncodedEvent] = Field(min_length=1)


def prunable(journal: Journal, before: float) -> list[str]:
    """The runs that ended before that time, oldest first. One that an open run's step rests on is not among them."""
    ended, needed = [], set[str]()
    for run_id in journal.runs():
        run = Run(run_id, SimulatedClock(), events=journal.events(run_id))
        if status_of(run) in ENDED and run.events[-1].at <= before:
            ended.append(run_id)
        else:  # another agent's run that does a step is named by that step's key
            needed.update(run.keys.values())
    return [run_id for run_id in ended if run_id not in needed]


def prune(journal: Journal, before: float, archive: Path | None = None) -> list[str]:
    """Delete those runs, and return their ids. None goes before the `archive` is whole on the disk."""
    if archive and archive.exists():
        raise InputError(f"{archive} exists already. Name a new file, so that no archive is lost.")
    lengths, packed = {}, io.BytesIO()
    with gzip.open(packed, "wt", encoding="utf-8") as lines:
        for run_id in prunable(journal, before):
            events = journal.stored(run_id)
            lengths[run_id] = len(events)
            if archive:
                print(json.dumps({"run": run_id, "events": events}), file=lines)
    if archive and lengths:
        write_whole(archive, packed.getvalue())
    return journal.delete(lengths)


def restore(database: Database, archive: Path) -> list[str]:
    """Put back the runs of an archive that the journal lacks, and return their ids.

    One that holds something which has been forgotten since is left in the archive.
    """
    journal, forgotten = open_journal(database), Forgotten(database)
    missing = [each for each in _read(archive) if each.run not in journal]
    allowed = [each for each in missing if not _holds(each, forgotten)]
    for each in allowed:
        journal.insert(each.run, each.events)
    if left := len(missing) - len(allowed):
        log.warning("Runs left in the archive, as they hold something that has been forgotten: %d.", left)
    return [each.run for each in allowed]


def _holds(archived: ArchivedRun, forgotten: Forgotten) -> bool:
    said = (text for _, kind, _, data in archived.events for text in texts(data, event_structure(kind)))
    return bool(forgotten) and (
        forgotten.includes([id_signature(archived.run)]) or any(map(forgotten.holds, said))
    )


def _read(archive: Path) -> Iterator[ArchivedRun]:
    try:
        with gzip.open(archive) as lines:
            for line in lines:
                yield ArchivedRun.model_validate(json.loads(line))
    except (OSError, EOFError, ValueError, zlib.error) as error:
        why = getattr(error, "strerror", None) or "it is damaged, or no archive of runs"
        raise InputError(f"Cannot read {archive}: {why}.") from error
