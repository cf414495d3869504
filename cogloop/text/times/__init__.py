"""Time expressions in English and Chinese: points, ranges, durations and recurrences."""

from cogloop.text.times.finder import find_times, find_zones, may_name_a_day, read_time
from cogloop.text.times.values import Conventions, Interval, Length, Time

__all__ = [
    "Conventions",
    "Interval",
    "Length",
    "Time",
    "find_times",
    "find_zones",
    "may_name_a_day",
    "read_time",
]
