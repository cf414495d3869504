"""A live account on real Dovecot: how long a sync takes, the memory it needs, and what kills cost.

Each timed part runs in a process of its own. Its CPU time is the client's, and leaves out the server's.
"""

import argparse
import imaplib
import os
import re
import resource
import signal
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from random import Random
from ssl import create_default_context
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks import mailbox
from benchmarks.harness import main
from benchmarks.servers import HOST, PASSWORD, PASSWORD_VARIABLE, Servers, servers
from cogloop.errors import InputError
from cogloop.office.assistant import assistant
from cogloop.office.readers.mailboxes import messages
from cogloop.office.workspace import Workspace
from cogloop.store.database import Database

USER = mailbox.USER[1]
FETCHED_AT_ONCE = 500
ANSWER_DELAY_SECONDS = 0.02
"""How long the SMTP server keeps a mail before it says so. A kill in that time leaves the client in doubt."""


def timed(work: Callable[[], int]) -> dict[str, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    mails = work()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return {"mails": mails, "wall_s": wall, "cpu_s": cpu, "peak_mb": peak}


def bare_fetch(port: int, authorities: str) -> int:
    """The standard library downloads every mail, and keeps none."""
    with imaplib.IMAP4_SSL(HOST, port, ssl_context=create_default_context(cafile=authorities)) as client:
        client.login(USER, PASSWORD)
        count = int(client.select("INBOX", readonly=True)[1][0] or 0)
        for first in range(1, count + 1, FETCHED_AT_ONCE):
            client.fetch(f"{first}:{min(first + FETCHED_AT_ONCE - 1, count)}", "(RFC822.SIZE BODY.PEEK[])")
    return count


def refresh(root: Path, home: Path) -> int:
    with closing(Database(home)) as database:
        workspace = Workspace(root, database, mailbox.NOW)
        workspace.refresh()
        if workspace.accounts.faults:
            raise workspace.accounts.faults["work"]
        return workspace.count_mail()


def add_account(running: Servers, email: str, scratch: Path) -> tuple[Path, Path]:
    root, home = scratch / f"files of {email}", scratch / f"home of {email}"
    root.mkdir()
    (root / "profile.toml").write_text('name = "Noor Haddad"\ntimezone = "Asia/Shanghai"\n')
    with closing(Database(home)) as database:
        Workspace(root, database).accounts.add(running.settings(email, caldav="", carddav=""))
    return root, home


def note(number: int) -> bytes:
    head = "From: ada@mill.example\r\nDate: 1 May 2026 09:00 +0000\r\nSubject: Note\r\n"
    return f"{head}Message-ID: <{number}@note>\r\n\r\nNumber {number}\r\n".encode()


def measure_speed(running: Servers, scratch: Path, mails: int) -> dict[str, Any]:
    exports = scratch / "exports"
    mailbox.generate(exports, mails)
    with (exports / "all.mbox").open("rb") as file:
        running.fill_inbox(USER, (raw.data for raw in messages(file)))
    fetch = partial(bare_fetch, running.imaps_port, running.authorities)
    fetch()  # the server builds its own index, which neither side should pay for
    sync = partial(refresh, *add_account(running, USER, scratch))
    work = {
        "bare fetch": fetch,
        "mbox import": partial(refresh, exports, scratch / "home"),
        "first sync": sync,
    }
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        parts = {
            name: pool.submit(timed, one).result() for name, one in (work | {"nothing new": sync}).items()
        }
        with running.imap(USER) as client:
            client.append("INBOX", note(0))
        parts["one new mail"] = pool.submit(timed, sync).result()
    figures: dict[str, Any] = {"parts": [{"part": name} | part for name, part in parts.items()]}
    for clock in ("wall", "cpu"):
        spent = {name: part[f"{clock}_s"] for name, part in parts.items()}
        figures[f"first_sync_{clock}_ratio"] = spent["first sync"] / (
            spent["bare fetch"] + spent["mbox import"]
        )
        figures[f"idle_sync_{clock}_ratio"] = spent["nothing new"] / spent["first sync"]
    return figures | {
        "peak_mb": max(part["peak_mb"] for name, part in parts.items() if work.get(name, sync) is sync)
    }


class Killer:
    """Runs work in a child process, and sends it SIGKILL at a random moment of the time that such work takes."""

    def __init__(self) -> None:
        self.kills, self._chance = 0, Random(0)
        self._seconds: float | None = None

    def run(self, prepare: Callable[[], Callable[[], object]]) -> None:
        context = get_context("fork")
        ready = context.Event()

        def child() -> None:
            work = prepare()
            ready.set()
            work()

        process = context.Process(target=child)
        process.start()
        ready.wait(120)
        began = time.perf_counter()
        process.join(self._seconds and self._chance.uniform(0, 1.1 * self._seconds))
        if process.is_alive():
            process.kill()
        process.join()
        if process.exitcode == -signal.SIGKILL:
            self.kills += 1
            self._seconds = self._seconds and self._seconds * 1.02  # or the end of the work would be missed
        elif process.exitcode:
            raise RuntimeError("The work failed by itself.")
        else:
            self._seconds = time.perf_counter() - began


def indexed(root: Path, home: Path) -> list[int]:
    """The number of each note in the index, once for each copy."""
    with closing(Database(home)) as database:
        items = database.indexed_items
        stored = items.get(items.of_kind(Workspace(root, database).id, "mail")).values()
        return [int(number) for item in stored for number in re.findall(r"(\d+)@note", item.data)[:1]]


def kill_syncs(running: Servers, scratch: Path, kills: int) -> dict[str, int]:
    """Before each sync, mail arrives, moves and is deleted. Every third kill, a sync is let run to its end."""
    place, killer, chance = add_account(running, "syncs@mill.example", scratch), Killer(), Random(1)
    on_server: set[int] = set()
    had: set[int] = set()
    lost = wrong = rounds = 0
    with running.imap("syncs@mill.example") as client:
        client.create_folder("Archive")
        while killer.kills < kills:
            client.multiappend("INBOX", [note(rounds * 20 + n) for n in range(20)])
            on_server.update(range(rounds * 20, (rounds := rounds + 1) * 20))
            client.select_folder("INBOX")
            deleted, *moved = chance.sample(client.search(), 6)
            on_server.remove(
                int(client.fetch([deleted], ["BODY.PEEK[TEXT]"])[deleted][b"BODY[TEXT]"].split()[1])
            )
            client.move(moved, "Archive")
            client.move([deleted], "Wastebasket")
            killer.run(lambda: partial(refresh, *place))
            has = set(indexed(*place))
            lost += len((had & on_server) - has)
            had = has
            if rounds % 3 == 0 or killer.kills == kills:
                refresh(*place)
                had = set(found := indexed(*place))
                lost += len(on_server - had)
                wrong += len(found) - len(had & on_server)
    return {"kills": killer.kills, "mails": len(on_server), "lost": lost, "doubled_or_stale": wrong}


def kill_sends(running: Servers, scratch: Path, kills: int) -> dict[str, int]:
    """A mail is approved, its process killed, and its run resumed. Asked if it arrived, we look at the server."""
    (root, home), killer = add_account(running, "sends@mill.example", scratch), Killer()
    running.postbox.on_mail = lambda server, envelope: time.sleep(ANSWER_DELAY_SECONDS)

    def opened() -> Any:
        workspace = Workspace(root, Database(home), mailbox.NOW)
        workspace.refresh(sync=False)
        return assistant(workspace)

    def arrived() -> Counter[int]:
        return Counter(
            int(re.findall(rb"parcel (\d+)", mail.content, re.I)[0]) for mail in running.postbox.mails
        )

    sent = asked = 0
    while killer.kills < kills:
        with closing((agent := opened()).database):
            run = agent.run(f"tell ada@mill.example that parcel {sent} is here").run
        killer.run(lambda: partial(opened().resume, run, True))  # noqa: B023
        with closing((agent := opened()).database):
            outcome = agent.outcome(run)
            outcome = agent.resume(run) if outcome.status == "paused" else outcome
            while outcome.question:
                if uncertain := outcome.question.kind == "uncertain":
                    time.sleep(0.5)  # what was written before the kill may still be on its way
                asked += uncertain
                outcome = agent.resume(run, arrived()[sent] > 0 if uncertain else True)
        sent += 1
    refresh(root, home)
    with running.imap("sends@mill.example") as client:
        client.select_folder("Outgoing")
        filed = [len(client.search(["SUBJECT", f"Parcel {number} is"])) for number in range(sent)]
    counts = [arrived()[number] for number in range(sent)]
    return {
        "kills": killer.kills,
        "mails": sent,
        "lost": counts.count(0),
        "sent_twice": sum(count > 1 for count in counts),
        "not_once_in_sent": sent - filed.count(1),
        "asked_whether_it_arrived": asked,
    }


def measure(mails: int, kills: int) -> dict[str, Any]:
    if 0 < mails < 100 or mails < 0 or kills < 0:
        raise InputError("--mails must be 0 or at least 100, and --kills cannot be negative.")
    os.environ |= {PASSWORD_VARIABLE: PASSWORD, "COGLOOP_EMBEDDINGS": "none"}
    with servers(dav=False) as running, TemporaryDirectory() as scratch:
        figures = measure_speed(running, Path(scratch), mails) if mails else {}
        if kills:
            figures["killed_syncs"] = kill_syncs(running, Path(scratch), kills // 2)
            figures["killed_sends"] = kill_sends(running, Path(scratch), kills - kills // 2)
        return figures


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--mails", type=int, default=50_000, help="in the inbox; 0 leaves the timing out")
    options.add_argument("--kills", type=int, default=100, help="half during syncs, half during sending")
    main(measure, options)
