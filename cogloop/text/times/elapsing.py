"""Lengths of time across a change of the clocks. Python's own arithmetic goes by the wall clock."""

from datetime import UTC, datetime, timedelta

_DAY = timedelta(days=1)


def elapsed(start: datetime, end: datetime) -> timedelta:
    """The time that really passes. From one midnight or hour to the same on a later day, it is whole days."""
    if start.time() == end.time() and start.date() != end.date():
        return end - start
    return end.astimezone(UTC) - start.astimezone(UTC)


def later(start: datetime, length: timedelta) -> datetime:
    """The inverse of `elapsed`: whole days keep the hour, and any other length really passes."""
    if not length % _DAY:
        return start + length if length else start
    return (start.astimezone(UTC) + length).astimezone(start.tzinfo)
