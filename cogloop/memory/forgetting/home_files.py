"""Forgetting in the files that the assistant writes in a home: sent mail and calendar changes.

They are read here, and not by their writer, because a program may forget without ever loading the office.
"""

import re
from collections.abc import Collection, Iterator

from cogloop.errors import StorageError
from cogloop.memory.forgetting.redaction import Test
from cogloop.store.home_files import HomeFiles

_EVENT = re.compile(rb"^BEGIN:VEVENT\r?\n.*?^END:VEVENT\r?\n", re.MULTILINE | re.DOTALL)
_FOLD = re.compile(rb"\r?\n[ \t]")
# The other properties hold times, zones and states.
_WORDED = re.compile(
    r"^(?:SUMMARY|DESCRIPTION|LOCATION|COMMENT|CATEGORIES|CONTACT|ATTENDEE|ORGANIZER|ATTACH|URL|X-[\w-]+)[;:](.*)",
    re.MULTILINE,
)
_MAIL_HEADERS = ("From", "To", "Cc", "Bcc", "Reply-To", "Subject", "In-Reply-To", "References")


def clean_files(files: HomeFiles, holds: Test, mails: Collection[str], dry_run: bool) -> list[str]:
    """Delete each mail, and take out each event, that `holds` something. Returns the names of their files.

    `mails` names more files to delete, such as those in whose attached documents the index has found it.
    """
    concerned, home = [], files.folder
    files.refresh()
    try:
        for path in sorted(home.glob("outbox/*.eml")):
            if path.name in mails or any(map(holds, _mail_texts(path.read_bytes()))):
                concerned.append(name := f"outbox/{path.name}")
                if not dry_run:
                    files.delete(name)
        for path in sorted(home.glob("calendar/*.ics")):
            before = path.read_bytes()
            after = _EVENT.sub(
                lambda event: b"" if any(map(holds, _event_texts(event[0]))) else event[0], before
            )
            if after != before:
                concerned.append(name := f"calendar/{path.name}")
                if not dry_run:
                    files.write(name, after)
        # A writer that was killed leaves a part of a file, which nothing reads.
        for path in [] if dry_run else [*home.glob("outbox/.*.part"), *home.glob("calendar/.*.part")]:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(
            f"Cannot clear {error.filename}: {error.strerror}. Mend that, and forget again."
        ) from error
    return concerned


def _mail_texts(data: bytes) -> Iterator[str]:
    from email import message_from_bytes, policy

    for part in message_from_bytes(data, policy=policy.default).walk():
        yield from (str(value) for name in _MAIL_HEADERS for value in part.get_all(name, ()))
        yield part.get_filename("")
        content = part.get_payload(decode=True)
        if isinstance(content, bytes):
            try:
                yield content.decode(part.get_content_charset("utf-8"), "replace")
            except LookupError:
                yield content.decode(errors="replace")


def _event_texts(event: bytes) -> list[str]:
    values = _WORDED.findall(_FOLD.sub(b"", event).decode(errors="replace"))
    return [
        re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nN" else escape[1], value) for value in values
    ]
