"""Leaving a draft in the account's Drafts folder, for the user to finish in their own mail program."""

from cogloop.errors import InputError
from cogloop.office.accounts import Account
from cogloop.office.dispatch import Dispatch
from cogloop.office.entities import Draft, DraftSaved
from cogloop.office.message import compose
from cogloop.office.skills.mailing import Mailing
from cogloop.office.writing import NothingChanged, message_id, token
from cogloop.skills.signals import Declined
from cogloop.skills.skill import Context


class DraftFiling(Mailing):
    """A draft's Message-ID comes from the step's key, so a second try finds the first on the server."""

    def save_draft(self, context: Context, draft: Draft) -> DraftSaved:
        """Leave a draft in the Drafts folder of the user's mail account. Nothing is sent."""
        dispatch, account = self._with_account(context, draft)
        name = message_id(token(context.key))
        try:
            message = compose(dispatch, name, self._records.now())
        except InputError as error:
            raise Declined(str(error)) from error
        assert account.mailbox
        account.mailbox.put("drafts", message, name)
        return DraftSaved(to=[a.email for a in draft.recipients], subject=draft.subject, account=account.name)

    def preview_saving(self, context: Context, draft: Draft) -> str:
        say, (_, account) = self._say(context), self._with_account(context, draft)
        return f"{say('will_save_draft', account=account.name)}\n{self.show(say, draft)}"

    def remove_draft(self, context: Context, result: DraftSaved) -> None:
        account = self._records.workspace.accounts.named(result.account)
        if account is None or account.mailbox is None:
            raise NothingChanged(f"The account {result.account} has been removed.")
        account.mailbox.remove_draft(message_id(token(context.key)))

    def _with_account(self, context: Context, draft: Draft) -> tuple[Dispatch, Account]:
        say = self._say(context)
        dispatch = self._prepared(say, draft)
        if dispatch.account is None or dispatch.account.mailbox is None:
            raise Declined(say("no_drafts_folder"))
        return dispatch, dispatch.account
