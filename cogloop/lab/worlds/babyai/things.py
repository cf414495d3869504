"""What the agent sees, and how missions and conditions speak of it."""

from typing import Any, NamedTuple

from pydantic import BaseModel, model_validator

Place = tuple[int, int]
"""How far ahead of where the agent started, and how far to the right."""

# What the three numbers for each cell of a view mean.
KINDS = ("unknown", "floor", "wall", "floor", "door", "key", "ball", "box", "goal", "lava")
COLOURS = ("red", "green", "blue", "purple", "yellow", "grey")
STATES = ("open", "closed", "locked")

PORTABLE = ("key", "ball", "box")
SIDES = {"front": (1, 0), "right": (0, 1), "behind": (-1, 0), "left": (0, -1)}
"""The directions, clockwise."""


class MazeCell(NamedTuple):
    kind: str = "unknown"
    colour: str = ""
    state: str = "open"
    origin: Place = (0, 0)
    """Where it was when the mission was given."""


class MazeThing(BaseModel, frozen=True):
    """A description. In a condition it is written as its words, such as "red ball left"."""

    colour: str = ""
    kind: str
    side: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_words(cls, given: Any) -> Any:
        if not isinstance(given, str):
            return given
        return {"colour" if w in COLOURS else "side" if w in SIDES else "kind": w for w in given.split()}

    def __str__(self) -> str:
        return " ".join(word for word in (self.colour, self.kind, self.side) if word)

    __repr__ = __str__

    def fits(self, cell: MazeCell, first_room: set[Place]) -> bool:
        """A side is meant from where the agent started, and only of the things in that room."""
        kinds = (*PORTABLE, "door") if self.kind == "object" else (self.kind,)
        if cell.kind not in kinds or self.colour not in ("", cell.colour):
            return False
        if not self.side:
            return True
        (ahead, right), (x, y) = SIDES[self.side], cell.origin
        return cell.origin in first_room and ahead * x + right * y > 0


UNKNOWN = MazeThing(kind="unknown")
