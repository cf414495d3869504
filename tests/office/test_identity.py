"""A workspace keeps what was done in it when its folder moves, and shares it with no other."""

import os
import shutil
from datetime import timedelta

import pytest

from cogloop.office.diary import Diary
from cogloop.office.entities import Address, Draft
from cogloop.office.outbox import Outbox
from cogloop.office.workspace import Workspace
from cogloop.store.database import Database
from tests.office.test_workspace import MAY, write

ADA = {"profile.toml": 'email = "ada@one.example"', "a.txt": "oak", "b/c.txt": "ash"}
BEN = {"profile.toml": 'email = "ben@two.example"', "a.txt": "elm", "b/c.txt": "fir"}
HOUR = timedelta(hours=1)
KEPT, EMPTY = (["Tea"], ["Keys"]), ([], [])


class Home:
    def __init__(self, folder):
        self.folder, self.database, self.time = folder, Database(folder / "home"), 10**9

    def export(self, name, files):
        """Write files, each export at a later time than the last."""
        root = write(self.folder / name, files)
        self.time += 1
        for path in files:
            os.utime(root / path, (self.time, self.time))
        return root

    def open(self, name):
        workspace = Workspace(self.folder / name, self.database, MAY)
        workspace.refresh()
        return workspace

    def done_in(self, name):
        workspace = self.open(name)
        return [e.title for e in workspace.events(MAY, MAY + HOUR)], [m.subject for m in workspace.mail()]


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.delenv("COGLOOP_SMTP", raising=False)
    home = Home(tmp_path)
    home.export("old", ADA)
    workspace = home.open("old")
    Diary(workspace).create("Tea", MAY, MAY + HOUR)
    outbox = Outbox(workspace)
    outbox.send(outbox.prepare(Draft(to=(Address(email="cy@x.example"),), subject="Keys", body="")), "key")
    (tmp_path / "far").mkdir()
    return home


@pytest.mark.parametrize("name", ["new", "far/new"])
def test_a_folder_that_is_renamed_and_edited_is_the_same_workspace(home, tmp_path, name):
    (tmp_path / "old").rename(tmp_path / name)
    home.export(name, {"a.txt": "yew", "b/c.txt": "box", "d.txt": "fig"})
    assert home.done_in(name) == KEPT
    (tmp_path / name).rename(tmp_path / "old")
    assert home.done_in("old") == KEPT


@pytest.mark.parametrize("copy", [shutil.copy2, shutil.copy])
def test_a_move_to_another_disk_is_a_copy_and_a_deletion(home, tmp_path, copy):
    shutil.copytree(tmp_path / "old", tmp_path / "far/new", copy_function=copy)
    shutil.rmtree(tmp_path / "old")
    assert home.done_in("far/new") == KEPT


@pytest.mark.parametrize("original", ["old", "renamed"])
def test_a_copy_beside_its_original_is_another_workspace(home, tmp_path, original):
    shutil.copytree(tmp_path / "old", tmp_path / "copy")
    (tmp_path / "old").rename(tmp_path / original)
    assert (home.done_in("copy"), home.done_in(original), home.done_in("copy")) == (EMPTY, KEPT, EMPTY)


def test_a_new_export_in_the_same_place_is_the_same_workspace(home, tmp_path):
    shutil.rmtree(tmp_path / "old")
    home.export("old", {"profile.toml": ADA["profile.toml"], "later.txt": "yew"})
    assert home.done_in("old") == KEPT


@pytest.mark.parametrize(("name", "files"), [("old", BEN), ("new", BEN), ("new", ADA | {"a.txt": "elm"})])
def test_other_files_inherit_nothing_from_a_deleted_workspace(home, tmp_path, name, files):
    shutil.rmtree(tmp_path / "old")
    home.export(name, files)
    assert home.done_in(name) == EMPTY


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("name", "files"), [("new", ADA), ("new", BEN), ("far/new", BEN)])
def test_the_old_name_can_be_used_again(home, tmp_path, name, files, order):
    (tmp_path / "old").rename(tmp_path / name)
    home.export("old", files)
    assert {folder: home.done_in(folder) for folder in ("old", name)[::order]} == {"old": EMPTY, name: KEPT}


def test_two_workspaces_can_swap_names(home, tmp_path):
    home.export("other", BEN)
    home.open("other")
    for before, after in (("old", "spare"), ("other", "old"), ("spare", "other")):
        (tmp_path / before).rename(tmp_path / after)
    assert (home.done_in("old"), home.done_in("other")) == (EMPTY, KEPT)
