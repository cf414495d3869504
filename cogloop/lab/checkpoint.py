"""Finished work in a file, a line each, so that an interrupted job need not repeat them."""

import json
import logging
from contextlib import suppress
from pathlib import Path

import numpy as np

from cogloop.errors import InputError
from cogloop.memory.activation import Floats
from cogloop.store.files import append_whole, make_private_folder

HEADER = b'{"cogloop": "lab checkpoint", "version": 1}'

Arrays = dict[str, Floats]

logger = logging.getLogger(__name__)


class Checkpoint:
    """Without a path, it lasts as long as the object."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._finished: dict[str, Arrays] = {}
        if path is not None and path.exists() and path.stat().st_size:
            self._load(path)
        self._unannounced = set(self._finished)

    def get(self, key: str) -> Arrays | None:
        if key in self._unannounced:  # not on loading, since what an edited model left is never used
            logger.warning("Resuming: %d finished simulations are in %s.", len(self._unannounced), self.path)
            self._unannounced.clear()
        return self._finished.get(key)

    def add(self, key: str, arrays: Arrays) -> None:
        self._finished[key] = arrays
        if self.path is None:
            return
        record = {name: array.tolist() for name, array in arrays.items()}
        make_private_folder(self.path.parent)
        begun = self.path.exists() and self.path.stat().st_size
        # The newline comes first, to close a line that a crash cut short.
        append_whole(self.path, (b"" if begun else HEADER) + b"\n" + json.dumps([key, record]).encode())

    def _load(self, path: Path) -> None:
        header, *lines = path.read_bytes().splitlines()
        if header != HEADER:
            raise InputError(f"{path} is not a checkpoint, and will not be written to. Name another file.")
        for line in lines:
            with suppress(ValueError, TypeError, AttributeError):  # a damaged line is simulated again
                key, record = json.loads(line)
                self._finished[key] = {name: np.array(values) for name, values in record.items()}
