"""A figure that is wanted, before it is known which table has it."""

from dataclasses import dataclass
from typing import Literal

from cogloop.store.codec import register
from cogloop.text.numbers import NumberBound
from cogloop.text.times import Time

Work = Literal["total", "sum", "mean", "median"]
"""A `sum` is always added up. A `total` may also be stated in some text."""
Extreme = Literal["largest", "smallest", "most", "least"]
"""`largest` and `smallest` compare single rows, and `most` and `least` the sums of groups."""
Role = Literal["of", "counted", "by", "ranked", "excluding", "bounded", "remarks"]
"""The parameter of `tally_table` that a phrase was given as."""


@register
@dataclass(frozen=True)
class WantedFigure:
    phrases: tuple[tuple[Role, str], ...]
    work: Work | None
    extreme: Extreme | None
    top: int
    bounds: tuple[NumberBound, ...]
    periods: tuple[Time, ...]

    @property
    def words(self) -> str:
        return " ".join(phrase for role, phrase in self.phrases if role != "remarks")

    def has(self, *roles: Role) -> bool:
        return any(role in roles for role, _ in self.phrases)


class Unanswered(Exception):
    """The figure is not one that this table has."""
