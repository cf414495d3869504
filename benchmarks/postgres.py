"""A real PostgreSQL on loopback, for benchmarks and tests."""

import itertools
import os
import pwd
import shutil
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cogloop.errors import CogloopError

HOST = "127.0.0.1"
USER = "cogloop"
PASSWORD = "heron-8852-basalt"
MEMORY = Path("/dev/shm")
"""A database is hundreds of files, and tests make and drop hundreds of databases."""
ROOM_BYTES = 4 * 10**9


class PostgresServer:
    """Its files are under `root`. PostgreSQL refuses to run as root, so it then runs as nobody."""

    def __init__(self, root: Path, *, durable: bool) -> None:
        self.root, self._programs = root, programs()
        with socket.create_server((HOST, 0)) as probe:
            self.port: int = probe.getsockname()[1]
        self._numbers = itertools.count()
        self._as_owner: dict[str, Any] = {}
        if os.getuid() == 0:
            owner = pwd.getpwnam("nobody")
            self._as_owner = {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []}
            os.chown(root, owner.pw_uid, owner.pw_gid)
        (root / "password").write_text(PASSWORD)
        (root / "password").chmod(0o644)
        self._run(
            "initdb", "-U", USER, "--pwfile=password", "-A", "password", "-E", "UTF8", "--no-locale", "-N"
        )
        with (root / "data" / "postgresql.conf").open("a") as settings:
            settings.write(f"listen_addresses = '{HOST}'\nport = {self.port}\nunix_socket_directories = ''\n")
            settings.write("" if durable else "fsync = off\nfull_page_writes = off\nmax_connections = 400\n")

    def url(self, database: str = "postgres", port: int | None = None) -> str:
        """With another `port`, it leads through a proxy that listens there."""
        return f"postgresql://{USER}:{PASSWORD}@{HOST}:{port or self.port}/{database}"

    def new_database(self, options: str = "") -> str:
        """The URL of an empty one. `options` are those of CREATE DATABASE."""
        name = f"home_{next(self._numbers)}"
        self.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def execute(self, sql: str, url: str | None = None) -> list[Any]:
        """Run a statement as the superuser, in a session of its own, and return its rows if it has any."""
        import psycopg

        with psycopg.connect(url or self.url(), autocommit=True) as connection:
            cursor = connection.execute(sql.encode())
            return list(cursor.fetchall()) if cursor.description else []

    def start(self) -> None:
        """It returns when the server takes connections."""
        self._run("pg_ctl", "start", "--log=log", "--timeout=300")

    def stop(self, *, crash: bool = False) -> None:
        """With `crash`, nothing is written out, and the next start has to recover."""
        if (self.root / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", f"--mode={'immediate' if crash else 'fast'}")

    def restart(self, *, crash: bool = False) -> None:
        self.stop(crash=crash)
        self.start()

    def _run(self, program: str, *arguments: str) -> None:
        command = [str(self._programs / program), "-D", "data", *arguments]
        ended = subprocess.run(command, cwd=self.root, capture_output=True, text=True, **self._as_owner)
        if ended.returncode:
            raise CogloopError(f"{' '.join(command)} failed: {ended.stdout}{ended.stderr}")


@contextmanager
def postgres(*, durable: bool = True) -> Iterator[PostgresServer]:
    """A new, running server. Unless it is `durable`, it never waits for the disk, which is quicker for tests."""
    in_memory = not durable and MEMORY.is_dir() and shutil.disk_usage(MEMORY).free > ROOM_BYTES
    with TemporaryDirectory(
        prefix="postgres-", dir=MEMORY if in_memory else None, ignore_cleanup_errors=True
    ) as root:
        server = PostgresServer(Path(root), durable=durable)
        try:
            server.start()
            yield server
        finally:
            server.stop(crash=True)


def programs() -> Path:
    """The folder of PostgreSQL's programs. If there is none, Debian's package is installed."""
    if (found := _installed()) is None and shutil.which("apt-get"):
        as_root = [] if os.getuid() == 0 else ["sudo", "--non-interactive"]
        for command in ("update", "install --no-install-recommends postgresql"):
            apt = ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", *command.split()]
            subprocess.run([*as_root, *apt], stdout=subprocess.DEVNULL, check=False)
        found = _installed()
    if found is None:
        raise CogloopError(
            "This needs PostgreSQL. Install it, as from conda-forge, and put its initdb on the PATH."
        )
    return found


def _installed() -> Path | None:
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].resolve().parent if found else None
