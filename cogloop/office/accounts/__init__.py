"""Live accounts: IMAP with SMTP, CalDAV and CardDAV, as sources of a workspace and as places to write to."""

from cogloop.office.accounts.account import Account
from cogloop.office.accounts.registry import Accounts, remove_account
from cogloop.office.accounts.settings import AccountError, AccountSettings, SignInRefused

__all__ = ["Account", "AccountError", "AccountSettings", "Accounts", "SignInRefused", "remove_account"]
