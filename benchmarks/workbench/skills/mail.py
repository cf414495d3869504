"""The directory and the mailbox."""

import re
from datetime import UTC, datetime
from string import digits

from benchmarks.workbench import paging
from benchmarks.workbench.skills.common import (
    Moment,
    Skills,
    checked,
    days_of,
    named,
    text,
    within,
)
from benchmarks.workbench.things import (
    Colleague,
    Mail,
)


class MailSkills(Skills):
    def names(self, request: str) -> list[str]:
        """Everybody's first name, surname and full name, from the company directory."""
        full = [address.partition("@")[0].split(".") for address in paging.addresses(self._tools)]
        return [name for parts in full for name in (*parts, " ".join(parts))]

    def find_colleagues(self, name: str = "") -> list[Colleague]:
        """The people with a name or an address."""
        if "@" in name:
            return [Colleague(address=name.lower())]
        parts = name.lower().split()
        found = self._tools.company_directory.find_email_address(re.escape(parts[0]) if parts else "@")
        return [Colleague(address=a) for a in found if set(parts) <= set(a.partition("@")[0].split("."))]

    def find_mail(
        self, subject: str = "", sender: Colleague | None = None, since: Moment = None, until: Moment = None
    ) -> list[Mail]:
        """Mail in the inbox, newest first. With no such subject, mail whose text holds those words."""
        rows = paging.emails(self._tools, f"{subject.strip(digits)} {text(sender)}", *days_of(since, until))
        found = [
            Mail(
                id=row["email_id"],
                sender=Colleague(address=row["sender/recipient"]),
                subject=row["subject"],
                at=datetime.fromisoformat(row["sent_datetime"]).replace(tzinfo=UTC),
                body=row["body"],
            )
            for row in rows
            if row["inbox/outbox"] == "inbox"
        ]
        found = [mail for mail in found if sender in (None, mail.sender) and within(mail.at, since, until)]
        return named(found, subject, lambda mail: mail.subject) or named(
            found, subject, lambda mail: mail.body
        )

    def send_mail(self, recipient: Colleague, subject: str, body: str) -> str:
        """Send a new mail."""
        return checked(self._tools.email.send_email(recipient.address, subject, body))

    def forward_mail(self, mail: Mail, recipient: Colleague) -> str:
        """Forward a mail."""
        return checked(self._tools.email.forward_email(mail.id, recipient.address))

    def reply_to_mail(self, mail: Mail, body: str) -> str:
        """Reply to a mail."""
        return checked(self._tools.email.reply_email(mail.id, body))

    def delete_mail(self, mail: Mail) -> str:
        """Delete a mail."""
        return checked(self._tools.email.delete_email(mail.id))
