"""What the tools do to a table. A refusal is a string that starts with "Error"."""

import re
from collections.abc import Iterable
from itertools import islice

from benchmarks.workbench.world import Row

PAGE = 5


def page(rows: Iterable[Row]) -> list[Row]:
    return [dict(row) for row in islice(rows, PAGE)]


def between(rows: list[Row], column: str, first: str, last: str) -> list[Row]:
    if last:
        rows = [row for row in rows if "" < row[column] <= last]
    return [row for row in rows if row[column] >= first] if first else rows


def matching(rows: list[Row], patterns: Row) -> list[Row]:
    for column, pattern in patterns.items():
        if pattern:
            match = re.compile(pattern, re.IGNORECASE).search
            rows = [row for row in rows if match(row[column])]
    return rows


def find(rows: list[Row], key: str, value: str) -> Row | None:
    return next((row for row in rows if row[key] == value), None)


def unknown(identifier: str) -> str:
    return f"Error: nothing has the id {identifier!r}."


def missing(row: Row) -> str:
    return next((f"Error: {name} is required." for name, value in row.items() if not value), "")


def not_among(value: str | None, allowed: Iterable[str]) -> str:
    return (
        "" if value is None or value in allowed else f"Error: {value!r} is not one of {', '.join(allowed)}."
    )


def look_up(rows: list[Row], key: str, identifier: str, field: str) -> Row | str:
    row = find(rows, key, identifier)
    return (not_among(field, row) or {field: row[field]}) if row else unknown(identifier)


def add(rows: list[Row], key: str, row: Row) -> str:
    identifier = f"{max((int(other[key]) for other in rows), default=0) + 1:08}"
    rows.append({key: identifier, **row})
    return identifier


def update(rows: list[Row], key: str, identifier: str, field: str, value: str) -> str:
    row = find(rows, key, identifier)
    if row is None:
        return unknown(identifier)
    if error := not_among(field, row) or missing({"new_value": value}):
        return error
    rows[rows.index(row)] = row | {field: value}
    return "Updated."


def delete(rows: list[Row], key: str, identifier: str) -> str:
    row = find(rows, key, identifier)
    if row is None:
        return unknown(identifier)
    rows.remove(row)
    return "Deleted."
