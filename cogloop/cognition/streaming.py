"""A run's reply, handed to the caller piece by piece."""

from collections.abc import Callable
from functools import partial

from cogloop.errors import InputError
from cogloop.models.chat import OnText


class ReplyStream:
    """Passes on what a model says as it comes, and at the end whatever of the reply no model has said."""

    def __init__(self, on_text: OnText, deliver: Callable[[OnText, str], None]) -> None:
        if not callable(on_text):
            raise InputError("`on_text` takes a function of a piece of text, as in on_text=print.")
        self._on_text = partial(deliver, on_text)
        self._messages = [""]

    def begin(self) -> Callable[[str], None]:
        """The receiver for one more message."""
        if self._messages[-1]:
            self._messages.append("")
        return self._send

    def finish(self, reply: str) -> None:
        for message in self._messages:
            reply = reply.strip().removeprefix(message.strip())
        if reply := reply.strip():
            self.begin()(reply)

    def _send(self, piece: str) -> None:
        is_next = len(self._messages) > 1 and not self._messages[-1]
        self._messages[-1] += piece
        self._on_text(f"\n{piece}" if is_next else piece)
