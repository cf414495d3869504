"""Carrying out a forgetting, and keeping this process up with those of every other."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from weakref import WeakSet

from cogloop.errors import CogloopError, InputError
from cogloop.memory.forgetting import marks
from cogloop.memory.forgetting.home_files import clean_files
from cogloop.memory.forgetting.phrases import Key, PhraseSet, key_of
from cogloop.memory.forgetting.runs import JournalRun, is_telling
from cogloop.memory.forgetting.survey import Findings, Survey
from cogloop.memory.semantic import Fact, Facts
from cogloop.store.clock import Clock
from cogloop.store.database import Database
from cogloop.store.journal import Journal, StoredJournal
from cogloop.store.tables.erasing import CYCLES, FACTS, INFERENCES, ITEMS, MESSAGES
from cogloop.text.terms import terms

log = logging.getLogger(__name__)


@dataclass
class Erasure:
    """What was erased, or on a dry run would be."""

    episodes: list[str] = field(default_factory=list)
    facts: list[str] = field(default_factory=list)
    rows: dict[str, int] = field(default_factory=dict)
    """How many rows of each table were deleted or, in the journal, given a tombstone."""
    longer: list[str] = field(default_factory=list)
    """Longer words that hold the phrase and stay, such as its plural; the shortest few."""
    files: list[str] = field(default_factory=list)
    """The files in the home that were deleted or had events taken out, by their paths from there."""

    def __bool__(self) -> bool:
        return bool(self.rows or self.files)


@dataclass
class _Running:
    """A run whose code is on the stack. Rewriting its events would stop it, so that waits until it rests."""

    forgetter: "Forgetter"
    id: str
    owed: set[Key] = field(default_factory=set)
    has_forgotten: bool = False


_running: ContextVar[tuple[_Running, ...]] = ContextVar("running", default=())


class Forgetter:
    """`listeners` are called after any process has forgotten something, to drop what they read before it."""

    def __init__(self, database: Database, facts: Facts, clock: Clock) -> None:
        self.listeners: list[Callable[[], object]] = []
        self.files = set() if database.home is None else {database.files}
        """Where the outbox and the calendar changes are."""
        self._database, self._facts, self._clock = database, facts, clock
        self._version = database.forgotten.version()
        self._stored = StoredJournal(database)
        self._unstored: WeakSet[Journal] = WeakSet()

    def forget(self, words: str, dry_run: bool) -> Erasure:
        """Erase the episode with this id, or else everything that holds this phrase."""
        with self._forgetting(dry_run) as survey:
            if named := self._database.episodes.find(words):
                found = survey.of_records(MESSAGES if named[1].kind == "message" else CYCLES, named[:1])
                return self._erase(found, dry_run, id=words)
            if not re.search(r"[^\W_]", words) or re.fullmatch(r"\W*\d{1,3}\W*", words):
                raise InputError(
                    f"No episode has the id {words!r}, and as a phrase it is too little to go by."
                )
            return self._erase(survey.of_phrase(words), dry_run, phrase=words)

    def forget_facts(self, facts: Iterable[Fact]) -> Erasure:
        with self._forgetting(dry_run=False) as survey:
            numbers = [number for fact in facts for number in self._facts.numbers_up_to(fact)]
            return self._erase(survey.of_records(FACTS, numbers), dry_run=False)

    def allow(self, words: str) -> bool:
        """Let imports bring in again what was forgotten by this phrase or id. Says whether there was any."""
        table = self._database.forgotten
        with self._database.transaction():
            salt = table.salt()
            handles = (
                marks.phrase_mark(salt, key_of(words)),
                marks.record_mark(salt, marks.id_signature(words)),
            )
            lifted = [mark for mark in handles if table.lift(mark.digest)]
            if lifted:
                self._database.erasing.drop_index_of_files()
        self.catch_up()
        return bool(lifted)

    def catch_up(self) -> None:
        """Tell the listeners if anything has been forgotten since they were last told."""
        version = self._database.forgotten.version()
        if version != self._version:
            self._version = version
            self._database.files.refresh()
            for listener in tuple(self.listeners):
                listener()

    @contextmanager
    def guarding(self, run: str, journal: Journal) -> Iterator[None]:
        """Around the advancing of a run: it starts with nothing forgotten in mind, and stores none of it."""
        if not isinstance(journal, StoredJournal):
            self._unstored.add(journal)
        self.catch_up()
        version, running = self._version, _Running(self, run)
        token = _running.set((*_running.get(), running))
        try:
            yield
        finally:
            _running.reset(token)
            try:
                if self._database.forgotten.version() != version:
                    self._clear_leftovers(running, journal, version)
            except CogloopError as error:  # the run itself is saved, and its outcome must reach the caller
                log.warning("What was forgotten during run %s may remain in it: %s", run, error)

    def _clear_leftovers(self, running: _Running, journal: Journal, version: int) -> None:
        forgotten, owed = marks.Forgotten(self._database, after=version), PhraseSet(running.owed)
        with self._database.erasing.transaction():
            survey = Survey(
                self._database, [JournalRun(journal, running.id)] if running.id in journal else []
            )
            found = survey.of_leftovers(lambda text: owed.holds(text) or forgotten.holds(text))
            has_leftovers = bool(found.events) or any(found.rows.values())
            if has_leftovers:
                self._apply(found)
                self._database.forgotten.add([])  # so that every process drops what it has read of them
        self.catch_up()
        if has_leftovers or running.has_forgotten:
            self._database.erasing.scrub()

    @contextmanager
    def _forgetting(self, dry_run: bool) -> Iterator[Survey]:
        if self._database.erasing.in_transaction():
            raise InputError("forget cannot run inside a transaction, because it rewrites the whole file.")
        spared = {running.id for running in self._running()}
        with self._database.erasing.transaction():
            journals = [self._stored, *self._unstored]
            runs = [JournalRun(each, run) for each in journals for run in each.runs() if run not in spared]
            yield Survey(self._database, runs)
        if not dry_run:
            self.catch_up()
            # Also when nothing matched, so that forgetting again finishes an interrupted attempt.
            if not spared:
                self._database.erasing.scrub()

    def _running(self) -> list[_Running]:
        return [running for running in _running.get() if running.forgetter._database is self._database]

    def _erase(self, found: Findings, dry_run: bool, *, phrase: str = "", id: str = "") -> Erasure:
        database = self._database
        episodes = database.episodes.load(found.numbers(MESSAGES) + found.numbers(CYCLES)).values()
        facts = [
            row.statement for row in database.facts.load(found.numbers(FACTS) + found.numbers(INFERENCES))
        ]
        rows = Counter({"events": sum(map(len, found.events.values()))})
        for shelf, keys in found.rows.items():
            rows[shelf.table] += len(keys)
        erasure = Erasure(
            episodes=[episode.id for episode in episodes],
            facts=[f"{fact.subject}, {fact.relation}: {fact.value}" for fact in facts],
            rows=dict(+rows),
            longer=found.longer,
            files=self._clean_files(found, dry_run),
        )
        if not dry_run:
            signatures = [marks.id_signature(id)] if id else []
            for episode in episodes:
                signatures += marks.episode_signatures(episode.id, episode.at, episode.text)
            for fact in facts:
                signatures += marks.fact_signatures(fact.subject, fact.relation, fact.value, fact.since)
            self._mark(phrase, signatures)
            self._apply(found, phrase)
            for running in self._running():
                running.owed.update(found.everywhere, filter(is_telling, found.quotations))
                running.has_forgotten = True
        return erasure

    def _mark(self, phrase: str, signatures: Sequence[marks.Signature]) -> None:
        salt = self._database.forgotten.salt()
        made = [marks.record_mark(salt, signature) for signature in signatures]
        self._database.forgotten.add([*made, marks.phrase_mark(salt, key_of(phrase))] if phrase else made)

    def _apply(self, found: Findings, phrase: str = "") -> None:
        self._facts.keep_superseded(found.numbers(FACTS))
        self._database.erasing.delete(found.rows)
        for run, changes in found.events.items():
            run.redact(changes, self._clock.time())
        if found.events:
            self._database.erasing.drop_unused_payloads()
        texts = [phrase, *map(" ".join, found.everywhere)]
        forms = [form for text in filter(None, texts) for form in (text, " ".join(terms(text)))]
        self._database.erasing.clean_full_text(forms)

    def _clean_files(self, found: Findings, dry_run: bool) -> list[str]:
        holds = PhraseSet(found.everywhere).holds
        mails = {
            PurePosixPath(source).name for source in self._database.erasing.files_of(found.numbers(ITEMS))
        }
        files = [name for home in self.files for name in clean_files(home, holds, mails, dry_run)]
        # A backup may also hold what the database has lost since, so it goes even if nothing matches.
        backups = self._database.backups.paths() if dry_run else self._database.backups.delete()
        return files + [f"{path.parent.name}/{path.name}" for path in backups]
