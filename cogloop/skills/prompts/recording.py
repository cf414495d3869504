"""How a prompt stops in the middle, for its agent to make a call, and goes on in this process or a later one.

Python cannot store a half-run script. So the script runs again from its top, and everything that it got from
outside the first time is played back to it.
"""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from cogloop.errors import CogloopError
from cogloop.skills.signals import Interlude, Paused

T = TypeVar("T")


class Recording:
    """`past` has what the script got so far, each value with the name of its source."""

    def __init__(self, past: Sequence[tuple[str, Any]]) -> None:
        self._past = past
        self._played = 0
        self._new: list[tuple[str, Any]] = []
        self.choosing = False
        """Whether it is a model that has chosen the call now being made."""

    @property
    def is_replaying(self) -> bool:
        return self._played < len(self._past)

    def once(self, source: str, get: Callable[[], T]) -> T:
        """What `get` gives, or what it gave the first time."""
        if self.is_replaying:
            value: T = self._next(source)
            return value
        self._new.append((source, value := get()))
        return value

    def step(self, skill: str, arguments: dict[str, Any]) -> Any:
        """The result or the setback of a call. If the agent has yet to make it, the script ends here."""
        if self.is_replaying:
            return self._next(skill)
        raise Paused(Interlude(skill, arguments, tuple(self._new), self.choosing))

    def _next(self, source: str) -> Any:
        recorded, value = self._past[self._played]
        if recorded != source:
            raise CogloopError("The prompt has changed since this run began, so it cannot go on.")
        self._played += 1
        return value
