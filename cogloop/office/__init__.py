"""The office assistant: a domain over a folder of exported mail, calendars, contacts and documents."""

from cogloop.office.assistant import assistant
from cogloop.office.documents import read_documents
from cogloop.office.entities import Document, Table

__all__ = ["Document", "Table", "assistant", "read_documents"]
