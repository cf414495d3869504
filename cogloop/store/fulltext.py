"""The index of the terms of passages. Each database has its own, and both give the same answers."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol

LONGEST_TERM = 600
"""In characters. An index may keep only this much of a term."""


class Subquery(NamedTuple):
    sql: str
    values: Sequence[Any]


class FullText(Protocol):
    """Terms come from `text.terms`, and several are separated by spaces. Deleting a passage deletes its terms."""

    def add(self, passage: int, heading: str, text: str, kind: str) -> None: ...

    def all(self) -> Iterator[tuple[int, str, str, str]]:
        """What `add` was given, in the order of the passages. For use inside a transaction."""

    def occurrences(self, term: str) -> list[int]:
        """The id of a passage, for each time that it holds the term."""

    def holding(self, term: str) -> Subquery:
        """The ids of the passages that hold a term."""

    def scored(
        self, terms: Sequence[str], heading_weight: float, kind: str | None = None, in_heading: bool = False
    ) -> Subquery:
        """The `passage` and `score` of those that hold any of the terms. By BM25, and the lowest is the best."""

    def clean(self, phrases: Sequence[str]) -> None:
        """Drop what is left of deleted passages, and take phrases out of any index that a user has added."""
