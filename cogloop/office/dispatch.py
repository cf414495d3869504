"""What a mail takes from the world besides its draft: the sender, the route and the bytes of its attachments.

Any of these can change while a mail waits for approval. So a draft is sealed with their digests, and whatever
no longer fits the seal is named in the preview, which then has to be approved again.
"""

import hashlib
import logging
import mimetypes
from dataclasses import dataclass
from typing import Literal, NamedTuple

from cogloop import limits
from cogloop.errors import InputError
from cogloop.memory.forgetting import Forgotten
from cogloop.office.accounts import Account
from cogloop.office.entities import Address, Draft
from cogloop.office.readers import mime
from cogloop.office.readers.mail import MailPlace, read_attachment
from cogloop.office.smtp import Server
from cogloop.office.workspace import Workspace

log = logging.getLogger(__name__)


class MailDependency(NamedTuple):
    """One thing that a mail depends on. `label` shows it to the user, and is empty if there is no such thing."""

    kind: Literal["workspace", "sender", "route", "attachment"]
    label: str
    digest: str


@dataclass(frozen=True)
class Dispatch:
    """A draft with all that goes out with it, read once."""

    draft: Draft
    workspace: Workspace
    sender: Address
    server: Server | None
    files: list[mime.MailFile]
    account: Account | None = None
    """The one that the sender's address belongs to."""

    @classmethod
    def of(cls, draft: Draft, workspace: Workspace, server: Server | None) -> "Dispatch":
        """`server` is for a user who has no account that can send.

        Raises a `CogloopError` if an attachment is gone, or if they are too large.
        """
        files = []
        for document in draft.documents:
            data = workspace.read(document.source, limits.ATTACHED_BYTES + 1)
            files.append(mime.MailFile(document.name, mimetypes.guess_type(document.name)[0] or "", data))
        if draft.forwards and draft.forwards.attachments:
            files += workspace.attachments(draft.forwards)
        if sum(len(file.data) for file in files) > limits.ATTACHED_BYTES:
            raise InputError(f"The attachments are larger than {limits.ATTACHED_BYTES // limits.MB} MB.")
        account = _account_for(draft, workspace)
        sender = Address(
            email=account.email if account else workspace.profile.email, name=workspace.profile.name
        )
        return cls(draft, workspace, sender, (account and account.smtp) or server, files, account)

    def sealed(self) -> Draft:
        """The draft, bound to what is so now."""
        seal = tuple(dependency.digest for dependency in self._dependencies())
        return self.draft.model_copy(update={"seal": seal})

    def changes(self) -> list[MailDependency]:
        """What is not as it was when the draft was made."""
        if self.draft.seal:
            return [found for found in self._dependencies() if found.digest not in self.draft.seal]
        # A draft with no seal still holds the text of its attachments.
        drafted = [(document.name, document.text) for document in self.draft.documents]
        drafted += [(a.name, a.text) for a in self.draft.forwards.attachments] if self.draft.forwards else []
        return [_attachment(file) for file in self.files if (file.name, self._text_of(file)) not in drafted]

    def with_forgotten(self) -> list[str]:
        """The names of the attachments that hold something forgotten. The index lacks it, but their bytes do not."""
        forgotten = Forgotten(self.workspace.database)
        return [file.name for file in self.files if forgotten and forgotten.holds(self._text_of(file))]

    def _text_of(self, file: mime.MailFile) -> str:
        place = MailPlace(file.name, self.workspace.clock.now(), self.workspace.zone)
        return read_attachment(file, place, log.debug).text

    def _dependencies(self) -> list[MailDependency]:
        sender = f"{self.sender.name} <{self.sender.email}>".strip() if self.sender.email else ""
        route = self.server.label if self.server else ""
        return [
            MailDependency("workspace", str(self.workspace.root), _digest(f"workspace {self.workspace.id}")),
            MailDependency("sender", sender, _digest(f"sender {sender}")),
            MailDependency("route", route, _digest(f"route {route}")),
            *map(_attachment, self.files),
        ]


def _account_for(draft: Draft, workspace: Workspace) -> Account | None:
    """A reply goes from the account that got the mail, and other mail from the one with the user's main address."""
    earlier = draft.answers or draft.forwards
    holder = workspace.accounts.holding(earlier.source) if earlier else None
    main = workspace.profile.email
    usable = [
        account
        for account in workspace.accounts
        if account.smtp or (account.mailbox and account.email == main)
    ]
    return min(usable, key=lambda one: (not one.smtp, one is not holder, one.email != main), default=None)


def _attachment(file: mime.MailFile) -> MailDependency:
    content = hashlib.sha256(file.data).hexdigest()
    return MailDependency("attachment", file.name, _digest(f"attachment {file.name} {content}"))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:32]
