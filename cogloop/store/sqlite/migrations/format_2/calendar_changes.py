"""A calendar change holds all the entries of its event, where it held one."""

from sqlite_utils import Database


def migrate(db: Database) -> None:
    db.execute("ALTER TABLE calendar_changes RENAME COLUMN entry TO revision")
    db.execute("UPDATE calendar_changes SET revision = json_object('entries', json_array(json(revision)))")
