"""What the tables need of a connection."""

from cogloop.store.sqlite.connection import LISTED, Connection, storable

__all__ = ["LISTED", "Connection", "storable"]
