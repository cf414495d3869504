"""Which symbolic links a workspace follows.

The user puts links at its top, to bring folders in. A link further down may have come in an archive or a shared
folder, so it is followed only to what the workspace holds anyway.
"""

import os
from collections.abc import Iterator
from pathlib import Path


class LinkBounds:
    """The folder `root`, which is a real path, and what the links at its top lead to. The home is outside."""

    def __init__(self, root: Path, home: Path | None) -> None:
        self._root, self._home = root, home and real_path(home)
        top = [path for path in root.iterdir() if path.is_symlink() and os.access(path, os.F_OK)]
        self._targets = {link: real_path(link) for link in top}
        self._places = [root, *(self._targets[link] for link in top if self._is_direct(link))]

    def admits(self, target: Path) -> bool:
        """Whether a real path is inside."""
        if self._home and target.is_relative_to(self._home) and not self._root.is_relative_to(self._home):
            return False
        return any(target.is_relative_to(place) for place in self._places)

    def _is_direct(self, top: Path) -> bool:
        """Whether a link at the top gets to its target without the help of a link further down."""
        places = [self._root, *self._targets.values()]
        return not any(
            link.parent != self._root and any(link.is_relative_to(place) for place in places)
            for link in _links_on_the_way(top)
        )


def real_path(path: Path) -> Path:
    """With every link resolved. Unlike `Path.resolve`, it does not raise on a loop."""
    return Path(os.path.realpath(path))


def _links_on_the_way(path: Path) -> Iterator[Path]:
    """Where each link lies that is followed to reach `path`, which must exist."""
    for step in (*reversed(path.parents), path):
        if step.is_symlink():
            link = real_path(step.parent) / step.name
            yield link
            yield from _links_on_the_way(link.parent / link.readlink())
