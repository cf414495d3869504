"""What the home keeps of an account. That is never its password, but only where to get it."""

import re
import ssl
from typing import NamedTuple
from urllib.parse import urlsplit

from cogloop.errors import CogloopError, InputError
from cogloop.office.entities import FrozenModel
from cogloop.office.readers.mailboxes import DISCARDED, SENT
from cogloop.skills.signals import NotDone
from cogloop.text.encoding import one_line

CONNECT_SECONDS = 15
ANSWER_SECONDS = 120
_PORTS = {"imaps": 993, "imap": 143, "smtps": 465, "smtp": 587}


class AccountError(CogloopError, NotDone):
    """A server could not be used, and nothing on it was changed. The message is one line."""


class SignInRefused(AccountError):
    """The password is wrong or cannot be had. To try again and again could lock the account."""


class Endpoint(NamedTuple):
    host: str
    port: int
    implicit_tls: bool
    """TLS from the first byte. Otherwise STARTTLS is required."""


class AccountSettings(FrozenModel):
    name: str
    email: str
    user: str
    imap: str = ""
    smtp: str = ""
    caldav: str = ""
    carddav: str = ""
    calendars: tuple[str, ...] = ()
    """The names of those to read; with none, all."""
    booking_calendar: str = ""
    """The last part of the path of the calendar that takes new events."""
    password_env: str = ""
    password_command: str = ""
    keyring_entry: str = ""
    oauth: bool = False
    """The secret is an OAuth 2 access token."""
    authorities: str | None = None
    """A file of certificates to trust in place of the system's."""
    server_files_sent: bool = False

    def check(self) -> None:
        """Raises `InputError` for what cannot work, or would put a secret in the home or on an open line."""
        # Mail in a folder of such a name would be taken for spam, or for the user's own.
        if not re.fullmatch(r"\w[\w-]{0,39}", self.name) or self.name.lower() in DISCARDED | SENT:
            raise InputError(f"{self.name!r} cannot name an account. Use one word, such as work.")
        if not re.fullmatch(r"[^@\s<>,]+@[^@\s<>,]+", self.email):
            raise InputError(f"{self.email!r} is not a mail address.")
        if not (self.imap or self.smtp or self.caldav or self.carddav):
            raise InputError("Give at least one of --imap, --smtp, --caldav and --carddav.")
        if self.password_env and not re.fullmatch(r"[A-Za-z_]\w*", self.password_env):
            raise InputError("--password-env takes the name of a variable, and not its value.")
        for protocol, address in (("imap", self.imap), ("smtp", self.smtp)):
            if address:
                endpoint(protocol, address)
        for protocol, address in (("caldav", self.caldav), ("carddav", self.carddav)):
            if address:
                _host_and_port(address, {"https"}, f"--{protocol} takes https://HOST/PATH")
        self.tls()

    def tls(self) -> ssl.SSLContext:
        """Checks the server's certificate and name."""
        try:
            return ssl.create_default_context(cafile=self.authorities)
        except OSError as error:
            raise InputError(f"Cannot read certificates from {self.authorities}: {reason(error)}.") from None


def endpoint(protocol: str, address: str) -> Endpoint:
    """Read HOST, HOST:PORT, or a URL whose scheme says whether TLS comes first (imaps) or by STARTTLS (imap)."""
    if "://" not in address:
        starttls = address.endswith((":143", ":587", ":25"))
        address = f"{protocol}{'' if starttls else 's'}://{address}"
    usage = f"--{protocol} takes HOST, {protocol}s://HOST:PORT, or {protocol}://HOST:PORT for STARTTLS"
    host, port = _host_and_port(address, {protocol, f"{protocol}s"}, usage)
    scheme = urlsplit(address).scheme
    return Endpoint(host, port or _PORTS[scheme], scheme != protocol)


def reason(error: BaseException) -> str:
    """Why a connection failed, in a few words."""
    cause: BaseException | None = error
    while cause:
        if isinstance(cause, ssl.SSLCertVerificationError):
            return f"its certificate is not trusted ({cause.verify_message.rstrip('.')})"
        if isinstance(cause, TimeoutError):
            return "it did not answer in time"
        if isinstance(cause, OSError) and cause.strerror and not isinstance(cause, ssl.SSLError):
            return cause.strerror
        cause = cause.__cause__ or cause.__context__
    return one_line(str(error) or type(error).__name__)[:200].rstrip(".")


def _host_and_port(address: str, schemes: set[str], usage: str) -> tuple[str, int | None]:
    try:
        url = urlsplit(address)
        if url.scheme in schemes and url.hostname and "@" not in url.netloc and not url.query:
            return url.hostname, url.port
    except ValueError:
        pass
    raise InputError(f"{usage}, with no user or password in it.")
