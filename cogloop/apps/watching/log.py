"""Events as JSON Lines. Unless asked to, a log holds none of the user's text."""

import re
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cogloop.apps.runs.plain import json_line, plain_event
from cogloop.apps.watching.course import course_of
from cogloop.apps.watching.masking import MASK, Masks, RunSecrets
from cogloop.cognition.events import RunEvent
from cogloop.errors import InputError, StorageError
from cogloop.store.files import append_whole

FOLLOWED_RUNS = 1000
"""The secrets of so many of the latest runs are kept in mind."""


class JsonLog:
    """A subscriber that appends each event to a file that only its owner can read. Processes may share it.

    It writes the course of a run: skills, statuses, times, counts and the names of arguments. With `values` it
    also writes requests, arguments, results and replies, masked. `fields` then adds names whose values are
    masked, and `hide` exact texts or compiled patterns.
    """

    def __init__(
        self,
        path: str | Path,
        *,
        fields: Iterable[str] = (),
        hide: Iterable[str | re.Pattern[str]] = (),
        values: bool = False,
    ) -> None:
        self._path = Path(path).expanduser().absolute()
        self._masks = Masks(fields, hide) if values else None
        self._secrets: dict[str, RunSecrets] = {}
        self._lock = threading.Lock()
        try:
            append_whole(self._path, b"")
        except StorageError as error:
            raise InputError(f"The log cannot be kept. {error}") from error

    def __call__(self, event: RunEvent) -> None:
        data: dict[str, Any] = {**course_of(event)}
        if (values := self._values(event)) is not None:
            data = values | data
        elif event.kind == "call":
            data["arguments"] = dict.fromkeys(event.data["arguments"], MASK)
        line = {"run": event.run, "tick": event.tick, "kind": event.kind, "at": event.at, "data": data}
        append_whole(self._path, json_line(line) + b"\n")  # opened for each line, so that it can be rotated

    def _values(self, event: RunEvent) -> dict[str, Any] | None:
        if self._masks is None:
            return None
        with self._lock:
            # A run that began out of this log's sight may have asked for a password, or been given one.
            unseen = RunSecrets(unplaced=(event.kind, event.tick) != ("notice", 0))
            secrets = self._secrets[event.run] = self._secrets.pop(event.run, unseen)
            if len(self._secrets) > FOLLOWED_RUNS:
                del self._secrets[next(iter(self._secrets))]
        return self._masks.apply(plain_event(event)["data"], secrets)
