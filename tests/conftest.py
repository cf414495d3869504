import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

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
