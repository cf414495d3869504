"""`cogloop account`: the user's mail, calendar and contacts servers."""

import sys
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cogloop.apps.options import OWN_WORKSPACE, Common, common_options, workspace_option
from cogloop.apps.terminal import progress_bar, say, say_json, say_table, warn
from cogloop.errors import InputError, StorageError

if TYPE_CHECKING:
    from cogloop.office.workspace import Workspace


@click.group()
def command() -> None:
    """Connect the office assistant to your mail, calendars and contacts."""


@command.command()
@click.argument("name")
@click.option("--email", required=True, metavar="ADDRESS", help="Your address there.")
@click.option("--user", metavar="NAME", help="The name to sign in with. By default, the address.")
@click.option("--imap", metavar="HOST", default="", help="The server that holds your mail.")
@click.option("--smtp", metavar="HOST", default="", help="The server that sends it.")
@click.option("--caldav", metavar="URL", default="", help="The server of your calendars, or one calendar.")
@click.option(
    "--carddav", metavar="URL", default="", help="The server of your contacts, or one address book."
)
@click.option(
    "--calendar",
    "calendars",
    metavar="NAME",
    multiple=True,
    help="Read only these. The first takes new events.",
)
@click.option("--password-command", metavar="COMMAND", default="", help="A command that prints the password.")
@click.option("--password-env", metavar="VARIABLE", default="", help="The variable that holds the password.")
@click.option("--oauth", is_flag=True, help="The password is an OAuth 2 access token.")
@click.option(
    "--ca",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Trust these certificates, not the system's.",
)
@click.option("--server-files-sent", is_flag=True, help="The server puts sent mail in Sent by itself.")
@workspace_option("The folder of documents that it goes with. By default, an empty one in the home.")
@click.option("--sync/--no-sync", default=True, help="Read it now, or leave that to the first chat.")
@common_options
def add(
    common: Common,
    email: str,
    user: str | None,
    ca: Path | None,
    workspace: Path | None,
    sync: bool,
    **given: Any,
) -> None:
    """Add an account, or change the one of that NAME.

    Unless a command or a variable gives the password, it is asked for and put in the system's keyring.
    """
    from cogloop.office.accounts import AccountSettings
    from cogloop.office.workspace import Workspace
    from cogloop.store.database import Database
    from cogloop.store.files import make_private_folder

    authorities = str(ca.expanduser().absolute()) if ca else None
    settings = AccountSettings(email=email.lower(), user=user or email, authorities=authorities, **given)
    if settings.password_command and settings.password_env:
        raise InputError("Give --password-command or --password-env, and not both.")
    settings.check()
    typed = "" if settings.password_command or settings.password_env else _typed_password(settings.user)
    with closing(Database(common.home)) as database:
        opened = Workspace(
            workspace or make_private_folder(common.folder() / OWN_WORKSPACE), database, common.now
        )
        lines = opened.accounts.add(settings, typed)
        if not common.json:
            say("\n".join([f"Added {settings.name}.", *lines]))
        if sync:
            _sync(opened)
        if common.json:
            say_json(next(row for row in _rows(common) if row["name"] == settings.name))
        else:
            say(f"To talk to it, run: cogloop chat{f' --workspace {workspace}' if workspace else ''}")
        if settings.name in opened.accounts.faults:
            sys.exit(1)


@command.command("list")
@common_options
def list_accounts(common: Common) -> None:
    """Show the accounts, and when each was last synced. No server is contacted."""
    rows = _rows(common)
    if common.json:
        for row in rows:
            say_json(row)
    elif rows:
        say_table(
            ["name", "address", "servers", "password from", "synced", "workspace"],
            [
                (
                    *(row["name"], row["email"], ", ".join(row["servers"]), row["password"]),
                    *(f"{row['synced']:%Y-%m-%d %H:%M}" if row["synced"] else "never", row["workspace"]),
                )
                for row in rows
            ],
        )
    else:
        say("There are no accounts. `cogloop account add --help` says how to add one.")


@command.command()
@click.argument("name")
@common_options
def remove(common: Common, name: str) -> None:
    """Remove an account, what was read from it, and its password in the keyring. Nothing changes on its servers."""
    from cogloop.office.accounts import AccountError, remove_account
    from cogloop.office.accounts.secrets import remove_from_keyring
    from cogloop.store.database import Database

    with closing(Database(common.home)) as database:
        entry = remove_account(database, name).keyring_entry
        try:
            if entry:
                remove_from_keyring(entry)
        except AccountError:
            warn(f"The keyring cannot be used now. Delete its entry {entry!r} of cogloop yourself.")
        try:
            database.erasing.scrub()
        except StorageError:
            warn(
                "While another cogloop has this home open, bytes of that mail may stay in its write-ahead log."
            )
    if common.json:
        say_json({"removed": name})
    else:
        say(f"Removed {name}.")


def _typed_password(user: str) -> str:
    """From the terminal, unseen, or else the first line of the input."""
    if sys.stdin.isatty():
        return str(click.prompt(f"Password for {user}", hide_input=True, err=True))
    if typed := sys.stdin.readline().rstrip("\r\n"):
        return typed
    raise InputError("No password was given. Type or pipe it, or use --password-command or --password-env.")


def _sync(workspace: "Workspace") -> None:
    with progress_bar("Syncing") as advance:
        workspace.refresh(lambda done, total, _: advance(done, total))


def _rows(common: Common) -> list[dict[str, Any]]:
    from cogloop.office.accounts import AccountSettings
    from cogloop.store.database import Database

    with closing(Database(common.home)) as database:
        roots = {known.id: known.root for known in database.workspaces.all()}
        stored = database.accounts.all()
    rows = []
    for row in stored:
        settings = AccountSettings.model_validate_json(row.settings)
        password = "a command" if settings.password_command else "the keyring"
        rows.append(
            {
                "name": row.name,
                "email": settings.email,
                "servers": settings.model_dump(
                    include={"imap", "smtp", "caldav", "carddav"}, exclude_defaults=True
                ),
                "password": f"${settings.password_env}" if settings.password_env else password,
                "synced": row.synced and datetime.fromtimestamp(row.synced, common.clock().zone),
                "workspace": str(roots[row.workspace] or ""),
            }
        )
    return rows
