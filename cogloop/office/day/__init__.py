"""The skills of a working day: the brief, the inbox, drafts, reminders, to-dos, preferences and undo."""

from cogloop.office.day.assembly import STEPS, Day

__all__ = ["STEPS", "Day"]
