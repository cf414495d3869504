"""Bringing the index up to date with a workspace's accounts."""

from cogloop.errors import InputError
from cogloop.office.accounts import Account, AccountError, Accounts, SignInRefused
from cogloop.office.accounts.filing import file_sent_mail
from cogloop.office.workspace.importer import Importer, Progress
from cogloop.store.clock import Clock


def sync_accounts(
    accounts: Accounts, importer: Importer, progress: Progress | None, retry: bool
) -> list[str]:
    """Sync each account, and return the problems. A server that cannot be used holds up no other.

    Without `retry`, an account whose password was refused is left alone. A token may have been renewed since.
    """
    problems = []
    for account in accounts:
        refused = isinstance(accounts.faults.get(account.name), SignInRefused) and not account.settings.oauth
        if retry or not refused:
            began = Clock().time()
            noted, fault = _sync_one(account, importer, progress)
            problems += noted
            if fault:
                accounts.faults[account.name] = fault
            else:
                accounts.faults.pop(account.name, None)
                importer.database.accounts.set_synced(account.name, began)
        if accounts.named(account.name) is None:  # it was removed while it was being read
            for source in account.sources:
                importer.drop(importer.marks(source.prefix))
    return problems


def _sync_one(
    account: Account, importer: Importer, progress: Progress | None
) -> tuple[list[str], AccountError | None]:
    problems, fault = [], None
    try:
        file_sent_mail(account, importer.database)
    except SignInRefused as error:
        return [], error
    except (AccountError, InputError) as error:
        unfiled = [f"{account.name}: sent mail is not yet filed in Sent: {str(error).rstrip('.')}"]
    else:
        unfiled = []
    for source in account.sources:
        try:
            problems += importer.update(source, progress)
        except SignInRefused as error:
            return problems, error
        except (AccountError, InputError) as error:
            fault = fault or AccountError(str(error))
    return problems + ([] if fault else unfiled), fault
