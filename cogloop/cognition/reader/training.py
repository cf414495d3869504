"""Keeps a reader in step with its examples: first those that it is born with, then those of the home.

Weights are only a cache. A reader that starts from them is the same as one that learns every example anew.
"""

import hashlib
import io
import json
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from platformdirs import user_cache_path

from cogloop.cognition.reader.born import Line, check
from cogloop.cognition.reader.example import Example
from cogloop.cognition.reader.forms import Forms
from cogloop.cognition.reader.reader import RequestReader
from cogloop.cognition.reader.record import Record
from cogloop.errors import CogloopError, StorageError
from cogloop.store.files import make_private_folder, write_whole
from cogloop.store.tables.examples import ExampleRow, ExampleTable
from cogloop.text.spelling import WORD_CLASSES
from cogloop.text.tokens import language_of

CACHED_EVERY = 40
CACHED_AT_START = 5
"""Examples learned since the weights were last cached. A process that is short-lived must not wait for 40."""


class Training:
    """Of the reader of one language."""

    def __init__(
        self, forms: Forms, language: str, born: Sequence[tuple[Line, Example]], table: ExampleTable | None
    ) -> None:
        self._forms, self._language, self._table = forms, language, table
        # Mixed, since a file lists one skill after another, and the record should be of a fair sample.
        own = (each for each in born if language_of(each[1].text) == language)
        self._born = sorted(own, key=lambda each: _digest(each[1].text))
        declared = [(line, example.form and forms.signature(example.form)) for line, example in self._born]
        self._born_key = _digest(_source(), language, declared)
        self._key = _digest(self._born_key, forms.signature())
        self._reader: RequestReader | None = None
        self._last = self._count = self._unsaved = 0

    def reader(self) -> RequestReader:
        """As it is after every example that any process has stored."""
        table, due = self._table, CACHED_EVERY
        if self._reader is None or (table and table.count(self._last) != self._count):
            self._reader, due = self._start(), CACHED_AT_START
        if table is None:
            return self._reader
        for number, row in table.after(self._last):
            if example := self._usable(row):
                self._reader.learn(example)
                self._unsaved += 1
            self._last, self._count = number, self._count + 1
        if self._unsaved >= due:
            self._unsaved = 0
            with suppress(StorageError):  # a home that is full or only readable still serves
                table.keep_state(self._key, self._last, self._count, _state_of(self._reader))
        return self._reader

    def _usable(self, row: ExampleRow) -> Example | None:
        """None for one that was learned for other skills, is in another language, or is damaged."""
        try:
            example = Example.from_marks(row.request, row.marks)
            fits = row.skills == self._forms.signature(example.form or example.blames)
            fits = fits and language_of(row.request) == self._language
            return example if fits and self._forms.is_sound(example) else None
        except (CogloopError, KeyError, TypeError, ValueError):
            return None

    def _start(self) -> RequestReader:
        self._last = self._count = self._unsaved = 0
        last, state = self._table.state(self._key) if self._table else (0, b"")
        rows = [row for number, row in self._table.after(0) if number <= last] if self._table and last else []
        if reader := self._restored(state, [example for row in rows if (example := self._usable(row))]):
            self._last, self._count = last, len(rows)
            return reader
        return self._newborn()

    def _newborn(self) -> RequestReader:
        """Its weights come from no user's words, so all homes share them."""
        file = user_cache_path("cogloop") / "readers" / f"{self._born_key}.npz"
        with suppress(OSError):
            if reader := self._restored(file.read_bytes(), []):
                return reader
        reader = RequestReader(self._forms)
        for line, example in self._born:
            check(line, example, self._forms)
        reader.study([example for _, example in self._born])
        if len(self._born) >= CACHED_EVERY:
            with suppress(StorageError):
                make_private_folder(file.parent)
                write_whole(file, _state_of(reader))
        return reader

    def _restored(self, state: bytes, stored: list[Example]) -> RequestReader | None:
        """None if the state is damaged, or is not of these examples."""
        reader, examples = RequestReader(self._forms), [*(example for _, example in self._born), *stored]
        try:
            with np.load(io.BytesIO(state), allow_pickle=False) as arrays:
                count, reader.probation = json.loads(str(arrays["about"]))
                reader.record = Record(arrays["record"])
                reader.weights.tables[:, arrays["used"]] = arrays["tables"]
        except (BadZipFile, EOFError, IndexError, KeyError, ValueError):
            return None
        for example in examples:
            reader.remember(example)
        return reader if count == len(examples) else None


def _state_of(reader: RequestReader) -> bytes:
    weights, file = reader.weights, io.BytesIO()
    used = np.flatnonzero(weights.squares).astype(np.uint32)
    about = json.dumps([len(reader.examples), reader.probation])
    np.savez(file, about=about, record=reader.record.rows, used=used, tables=weights.tables[:, used])
    return file.getvalue()


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


@cache
def _source() -> list[str]:
    """Weights mean something only to the code and the word classes that made them."""
    files = (*sorted(Path(__file__).parent.glob("*.py")), WORD_CLASSES)
    return [hashlib.sha256(file.read_bytes()).hexdigest() for file in files]
