"""A workspace is recognised after a move, and fewer files count as address books."""

import hashlib
import json
import re

from sqlite_utils import Database

_MARKED_FILES = 100
_PLAINLY_AN_ADDRESS_BOOK = re.compile(r"(contacts/)?[^/]*\.(vcf|vcard)", re.I)


def migrate(db: Database) -> None:
    db.table("workspaces").add_column("fingerprint", str, not_null_default="{}")
    for (workspace,) in db.execute("SELECT id FROM workspaces").fetchall():
        fingerprint = json.dumps({"files": _marks(db, workspace)})
        db.execute("UPDATE workspaces SET fingerprint = ? WHERE id = ?", (fingerprint, workspace))
    _read_doubtful_contacts_again(db)


def _marks(db: Database, workspace: int) -> dict[str, tuple[int, int, str]]:
    """The index knows the size and the time of each file that it has read whole, but not its bytes."""
    rows = db.execute(
        "SELECT source, state FROM cache_files WHERE workspace = ?1 AND state != ''"
        " AND source NOT IN (SELECT 'outbox/' || name FROM sent_mail WHERE workspace = ?1)",
        (workspace,),
    )
    marks = {}
    for source, state in rows:
        size, modified, _ = state.split()[-3:]
        marks[hashlib.sha256(source.encode()).hexdigest()[:16]] = (int(size), int(modified), "")
    return dict(sorted(marks.items())[:_MARKED_FILES])


def _read_doubtful_contacts_again(db: Database) -> None:
    """Other files are left alone, since reading them again would bring back what was forgotten in them."""
    rows = db.execute(
        "SELECT id, source FROM cache_files WHERE id IN (SELECT file FROM cache_items WHERE kind = 'person')"
    )
    for file, source in rows.fetchall():
        if not _PLAINLY_AN_ADDRESS_BOOK.fullmatch(source):
            db.execute("UPDATE cache_files SET state = '' WHERE id = ?", (file,))
            db.execute("UPDATE cache_items SET digest = 'stale ' || digest WHERE file = ?", (file,))
