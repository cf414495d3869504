"""Two machines on one home, and the two stores beside each other."""

import logging
import random
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from benchmarks.postgres import PASSWORD
from cogloop import Agent, skill
from cogloop.apps.options import Common
from cogloop.errors import CogloopError, StorageError
from cogloop.memory import Memory
from cogloop.office.diary import Diary
from cogloop.office.entities import Address, Draft
from cogloop.office.outbox import Outbox
from cogloop.office.workspace import Workspace
from cogloop.store.address import address_of
from cogloop.store.database import Database
from cogloop.store.sqlite.migrations import SCHEMA
from cogloop.store.tables.lessons import LessonRow
from cogloop.text.terms import content_terms

pytestmark = pytest.mark.extra

NOW = datetime.fromisoformat("2026-05-04T08:00+02:00")
OFFICE = Path(__file__).parents[3] / "scenarios" / "workspace"
COUNCIL = """
labels: [keep, drop]
members:
  - {name: only, rules: [{when: {words: [spam]}, verdict: drop}]}
"""


@pytest.fixture
def exports(tmp_path):
    (folder := tmp_path / "exports").mkdir()
    (folder / "profile.toml").write_text('name = "Me"\nemail = "me@two.example"\ntimezone = "Europe/Oslo"')
    return folder


def office(exports, database):
    workspace = Workspace(exports, database, NOW)
    workspace.refresh()
    return workspace


def test_a_conversation_goes_on_and_an_effect_is_approved_on_another_machine(machine):
    paid = []

    @skill(effect=True)
    def pay(amount: int) -> None:
        """Pay an amount."""
        paid.append(amount)

    one, other = (Agent([pay], home=machine(name)) for name in ("one", "other"))
    asked = one.chat("pay 5", conversation="ann")
    assert (asked.status, list(other.journal.newest("asked", "ann"))) == ("asked", [asked.run])
    assert other.chat("yes", conversation="ann").status == "done"
    one.chat("yes", conversation="ann")
    assert len(paid) == 1 and list(one.journal.newest("asked")) == []


def test_a_skill_that_fails_on_one_machine_rests_on_the_others_until_one_finds_it_working(
    machine, steady_time
):
    calls, working = [], []

    @skill(trip_after=2, cooldown=30)
    def weather() -> str:
        """Tell the weather."""
        calls.append(1)
        if not working:
            raise ConnectionError
        return "fine"

    one, other = (Agent([weather], home=machine(name)) for name in ("one", "other"))
    while len(calls) < 2:
        one.run("tell the weather")
    for agent in (other, Agent([weather], home=machine("later"))):
        assert agent.run("tell the weather").status != "done"
    assert len(calls) == 2
    assert other.procedural.estimate("weather").failures > 0
    working.append(True)
    steady_time.sleep(31)
    assert [agent.run("tell the weather").value for agent in (other, one)] == ["fine", "fine"]


def test_files_have_a_copy_on_each_machine_and_forgetting_reaches_them_all(machine, exports):
    one, other = office(exports, machine("one")), office(exports, machine("other"))
    memory = Memory(one.database)
    memory.catch_up()
    outbox = Outbox(one)
    draft = Draft(to=(Address(email="ada@one.example"),), subject="Keys", body="Under the quokkaberry bush.")
    sent = outbox.send(outbox.prepare(draft), "key")
    Diary(one).create("Quokkaberry harvest", NOW, NOW + timedelta(hours=1))

    found = Outbox(other).find("key")
    copies = [Path(found.file), Diary(other).path]
    assert all(path.is_relative_to(other.home) and b"uokkaberry" in path.read_bytes() for path in copies)
    assert one.home != other.home and copies[0].read_bytes() == Path(sent.file).read_bytes()

    Memory(other.database).forget("quokkaberry")
    memory.catch_up()
    files = [path for home in (one.home, other.home) for path in home.rglob("*") if path.is_file()]
    assert files and [path for path in files if b"uokkaberry" in path.read_bytes()] == []


def test_the_workspace_inside_the_home_is_the_same_one_on_every_machine(machine, url):
    one = machine("one")
    (folder := one.home / "workspace").mkdir()
    first = Workspace(folder, one, NOW)
    other = machine("other")
    found = Common(address_of(url), NOW, (), False).own_workspace()
    assert found == other.home / "workspace" and Workspace(found, other, NOW).id == first.id


def test_what_is_forgotten_leaves_no_bytes_in_the_servers_tables(machine, server, url, monkeypatch):
    import psycopg

    from cogloop.store.postgres import connection

    def echo(text: str) -> str:
        """Echo a text."""
        return text

    agent = Agent([echo], home=machine("one"))
    for number in range(30):
        agent.memory.remember(f"The zanzibarite is in locker {number}.")
    agent.run('echo "zanzibarite"')
    server.execute("ANALYZE", url)
    ((folder,),) = server.execute("SELECT oid FROM pg_database WHERE datname = current_database()", url)

    def holding():
        server.execute("CHECKPOINT")
        files = (server.root / "data" / "base" / str(folder)).iterdir()
        return [file.name for file in files if b"zanzibarit" in file.read_bytes()]

    with psycopg.connect(url) as backup, monkeypatch.context() as patch:
        patch.setattr(connection, "READER_WAIT_SECONDS", 0.1)
        backup.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SELECT 1")
        with pytest.raises(StorageError, match="It is forgotten, but"):
            agent.memory.forget("zanzibarite")
    assert holding()
    agent.memory.forget("zanzibarite")
    assert holding() == []


def test_both_stores_find_the_same_in_the_same_order(server):
    chance = random.Random(1)
    words = "kiln glaze cracked Ana ordered shelves Éclair 窑炉 釉料 开裂 订单 会议室 猫 x9".split()
    texts = [" ".join(chance.choices(words, k=chance.randint(1, 12))) for _ in range(150)]
    queries = [*words, "cracked kiln 开裂", "会议", "窑", "nothing", '" OR *', "{a,b}", "NULL", ""]
    url = server.new_database("TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en'")
    answers = []
    for database in (Database(), Database(url)):
        memory, workspace = Memory(database, embedder=None), office(OFFICE, database)
        for number, text in enumerate(texts):
            memory.remember(text, id=f"m{number}", at=NOW)
            memory.facts.tell(words[number % 9], f"has {number}", text, since=NOW)
        owners = database.passages.owners
        answers.append([
            [[(found.episode.id, round(found.score, 3)) for found in memory.recall(query)] for query in queries],
            [[fact.value for fact in memory.facts.search(query)] for query in queries],
            [owners("fact", content_terms(query), in_heading=True) for query in queries],
            [[mail.id for mail in workspace.search(query)] for query in ("budget review", "launch", "合同", "the")],
            [mail.id for mail in workspace.mail(outgoing=False)],
            [document.source for document in workspace.documents()],
            list(workspace.correspondents()),
        ])  # fmt: skip
    assert answers[0] == answers[1] and all(any(part) for part in answers[0])


@pytest.mark.parametrize("encoding", ["UTF8", "SQL_ASCII"])
def test_any_text_and_any_64_bit_number_come_back(server, encoding):
    long = random.Random(2).randbytes(9000).hex()  # it cannot be compressed to fit in an index
    texts = ["a\0b", "a\1b", "a\1\1b", "\0", "'; --\\ %s ? :name $1", "猫😀", long]
    database = Database(server.new_database(f"TEMPLATE template0 ENCODING '{encoding}'"))

    def list_all() -> list[object]:
        """List all."""
        return [*texts, -(2**63), 2**64, "\ud800"]

    agent = Agent([list_all], home=database)
    outcome = agent.run("list all")
    assert agent.outcome(outcome.run).value == outcome.value and len(outcome.value) == len(texts) + 3
    for text in texts:
        database.lessons.add(LessonRow(text, text, text, text, "", "first", True), 100)
        database.lessons.add(LessonRow(text, text, text, text, "", "second", False), 100)
        assert database.lessons.find([text]) == [LessonRow(text, text, text, text, "", "second", True)]
        assert agent.memory.remember(f"the {text}", id=text, speaker=text, thread=text).id == text
        agent.memory.facts.tell(f"the {text}", f"is {text}", f"a {text}")
        assert agent.memory.facts.get(f"the {text}", f"is {text}").value == f"a {text}"
    assert agent.memory.recall(long)[0].episode.id == long
    workspace = Workspace(OFFICE, database).id
    for text in texts:
        database.indexed_files.put(workspace, text, "", [])
    assert list(database.indexed_files.states(workspace)) == sorted(texts)
    assert database.habits.get(2**63 - 1) is database.habits.get(2**70) is None


def test_every_trigger_of_sqlite_has_its_counterpart(machine, server, url):
    machine("one")
    names = {name for (name,) in server.execute("SELECT tgname FROM pg_trigger WHERE NOT tgisinternal", url)}
    lines = SCHEMA.read_text("utf-8").splitlines()
    assert names == {line.split()[2] for line in lines if line.startswith("CREATE TRIGGER")}


def test_another_programs_tables_and_a_newer_format_are_left_alone(server, url):
    server.execute(
        "CREATE TABLE public.events (note text); CREATE SCHEMA cogloop; CREATE TABLE cogloop.own ()", url
    )
    with pytest.raises(StorageError, match="not a cogloop home"):
        Database(url)
    server.execute("DROP TABLE cogloop.own", url)
    Database(url).close()
    server.execute("UPDATE cogloop.home SET format = 3", url)
    with pytest.raises(StorageError, match="storage format 3"):
        Database(url)


def test_a_role_needs_only_a_schema_of_its_own(server, url):
    server.execute("CREATE ROLE modest LOGIN PASSWORD 'p@ss/w?rd'")
    modest = url.replace(f"cogloop:{PASSWORD}", "modest:p%40ss%2Fw%3Frd")
    with pytest.raises(StorageError, match="permission denied"):
        Database(modest)
    server.execute("CREATE SCHEMA cogloop AUTHORIZATION modest", url)
    with Memory(modest) as memory:
        memory.remember("The spare key is in the shed.")
        assert memory.forget("spare key")


def test_the_commands_work_and_never_show_the_password(cogloop, url, tmp_path, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    (council := tmp_path / "post.yaml").write_text(COUNCIL)
    ask = [
        "ask",
        "-w",
        OFFICE,
        "--now",
        "2026-03-12T09:10:00+08:00",
        "what is on my calendar today",
    ]
    shown = []
    for number, command in enumerate([
        ["runs", "list"], ask, ["runs", "list", "--status", "done"], ["runs", "show", "last", "--json"],
        ["runs", "report", "-o", "-"], ["runs", "stats"], ["memory", "export"], ["habits", "list"], ["skills"],
        ["account", "list"], ["home", "put", "councils", council], ["council", "decide", "post", "spam"],
        ["home", "remove", "councils", "post.yaml"], ["doctor", "--json"],
    ]):  # fmt: skip
        monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / f"machine {number}"))
        ended = cogloop(*command, "--home", url)
        assert ended.returncode == 0, ended.stderr
        shown += [ended.stdout, ended.stderr]
    assert "drop" in shown[22] and "2 runs" in shown[26]
    wrong = [
        url + "_absent",
        url + "?colour=red",
        url + "?sslmode=%zz",
        url.replace(PASSWORD, PASSWORD + "x"),
    ]
    for home in [*wrong, url.replace(PASSWORD, f"{PASSWORD}%"), url.replace(PASSWORD, f"a {PASSWORD}")]:
        ended = cogloop("runs", "list", "--home", home)
        assert ended.returncode and ended.stderr.startswith("Error: ")
        shown += [ended.stderr, cogloop("doctor", "--home", home).stdout]
    assert PASSWORD not in "".join([*shown, caplog.text])
    assert [
        path for path in tmp_path.rglob("*") if path.is_file() and PASSWORD.encode() in path.read_bytes()
    ] == []


def test_a_traceback_does_not_show_the_password(url):
    code = "import sys, cogloop; cogloop.Agent(home=sys.argv[1])"
    ended = subprocess.run([sys.executable, "-c", code, f"{url}?{PASSWORD}"], capture_output=True, text=True)
    assert "InputError" in ended.stderr and PASSWORD not in ended.stderr


def test_a_file_is_never_written_outside_the_local_folder(machine, server, url):
    machine("one")
    server.execute("INSERT INTO cogloop.files VALUES ('../../escaped', 1, 'x')", url)
    with pytest.raises(CogloopError, match="leads out"):
        machine("other")


def test_looking_up_half_of_a_surrogate_pair_finds_nothing(server):
    assert list(Database(server.new_database()).lessons.find(["\udc80", "kiln"])) == []
