"""A signed-in connection to an IMAP server, and what its folders are for."""

import imaplib
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, Literal, NamedTuple

from cogloop.office.accounts.secrets import Secret
from cogloop.office.accounts.settings import (
    ANSWER_SECONDS,
    CONNECT_SECONDS,
    AccountError,
    AccountSettings,
    endpoint,
    reason,
)
from cogloop.office.readers.mailboxes import DISCARDED, SENT

Role = Literal["mail", "sent", "drafts", "skipped"]

_ROLES: dict[bytes, Role] = {
    b"\\sent": "sent",
    b"\\drafts": "drafts",
    b"\\junk": "skipped",
    b"\\trash": "skipped",
    b"\\all": "skipped",  # these two only show what other folders hold
    b"\\flagged": "skipped",
}
_DRAFTS = frozenset("draft|drafts|草稿|草稿箱|草稿夹|entwürfe|brouillons|borradores|下書き".split("|"))


class MailFolder(NamedTuple):
    name: str
    """As the server knows it."""
    path: str
    """With "/" between its levels."""
    role: Role
    is_read: bool
    """Whether its mail belongs in the index."""


@contextmanager
def connected(settings: AccountSettings, secret: Secret) -> Iterator[Any]:
    """An `IMAPClient`. Whatever goes wrong with it raises `AccountError`."""
    from imapclient import IMAPClient, SocketTimeout

    host, port, implicit_tls = endpoint("imap", settings.imap)
    password, tls, client = secret(), settings.tls(), None
    try:
        timeout = SocketTimeout(CONNECT_SECONDS, ANSWER_SECONDS)
        client = IMAPClient(host, port, ssl=implicit_tls, ssl_context=tls, timeout=timeout)
        # The library would copy the whole dialogue to a debug log: the mail, and some forms of the password.
        client._imap.debug = 0
        client.normalise_times = False
        if not implicit_tls:
            client.starttls(tls)
        _sign_in(client, settings, password, secret)
        if client.has_capability("ID"):  # NetEase opens no folder for a client that has not named itself
            client.id_({"name": "cogloop"})
        yield client
        with suppress(OSError, imaplib.IMAP4.error):
            client.logout()
    except imaplib.IMAP4.abort:
        raise AccountError(f"The connection to {host} was lost.") from None
    except (OSError, imaplib.IMAP4.error) as error:
        raise AccountError(f"Cannot use the mail server {host}: {reason(error)}.") from None
    finally:
        if client:
            with suppress(OSError):
                client.shutdown()


def _sign_in(client: Any, settings: AccountSettings, password: str, secret: Secret) -> None:
    from imapclient.exceptions import LoginError

    try:
        if settings.oauth:
            client.oauth2_login(settings.user, password)
        elif (settings.user + password).isascii():
            client.login(settings.user, password)
        else:
            client.plain_login(settings.user, password)
    except LoginError as error:
        if isinstance(error.__context__, imaplib.IMAP4.abort):  # the library calls a lost line a failed login
            raise error.__context__ from None
        raise secret.refused(client.host, re.sub(r"^b'|\.?'$", "", str(error))) from None


def is_gmail(client: Any) -> bool:
    return bool(client.has_capability("X-GM-EXT-1"))


def mail_folders(client: Any) -> list[MailFolder]:
    """The folders that hold mail, the inbox first. One marked for a role (RFC 6154) comes before one so named."""
    found, everything = [], None
    for flags, delimiter, name in client.list_folders():
        marked = {flag.lower() for flag in flags}
        if marked & {b"\\noselect", b"\\nonexistent"}:
            continue
        levels = str(name).split(delimiter.decode()) if delimiter else [str(name)]
        stated = next((_ROLES[flag] for flag in _ROLES if flag in marked), None)
        role = stated or _role_by_name([level.lower() for level in levels])
        path = "/".join(level.replace("/", "%2F") for level in levels)
        folder = MailFolder(str(name), path, role, role in ("mail", "sent"))
        found.append((path.upper() != "INBOX", not stated, folder))
        everything = folder if b"\\all" in marked else everything
    folders = [folder for *_, folder in sorted(found)]
    if everything and is_gmail(client):
        # Gmail's folders are labels. "All Mail" has each mail once, and the archived ones are nowhere else.
        return [folder._replace(is_read=folder == everything) for folder in folders]
    return folders


def _role_by_name(levels: list[str]) -> Role:
    if levels[-1] in _DRAFTS:
        return "drafts"
    if DISCARDED.intersection(levels):
        return "skipped"
    return "sent" if levels[-1] in SENT else "mail"
