import socket
import threading
from contextlib import ExitStack, closing, suppress

import pytest

from benchmarks.postgres import HOST, postgres
from cogloop.store.database import Database

LEASE = 1.0


@pytest.fixture(scope="package")
def server():
    with postgres(durable=False) as running:
        yield running


@pytest.fixture(autouse=True)
def own_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "machine"))
    monkeypatch.setenv("COGLOOP_EMBEDDINGS", "none")
    monkeypatch.setenv("COGLOOP_LEASE_SECONDS", str(LEASE))


@pytest.fixture
def url(server):
    return server.new_database()


@pytest.fixture
def machine(url, tmp_path, monkeypatch):
    """Opens the home as a machine of this name would, with its own local folder."""
    with ExitStack() as stack:

        def opened(name, through=url):
            monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / name))
            return stack.enter_context(closing(Database(through)))

        yield opened


class Cutter:
    """A way to the server that can lose the answer to one statement, with the connection."""

    def __init__(self, server, url):
        self._target, self._listener = server.port, socket.create_server((HOST, 0))
        self.url = server.url(url.rpartition("/")[2], self._listener.getsockname()[1])
        self.cuts = 0
        self._words, self._deliver = None, True
        threading.Thread(target=self._accept, daemon=True).start()

    def cut_at(self, words, *, delivered):
        self._words, self._deliver = words, delivered

    def close(self):
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, upstream = self._listener.accept()[0], socket.create_connection((HOST, self._target))
                doomed = threading.Event()
                for work in (self._requests, self._answers):
                    threading.Thread(target=work, args=(client, upstream, doomed), daemon=True).start()

    def _requests(self, client, upstream, doomed):
        with suppress(OSError):
            while data := client.recv(1 << 20):
                if self._words and self._words in data:
                    self._words, self.cuts = None, self.cuts + 1
                    doomed.set()
                    if not self._deliver:
                        break
                upstream.sendall(data)
            upstream.shutdown(socket.SHUT_RDWR)

    def _answers(self, client, upstream, doomed):
        with suppress(OSError), client, upstream:
            while (data := upstream.recv(1 << 20)) and not doomed.is_set():
                client.sendall(data)
            client.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def cutter(server, url):
    with closing(Cutter(server, url)) as made:
        yield made
