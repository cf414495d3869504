"""Delivery through the user's own SMTP server (RFC 5321), always over TLS."""

import base64
import os
import re
import smtplib
import ssl
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

from cogloop.errors import CogloopError, InputError
from cogloop.office.writing import NothingChanged
from cogloop.skills.signals import Declined
from cogloop.text.encoding import one_line

_CONNECT_SECONDS = 30
# RFC 5321, 4.5.3.2. To give up early on the last answer would leave it unknown whether the mail went out.
_COMMAND_SECONDS = 5 * 60
_LAST_ANSWER_SECONDS = 10 * 60


class NotDelivered(NothingChanged):
    """The server has certainly not taken the mail, so it is safe to try again."""


class MailRefused(NotDelivered, Declined):
    """The server works, and will never take this mail. That says nothing against other mail."""


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    implicit_tls: bool = False
    """TLS from the first byte. Otherwise STARTTLS is required."""
    user: str = ""
    secret: Callable[[], str] = field(default=str, repr=False, compare=False)
    """Gives the password, or with `oauth` the access token."""
    authorities: str | None = None
    """A file of certificates to trust in place of the system's."""
    oauth: bool = False

    @property
    def label(self) -> str:
        """The account and the server, without the password."""
        return f"{self.user}@{self.host}:{self.port}".removeprefix("@")

    def check(self) -> None:
        """Sign in and leave. Raises `NotDelivered` if no mail could be sent."""
        _hang_up(self._signed_in())

    def deliver(
        self,
        message: bytes,
        sender: str,
        recipients: Sequence[str],
        committing: Callable[[dict[str, str]], None],
    ) -> None:
        """Hand over a mail for all the recipients but those that the server refuses for good.

        `committing` is told these, each with the server's reason, just before the line that makes the server take
        the mail. From then on, any error but `NotDelivered` leaves the outcome unknown.
        """
        client = self._signed_in()
        try:
            try:
                refused = self._envelope(client, sender, recipients, len(message))
                self._expect(client.docmd("DATA"), 354)
                client.send(re.sub(rb"(?m)^\.", b"..", message.removesuffix(b"\r\n") + b"\r\n"))
            except (OSError, ValueError) as error:
                raise NotDelivered(f"{self.host} did not take the mail: {_reason(error)}.") from error
            committing(refused)
            self._commit(client)
        except BaseException:
            client.close()  # a QUIT in the middle of the text would be read as a part of it
            raise
        _hang_up(client)

    def _commit(self, client: smtplib.SMTP) -> None:
        try:
            _wait_up_to(client, _LAST_ANSWER_SECONDS)
            client.send(b".\r\n")
            code, answer = client.getreply()
        except OSError as error:
            raise CogloopError(
                f"The connection to {self.host} broke while sending: {_reason(error)}."
            ) from error
        if 400 <= code < 600:
            raise self._refusal(code, answer)
        if not 200 <= code < 300:
            raise CogloopError(f"{self.host} did not say whether it took the mail: {_said(code, answer)}.")

    def _signed_in(self) -> smtplib.SMTP:
        client: smtplib.SMTP | None = None
        secret = ""
        try:
            secret = self.secret() if self.user else ""
            context = ssl.create_default_context(cafile=self.authorities)
            # Without a name, the library would ask DNS for one, which can take many seconds.
            if self.implicit_tls:
                client = smtplib.SMTP_SSL(
                    self.host, self.port, "-", timeout=_CONNECT_SECONDS, context=context
                )
            else:
                client = smtplib.SMTP(self.host, self.port, "-", timeout=_CONNECT_SECONDS)
            client.local_hostname = _address_literal(client)
            if not self.implicit_tls:
                client.starttls(context=context)
            client.ehlo_or_helo_if_needed()
            if self.user:
                self._sign_in(client, secret)
            _wait_up_to(client, _COMMAND_SECONDS)
        except (OSError, ValueError, CogloopError) as error:
            if client:
                client.close()
            # Some servers repeat what they were sent.
            why = _reason(error).replace(secret, "…") if secret else _reason(error)
            raise NotDelivered(f"Cannot send mail through {self.host}: {why}.") from None
        return client

    def _sign_in(self, client: smtplib.SMTP, secret: str) -> None:
        if self.oauth:
            mechanism, proof = "XOAUTH2", f"user={self.user}\1auth=Bearer {secret}\1\1"
        elif (self.user + secret).isascii():
            client.login(self.user, secret)
            return
        else:  # the library sends only ASCII
            mechanism, proof = "PLAIN", f"\0{self.user}\0{secret}"
        code, answer = client.docmd("AUTH", f"{mechanism} {base64.b64encode(proof.encode()).decode()}")
        if code == 334:  # the details of a refusal, which an empty line acknowledges
            code, answer = client.docmd("")
        if code != 235:
            raise smtplib.SMTPAuthenticationError(code, answer)

    def _envelope(
        self, client: smtplib.SMTP, sender: str, recipients: Sequence[str], size: int
    ) -> dict[str, str]:
        refused = {}
        if not client.has_extn("smtputf8"):
            refused = {
                to: "the server takes only addresses in ASCII" for to in recipients if not to.isascii()
            }
        wanted = [recipient for recipient in recipients if recipient not in refused]
        options = [] if "".join([sender, *wanted]).isascii() else ["SMTPUTF8"]
        self._expect(
            client.mail(sender, options + ([f"SIZE={size}"] if client.has_extn("size") else [])), 250
        )
        for recipient in wanted:
            code, answer = client.rcpt(recipient)
            # Here 552 is an old way to say "too many recipients", which may pass (RFC 5321, 4.5.3.1.10).
            if 500 <= code < 600 and code != 552:
                refused[recipient] = _said(code, answer)
            elif code not in (250, 251):
                raise self._refusal(code, recipient.encode() + b": " + answer)
        if len(refused) == len(recipients):
            reasons = "; ".join(f"{recipient}: {reason}" for recipient, reason in refused.items())
            raise MailRefused(f"{self.host} refused the mail for {reasons}.")
        return refused

    def _expect(self, reply: tuple[int, bytes], code: int) -> None:
        if reply[0] != code:
            raise self._refusal(*reply)

    def _refusal(self, code: int, answer: bytes) -> NotDelivered:
        kind = MailRefused if 500 <= code < 600 else NotDelivered
        return kind(f"{self.host} refused the mail: {_said(code, answer)}.")


def _address_literal(client: smtplib.SMTP) -> str:
    """What a client with no name in the DNS calls itself (RFC 5321, 4.1.4)."""
    assert client.sock
    address = client.sock.getsockname()[0].partition("%")[0]
    return f"[IPv6:{address}]" if ":" in address else f"[{address}]"


def _wait_up_to(client: smtplib.SMTP, seconds: float) -> None:
    assert client.sock
    client.sock.settimeout(seconds)


def _hang_up(client: smtplib.SMTP) -> None:
    try:
        _wait_up_to(client, _CONNECT_SECONDS)
        client.quit()
    except OSError:
        client.close()


def _said(code: int, answer: bytes | str) -> str:
    return one_line(
        f"{code} {answer.decode(errors='replace') if isinstance(answer, bytes) else answer}"
    ).rstrip(".")


def _reason(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPAuthenticationError):
        return f"it refused the user name or the password ({_said(error.smtp_code, error.smtp_error)})"
    if isinstance(error, smtplib.SMTPResponseException):
        return _said(error.smtp_code, error.smtp_error)
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted ({error.verify_message.rstrip('.')})"
    return one_line(getattr(error, "strerror", None) or str(error)).rstrip(".")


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
        url.hostname, port, url.scheme == "smtps", user, lambda: password, environment.get("COGLOOP_SMTP_CA")
    )
