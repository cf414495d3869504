"""One agent can hold several conversations, so that one speaker's "it" never means another's."""

import hashlib
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Generic, TypeVar
from weakref import WeakKeyDictionary

T = TypeVar("T")


class Conversation:
    """What is in mind lasts as long as this object. Outside any `held` block there is one common conversation."""

    def __init__(self, name: str | None = None) -> None:
        named = secrets.token_bytes(16) if name is None else ascii(name).encode()
        self.key = hashlib.sha256(named).hexdigest()[:12]
        """The same for one name in every process. It can be stored where the name should not be."""

    @contextmanager
    def held(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


COMMON = Conversation()
_current = ContextVar("conversation", default=COMMON)


def conversation_key() -> str:
    """The key of the conversation that is held, or "" in the common one."""
    conversation = _current.get()
    return "" if conversation is COMMON else conversation.key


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
