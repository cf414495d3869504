"""Holders that die or freeze, answers that are lost, and a server that goes away."""

import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from cogloop import Agent, skill
from cogloop.errors import StorageError
from cogloop.store.database import Database
from cogloop.store.journal import Overtaken, RunBusy, StoredEntry, StoredJournal

pytestmark = pytest.mark.extra

HOLDER = """
import os, signal, sys
from cogloop import Agent, skill
home, ledger, run, when = sys.argv[1:]

@skill(effect=True, happened=lambda amount: None)
def pay(amount: int) -> int:
    "Pay an amount."
    if when == "killed while paying":
        os.kill(os.getpid(), signal.SIGKILL)
    open(ledger, "a").write("first holder\\n")
    return amount

def freeze(event):
    if when == "frozen before paying" and event.kind == "call":
        os.kill(os.getpid(), signal.SIGSTOP)

agent = Agent([pay], home=home, approve=lambda call: True)
agent.subscribe(freeze)
if when == "frozen in a transaction":
    with agent.database.transaction():
        agent.database.typed_lines.add("never", 10)
        os.kill(os.getpid(), signal.SIGSTOP)
agent.resume(run)
"""


def payer(home, ledger, during=lambda: None):
    @skill(effect=True, happened=lambda amount: None)
    def pay(amount: int) -> int:
        """Pay an amount."""
        during()
        with ledger.open("a") as file:
            file.write("this process\n")
        return amount

    return Agent([pay], home=home, approve=lambda call: True)


def holder_that_is(when, url, ledger, run):
    process = subprocess.Popen(
        [sys.executable, "-c", HOLDER, url, ledger, run, when], stderr=subprocess.PIPE, text=True
    )
    os.waitid(os.P_PID, process.pid, os.WSTOPPED | os.WEXITED | os.WNOWAIT)
    return process


def resumed_when_free(agent, run):
    for _ in range(600):
        try:
            return agent.resume(run)
        except RunBusy:
            time.sleep(0.1)
    raise AssertionError("The run stayed locked.")


def note(run, number):
    return [StoredEntry(run, number, "note", 0.5, {"number": number})]


def test_a_dead_holder_is_replaced_at_the_first_try(server, url, tmp_path):
    from cogloop.store.postgres.locks import IS_PRESENT

    agent = payer(url, ledger := tmp_path / "ledger")
    run = agent.start("pay 5")
    holder_that_is("killed while paying", url, ledger, run).communicate()
    while server.execute(f"SELECT FROM cogloop.locks WHERE {IS_PRESENT}", url):
        time.sleep(0.01)  # the server learns of a death a moment after it
    assert agent.resume(run).status == "done"
    assert ledger.read_text() == "this process\n"


def test_a_frozen_holder_is_replaced_and_then_neither_pays_nor_writes(url, tmp_path):
    agent = payer(url, ledger := tmp_path / "ledger")
    run = agent.start("pay 5")
    holder = holder_that_is("frozen before paying", url, ledger, run)
    try:
        assert resumed_when_free(agent, run).question.kind == "uncertain"  # for all it knows, it may yet pay
        assert agent.resume(run, False).status == "done"
        events = agent.journal.encoded(run)
    finally:
        holder.send_signal(signal.SIGCONT)
    assert "advanced elsewhere" in holder.communicate()[1]
    assert ledger.read_text() == "this process\n"
    assert agent.journal.encoded(run) == events


def test_a_replaced_holder_cannot_write_even_at_the_right_position(machine, server, url):
    journal = StoredJournal(machine("one"))
    with journal.exclusive("run"):
        journal.append(note("run", 0), 0)
        server.execute("UPDATE cogloop.locks SET holder = 'somebody else'", url)
        with pytest.raises(Overtaken):
            journal.append(note("run", 1), 1)
    assert len(journal.events("run")) == 1
    assert server.execute("SELECT holder FROM cogloop.locks", url) == [("somebody else",)]


def test_a_process_frozen_in_a_transaction_holds_up_others_only_for_a_lease(machine, url, tmp_path):
    database = machine("one")
    holder = holder_that_is("frozen in a transaction", url, tmp_path / "ledger", "")
    try:
        database.typed_lines.add("afterwards", 10)
    finally:
        holder.send_signal(signal.SIGCONT)
    assert "was lost" in holder.communicate()[1]
    assert database.typed_lines.latest() == ["afterwards"]


def test_a_live_holder_keeps_its_lock_and_its_transaction_for_many_leases(machine):
    one, other = machine("one"), machine("other")
    with one.locks.attempt("run") as is_held, one.transaction():
        one.typed_lines.add("slow", 10)
        time.sleep(2.5)
        with other.locks.attempt("run") as is_taken:
            assert (is_held, is_taken) == (True, False)
    with other.locks.attempt("run") as is_taken:
        assert is_taken
    assert other.typed_lines.latest() == ["slow"]


@pytest.mark.parametrize("crash", [False, True])
def test_a_holder_keeps_its_run_through_a_restart_of_the_server(server, url, tmp_path, monkeypatch, crash):
    monkeypatch.setenv("COGLOOP_LEASE_SECONDS", "10")
    ledger, refusals = tmp_path / "ledger", []

    def restart_and_let_another_try():
        server.restart(crash=crash)
        with pytest.raises(RunBusy) as refusal:
            rival.resume(run)
        refusals.append(refusal)

    agent, rival = payer(url, ledger, restart_and_let_another_try), payer(url, ledger)
    run = agent.start("pay 5")
    assert agent.resume(run).status == "done"
    assert (len(refusals), ledger.read_text()) == (1, "this process\n")


@pytest.mark.parametrize("delivered", [False, True])
def test_a_write_whose_answer_is_lost_is_stored_once(machine, cutter, delivered):
    database = machine("one", cutter.url)
    journal = StoredJournal(database)
    with journal.exclusive("run"):
        for number in range(2):
            cutter.cut_at(b'"note"', delivered=delivered)
            journal.append(note("run", number), number)
    cutter.cut_at(b"COMMIT", delivered=delivered)
    assert database.sleep.count_cycle()[0] == 1
    assert [event.tick for event in journal.events("run")] == [0, 1]
    assert cutter.cuts == 3


def test_a_transaction_that_loses_its_session_stores_nothing_even_if_the_error_is_passed_over(
    machine, cutter
):
    database = machine("one", cutter.url)
    with pytest.raises(StorageError, match="was lost"), database.transaction():
        database.typed_lines.add("first", 10)
        cutter.cut_at(b"second", delivered=True)
        for line in ("second", "third"):
            with pytest.raises(StorageError):
                database.typed_lines.add(line, 10)
    assert database.typed_lines.latest() == []


def test_a_server_that_is_down_is_waited_for_and_then_named(server, url, monkeypatch):
    from cogloop.store.postgres import link

    database = Database(url)
    server.stop()
    try:
        with pytest.raises(StorageError, match=r"Cannot connect to postgresql://cogloop@127.*refused"):
            Database(url)
        with monkeypatch.context() as patch:
            patch.setattr(link, "RETURN_WAIT_SECONDS", 0.3)
            with pytest.raises(StorageError, match="Cannot connect"):
                database.typed_lines.add("refused", 10)
    finally:
        (starting := threading.Timer(0.3, server.start)).start()
    database.typed_lines.add("waited", 10)
    starting.join()
    assert database.typed_lines.latest() == ["waited"]


def test_machines_that_start_together_make_one_home_and_lose_no_write(url):
    def work(number):
        database = Database(url)
        counts = [database.sleep.count_cycle()[0] for _ in range(10)]
        return database.home, counts

    with ThreadPoolExecutor(6) as pool:
        homes, counts = zip(*pool.map(work, range(6)), strict=True)
    assert len(set(homes)) == 1
    assert sorted(count for own in counts for count in own) == list(range(1, 61))


def test_a_forked_child_has_its_own_session_and_none_of_its_parents_locks(machine):
    database = machine("one")
    with database.locks.attempt("run"):
        if (child := os.fork()) == 0:
            with database.locks.attempt("run") as is_held:
                database.typed_lines.add(f"child {is_held}", 10)
            os._exit(0)
        os.waitpid(child, 0)
        assert not database.locks.is_lost("run")
    assert database.typed_lines.latest() == ["child False"]
