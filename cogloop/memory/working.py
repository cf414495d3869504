"""The few things that are in mind right now."""

from collections import deque
from collections.abc import Iterator
from typing import Any

from cogloop.errors import InputError


class WorkingMemory:
    """Holds up to `capacity` items; a new one displaces the one attended to longest ago."""

    def __init__(self, capacity: int = 7) -> None:
        if capacity < 1:
            raise InputError(f"Working memory needs a capacity of at least 1, not {capacity}.")
        self._items: deque[Any] = deque(maxlen=capacity)

    def attend(self, item: Any) -> None:
        self._items.appendleft(item)

    def clear(self) -> None:
        self._items.clear()

    def __iter__(self) -> Iterator[Any]:
        """The latest first."""
        return iter(self._items)

    def __len__(self) -> int:
        return len(self._items)
