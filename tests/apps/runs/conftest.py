import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cogloop import Agent, Context, Goal, skill
from cogloop.skills.plan import Achieve, Do, call

HOSTILE = (
    '</dd><script>document.title="taken"</script><img src=x onerror="document.title=1">\x1b[2J[red]{{7*7}}'
)


@pytest.fixture
def home():
    return Path(os.environ["COGLOOP_HOME"])


@pytest.fixture
def hostile():
    return HOSTILE


@pytest.fixture
def shop(tmp_path, monkeypatch):
    """The user's own file. What loading it does to the interpreter is undone."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield Path(shutil.copy(Path(__file__).with_name("shop.py"), tmp_path / "own_shop.py"))
    sys.modules.pop("own_shop", None)


@pytest.fixture
def elsewhere():
    """Run Python in another process, so that this one never sees its classes."""

    def run(*arguments):
        done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return done

    return run


@pytest.fixture
def eventful(home):
    """A run with a sub-goal, rival plans, a surprise, a recall, a model call and votes."""

    def by_air() -> str:
        raise ConnectionError(HOSTILE)

    def by_sea(context: Context) -> str:
        context.note("recall", id="e1", text=HOSTILE, score=1.5, signals={"text": 1.0, "activation": 0.5})
        context.note("recall", text="the ferry was late", score=0.75)
        context.note("model", model="tiny", prompt_tokens=120, output_tokens=7, cached=False)
        vote = {"council": "routes", "confidence": 0.8, "seconds": 0.002}
        context.note("vote", member="pilot", verdict="sea", reason=HOSTILE, abstained=False, **vote)
        context.note("vote", member="cook", verdict=None, reason="timed out", abstained=True, **vote)
        context.note("vote", odd=object())
        return HOSTILE

    def play(*subscribers):
        agent = Agent([by_air, skill(by_sea, cost=3)], home=home)
        for subscriber in subscribers:
            agent.subscribe(subscriber)
        return agent.run(Goal(f"ship {HOSTILE}", Do((Achieve("cross", (call("by_air"), call("by_sea"))),))))

    return play
