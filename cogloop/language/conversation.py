"""One agent can hold several conversations, so that one speaker's "it" never means another's."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

T = TypeVar("T")


class Conversation:
    """What is in mind lasts as long as this object. Outside any `held` block there is one common conversation."""

    @contextmanager
    def held(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


COMMON = Conversation()
_current = ContextVar("conversation", default=COMMON)


class PerConversation(Generic[T]):
    """An attribute with one value in each conversation, at first `initial(owner)`. `del` resets them all."""

    def __init__(self, initial: Callable[[Any], T]) -> None:
        self._initial = initial

    def __set_name__(self, kind: type, name: str) -> None:
        self._name = name

    def __get__(self, owner: object, kind: type) -> T:
        values, conversation = self._values(owner), _current.get()
        if conversation not in values:
            values[conversation] = self._initial(owner)
        return values[conversation]

    def __set__(self, owner: object, value: T) -> None:
        self._values(owner)[_current.get()] = value

    def __delete__(self, owner: object) -> None:
        vars(owner).pop(self._name, None)

    def _values(self, owner: object) -> WeakKeyDictionary[Conversation, T]:
        values: WeakKeyDictionary[Conversation, T] = vars(owner).setdefault(self._name, WeakKeyDictionary())
        return values
