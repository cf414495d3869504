"""Changing the calendar: booking, changing and cancelling events and series."""

from cogloop.office.diary.diary import Diary

__all__ = ["Diary"]
