"""Sending mail: an .eml file in the home's outbox, and delivery if a server is configured."""

from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from cogloop.errors import CogloopError, InputError, StorageError
from cogloop.office.accounts import AccountError
from cogloop.office.accounts.filing import file_sent_mail
from cogloop.office.dispatch import Dispatch
from cogloop.office.entities import Draft, MailSent
from cogloop.office.message import compose, on_the_wire, without_bcc
from cogloop.office.smtp import NotDelivered, Server, configured
from cogloop.office.workspace import Workspace
from cogloop.office.writing import NothingChanged, message_id, token
from cogloop.store.tables.sent_mail import Delivery, SentRow
from cogloop.text.encoding import one_line


class Outbox:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._sent = workspace, workspace.database.sent_mail
        self._database = workspace.database
        self.server = configured()

    def prepare(self, draft: Draft) -> Dispatch:
        """Read all that would go out with a draft now."""
        return Dispatch.of(draft, self._workspace, self.server)

    def find(self, key: str) -> MailSent | None:
        """What an earlier try with this key did.

        If it was cut off during delivery, a copy in Sent shows that it arrived. Without one nobody can tell, since
        most servers file nothing by themselves: an error.
        """
        row = self._sent.get(key)
        if row is None or row.delivery == "writing":
            return None
        sent = self._result(row)
        if row.delivery == "started":
            if not self._is_in_sent(sent):
                raise CogloopError(f"Sending {sent.file} was cut off. It may have arrived.")
            sent = sent.model_copy(update={"delivered": True})
            self._finish(key, sent)
        elif row.delivery == "unfiled":
            self._file(sent)
        return sent

    def send(self, dispatch: Dispatch, key: str, *, known_lost: bool = False) -> MailSent:
        """At most once for each key. With `known_lost`, a try that was cut off is taken not to have arrived.

        After an `InputError` or `NothingChanged`, nothing has gone out. After any other error, ask `find`.
        """
        key, draft = key or uuid4().hex, dispatch.draft
        path = self._workspace.home / "outbox" / f"{token(key)}.eml"
        row = self._sent.get(key)
        if known_lost and row and row.delivery == "started" and not self._is_in_sent(self._result(row)):
            self._discard(path.name)
        if earlier := self.find(key):
            return earlier
        recipients = list(dict.fromkeys(address.email for address in draft.recipients))
        if not recipients:
            raise InputError("A mail needs a recipient.")
        if dispatch.server and not dispatch.sender.email:
            raise InputError('Your own address is unknown. Put email = "you@example.org" in profile.toml.')
        data = compose(dispatch, message_id(path.stem), self._workspace.clock.now())
        filed_in = (
            dispatch.account.name if dispatch.server and dispatch.account and dispatch.account.mailbox else ""
        )
        sent = MailSent(to=recipients, file=str(path), subject=one_line(draft.subject), account=filed_in)
        self._claim(key, sent, "writing")
        try:
            self._database.files.write(f"outbox/{path.name}", data)
        except StorageError as error:
            self._sent.delete(path.name)
            raise NothingChanged(str(error)) from error
        if dispatch.server:
            sent = self._deliver(dispatch.server, dispatch.sender.email, data, sent, key)
        self._finish(key, sent)
        return sent

    def arrived(self, key: str) -> None:
        """Take a mail whose delivery was cut off as delivered."""
        row = self._sent.get(key)
        if row and row.delivery == "started":
            self._finish(key, self._result(row).model_copy(update={"delivered": True}))

    def withdraw(self, sent: MailSent) -> None:
        name = Path(sent.file).name
        if sent.delivered or self._sent.delivery(name) == "started":
            raise NothingChanged(
                f"The mail {sent.subject!r} was handed to the mail server and cannot be taken back."
            )
        self._discard(name)

    def _finish(self, key: str, sent: MailSent) -> None:
        delivered: Delivery = "unfiled" if sent.account else "delivered"
        self._record(key, sent, delivered if sent.delivered else "kept")
        self._workspace.outbox_changed(Path(sent.file).name)
        self._file(sent)

    def _is_in_sent(self, sent: MailSent) -> bool:
        account = self._workspace.accounts.named(sent.account)
        with suppress(AccountError):
            return bool(
                account
                and account.mailbox
                and account.mailbox.holds("sent", message_id(Path(sent.file).stem))
            )
        return False

    def _file(self, sent: MailSent) -> None:
        if account := self._workspace.accounts.named(sent.account):
            with suppress(AccountError):  # the mail has gone out, and the next sync files it or says why not
                file_sent_mail(account, self._database)

    def _discard(self, name: str) -> None:
        self._database.files.delete(f"outbox/{name}")
        self._sent.delete(name)
        self._workspace.outbox_changed(name)

    def _deliver(self, server: Server, sender: str, data: bytes, sent: MailSent, key: str) -> MailSent:
        recipients = {on_the_wire(email): email for email in sent.to}

        def committing(refusals: dict[str, str]) -> None:
            nonlocal sent
            taken = [email for address, email in recipients.items() if address not in refusals]
            refused = [f"{recipients[address]} ({reason})" for address, reason in refusals.items()]
            sent = sent.model_copy(update={"to": taken, "refused": refused})
            self._claim(key, sent, "started")

        try:
            server.deliver(without_bcc(data), on_the_wire(sender), list(recipients), committing)
        except NotDelivered:
            self._discard(Path(sent.file).name)
            raise
        return sent.model_copy(update={"delivered": True})

    def _claim(self, key: str, sent: MailSent, delivery: Delivery) -> None:
        """Go on only if nobody has got further. A sender that was frozen may since have been replaced."""
        with self._database.transaction():
            if (row := self._sent.get(key)) and row.delivery != "writing":
                raise CogloopError(f"Another process has meanwhile sent {sent.file}, or begun to.")
            self._record(key, sent, delivery)

    def _record(self, key: str, sent: MailSent, delivery: Delivery) -> None:
        self._sent.put(
            key, self._workspace.id, SentRow(Path(sent.file).name, delivery, sent.model_dump_json())
        )

    def _result(self, row: SentRow) -> MailSent:
        """With the file where it is on this machine."""
        path = self._database.files.path(f"outbox/{row.name}")
        return MailSent.model_validate_json(row.result).model_copy(update={"file": str(path)})
