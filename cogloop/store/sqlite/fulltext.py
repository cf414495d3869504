"""FTS5 expressions. Each term is quoted, so nothing in it is syntax, and no terms match nothing."""

from collections.abc import Iterable


def any_of(terms: Iterable[str]) -> str:
    return " OR ".join(map(_quoted, terms)) or '""'


def all_of(terms: Iterable[str]) -> str:
    return " AND ".join(map(_quoted, terms)) or '""'


def _quoted(term: str) -> str:
    return '"' + term.replace('"', '""') + '"'
