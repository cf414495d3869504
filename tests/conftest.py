import os
import subprocess
import sys
import time
from datetime import UTC, datetime
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from cogloop.store import clock

TODAY = datetime(2026, 6, 10, 12, tzinfo=UTC)

# Neither the machine's zone nor the developer's settings, such as a mail server, may reach a test.
os.environ["TZ"] = "UTC"
time.tzset()
for variable in list(os.environ):
    if variable.startswith(("COGLOOP_", "OPENAI_", "OTEL_")) and variable != "COGLOOP_MODELS":
        del os.environ[variable]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def isolated(request, tmp_path, monkeypatch):
    """Every test has its own home, and only the tests of extras may download a model."""
    monkeypatch.setenv("COGLOOP_HOME", str(tmp_path / "home"))
    if not request.node.get_closest_marker("extra"):
        monkeypatch.setenv("COGLOOP_EMBEDDINGS", "none")


class SteadyTime:
    """Stands for the machine's clock. It starts on one day, and moves only as it is read or slept on."""

    def __init__(self):
        self._now = TODAY.timestamp()

    def time(self):
        self._now += 0.001
        return self._now

    def sleep(self, seconds):
        self._now += seconds


@pytest.fixture(scope="module", autouse=True)
def steady_time():
    """One for a whole module, since its tests may share an agent."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(clock, "time", steady := SteadyTime())
        yield steady


@pytest.fixture(autouse=True)
def repeatable(request, monkeypatch, steady_time):
    """A test begins on a whole second, and has its own seeded ids. A process that it starts keeps the real ones."""
    steady_time.sleep(-steady_time.time() % 1)
    chance, process, urandom = Random(request.node.nodeid), os.getpid(), os.urandom
    monkeypatch.setattr(
        os, "urandom", lambda size: (chance.randbytes if os.getpid() == process else urandom)(size)
    )


@pytest.fixture
def cogloop(capsys, monkeypatch):
    """Run the command in this process, and return what `subprocess.run` would."""
    import io

    from cogloop.apps.cli import main

    def run(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([os.fspath(a) if isinstance(a, os.PathLike) else str(a) for a in arguments])
        return subprocess.CompletedProcess(arguments, stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture(scope="session")
def gguf():
    """A real, very small chat model, downloaded and converted on first use."""
    from cogloop.models.pull import pull

    return pull("HuggingFaceTB/SmolLM2-135M-Instruct")
