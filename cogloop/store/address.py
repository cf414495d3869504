"""Where a home is: a folder, or a PostgreSQL database."""

import re
from pathlib import Path

from cogloop.errors import InputError

FILE_NAME = "cogloop.db"

# A `Path` that was made of a URL has lost one slash. Taken for a folder, it would have the password in its name.
_URL = re.compile(r"\s*(?:([a-z][a-z\d+]+)://|(postgres(?:ql)?):/)", re.IGNORECASE)
_POSTGRESQL = re.compile(r"postgres(ql)?(\+\w+)?", re.IGNORECASE)
_KEYWORDS = re.compile(r"(^|\s)(host|dbname|password)\s*=")
_HOSTS = re.compile(r"((\[[^\]]*\]|[^:,\[]*)(:\d*)?(,|$))*")
_FORM = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE"


class DatabaseUrl:
    """A PostgreSQL URL that shows without its password or its parameters, in whatever way it is printed."""

    __slots__ = ("_shown", "_url")

    def __init__(self, rest: str) -> None:
        """`rest` is what follows the scheme and its slashes."""
        login, at, place = rest.rpartition("@")
        place = place.partition("?")[0]
        # With one of these unescaped, a part of the password would be taken for a host, and show in errors.
        if re.search("[@/?]", login) or not _HOSTS.fullmatch(place.partition("/")[0]) or "\0" in rest:
            raise InputError(
                f"The home's URL must have the form {_FORM}."
                " In a password or a parameter, write @ as %40, / as %2F, ? as %3F and % as %25."
            )
        self._url = f"postgresql://{rest}"
        self._shown = f"postgresql://{login.partition(':')[0]}{at}{place}"

    def with_password(self) -> str:
        """The whole URL, to give to a driver and to nobody else."""
        return self._url

    def __repr__(self) -> str:
        return self._shown


HomeAddress = Path | DatabaseUrl


def address_of(home: str | HomeAddress) -> HomeAddress:
    """Raises `InputError`, without quoting it, for what is meant as a database and is not a PostgreSQL URL."""
    if isinstance(home, DatabaseUrl):
        return home
    text = str(home)
    url = _URL.match(text)
    if url and _POSTGRESQL.fullmatch(url[1] or url[2]):
        return DatabaseUrl(text[url.end() :].strip())
    if url or (_KEYWORDS.search(text) and not Path(home).is_absolute()):
        raise InputError(f"A home is a folder, or a URL of the form {_FORM}.")
    return Path(home).expanduser()


def is_unused(home: HomeAddress) -> bool:
    """Whether it is a folder with no database yet, which a command that only looks should not make."""
    return isinstance(home, Path) and not home.is_file() and not (home / FILE_NAME).exists()
