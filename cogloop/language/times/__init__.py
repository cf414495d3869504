"""Time expressions in English and Chinese: points, ranges, durations and recurrences."""

from cogloop.language.times.finder import find_times, find_zones, read_time
from cogloop.language.times.values import Conventions, Interval, Length, Time

__all__ = ["Conventions", "Interval", "Length", "Time", "find_times", "find_zones", "read_time"]
