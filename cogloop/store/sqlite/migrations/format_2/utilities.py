"""Utilities are learned from rewards."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    columns = {"situation": str, "option": str, "utility": float}
    db.table("utilities").create(columns, pk=("situation", "option"), not_null=list(columns))
