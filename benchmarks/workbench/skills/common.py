"""What the skills of every table share."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Any, TypeVar

from benchmarks.workbench.tables import PAGE
from benchmarks.workbench.things import (
    Colleague,
)
from benchmarks.workbench.tools import Tools
from cogloop import Declined

T = TypeVar("T")
Moment = datetime | None
DAY, MINUTE = timedelta(days=1), timedelta(minutes=1)


def text(value: Any) -> str:
    if isinstance(value, Colleague):
        return value.address
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M:%S}"
    return "" if value is None else str(value // MINUTE if isinstance(value, timedelta) else value)


def days_of(since: Moment, until: Moment) -> tuple[str, str]:
    """The tools take a first and a last day."""
    return text(since and since.date()), text(until and (until - timedelta.resolution).date())


def within(moment: datetime, since: Moment, until: Moment) -> bool:
    return (since is None or since <= moment) and (until is None or moment < until)


def checked(result: str) -> str:
    if result.startswith("Error"):
        raise Declined(result)
    return result


def named(items: Sequence[T], name: str, of: Callable[[T], str]) -> list[T]:
    """Those with just this name if there are any, else those that hold it, or its words. A number is an id."""

    def plain(words: str) -> str:
        return " ".join(re.findall(r"\w+", words.casefold()))

    def singular(words: str) -> set[str]:
        return {word.removesuffix("s") for word in plain(words).split()}

    if name.isdecimal():
        return [item for item in items if getattr(item, "id", "") == name.zfill(8)]
    exact = [item for item in items if plain(of(item)) == plain(name)]
    holding = exact or [item for item in items if f" {plain(name)}" in f" {plain(of(item))}"]
    return holding or [item for item in items if singular(name) <= singular(of(item))]


def longest_word(name: str) -> str:
    return max(re.findall(r"[^\W\d]+", name), key=len, default="").removesuffix("s")


def update(tool: Callable[[str, str, str], str], item_id: str, **changes: Any) -> str:
    results = [
        checked(tool(item_id, field, text(value))) for field, value in changes.items() if value is not None
    ]
    return " ".join(results)


def names_in(request: str, search: Callable[[str], list[str]]) -> list[str]:
    """The names that stand in a request. `search` gives a page of those that match a pattern."""
    words = "|".join(dict.fromkeys(re.findall(r"\w+", request.casefold())))
    found: list[str] = []
    while True:
        unseen = "".join(f"(?!{re.escape(name)}$)" for name in dict.fromkeys(found))
        page = search(rf"^{unseen}(?:(?:{words})\b\W*)+$")
        exhausted = len(page) != PAGE or set(page) <= set(found)
        found += page
        if exhausted:
            return [name for name in dict.fromkeys(found) if name.casefold() in request.casefold()]


class Skills:
    def __init__(self, tools: Tools) -> None:
        self._tools = tools
