"""The office assistant: a domain over a folder of exported mail, calendars, contacts and documents."""

from cogloop.office.assistant import assistant

__all__ = ["assistant"]
