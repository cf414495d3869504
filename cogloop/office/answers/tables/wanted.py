"""A figure that is wanted, before it is known which table has it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from cogloop.text.numbers import NumberBound
from cogloop.text.times import Time

Work = Literal["total", "sum", "mean", "median"]
"""A `sum` is always added up. A `total` may also be stated in some text."""
Extreme = Literal["largest", "smallest", "most", "least"]
"""`largest` and `smallest` compare single rows, and `most` and `least` the sums of groups."""
Role = Literal["of", "counted", "by", "ranked", "excluding", "bounded"]


@dataclass(frozen=True)
class WantedFigure:
    phrases: Mapping[Role, Sequence[str]]
    work: Work | None
    extreme: Extreme | None
    top: int
    bounds: Sequence[NumberBound]
    periods: Sequence[Time]

    @property
    def words(self) -> str:
        return " ".join(phrase for phrases in self.phrases.values() for phrase in phrases)
