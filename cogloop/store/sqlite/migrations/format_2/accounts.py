"""Accounts on servers, and the changes sent to their calendars."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    db.execute(
        """CREATE TABLE accounts (
            name TEXT PRIMARY KEY,
            workspace INTEGER NOT NULL REFERENCES workspaces ON DELETE CASCADE,
            settings TEXT NOT NULL,
            synced REAL
        )"""
    )
    db.execute(
        """CREATE TABLE calendar_uploads (
            key TEXT PRIMARY KEY,
            account TEXT NOT NULL,
            source TEXT NOT NULL,
            outcome TEXT NOT NULL,
            earlier TEXT,
            result TEXT NOT NULL,
            done INTEGER NOT NULL
        )"""
    )
