import errno
import json
import sqlite3
from datetime import date

import pytest

from cogloop.memory import Memory
from cogloop.skills.plan import call

MESSAGES = [
    {
        "id": "a",
        "text": "The kiln needs a new shelf",
        "at": "2023-05-08T13:56:00",
        "speaker": "Ana",
        "thread": 1,
    },
    {"id": 2, "text": "白鹭计划\u2028延期了 \x1b[31m", "at": "2023-06-01T09:00:00+08:00", "mood": "glum"},
]


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def file(tmp_path):
    file = tmp_path / "messages.jsonl"
    file.write_text("".join(json.dumps(record, ensure_ascii=False) + "\n" for record in MESSAGES), "utf-8")
    return file


def objects(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_importing_twice_stores_once(cogloop, file):
    assert objects(cogloop("memory", "import", file, "--json")) == [{"imported": 2, "known": 0}]
    assert cogloop("memory", "import", file).stdout == "Imported 0 records; 2 already in memory.\n"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_from_windows_import_alike(cogloop, file, encoding):
    cogloop("memory", "import", file)
    file.write_bytes(file.read_text("utf-8").replace("\n", "\r\n\r\n").encode(encoding))
    assert objects(cogloop("memory", "import", file, "--json")) == [{"imported": 0, "known": 2}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"id": "x", "text": "cut', "JSON"),
        (b"[", "array"),
        (b"1", "object"),
        (b'{"id": "x", "at": "2023-01-01"}', "'text' is missing"),
        (b'{"id": "", "text": "t", "at": "2023-01-01"}', "'id' cannot be empty"),
        (b'{"id": "x", "text": "t", "at": "01/02/2023"}', "ISO"),
        (b'{"id": "x", "text": "t", "at": "0001-01-01"}', "range"),
        (b'{"id": "x", "text": "caf\xe9", "at": "2023-01-01"}', "UTF-8"),
        (b'{"id": "a", "text": "other words", "at": "2023-01-01"}', "already belongs"),
        (b'{"cogloop": "dream"}', "does not know"),
    ],
)
def test_a_bad_line_is_reported_by_number_and_nothing_is_imported(cogloop, file, line, cause):
    file.write_bytes(file.read_bytes() + b"\n" + line)
    result = cogloop("memory", "import", file)
    assert (result.returncode, "line 4" in result.stderr, cause in result.stderr) == (2, True, True)
    assert cogloop("memory", "export").stdout == ""


def test_recall_answers_every_line_of_standard_input(cogloop, file):
    cogloop("memory", "import", file)
    answers = objects(
        cogloop("memory", "recall", "--k", 1, "--peek", "--json", stdin="shelves kiln\n\n白鹭\n")
    )
    assert [[found["id"] for found in answer["results"]] for answer in answers] == [["a"], [], ["2"]]
    assert answers[0]["results"][0]["text"] == MESSAGES[0]["text"]
    assert "\x1b" not in cogloop("memory", "recall", "白鹭", "--explain").stdout
    assert "kiln" in cogloop("memory", "recall", "-kiln").stdout


def test_recall_strengthens_its_best_result_unless_it_peeks(cogloop, file):
    cogloop("memory", "import", file)
    cogloop("memory", "recall", "kiln 白鹭计划", "--peek")
    assert [record["uses"] for record in objects(cogloop("memory", "export"))] == [[], []]
    cogloop("memory", "recall", "kiln 白鹭计划")
    assert sum(len(record["uses"]) for record in objects(cogloop("memory", "export"))) == 1


def test_an_export_imports_back_whole(cogloop, file, home, tmp_path):
    cogloop("memory", "import", file)
    with Memory(home) as memory:
        memory.record(
            "run", "fire it", plan=call("fire", on=date(2026, 1, 1)), situation={"heat": 9}, used=["a"]
        )
        memory.entities.add("Zhou Lan", "person", ["周岚"])
        for desk in ("B2", "C4", "B2"):
            memory.facts.tell("周岚", "desk", desk, since=date(2020, 1, 1), confidence=0.5)
    backup, copy = tmp_path / "backup.jsonl", tmp_path / "copy"
    cogloop("memory", "export", backup)
    assert cogloop("memory", "export", backup).returncode == 2
    for new in (7, 0):
        assert objects(cogloop("memory", "import", backup, "--home", copy, "--json"))[0]["imported"] == new
    with Memory(home) as original, Memory(copy) as restored:
        assert list(restored.episodes) == list(original.episodes)
        assert restored.episodes.get("2").situation == {"mood": "glum"}
        assert restored.facts.history("Zhou Lan") == original.facts.history()
        assert list(restored.export()) == list(original.export())
        assert restored.similar("fire")[0].episode.plan == call("fire", on=date(2026, 1, 1))


def test_facts_are_listed_now_as_of_a_date_or_with_their_history(cogloop, home):
    with Memory(home) as memory:
        memory.facts.tell("Ana", "desk", "B2", since=date(2020, 1, 1))
        memory.facts.tell("Ana", "desk", "C4", since=date(2022, 1, 1))

    def listed(*options):
        return [fact["value"] for fact in objects(cogloop("memory", "facts", "--json", *options))[0]["facts"]]

    assert (listed(), listed("ana", "--as-of", "2021-06-01"), listed("Bo")) == (["C4"], ["B2"], [])
    assert listed("--history") == ["B2", "C4"]
    assert "C4" in cogloop("memory", "facts").stdout
    assert cogloop("memory", "facts", "--as-of", "soon").returncode == 2


def test_dry_runs_show_what_would_go(cogloop, file, home):
    cogloop("memory", "import", file)
    with Memory(home) as memory:
        memory.record("run", "fire the pots")
    assert "fire the pots" in cogloop("memory", "sleep", "--dry-run", "--keep", 0).stdout
    assert "new shelf" in cogloop("memory", "forget", "kiln", "--dry-run").stdout
    assert objects(cogloop("memory", "sleep", "--keep", 0, "--json"))[0]["pruned"] == ["run"]
    assert objects(cogloop("memory", "forget", "kiln", "--json"))[0]["episodes"] == ["a"]
    assert [record["id"] for record in objects(cogloop("memory", "export"))] == ["2"]


@pytest.mark.parametrize("fault", ["newer", "damaged"])
def test_a_newer_or_damaged_database_is_refused_untouched(cogloop, file, home, fault):
    cogloop("memory", "import", file)
    path = home / "cogloop.db"
    if fault == "newer":
        connection = sqlite3.connect(path)
        connection.execute("PRAGMA user_version = 999")
        connection.close()
    else:
        path.write_bytes(path.read_bytes()[:4096] + b"\xff" * 20_000)
    before = path.read_bytes()
    result = cogloop("memory", "import", file)
    assert (result.returncode, fault in result.stderr, path.read_bytes() == before) == (1, True, True)


def test_forget_says_what_it_left(cogloop, file, home):
    cogloop("memory", "import", file)
    assert "forget them: kiln" in cogloop("memory", "forget", "kil").stderr


def test_what_was_forgotten_is_left_out_of_an_import_until_it_is_allowed(cogloop, file):
    cogloop("memory", "import", file)
    cogloop("memory", "forget", "kiln")
    assert "left out as forgotten" in cogloop("memory", "import", file).stdout
    assert "kiln" not in cogloop("memory", "export").stdout
    cogloop("memory", "allow", "KILN")
    cogloop("memory", "import", file)
    assert "kiln" in cogloop("memory", "export").stdout


def test_an_export_that_fails_leaves_no_file_and_one_that_succeeds_is_private(
    cogloop, file, tmp_path, monkeypatch
):
    def full_disk(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    cogloop("memory", "import", file)
    target = tmp_path / "exports" / "all.jsonl"
    target.parent.mkdir()
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full_disk)
        assert "No space left" in cogloop("memory", "export", target).stderr
    assert list(target.parent.iterdir()) == []
    cogloop("memory", "export", target)
    assert (target.stat().st_mode & 0o777, target.read_text()) == (0o600, cogloop("memory", "export").stdout)


def test_a_tilde_in_the_home_is_expanded_for_every_command(cogloop, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert str(tmp_path / "there") in cogloop("runs", "list", "--home", "~/there").stdout
