"""The Python examples of each page run, top to bottom, in an empty folder."""

import re
import sys
import types
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```python( extra)?\n(.*?)^```", re.MULTILINE | re.DOTALL)
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def examples():
    for page in PAGES:
        blocks = BLOCK.findall(page.read_text("utf-8"))
        if core := [code for extra, code in blocks if not extra]:
            yield pytest.param(core, id=page.name)
        if len(core) < len(blocks):
            yield pytest.param([code for _, code in blocks], id=f"{page.name}-extra", marks=pytest.mark.extra)


@pytest.mark.parametrize("blocks", list(examples()))
def test_the_examples_run(blocks, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "example", module := types.ModuleType("example"))
    for code in blocks:
        exec(compile(code, "example", "exec"), vars(module))
    assert any(not name.startswith("__") for name in vars(module))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
