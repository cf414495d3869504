"""Conversations are kept in the home."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    turns = db.table("conversation_runs")
    turns.create({"number": int, "name": str, "run": str}, pk="number", not_null=["name", "run"])
    turns.create_index(["name", "run"], "conversation_runs_by_name", unique=True)
