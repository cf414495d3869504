"""Files with the user's data are private to their owner, and whole or absent."""

import os
import resource
import stat
from contextlib import contextmanager

import pytest

from cogloop.errors import StorageError
from cogloop.store.files import append_whole, make_private_folder, write_whole


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@contextmanager
def room_for(size):
    """As on a full disk: no file can grow past `size` bytes."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("write", [write_whole, append_whole])
@pytest.mark.parametrize("existed", [False, True])
def test_only_the_owner_can_read_what_is_written(tmp_path, write, existed):
    path = tmp_path / "file"
    if existed:
        path.touch()
        path.chmod(0o666)
    write(path, b"private")
    assert (path.read_bytes(), mode(path)) == (b"private", 0o600)


@pytest.mark.parametrize("write", [write_whole, append_whole])
def test_a_full_disk_leaves_the_file_as_it_was(tmp_path, write):
    path = tmp_path / "file"
    write(path, b"before\n")
    with pytest.raises(StorageError, match="Cannot write"), room_for(100):
        write(path, b"x" * 200)
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == b"before\n"


def test_a_link_is_written_through(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "file")
    write_whole(tmp_path / "link", "釉")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "file").read_text("utf-8") == "釉"


@pytest.mark.parametrize("write", [write_whole, append_whole])
def test_a_pipe_is_written_to_and_not_replaced(tmp_path, write):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    write(tmp_path / "pipe", b"through")
    assert os.read(reader, 100) == b"through"
    os.close(reader)


def test_a_missing_folder_is_named_and_can_be_made(tmp_path):
    with pytest.raises(StorageError, match=r"reports.page\.html: No such file"):
        write_whole(tmp_path / "reports" / "page.html", "text")
    made = make_private_folder(tmp_path / "reports" / "may")
    assert mode(made) == mode(made.parent) == 0o700
