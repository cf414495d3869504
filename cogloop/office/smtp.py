"""Delivery through the user's own SMTP server, always over TLS."""

import os
import smtplib
import ssl
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from cogloop.errors import CogloopError, InputError
from cogloop.office.writing import NothingChanged

_TIMEOUT_SECONDS = 30


class NotDelivered(NothingChanged):
    """The server has certainly not taken the mail, so it is safe to try again."""


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    implicit_tls: bool = False
    """TLS from the first byte. Otherwise STARTTLS is required."""
    user: str = ""
    password: str = field(default="", repr=False)
    authorities: str | None = None
    """A file of certificates to trust in place of the system's."""

    @property
    def label(self) -> str:
        """The account and the server, without the password."""
        return f"{self.user}@{self.host}:{self.port}".removeprefix("@")

    def deliver(self, message: bytes, sender: str, recipients: Sequence[str]) -> None:
        """To all the recipients or to none. Any error but `NotDelivered` leaves the outcome unknown."""
        client = None
        try:
            try:
                client = self._connect()
                self._envelope(client, sender, recipients)
            except (OSError, ValueError) as error:
                raise NotDelivered(f"{self.host} did not take the mail: {_reason(error)}.") from error
            try:
                code, answer = client.data(message)
            except smtplib.SMTPDataError as error:
                raise NotDelivered(f"{self.host} refused the mail: {_reason(error)}.") from error
            except OSError as error:
                raise CogloopError(f"The connection to {self.host} broke while sending: {error}.") from error
            said = f"{code} {answer.decode(errors='replace')}"
            if 400 <= code < 600:
                raise NotDelivered(f"{self.host} refused the mail: {said}.")
            if not 200 <= code < 300:
                raise CogloopError(f"{self.host} did not say whether it took the mail: {said}.")
        finally:
            if client:
                _hang_up(client)

    def _connect(self) -> smtplib.SMTP:
        context = ssl.create_default_context(cafile=self.authorities)
        # Without a name of its own, the library asks DNS for one, which can take many seconds.
        if self.implicit_tls:
            return smtplib.SMTP_SSL(
                self.host, self.port, "localhost", timeout=_TIMEOUT_SECONDS, context=context
            )
        client = smtplib.SMTP(self.host, self.port, "localhost", timeout=_TIMEOUT_SECONDS)
        try:
            client.starttls(context=context)
        except OSError:
            client.close()
            raise
        return client

    def _envelope(self, client: smtplib.SMTP, sender: str, recipients: Sequence[str]) -> None:
        client.ehlo_or_helo_if_needed()
        if self.user:
            client.login(self.user, self.password)
        options = [] if "".join([sender, *recipients]).isascii() else ["SMTPUTF8"]
        code, answer = client.mail(sender, options)
        if code != 250:
            raise smtplib.SMTPResponseException(code, answer)
        for recipient in recipients:
            code, answer = client.rcpt(recipient)
            if code not in (250, 251):
                raise smtplib.SMTPResponseException(code, recipient.encode() + b": " + answer)


def _hang_up(client: smtplib.SMTP) -> None:
    try:
        client.quit()
    except OSError:
        client.close()


def _reason(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPResponseException):
        answer = error.smtp_error
        return f"{error.smtp_code} {answer.decode(errors='replace') if isinstance(answer, bytes) else answer}"
    return str(error).rstrip(".")


def configured(environment: Mapping[str, str] = os.environ) -> Server | None:
    """The server in COGLOOP_SMTP. No file of the workspace can name one."""
    address = environment.get("COGLOOP_SMTP", "").strip()
    if not address:
        return None
    try:
        url = urlsplit(address)
        port = url.port or {"smtp": 587, "smtps": 465}.get(url.scheme)
    except ValueError:
        port = None
    if not port or url.scheme not in ("smtp", "smtps") or not url.hostname:
        raise InputError("COGLOOP_SMTP must be smtp://USER@HOST:PORT (STARTTLS) or smtps://USER@HOST:PORT.")
    password = environment.get("COGLOOP_SMTP_PASSWORD") or unquote(url.password or "")
    user = unquote(url.username or "")
    return Server(
        url.hostname, port, url.scheme == "smtps", user, password, environment.get("COGLOOP_SMTP_CA")
    )
