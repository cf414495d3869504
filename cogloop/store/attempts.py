"""Whether the try at an effect that never reported back is over, or may yet take effect."""

import hashlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path

from cogloop.store.files import make_private_folder
from cogloop.store.locks import try_lock


class Attempts:
    """Those of a folder home. There a run changes hands only when its holder has let go or died."""

    def marking(self, key: str, tick: int) -> AbstractContextManager[None]:
        """Around the try that began at this tick, of the effect with this idempotency key."""
        return nullcontext()

    def has_stopped(self, key: str, tick: int) -> bool:
        return True


class SharedAttempts(Attempts):
    """A database cannot tell a holder that has died from one that is frozen or cut off. Its own machine can.

    A try leaves a file there unless it comes to its end, and holds a file lock for as long as it lives.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    @contextmanager
    def marking(self, key: str, tick: int) -> Iterator[None]:
        mark = self._mark(key, tick)
        with try_lock(self._folder, mark.name):
            make_private_folder(mark.parent)
            mark.touch()
            yield
            mark.unlink(missing_ok=True)

    def has_stopped(self, key: str, tick: int) -> bool:
        mark = self._mark(key, tick)
        if not mark.exists():
            return False
        with try_lock(self._folder, mark.name) as is_free:
            return is_free and mark.exists()

    def _mark(self, key: str, tick: int) -> Path:
        return (
            self._folder / "attempts" / hashlib.blake2b(f"{key} {tick}".encode(), digest_size=16).hexdigest()
        )
