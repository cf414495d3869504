"""Finished simulations in a file, a line each, so that an interrupted job need not repeat them."""

import json
import logging
from contextlib import suppress
from pathlib import Path

import numpy as np

from cogloop.errors import InputError
from cogloop.lab.results import Estimate
from cogloop.store.files import append_whole, make_private_folder

HEADER = b'{"cogloop": "lab checkpoint", "version": 1}'

logger = logging.getLogger(__name__)


class Checkpoint:
    """Without a path, it lasts as long as the object."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path
        self._finished: dict[str, dict[str, Estimate]] = {}
        if path is not None and path.exists() and path.stat().st_size:
            self._load(path)

    def get(self, key: str) -> dict[str, Estimate] | None:
        return self._finished.get(key)

    def add(self, key: str, estimates: dict[str, Estimate]) -> None:
        self._finished[key] = estimates
        if self.path is None:
            return
        record = {name: [part.tolist() for part in parts] for name, parts in estimates.items()}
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
                self._finished[key] = {
                    name: Estimate(*map(np.array, parts)) for name, parts in record.items()
                }
        logger.warning("Resuming: %d finished simulations are in %s.", len(self._finished), path)
