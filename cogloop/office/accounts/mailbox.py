"""An account's mail on its IMAP server: what has changed there, and the copies that we put there.

A piece is named imap://ACCOUNT/FOLDER/UIDVALIDITY-UID, and never changes. Folders are opened read-only and bodies
are fetched with PEEK, so reading marks nothing as read.
"""

import imaplib
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import islice
from typing import Any

from cogloop import limits
from cogloop.office.accounts.imap import MailFolder, Role, connected, is_gmail, mail_folders
from cogloop.office.accounts.secrets import Secret
from cogloop.office.accounts.settings import AccountError, AccountSettings, reason
from cogloop.office.sources import (
    BATCH_BYTES,
    BATCH_PIECES,
    Delta,
    Download,
    by_folder,
    folder_mark,
    is_up_to_date,
)

_SEARCHED_AT_ONCE = 50_000
"""The library refuses an answer of more than a million bytes."""
_NEW_FOLDERS = {"sent": "Sent", "drafts": "Drafts"}
_NEWEST_SEARCHED = 200


@dataclass
class _Listing:
    """A folder that has changed, as the server lists it now."""

    folder: MailFolder
    prefix: str
    validity: int
    version: str
    sources: dict[int, str]
    """By UID."""
    unseen: set[int]
    wanted: dict[int, int]
    """The sizes of the mails that the index lacks, by UID."""


class Mailbox:
    def __init__(self, settings: AccountSettings, secret: Secret) -> None:
        self._settings, self._secret = settings, secret
        self.prefix = f"imap://{settings.name}/"

    def folders(self) -> list[MailFolder]:
        with self._connected() as client:
            return mail_folders(client)

    def changes(self, marks: Mapping[str, str], unwanted: Callable[[str], bool]) -> Iterator[Delta]:
        """New mail comes first, the newest before the older. Only then is anything dropped, so none is missed
        that has moved to another folder or has been given another number."""
        known = by_folder(marks)
        with self._connected() as client:
            folders = {f"{self.prefix}{f.path}/": f for f in mail_folders(client) if f.is_read}
            listings = []
            for prefix, folder in folders.items():
                try:
                    if not unwanted(prefix):
                        listing = _list(client, folder, prefix, marks.get(prefix), known.get(prefix, {}))
                        listings += [listing] if listing else []
                except imaplib.IMAP4.abort:
                    raise
                except imaplib.IMAP4.error as error:
                    yield Delta(problems=[f"{prefix}: skipped it: {reason(error)}"])
            remaining = sum(sum(listing.wanted.values()) for listing in listings)
            for listing in listings:
                for pieces in _downloads(client, listing):
                    yield Delta(pieces, remaining)
                    remaining -= sum(piece.size for piece in pieces)
        gone = [source for prefix in known.keys() - folders.keys() for source in (prefix, *known[prefix])]
        for listing in listings:
            gone += known.get(listing.prefix, {}).keys() - listing.sources.values()
        yield Delta(
            gone=gone,
            unread={one.prefix: [one.sources[uid] for uid in one.unseen] for one in listings},
            marks={one.prefix: folder_mark(one.version, len(one.sources)) for one in listings},
        )

    def piece(self, source: str) -> Download | None:
        path, _, name = source.removeprefix(self.prefix).rpartition("/")
        validity, uid = map(int, name.split("-"))
        with self._connected() as client:
            folder = next((folder for folder in mail_folders(client) if folder.path == path), None)
            if folder is None or _examine(client, folder)[b"UIDVALIDITY"] != validity:
                return None
            data = client.fetch([uid], ["BODY.PEEK[]"]).get(uid, {}).get(b"BODY[]")
        return Download(source, "stored", "mail", data, len(data)) if data else None

    def holds(self, role: Role, message_id: str) -> bool:
        """Whether the folder of sent mail, or of drafts, has a message."""
        with self._connected() as client:
            return any(_copies(client, f, message_id) for f in mail_folders(client) if f.role == role)

    def put(self, role: Role, message: bytes, message_id: str) -> None:
        """File a sent mail or a draft, unless it is there already or the server files it by itself."""
        with self._connected() as client:
            if role == "sent" and (self._settings.server_files_sent or is_gmail(client)):
                return
            folders = [folder for folder in mail_folders(client) if folder.role == role]
            if any(_copies(client, folder, message_id) for folder in folders):
                return
            flags = [b"\\Seen", b"\\Draft"] if role == "drafts" else [b"\\Seen"]
            client.append(folders[0].name if folders else _create(client, _NEW_FOLDERS[role]), message, flags)

    def remove_draft(self, message_id: str) -> None:
        with self._connected() as client:
            for folder in (folder for folder in mail_folders(client) if folder.role == "drafts"):
                if uids := _copies(client, folder, message_id):
                    client.select_folder(folder.name)
                    client.delete_messages(uids)
                    if client.has_capability("UIDPLUS"):  # a plain EXPUNGE would take other mail along
                        client.uid_expunge(uids)

    def _connected(self) -> AbstractContextManager[Any]:
        return connected(self._settings, self._secret)


def _list(
    client: Any, folder: MailFolder, prefix: str, mark: str | None, known: Mapping[str, str]
) -> _Listing | None:
    """None if nothing has changed. Only a server with CONDSTORE can say that of the flags."""
    version = ""
    if client.has_capability("CONDSTORE"):
        status = client.folder_status(folder.name, ["HIGHESTMODSEQ", "UIDVALIDITY", "UIDNEXT", "MESSAGES"])
        if status.get(b"HIGHESTMODSEQ"):
            version = " ".join(str(number) for _, number in sorted(status.items()))
    if is_up_to_date(mark, version, known):
        return None
    state = _examine(client, folder)
    validity = state[b"UIDVALIDITY"]
    uids = _search(client, state, "UNDELETED", "UNDRAFT")
    sources = {uid: f"{prefix}{validity}-{uid}" for uid in uids}
    unseen = sources.keys() & _search(client, state, "UNSEEN")
    wanted: dict[int, int] = {}
    lacking = (uid for uid in sorted(uids, reverse=True) if not known.get(sources[uid]))
    while some := list(islice(lacking, BATCH_PIECES)):
        sizes = client.fetch(some, ["RFC822.SIZE"])
        wanted |= {uid: sizes[uid].get(b"RFC822.SIZE", 0) for uid in some if uid in sizes}
    return _Listing(folder, prefix, validity, version, sources, unseen, wanted)


def _search(client: Any, state: Mapping[bytes, Any], *criteria: str) -> list[int]:
    if state[b"EXISTS"] <= _SEARCHED_AT_ONCE:
        return list(client.search(list(criteria)))
    [last] = client.search("*")
    ranges = (f"{first}:{first + _SEARCHED_AT_ONCE - 1}" for first in range(1, last + 1, _SEARCHED_AT_ONCE))
    return [uid for uids in ranges for uid in client.search(["UID", uids, *criteria])]


def _downloads(client: Any, listing: _Listing) -> Iterator[list[Download]]:
    if listing.wanted and _examine(client, listing.folder)[b"UIDVALIDITY"] != listing.validity:
        raise AccountError(f"The server renumbered {listing.folder.path} while it was being read.")
    for uids in _batches(listing.wanted):
        fitting = [uid for uid in uids if listing.wanted[uid] <= limits.MAIL_BYTES]
        fetched = client.fetch(fitting, ["INTERNALDATE", "BODY.PEEK[]"])
        pieces = []
        for uid in uids:
            parts, size = fetched.get(uid, {}), listing.wanted[uid]
            data, arrived = parts.get(b"BODY[]"), parts.get(b"INTERNALDATE")
            if data is None and size <= limits.MAIL_BYTES:
                continue  # deleted since it was listed, or else asked for again next time
            flags = {"unread": uid in listing.unseen}
            if listing.folder.role == "sent":
                flags["outgoing"] = True
            at = arrived.timestamp() if arrived else 0
            pieces.append(Download(listing.sources[uid], "stored", "mail", data, size, at, flags))
        yield pieces


def _batches(sizes: Mapping[int, int]) -> Iterator[list[int]]:
    batch: list[int] = []
    total = 0
    for uid, size in sizes.items():
        if batch and (len(batch) >= BATCH_PIECES or total + size > BATCH_BYTES):
            yield batch
            batch, total = [], 0
        batch.append(uid)
        total += size
    if batch:
        yield batch


def _copies(client: Any, folder: MailFolder, message_id: str) -> list[int]:
    """Some servers search no headers, or do so late. So the newest mails' own headers are read too."""
    state = _examine(client, folder)
    if not state[b"EXISTS"]:
        return []
    uids = set(client.search([f"{max(state[b'EXISTS'] - _NEWEST_SEARCHED, 1)}:*", "UNDELETED"]))
    try:
        uids.update(client.search(["UNDELETED", "HEADER", "Message-ID", message_id])[-_NEWEST_SEARCHED:])
    except imaplib.IMAP4.abort:
        raise
    except imaplib.IMAP4.error:
        pass
    fields = "BODY.PEEK[HEADER.FIELDS (MESSAGE-ID)]"
    return [
        uid
        for uid, parts in client.fetch(sorted(uids), [fields]).items()
        if any(isinstance(part, bytes) and f"<{message_id}>".encode() in part for part in parts.values())
    ]


def _create(client: Any, name: str) -> str:
    """Some servers keep all folders below the inbox."""
    personal = client.namespace().personal if client.has_capability("NAMESPACE") else None
    name = f"{personal[0][0]}{name}" if personal else name
    client.create_folder(name)
    client.subscribe_folder(name)
    return name


def _examine(client: Any, folder: MailFolder) -> Mapping[bytes, Any]:
    state: Mapping[bytes, Any] = client.select_folder(folder.name, readonly=True)
    return state
