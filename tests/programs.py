"""Running the Python blocks of a page, top to bottom, as a reader would."""

import ast
import asyncio
import re
import sys
import types

import pytest

BLOCK = re.compile(r"^```python( extra)?\n(.*?)^```", re.MULTILINE | re.DOTALL)


def programs(pages):
    """For each page, its blocks that need no extra; and, if some do, all of them."""
    for page in pages:
        blocks = BLOCK.findall(page.read_text("utf-8"))
        if core := [code for extra, code in blocks if not extra]:
            yield pytest.param(core, id=page.stem)
        if len(core) < len(blocks):
            yield pytest.param([code for _, code in blocks], id=f"{page.stem}-extra", marks=pytest.mark.extra)


def faults_of(blocks, tmp_path, monkeypatch, caplog):
    """Run the blocks in an empty folder. Their own assertions raise. Warnings and stray writes are returned."""
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path / "empty")
    monkeypatch.setenv("COGLOOP_HOME", str(tmp_path / "default home"))
    monkeypatch.setenv("COGLOOP_EMBEDDINGS", "none")
    monkeypatch.setenv("MPLBACKEND", "agg")
    monkeypatch.setitem(sys.modules, "__main__", module := types.ModuleType("__main__"))
    for code in blocks:
        # A notebook's cell may await, and is then a coroutine.
        if awaiting := eval(compile(code, "example", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), vars(module)):
            asyncio.run(awaiting)
    faults = [record.getMessage() for record in caplog.records if record.name.startswith("cogloop")]
    if (tmp_path / "default home").exists():
        faults.append("It wrote to the reader's own home.")
    return faults
