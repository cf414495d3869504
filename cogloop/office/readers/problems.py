"""How a reader says that something is wrong, and goes on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from cogloop import limits
from cogloop.errors import CogloopError, InputError

Report = Callable[[str], None]
"""Takes one sentence about a part that was left out or had to be guessed."""
UNKNOWN_KIND = "files of its kind are not read"


class Unreadable(InputError):
    """A file or an item is broken, or past a limit. The message says why."""


@contextmanager
def skipping(what: str, report: Report) -> Iterator[None]:
    """Name an item that cannot be read. Parsers raise all sorts of errors on damaged input."""
    try:
        yield
    except Unreadable as error:
        report(f"skipped {what}: {error}")
    except CogloopError:
        raise
    except OSError as error:
        report(f"skipped {what}: {error.strerror or error}")
    except Exception as error:
        report(f"skipped {what}: it is damaged ({str(error)[:80] or type(error).__name__})")


def shortened(text: str, report: Report) -> str:
    if len(text) > limits.TEXT_CHARACTERS:
        report(f"read only the first {limits.TEXT_CHARACTERS:,} characters")
    return text[: limits.TEXT_CHARACTERS]


def too_large(limit: int) -> Unreadable:
    return Unreadable(f"it is larger than {limit / limits.MB:g} MB")
