"""A solved impasse is kept as a chunk."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    chunks = db.table("procedural_chunks")
    columns = {"number": int, "digest": str, "data": str, "uses": int}
    chunks.create(columns, pk="number", not_null=["digest", "data", "uses"])
    chunks.create_index(["digest"], "procedural_chunks_by_digest", unique=True)
