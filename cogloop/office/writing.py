"""What the outbox and the diary share."""

import hashlib

from cogloop.errors import CogloopError
from cogloop.skills.signals import NotDone


class NothingChanged(CogloopError, NotDone):
    """A mail or a change of the calendar was certainly not made, or not taken back."""


def token(key: str) -> str:
    """The same for every try of one step, so that other programs can also tell a repeat."""
    return hashlib.sha256(key.encode()).hexdigest()[:24]


def message_id(name: str) -> str:
    """Of the mail whose key has this `token`."""
    return f"{name}@cogloop.invalid"
