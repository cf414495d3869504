"""Passwords and tokens, from the system's keyring, a command or the environment. No message here quotes one."""

import os
import shlex
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from cogloop.office.accounts.settings import AccountSettings, SignInRefused

_SERVICE = "cogloop"
_COMMAND_SECONDS = 60


class Secret:
    """Call it for an account's password or token. A password is kept in memory until a server refuses it."""

    def __init__(self, settings: AccountSettings, typed: str = "") -> None:
        self._settings, self._known = settings, typed

    def __call__(self) -> str:
        if self._known:
            return self._known
        secret = self._look_up()
        if not self._settings.oauth:  # a token expires, and its command knows how to renew it
            self._known = secret
        return secret

    def refused(self, host: str, answer: str) -> SignInRefused:
        """The error for a server's refusal. Some servers repeat in their `answer` what they were sent."""
        said = answer.replace(self(), "…")
        self._known = ""
        what = "token" if self._settings.oauth else "password"
        return SignInRefused(f"{host} refused the {what} of {self._settings.user} ({said}).")

    def _look_up(self) -> str:
        settings = self._settings
        if settings.password_env:
            secret, place = os.environ.get(settings.password_env), f"The variable {settings.password_env}"
        elif settings.password_command:
            secret, place = _output_of(settings.password_command), "The output of the password command"
        else:
            with _keyring() as keyring:
                secret, place = keyring.get_password(_SERVICE, settings.keyring_entry), "The keyring"
        if not secret:
            raise SignInRefused(f"{place} holds no password for the account {settings.name}.")
        return secret.splitlines()[0]


def put_in_keyring(entry: str, secret: str) -> None:
    with _keyring() as keyring:
        keyring.set_password(_SERVICE, entry, secret)


def remove_from_keyring(entry: str) -> None:
    with _keyring() as keyring:
        if keyring.get_password(_SERVICE, entry) is not None:
            keyring.delete_password(_SERVICE, entry)


@contextmanager
def _keyring() -> Iterator[ModuleType]:
    import keyring
    from keyring.errors import KeyringError

    try:
        yield keyring
    except KeyringError as error:
        raise SignInRefused(
            f"The system's keyring cannot be used ({type(error).__name__}). "
            "Unlock it, or add the account with --password-command or --password-env."
        ) from None


def _output_of(command: str) -> str:
    """No shell reads the command. What it prints on failing may hold the secret, and is dropped."""
    try:
        words = [os.path.expanduser(word) for word in shlex.split(command)]  # noqa: PTH111
        done = subprocess.run(words, stdin=subprocess.DEVNULL, capture_output=True, timeout=_COMMAND_SECONDS)
    except subprocess.TimeoutExpired:
        raise SignInRefused(f"The password command did not end in {_COMMAND_SECONDS} seconds.") from None
    except (OSError, ValueError, IndexError) as error:
        why = getattr(error, "strerror", None) or "it is not a command line"
        raise SignInRefused(f"The password command cannot be run: {why}.") from None
    if done.returncode:
        raise SignInRefused(f"The password command failed with status {done.returncode}. Run it to see why.")
    return done.stdout.decode(errors="replace")
