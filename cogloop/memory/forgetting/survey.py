"""Working out what must go when something is forgotten. Nothing is changed here."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from cogloop.memory.forgetting.phrases import SENTENCE_END, SEPARATOR, Key, PhraseSet, key_of, words_around
from cogloop.memory.forgetting.redaction import Test, named_records, parsed, texts
from cogloop.memory.forgetting.runs import JournalRun, Traces, is_telling
from cogloop.store.database import Database
from cogloop.store.tables.erasing import CYCLES, FACTS, ITEMS, MESSAGES, RowKey, Shelf

LONGER_WORDS_SHOWN = 8

_CODE = re.compile(r"\b(?=[a-z]*\d)[a-z\d]{5,}\b", re.IGNORECASE | re.ASCII)
_TIME = re.compile(r"\d{4}-\d\d-\d\d([T ].*)?")
_ADDRESS_OR_PHONE = re.compile(r"\S+@\S+|\+?[\d ().-]{7,}")
_SHORTEST_SENTENCE = 16
"""In bytes. A shorter one is said by many."""


@dataclass
class Findings:
    rows: dict[Shelf, set[RowKey]] = field(default_factory=dict)
    """To be deleted."""
    events: dict[JournalRun, dict[int, Any]] = field(default_factory=dict)
    """To be stored in place of those at the same places."""
    everywhere: set[Key] = field(default_factory=set)
    """The phrases that go from every one of the agent's copies."""
    quotations: set[Key] = field(default_factory=set)
    """The sentences, values and codes of what is erased."""
    longer: list[str] = field(default_factory=list)

    def numbers(self, shelf: Shelf) -> list[int]:
        return sorted(key[0] for key in self.rows.get(shelf, ()))


class Survey:
    """One search of a home, which the caller keeps from changing meanwhile."""

    def __init__(self, database: Database, runs: Sequence[JournalRun]) -> None:
        self._database, self._runs = database, runs
        shelves = database.erasing.shelves()
        self._sources = [shelf for shelf in shelves if not shelf.is_copy]
        self._copies = [shelf for shelf in shelves if shelf.is_copy]
        self._found = Findings({shelf: set() for shelf in shelves})
        self._concerned: set[JournalRun] = set()
        self._details: set[str] = set()
        self._erased: list[str] = []

    def of_phrase(self, words: str) -> Findings:
        """All that holds a phrase, and its echoes."""
        asked = PhraseSet([key_of(words)])
        longer: set[str] = set()
        quotable: list[str] = []
        for shelf, doomed in self._found.rows.items():
            for key, cells, text in self._rows(shelf):
                if not asked.holds(text):
                    longer.update(words_around(words, text))
                    continue
                doomed.add(key)
                if shelf == ITEMS:
                    quotable += self._read_item(cells, text, asked)
        for run in self._runs:
            if asked.holds(text := SEPARATOR.join(run.texts())):
                self._concerned.add(run)
                self._details.update(run.details(asked.holds))
            else:
                longer.update(words_around(words, text))
        self._found.longer = sorted(longer, key=lambda word: (len(word), word))[:LONGER_WORDS_SHOWN]
        return self._with_echoes(asked, quotable)

    def of_records(self, shelf: Shelf, numbers: Iterable[int]) -> Findings:
        """Some messages, cycles or facts, and their echoes."""
        self._found.rows[shelf].update((number,) for number in numbers)
        cycles = self._database.episodes.load(self._found.numbers(CYCLES)).values()
        ids = {cycle.id for cycle in cycles}
        self._concerned.update(run for run in self._runs if run.id in ids)
        details = [parsed(cycle.detail) for cycle in cycles]
        said = [detail[part] for detail in details for part in ("request", "outcome") if part in detail]
        return self._with_echoes(PhraseSet([]), said)

    def of_leftovers(self, holds: Test) -> Findings:
        """What the runs, and the agent's copies, took in while something that `holds` was being forgotten."""
        for shelf in self._copies:
            self._found.rows[shelf].update(key for key, _, text in self._rows(shelf) if holds(text))
        for run in self._runs:
            if held := list(filter(holds, run.texts())):
                self._concerned.add(run)
                self._erased += [*held, *run.details(holds)]
        return self._with_traces(holds, ())

    def _read_item(self, cells: list[Any], text: str, asked: PhraseSet) -> list[str]:
        """Note what a doomed mail, document or contact held. Returns its sentences that hold the phrase."""
        parts = [part for part in text.split(SEPARATOR) if not _TIME.fullmatch(part)]
        self._erased += parts
        self._details.update(text for record in named_records(cells, asked.holds) for text in _leaves(record))
        return [line for part in parts for line in SENTENCE_END.split(part) if asked.holds(line)]

    def _with_echoes(self, asked: PhraseSet, said: list[str]) -> Findings:
        """What is erased also lives on in replies and results that never held the words.

        Those echoes go from the runs that did hold them. Unless something that stays says the same, they go from
        all the agent's copies too; and the address or phone number of a forgotten name always does.
        """
        found = self._found
        said += [row.text for row in self._database.episodes.load(found.numbers(MESSAGES)).values()]
        said += [row.statement.value for row in self._database.facts.load(found.numbers(FACTS))]
        details = [text for text in self._details if not _TIME.fullmatch(text)]
        self._erased += [*said, *details]
        found.quotations = set(map(key_of, _quotable(said)))
        telling = PhraseSet(filter(is_telling, [*found.quotations, *map(key_of, details)]))
        in_rows = {
            (shelf, key): held
            for shelf in (self._copies if telling else ())
            for key, _, text in self._rows(shelf)
            if (held := set(telling.among(text)))
        }
        in_runs = {run: set(telling.among(SEPARATOR.join(run.texts()))) for run in self._runs if telling}
        echoes = set[Key]().union(*in_rows.values(), *in_runs.values())
        personal = {key_of(text) for text in details if _ADDRESS_OR_PHONE.fullmatch(text)}
        echoes -= self._said_elsewhere(PhraseSet(echoes - personal))
        for (shelf, key), held in in_rows.items():
            if not echoes.isdisjoint(held):
                found.rows[shelf].add(key)
        self._concerned.update(run for run, held in in_runs.items() if not echoes.isdisjoint(held))
        found.everywhere = echoes | asked.keys
        return self._with_traces(PhraseSet(found.everywhere).holds, found.quotations)

    def _with_traces(self, holds: Test, quotations: Collection[Key]) -> Findings:
        """Add the changes to the runs concerned, their cycles, and copies of their requests and replies."""
        found = self._found
        traces = Traces(self._concerned, holds, quotations, self._erased)
        blanked: set[Key] = set()
        for run in self._concerned:
            if changes := run.changes(traces):
                found.events[run] = changes
                blanked.update(key_of(text) for text in run.texts() if traces(text))
            cycle = self._database.episodes.find(run.id)
            if (
                cycle
                and cycle[1].kind == "cycle"
                and any(map(traces, texts(parsed(cycle[1].detail), CYCLES.structure)))
            ):
                found.rows[CYCLES].add(cycle[:1])
        blanked = set(filter(is_telling, blanked))
        for shelf in self._copies if blanked else ():
            found.rows[shelf].update(key for key, _, text in self._rows(shelf) if key_of(text) in blanked)
        return found

    def _said_elsewhere(self, phrases: PhraseSet) -> set[Key]:
        return {
            phrase
            for shelf in (self._sources if phrases else ())
            for key, _, text in self._rows(shelf)
            if key not in self._found.rows[shelf]
            for phrase in phrases.among(text)
        }

    def _rows(self, shelf: Shelf) -> Iterator[tuple[RowKey, list[Any], str]]:
        """The key of each row, what its cells hold, and all of that which is the user's as one text."""
        for key, stored in self._database.erasing.rows(shelf):
            cells = list(map(parsed, stored))
            if shelf.fixed_keys:
                found = _leaves(cells, shelf.structure)
            else:
                found = (text for cell in cells for text in texts(cell, shelf.structure))
            yield key, cells, SEPARATOR.join(found)


def _leaves(data: Any, structure: Collection[str] = ()) -> Iterator[str]:
    """The strings in plain JSON, without its keys and without the fields named in `structure`."""
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        items = (
            [item for key, item in data.items() if key not in structure] if isinstance(data, dict) else data
        )
        for item in items:
            yield from _leaves(item, structure)


def _quotable(said: list[str]) -> list[str]:
    """The texts, their sentences and their codes."""
    sentences = [sentence.strip(" \n.!?。！？") for text in said for sentence in SENTENCE_END.split(text)]
    long_enough = [sentence for sentence in sentences if len(sentence.encode()) >= _SHORTEST_SENTENCE]
    return [*said, *long_enough, *_CODE.findall(" ".join(said))]
