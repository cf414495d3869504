"""Sending mail: an .eml file in the home's outbox, and delivery if a server is configured."""

import re
from email import headerregistry, policy
from email.message import EmailMessage
from email.utils import format_datetime
from pathlib import Path
from uuid import uuid4

from cogloop.errors import CogloopError, InputError, StorageError
from cogloop.office.dispatch import Dispatch
from cogloop.office.entities import Address, Draft, MailSent
from cogloop.office.readers import mime
from cogloop.office.smtp import NotDelivered, Server, configured
from cogloop.office.workspace import Workspace
from cogloop.office.writing import NothingChanged, token
from cogloop.store.files import make_private_folder, write_whole
from cogloop.store.sqlite.sent_mail import Delivery, SentRow
from cogloop.text.encoding import encoding_of, is_binary, one_line, tidy

_ADDRESS = re.compile(r"[\w!#$%&'*+/=?^`{|}~-]+(\.[\w!#$%&'*+/=?^`{|}~-]+)*@[\w-]+(\.[\w-]+)*")
_MESSAGE_ID = re.compile(r"[!-;=?-~]{1,250}")
# Long ids must not be folded into encoded words, which would break the thread.
_POLICY = policy.SMTP.clone(cte_type="7bit", refold_source="none")


class Outbox:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._sent = workspace, workspace.database.sent_mail
        self.server = configured()

    def prepare(self, draft: Draft) -> Dispatch:
        """Read all that would go out with a draft now."""
        return Dispatch.of(draft, self._workspace, self.server)

    def find(self, key: str) -> MailSent | None:
        """What an earlier try with this key did. If it was cut off during delivery, nobody can tell: an error."""
        row = self._sent.get(key)
        if row is None or row.delivery == "writing":
            return None
        sent = MailSent.model_validate_json(row.result)
        if row.delivery == "started":
            raise CogloopError(f"Sending {sent.file} was cut off. It may have arrived.")
        return sent

    def send(self, dispatch: Dispatch, key: str, *, known_lost: bool = False) -> MailSent:
        """At most once for each key. With `known_lost`, a try that was cut off is taken not to have arrived.

        After an `InputError` or `NothingChanged`, nothing has gone out. After any other error, ask `find`.
        """
        key, draft = key or uuid4().hex, dispatch.draft
        path = self._workspace.home / "outbox" / f"{token(key)}.eml"
        if known_lost and self._sent.delivery(path.name) == "started":
            self._discard(path.name)
        if earlier := self.find(key):
            return earlier
        recipients = list(dict.fromkeys(address.email for address in draft.to + draft.cc))
        data = self._message(dispatch, key)
        sent = MailSent(to=recipients, file=str(path), subject=one_line(draft.subject))
        self._record(key, sent, "writing")
        try:
            make_private_folder(path.parent)
            write_whole(path, data)
        except StorageError as error:
            self._sent.delete(path.name)
            raise NothingChanged(str(error)) from error
        if dispatch.server:
            sent = self._deliver(dispatch.server, dispatch.sender, data, sent, key)
        self._record(key, sent, "delivered" if sent.delivered else "kept")
        self._workspace.outbox_changed(path.name)
        return sent

    def withdraw(self, sent: MailSent) -> None:
        name = Path(sent.file).name
        if sent.delivered or self._sent.delivery(name) == "started":
            raise NothingChanged(
                f"The mail {sent.subject!r} was handed to the mail server and cannot be taken back."
            )
        self._discard(name)

    def _discard(self, name: str) -> None:
        (self._workspace.home / "outbox" / name).unlink(missing_ok=True)
        self._sent.delete(name)
        self._workspace.outbox_changed(name)

    def _deliver(self, server: Server, sender: Address, data: bytes, sent: MailSent, key: str) -> MailSent:
        self._record(key, sent, "started")
        try:
            server.deliver(data, sender.email, sent.to)
        except NotDelivered:
            self._discard(Path(sent.file).name)
            raise
        return sent.model_copy(update={"delivered": True})

    def _record(self, key: str, sent: MailSent, delivery: Delivery) -> None:
        self._sent.put(
            key, self._workspace.id, SentRow(Path(sent.file).name, delivery, sent.model_dump_json())
        )

    def _message(self, dispatch: Dispatch, key: str) -> bytes:
        draft, sender = dispatch.draft, dispatch.sender
        if not draft.to + draft.cc:
            raise InputError("A mail needs a recipient.")
        if dispatch.server and not sender.email:
            raise InputError('Your own address is unknown. Put email = "you@example.org" in profile.toml.')
        ascii_only = "".join([sender.email, *(a.email for a in draft.to + draft.cc)]).isascii()
        message = EmailMessage(_POLICY.clone(utf8=not ascii_only))
        if sender.email:
            message["From"] = _mailbox(sender)
        for header, addresses in (("To", draft.to), ("Cc", draft.cc)):
            if addresses:
                message[header] = [_mailbox(address) for address in addresses]
        message["Subject"] = _header_safe(draft.subject)
        message["Date"] = format_datetime(self._workspace.clock.now())
        message.set_raw("Message-ID", f"<{token(key)}@cogloop.invalid>")
        if draft.answers and _MESSAGE_ID.fullmatch(draft.answers.id):
            earlier = [i for i in draft.answers.references if _MESSAGE_ID.fullmatch(i)]
            thread = [*earlier[:1], *earlier[1:][-18:], draft.answers.id]
            message.set_raw("In-Reply-To", f"<{draft.answers.id}>")
            message.set_raw("References", "\n ".join(f"<{i}>" for i in thread))
        message.set_content(tidy(draft.body), cte="quoted-printable")
        for file in dispatch.files:
            _attach(message, file)
        return message.as_bytes()


def _header_safe(text: str) -> str:
    """One line. The library would decode "=?…?=" in it, and what comes out could hold a line break."""
    return one_line(text).replace("=?", "= ?")


def _mailbox(address: Address) -> headerregistry.Address:
    if not _ADDRESS.fullmatch(address.email) or "=?" in address.email:
        raise InputError(f"{address.email!r} is not a mail address.")
    user, _, domain = address.email.rpartition("@")
    # When the library folds a long encoded name, it can drop the quotes that keep a comma from ending it.
    name = _header_safe(address.name)
    name = name if name.isascii() and len(name) < 50 else one_line(re.sub(r'[][()<>@,:;".\\]', " ", name))
    return headerregistry.Address(name[:200], user, domain)


def _attach(message: EmailMessage, file: mime.MailFile) -> None:
    kind = "text/markdown" if file.name.lower().endswith((".md", ".markdown")) else file.content_type
    if not re.fullmatch(r"(?!multipart|message)[a-z]+/[a-z0-9.+-]+", kind):
        kind = "application/octet-stream"
    main, _, sub = kind.partition("/")
    # The bytes go as they are, so a text must say what they really are.
    text = main == "text" and not is_binary(file.data)
    parameters = {"charset": _charset_name(encoding_of(file.data, file.charset))} if text else {}
    message.add_attachment(file.data, main, sub, filename=_header_safe(file.name), params=parameters)


def _charset_name(codec: str) -> str:
    names = {
        "big5hkscs": "big5",
        "euc_jis_2004": "euc-jp",
        "cp932": "shift_jis",
        "cp949": "euc-kr",
        "iso2022_jp_ext": "iso-2022-jp",
    }
    return names.get(codec) or re.sub(r"^cp(?=125)", "windows-", codec).replace("16-", "16")
