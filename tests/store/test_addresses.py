import json
from pathlib import Path

import pytest

from cogloop import InputError
from cogloop.errors import StorageError
from cogloop.memory import Memory
from cogloop.store import copying
from cogloop.store.address import address_of
from cogloop.store.database import Database


@pytest.mark.parametrize(
    "home",
    [
        "postgresql://ann:hunter2@127.0.0.1:5/shop",
        " postgres://ann:hunter2@127.0.0.1:5/shop\n",
        "postgresql+psycopg://ann@127.0.0.1:5/shop?password=hunter2",
        Path("postgresql://ann:hunter2@127.0.0.1:5/shop"),
    ],
)
def test_a_url_shows_without_its_password(home):
    address = address_of(home)
    assert {str(address), repr(address), f"{address}"} == {"postgresql://ann@127.0.0.1:5/shop"}
    assert "hunter2" in address.with_password()


@pytest.mark.parametrize(
    "home",
    [
        "postgresql://ann:x@hunter2@127.0.0.1/shop",
        "postgresql://ann:x/hunter2@127.0.0.1/shop",
        "postgresql://ann:hunter2/shop",
        "mysql://ann:hunter2@127.0.0.1/shop",
        "host=127.0.0.1 password=hunter2",
    ],
)
def test_a_wrong_url_is_refused_without_being_quoted_or_made_a_folder(home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="USER:PASSWORD@HOST") as refusal:
        Database(home)
    assert "hunter2" not in str(refusal.value) and list(tmp_path.iterdir()) == []


def test_a_misplaced_url_is_not_quoted(cogloop):
    ended = cogloop("runs", "list", "postgresql://ann:hunter2@127.0.0.1/shop")
    assert "unexpected extra argument" in ended.stderr and "hunter2" not in ended.stderr


def test_a_copy_has_the_homes_own_files_and_names_what_it_left(cogloop, tmp_path):
    with Memory(old := tmp_path / "old") as memory:
        memory.remember("The kiln cracked.")
        memory.database.files.write("councils/deep/rules.py", b"pass")
    (old / "notes.txt").write_text("mine")
    told = json.loads(cogloop("home", "copy", old, new := tmp_path / "new", "--json").stdout)
    assert (told["files"], told["left"]) == (["councils/deep/rules.py"], [str(old / "notes.txt")])
    assert Memory(new).recall("kiln")[0].episode.text == "The kiln cracked."
    for source, target, why in [
        (old, new, "in use"),
        (old, old, "the same"),
        (tmp_path / "none", new, "no home"),
    ]:
        assert why in cogloop("home", "copy", source, target).stderr


def test_a_copy_that_differs_is_undone(monkeypatch):
    source, target, copy_table = Database(), Database(), copying._copy_table
    source.typed_lines.add("one", 10)
    source.conversations.append("ann", "run")
    monkeypatch.setattr(
        copying, "_copy_table", lambda name, *rest: name == "typed_lines" or copy_table(name, *rest)
    )
    with pytest.raises(StorageError, match="typed_lines differs"):
        source.copy_to(target)
    assert target.conversations.runs("ann", 5) == []
