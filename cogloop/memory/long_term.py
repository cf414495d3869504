"""Long-term memory: episodes, entities and facts in one database."""

import hashlib
import logging
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from cogloop.errors import CogloopError, InputError
from cogloop.memory.cues import Scope
from cogloop.memory.entities import Entities
from cogloop.memory.episodic import Episode, Episodes, Kind, base_levels, histories, shorten
from cogloop.memory.forgetting import Erasure, Forgetter
from cogloop.memory.passages import BATCH
from cogloop.memory.periods import moment_of
from cogloop.memory.recall import EPISODES, Recall, Recollection
from cogloop.memory.semantic import Fact, Facts
from cogloop.memory.sleep import SleepReport, Step, consolidate
from cogloop.memory.vectors import Progress
from cogloop.models.embeddings import Embedder
from cogloop.models.retrieval import RetrievalModels
from cogloop.store.address import HomeAddress
from cogloop.store.clock import Clock
from cogloop.store.database import Database
from cogloop.store.journal import latest_time
from cogloop.store.tables.passages import Source
from cogloop.text.display import RowTable, Tabular
from cogloop.text.encoding import json_lines, storable

if TYPE_CHECKING:
    from cogloop.memory.transfer import Imported, Transfer

GIST_CHARACTERS = 240
OUTCOME_CHARACTERS = 2000
SLEEP_EVERY = 500
"""Memory sleeps after this many new cycles, or after growing by a quarter if that is more."""

log = logging.getLogger(__name__)


class Memory(Tabular):
    """Threads may share one, and processes one home. Without a home it lasts as long as this object.

    `embedder` is an `Embedder`, a spec such as "multilingual", or None for full text only. The default is the
    one that COGLOOP_EMBEDDINGS names if there is a home, and None if there is not.
    """

    def __init__(
        self,
        home: str | HomeAddress | Database | None = None,
        *,
        clock: Clock | None = None,
        embedder: Embedder | str | None = "default",
        index: Literal["numpy", "chroma"] = "numpy",
    ) -> None:
        if index not in ("numpy", "chroma"):
            raise InputError(f"The index is numpy or chroma, not {index!r}.")
        self.clock = clock or Clock()
        self._owns_database = not isinstance(home, Database)
        self._database = home if home is None or isinstance(home, Database) else Database(home)
        if self._database is not None:
            self.clock.continue_from(latest_time(self._database))
        homeless = self._database is None or self._database.home is None
        self._models = RetrievalModels.of(None if embedder == "default" and homeless else embedder)
        self.embedder = self._models.english_embedder
        self._index = index
        self._opening = threading.RLock()
        """Nothing reads the database under this lock, since a thread in a transaction may be waiting for it."""
        self._recall: Recall | None = None
        self._steps: dict[str, Step] = {}
        self._forgetter: Forgetter | None = None
        self._recalled: deque[Episode] = deque(maxlen=100)
        if self._database is not None:
            self._index_stored()

    @property
    def database(self) -> Database:
        with self._opening:
            if self._database is None:
                self._database = Database()
            return self._database

    @cached_property
    def episodes(self) -> Episodes:
        return Episodes(self.database)

    @cached_property
    def entities(self) -> Entities:
        return Entities(self.database)

    @cached_property
    def facts(self) -> Facts:
        return Facts(self.database, self.entities, self.clock)

    def remember(
        self,
        text: str,
        *,
        id: str | None = None,
        at: date | None = None,
        speaker: str | None = None,
        thread: str | None = None,
    ) -> Episode:
        """Keep a message or note until it is forgotten. Saying the same again stores nothing new."""
        if not text.strip():
            raise InputError("There is nothing to remember in an empty text.")
        if id is None and at is None and speaker is None and thread is None:
            id = next((e.id for e in list(self._recalled) if e.kind == "message" and e.text == text), None)
            if id is not None and (recalled := self.episodes.get(id)):
                return recalled
        now = self.clock.now()
        when = now if at is None else moment_of(at, self.clock.zone)
        said = repr((text, at and at.isoformat(), speaker, thread)).encode()
        id = storable(id or hashlib.blake2b(said, digest_size=8).hexdigest())
        speaker, thread = (storable(name) if name else None for name in (speaker, thread))
        episode = Episode(id, "message", storable(text), when, now, speaker, thread)
        self.episodes.add(episode)
        return self.episodes.get(id) or episode

    def record(
        self,
        run: str,
        request: str,
        *,
        goals: Sequence[str] = (),
        plan: Any = None,
        skills: Sequence[str] = (),
        status: str = "done",
        outcome: str = "",
        situation: Mapping[str, Any] | None = None,
        used: Sequence[str] = (),
    ) -> None:
        """Encode a finished cycle, and strengthen the episodes that it `used`. Memory may then sleep."""
        if any(isinstance(names, str) for names in (goals, skills, used)):
            raise InputError("goals, skills and used each take a list, not one text.")
        request, outcome = storable(request), storable(self._citing(outcome)[:OUTCOME_CHARACTERS])
        result = shorten(outcome, GIST_CHARACTERS) if status == "done" and outcome else status
        now = self.clock.now()
        episode = Episode(
            *(run, "cycle", f"{shorten(request, GIST_CHARACTERS)} → {result}", now, now),
            request=request,
            goals=tuple(goals),
            plan=plan,
            skills=tuple(skills),
            status=status,
            outcome=outcome,
            situation=dict(situation or {}),
        )
        with self.database.transaction():
            self.episodes.replace_cycle(episode)
            if used:
                self.strengthen(*used)
            awake, planned = self.database.sleep.count_cycle()
        if awake >= max(planned, SLEEP_EVERY):
            try:
                self.sleep()
            except CogloopError as error:  # the cycle itself is safe, and its caller did not ask for sleep
                log.warning("Memory could not sleep: %s", error)

    def recall(self, query: str, k: int = 10, *, kind: Kind | None = None) -> list[Recollection]:
        """The episodes most likely to be needed, the best first. Being listed strengthens none of them."""
        self.catch_up()
        found = self.retrieval.episodes(query, k, kind)
        self._recalled.extend(recollection.episode for recollection in reversed(found))
        return found

    def similar(self, request: str, k: int = 3) -> list[Recollection]:
        """Past cycles whose requests were worded most like this one, scored from 0 to 1, with no model."""
        return [] if self._database is None else self.retrieval.similar(request, k)

    def strengthen(self, *ids: str) -> None:
        """Note that these episodes were used in a decision. Ids that are no longer here are passed over."""
        with self.database.transaction():
            for id in dict.fromkeys(ids):
                self.episodes.add_uses(id, [self.clock.time()])

    def embed(self, progress: Progress | None = None) -> None:
        """Embed new episodes now, which the next recall would otherwise do."""
        self.retrieval.embed(Scope(EPISODES), progress)

    def sleep(self, *, dry_run: bool = False, keep: int | None = None) -> SleepReport:
        """Consolidate cycles, leaving at most the `keep` most active."""
        if keep is not None and keep < 0:
            raise InputError(f"Sleep cannot keep {keep} cycles.")
        if not dry_run:  # first, so that a step which records a cycle does not start another sleep
            self.database.sleep.restart_count()
        steps = {name: list(step(dry_run)) for name, step in list(self._steps.items())}
        report = consolidate(self.episodes, self.facts, self.clock.time(), keep, dry_run)
        report.steps = steps
        if not dry_run:
            self.database.sleep.plan_next(self.database.episodes.count("cycle") // 4)
        return report

    def on_sleep(self, name: str, step: Step) -> None:
        """Add a step to every sleep. It runs before any cycle is merged or pruned."""
        self._steps[name] = step

    def forget(self, words: str, *, dry_run: bool = False) -> Erasure:
        """Erase the episode with this id, or all that holds this phrase, from every table, index and file.

        No import brings it back. What is told again, to `remember`, to `facts.tell` or in a chat, is kept.
        """
        erasure = self.forgetter.forget(storable(words), dry_run)
        if not dry_run:
            self._erase_index()
        return erasure

    def forget_facts(self, facts: Iterable[Fact]) -> Erasure:
        """Erase these facts, the values that they superseded, and their echoes."""
        erasure = self.forgetter.forget_facts(facts)
        self._erase_index()
        return erasure

    def allow(self, words: str) -> bool:
        """Let imports bring in again what was forgotten by this phrase or id. Says whether there was any."""
        return self.forgetter.allow(storable(words))

    def on_forget(self, callback: Callable[[], object]) -> None:
        """Be called after each `forget`, to drop what was read before it. See `catch_up` for other processes."""
        self.forgetter.listeners.append(callback)

    def catch_up(self) -> None:
        """Notice what other processes have forgotten. Each run and each recall begins with this."""
        self.forgetter.catch_up()

    def export(self) -> Iterator[dict[str, Any]]:
        """Every entity, fact and episode, as records of plain JSON values."""
        return self._transfer().export()

    def import_records(self, records: Iterable[Mapping[str, Any]]) -> "Imported":
        """Store messages (id, text, at, and perhaps speaker and thread) or an export: all, or nothing."""
        return self._transfer().load((f"Record {number}", record) for number, record in enumerate(records, 1))

    def import_file(self, path: str | Path) -> "Imported":
        """The same, from JSON Lines; "-" is standard input."""
        try:
            raw = sys.stdin.buffer.read() if path == "-" else Path(path).expanduser().read_bytes()
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from error
        return self._transfer().load(json_lines(raw, "Standard input" if path == "-" else path))

    def table(self) -> RowTable:
        episodes, now = dict(self.episodes.numbered()), self.clock.time()
        levels = base_levels(list(histories(episodes, self.episodes.uses(list(episodes)), now).values()), now)
        rows: list[dict[str, Any]] = [
            {"kind": episode.kind, "text": episode.text, "at": episode.at, "activation": level}
            for episode, level in zip(episodes.values(), levels, strict=True)
        ]
        rows += [
            {"kind": "fact", "text": f.text, "at": f.since, "activation": None} for f in self.facts.find()
        ]
        return RowTable(rows, "Memory")

    def close(self) -> None:
        """Release the index, and the database unless it was passed in."""
        if self._recall is not None:
            with self._recall.lock:
                self._recall.vectors.close()
        if self._database is not None and self._owns_database:
            self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def retrieval(self) -> Recall:
        """What carries out a recall, for studying its features."""
        if self._recall is None:
            made = Recall(self.episodes, self.entities, self._models, self._index, self.clock)
            with self._opening:
                self._recall = self._recall or made
        return self._recall

    @property
    def forgetter(self) -> Forgetter:
        if self._forgetter is None:
            made = Forgetter(self.database, self.facts, self.clock)
            made.listeners.append(self._drop_recalled)
            with self._opening:
                self._forgetter = self._forgetter or made
        return self._forgetter

    def _drop_recalled(self) -> None:
        self._recalled.clear()
        if self._recall is not None:
            with self._recall.lock:
                self._recall.vectors.erase_own_index()

    def _erase_index(self) -> None:
        with self.retrieval.lock:
            self.retrieval.vectors.erase_index()

    def _index_stored(self) -> None:
        """Make the passages of the episodes and facts that an older release stored."""
        table = self.database.passages
        sources: dict[Source, Episodes | Facts] = {"episode": self.episodes, "fact": self.facts}
        for source, owners in sources.items():
            while table.has_unindexed(source):
                with self.database.transaction():
                    owners.index(table.take_unindexed(source, BATCH))

    def _transfer(self) -> "Transfer":
        from cogloop.memory.transfer import Transfer

        return Transfer(self.episodes, self.entities, self.facts, self.clock)

    def _citing(self, outcome: str) -> str:
        """A citation in place of each quotation, so that recalled text is not stored again as new."""
        for episode in sorted(self._recalled.copy(), key=lambda episode: -len(episode.text)):
            if len(episode.text.encode()) >= 16:
                outcome = outcome.replace(episode.text, f"[{episode.id}]")
        return outcome
