"""A user with accounts on real Dovecot and Radicale."""

import socket
import threading
from contextlib import suppress
from datetime import datetime
from itertools import count

import pytest

from benchmarks.servers import HOST, PASSWORD, PASSWORD_VARIABLE, servers
from cogloop.office import assistant
from cogloop.office.workspace import Workspace
from cogloop.store.database import Database

NOW = datetime.fromisoformat("2027-03-01T08:00+01:00")
_users = count()


class Line:
    """Passes a port on, and can be cut: at once, or after some more bytes from the server."""

    def __init__(self, port):
        self._listener, self._target = socket.create_server((HOST, 0)), port
        self.port, self.bytes_left = self._listener.getsockname()[1], float("inf")
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, server = self._listener.accept()[0], socket.create_connection((HOST, self._target))
                threading.Thread(target=self._pass, args=(client, server, False), daemon=True).start()
                threading.Thread(target=self._pass, args=(server, client, True), daemon=True).start()

    def _pass(self, source, sink, counted):
        with suppress(OSError), source:
            while data := source.recv(4096):
                if counted:
                    self.bytes_left -= len(data)
                    if self.bytes_left < 0:
                        break
                sink.sendall(data)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


class User:
    def __init__(self, running, folder):
        self.servers, self.email = running, f"user{next(_users)}@mill.example"
        self.root, self.home = folder / "files", folder / "home"
        self.root.mkdir()
        (self.root / "profile.toml").write_text('name = "Noor Haddad"\ntimezone = "Europe/Oslo"')
        self.imap = running.imap(self.email)

    def workspace(self):
        return Workspace(self.root, Database(self.home), NOW)

    def add(self, *only, **changed):
        """An account with only some of the servers."""
        without = {name: "" for name in ("imap", "smtp", "caldav", "carddav") if name not in only}
        workspace = self.workspace()
        workspace.accounts.add(self.servers.settings(self.email, **without | changed))
        return workspace

    def agent(self, **options):
        return assistant(self.root, home=self.home, now=NOW, **options)

    def receive(self, subject, body="Hello.", folder="INBOX", flags=(), more=""):
        head = f"From: Ada Quill <ada@mill.example>\nTo: {self.email}\nSubject: {subject}\n"
        head += f"Date: 26 Feb 2027 09:00 +0100\nMessage-ID: <{subject.replace(' ', '')}@mill.example>\n"
        self.imap.append(folder, f"{head}{more}\n{body}\n".encode(), flags)

    def uids(self, folder, *criteria):
        self.imap.select_folder(folder)
        return self.imap.search(list(criteria) or "ALL")

    def dav(self, method, path, content=None):
        import httpx

        url = f"https://{HOST}:{self.servers.dav_port}/{self.email}/{path}"
        return httpx.request(
            method, url, content=content, auth=(self.email, PASSWORD), verify=self.servers.tls(), timeout=120
        )

    def stored_bytes(self):
        return b"".join(path.read_bytes() for path in self.home.rglob("*") if path.is_file())


@pytest.fixture(scope="session")
def running():
    with servers() as started:
        yield started


@pytest.fixture
def user(running, tmp_path, monkeypatch):
    monkeypatch.setenv(PASSWORD_VARIABLE, PASSWORD)
    monkeypatch.setenv("COGLOOP_EMBEDDINGS", "none")
    monkeypatch.setattr(running.postbox, "on_mail", lambda server, envelope: None)
    running.postbox.mails.clear()
    made = User(running, tmp_path)
    yield made
    made.imap.shutdown()


@pytest.fixture
def line_to():
    lines = []
    yield lambda port: lines.append(Line(port)) or lines[-1]
    for line in lines:
        line.close()
