"""Real worker processes, and the command line and the server in front of them."""

import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from cogloop import Agent
from cogloop.apps.cli import cli
from cogloop.plan import Do, call

pytestmark = pytest.mark.extra

SHOP = '''
import os, time
from pathlib import Path
from cogloop import Agent, skill

def hold(name):
    """Say that this point is reached, and stay here for as long as the test wants."""
    Path(f"{name}.reached").write_text(str(os.getpid()))
    while Path(f"{name}.held").exists():
        time.sleep(0.02)

def was_paid(cents):
    return cents if str(cents) in Path("ledger").read_text().split() else None

@skill(effect=True, happened=was_paid)
def pay(cents: int) -> int:
    """Pay some cents."""
    hold(f"before{cents}")
    with open("ledger", "a") as ledger:
        ledger.write(f"{cents} ")
    hold(f"after{cents}")
    return cents

def agent(home):
    return Agent([pay], home=home)
'''
TWO = Do((call("pay", cents=1), call("pay", cents=2)))


class Shop:
    def __init__(self, folder, url):
        self.folder, self.url, self.workers = folder, url, []
        self.client = Agent(home=url)
        (folder / "shop.py").write_text(SHOP)
        (folder / "ledger").touch()

    def worker(self, *options, machine="one"):
        command = ["worker", "--agent", "shop.py:agent", "--home", self.url, *options]
        process = subprocess.Popen(
            [sys.executable, "-c", "from cogloop.apps.cli import main; main()", *command],
            cwd=self.folder,
            env=os.environ | {"XDG_STATE_HOME": str(self.folder / machine)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        self.workers.append(process)
        assert "Taking the runs of default" in process.stdout.readline()
        return process

    def stuck_at(self, point, *options):
        """A run of two payments, and the worker that is held in the first."""
        (self.folder / f"{point}.held").touch()
        worker, run = self.worker("--yes", *options), self.client.queue.submit(TWO, to="default")
        until((self.folder / f"{point}.reached").exists)
        return worker, run

    def release(self, point):
        (self.folder / f"{point}.held").unlink()

    def ledger(self):
        return (self.folder / "ledger").read_text().split()


def until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.fixture
def shop(tmp_path, url):
    made = Shop(tmp_path, url)
    yield made
    for worker in made.workers:
        worker.kill()
        worker.communicate()
    made.client.close()


@pytest.mark.parametrize(("point", "machine"), [("after1", "two"), ("before1", "one")])
def test_another_worker_finishes_the_run_of_one_that_was_killed(shop, point, machine):
    first, run = shop.stuck_at(point)
    first.kill()
    first.wait()
    shop.release(point)
    shop.worker("--yes", machine=machine)
    assert (shop.client.queue.wait(run, 60).status, shop.ledger()) == ("done", ["1", "2"])


def test_an_effect_that_a_frozen_worker_may_yet_make_is_not_made_again(shop):
    first, run = shop.stuck_at("before1")
    first.send_signal(signal.SIGSTOP)
    shop.release("before1")
    shop.worker("--yes")
    assert (shop.client.queue.wait(run, 60).question.kind, shop.ledger()) == ("uncertain", [])
    first.send_signal(signal.SIGCONT)
    until(lambda: "Overtaken" in first.stdout.readline())
    assert shop.ledger() == ["1"]  # it has come through, and the second has not begun
    shop.client.queue.resume(run, False)  # an answer that is out of date
    assert (shop.client.queue.wait(run, 60).status, shop.ledger()) == ("done", ["1", "2"])


def test_sigterm_lets_a_run_finish_and_takes_no_other(shop):
    worker, run = shop.stuck_at("before1", "--concurrency=1")
    other = shop.client.queue.submit(call("pay", cents=3), to="default")
    worker.terminate()
    time.sleep(1)
    shop.release("before1")
    assert (worker.wait(60), worker.stdout.read()) == (0, "")
    assert [shop.client.outcome(each).status for each in (run, other)] == ["done", "paused"]
    assert shop.client.queue.figures().workers == 0


def test_after_the_grace_a_run_is_handed_over_between_two_calls(shop):
    worker, run = shop.stuck_at("before1", "--grace=0")
    worker.terminate()
    time.sleep(2)
    shop.release("before1")
    assert (worker.wait(60), shop.ledger()) == (0, ["1"])
    shop.worker("--yes", machine="two")
    outcome = shop.client.queue.wait(run, 60)
    assert (outcome.status, outcome.skills, shop.ledger()) == ("done", ["pay", "pay"], ["1", "2"])


def test_cancelling_waits_for_the_effect_under_way_and_starts_no_other(shop):
    _, run = shop.stuck_at("before1")
    with ThreadPoolExecutor(1) as pool:
        cancelling = pool.submit(shop.client.cancel, run)
        time.sleep(2)
        shop.release("before1")
    outcome = cancelling.result()
    assert (outcome.status, len(outcome.effects), shop.ledger()) == ("cancelled", 1, ["1"])


def test_a_worker_outlasts_a_crash_of_the_database(shop, server):
    _, run = shop.stuck_at("before1")
    server.stop(crash=True)
    shop.release("before1")
    server.start()
    assert (shop.client.queue.wait(run, 60).status, shop.ledger()) == ("done", ["1", "2"])


def test_the_command_line_submits_shows_approves_and_cancels(shop):
    def cogloop(*arguments, code=0):
        result = CliRunner().invoke(cli, [*arguments, "--home", shop.url, "--json"], catch_exceptions=False)
        assert result.exit_code == code, result.output
        return json.loads(result.stdout)

    first, later = (
        cogloop("queue", "submit", "pay 5", "--key", "a"),
        cogloop("queue", "submit", "pay 6", "--delay=999"),
    )
    assert (first["status"], cogloop("queue", "status", code=1)["workers"]) == ("queued", 0)
    shop.worker()
    asked = cogloop("queue", "submit", "pay 5", "--key", "a", "--wait")
    assert (asked["run"], asked["status"]) == (first["run"], "asked")
    assert cogloop("runs", "resume", first["run"], "--answer", "yes")["status"] == "done"
    assert cogloop("runs", "list", "--status", "queued")["run"] == later["run"]
    assert cogloop("runs", "cancel", later["run"])["status"] == "cancelled"
    assert (cogloop("queue", "status"), shop.ledger()) == ({"workers": 1, "agents": []}, ["5"])


def test_any_server_submits_streams_approves_and_cancels(shop, machine, server):
    from fastapi.testclient import TestClient

    from cogloop.apps.server.app import application

    token = "t" * 16
    one, two = (
        TestClient(
            application(Agent(home=machine(name)), token), headers={"Authorization": f"Bearer {token}"}
        )
        for name in ("a", "b")
    )
    submitted = one.post("/queue", json={"request": "pay 5"}, headers={"Idempotency-Key": "k"})
    run = submitted.json()["run"]
    assert (submitted.status_code, submitted.json()["status"]) == (202, "queued")
    assert two.post("/queue", json={"request": "pay 5", "key": "k"}).json()["run"] == run
    for wrong in ({"request": "pay 6", "key": "k"}, {"request": "pay 6", "delay": -1}):
        assert two.post("/queue", json=wrong).status_code == 422
    later = one.post("/queue", json={"request": "pay 6", "delay": 3600}).json()["run"]
    assert two.get("/queue").json()["agents"][0]["delayed"] == 1
    assert 'cogloop_queue_runs{agent="default",state="queued"} 1' in two.get("/metrics").text

    with ThreadPoolExecutor(1) as pool:
        stream = pool.submit(two.get, f"/runs/{run}/events?text=true")
        shop.worker()
    text = stream.result().text
    assert '"question"' in text and "event: text" in text and text.endswith("event: end\ndata: {}\n\n")
    tick = one.get(f"/runs/{run}").json()["question"]["tick"]
    assert two.post(f"/runs/{run}/approve", json={"approved": True, "tick": tick}).json()["status"] == "done"
    assert one.post(f"/runs/{run}/approve", json={"approved": True, "tick": tick}).status_code == 409
    assert two.post(f"/runs/{later}/cancel").json()["status"] == "cancelled"
    assert (two.post(f"/runs/{run}/cancel").status_code, shop.ledger()) == (409, ["5"])

    server.stop()
    with one:
        down = one.get("/health").status_code
        server.start()
        assert down == 503
        until(lambda: one.get("/health").status_code == 200)
