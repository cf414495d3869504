"""A cached completion keeps its tool calls, and the fields that its server wants back."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    completions = db.table("cache_completions")
    completions.add_column("calls", str, not_null_default="[]")
    completions.add_column("extra", str, not_null_default="{}")
