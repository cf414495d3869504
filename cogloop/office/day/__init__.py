"""The skills of a working day: the brief, the inbox, drafts, reminders, to-dos, preferences and undo."""

from cogloop.office.day.assembly import FOLLOW_UPS, STEPS, Day

__all__ = ["FOLLOW_UPS", "STEPS", "Day"]
