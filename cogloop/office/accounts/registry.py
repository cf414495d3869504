"""The accounts that a home keeps for a workspace: adding, finding and removing them."""

from collections.abc import Iterator
from uuid import uuid4

from cogloop.errors import InputError
from cogloop.office.accounts.account import Account
from cogloop.office.accounts.secrets import put_in_keyring, remove_from_keyring
from cogloop.office.accounts.settings import AccountError, AccountSettings
from cogloop.office.sources import Source, prefix_of
from cogloop.store.database import Database

_SERVERS = ("imap", "caldav", "carddav")


class Accounts:
    """Iterating gives the accounts as the home has them now, since another process may add or remove one."""

    def __init__(self, database: Database, workspace: int) -> None:
        self._database, self._workspace = database, workspace
        self._made: dict[str, Account] = {}
        self.faults: dict[str, AccountError] = {}
        """By name, why the last sync in this process did not reach its end."""

    def __iter__(self) -> Iterator[Account]:
        for row in self._database.accounts.all():
            if row.workspace == self._workspace:
                if row.settings not in self._made:
                    self._made[row.settings] = Account(AccountSettings.model_validate_json(row.settings))
                yield self._made[row.settings]

    def __bool__(self) -> bool:
        return any(True for _ in self)

    def named(self, name: str) -> Account | None:
        return next((account for account in self if account.name == name), None)

    def holding(self, source: str) -> Account | None:
        """The account that a mail, an event or a card came from."""
        return next((a for a in self if any(s.prefix == prefix_of(source) for s in a.sources)), None)

    def source_of(self, source: str) -> Source | None:
        return next((s for a in self for s in a.sources if s.prefix == prefix_of(source)), None)

    def add(self, settings: AccountSettings, typed: str = "") -> list[str]:
        """Sign in to an account's servers, and keep it if they all let us in. Returns a line about each.

        A `typed` password goes to the keyring. An account of the same name is replaced, and what was read from it
        stays as far as it came from the same servers.
        """
        settings.check()
        account = Account(settings, typed)
        if settings.password_command and account.secret() in settings.password_command:
            raise InputError("The password command would be stored, so it must not hold the password itself.")
        settings, lines = account.checked()
        if typed:
            settings = settings.model_copy(update={"keyring_entry": f"{settings.name} {uuid4().hex[:8]}"})
            put_in_keyring(settings.keyring_entry, typed)
        with self._database.transaction():
            earlier = _stored(self._database, settings.name)
            self._database.accounts.put(settings.name, self._workspace, settings.model_dump_json())
            if earlier:
                workspace, old = earlier
                is_same = (workspace, old.user) == (self._workspace, settings.user)
                changed = [s for s in _SERVERS if not is_same or getattr(old, s) != getattr(settings, s)]
                _drop_read(self._database, workspace, old.name, changed)
        if earlier and earlier[1].keyring_entry:
            remove_from_keyring(earlier[1].keyring_entry)
        return lines


def remove_account(database: Database, name: str) -> AccountSettings:
    """Remove an account with all that was read from it. Its servers and its entry in the keyring are left alone."""
    with database.transaction():
        found = _stored(database, name)
        if found is None:
            raise InputError(f"There is no account named {name!r}. `cogloop account list` shows them.")
        _drop_read(database, found[0], name, list(_SERVERS))
        database.accounts.delete(name)
        database.erasing.clean_full_text([])
    return found[1]


def _stored(database: Database, name: str) -> tuple[int, AccountSettings] | None:
    rows = (row for row in database.accounts.all() if row.name == name)
    return next(((row.workspace, AccountSettings.model_validate_json(row.settings)) for row in rows), None)


def _drop_read(database: Database, workspace: int, name: str, servers: list[str]) -> None:
    for server in servers:
        files = database.indexed_files
        files.delete(workspace, files.states(workspace, f"{server}://{name}/"))
        database.accounts.set_synced(name, None)
