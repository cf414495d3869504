"""The Python examples of each page run, top to bottom, in an empty folder. So do the tutorials' commands."""

import re
import shlex
from pathlib import Path

import pytest

from tests.programs import BLOCK, faults_of, programs

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
TUTORIALS = [page for page in PAGES if page.parent.name == "tutorials"]


@pytest.mark.parametrize("blocks", list(programs(PAGES)))
def test_the_examples_run_and_check_what_they_show(blocks, tmp_path, monkeypatch, caplog):
    assert re.search(r"^\s*assert ", "".join(blocks), re.MULTILINE)
    assert faults_of(blocks, tmp_path, monkeypatch, caplog) == []


def test_an_error_that_is_only_logged_counts_as_a_fault(tmp_path, monkeypatch, caplog):
    code = "agent = Agent(); agent.subscribe(lambda event: 1 / 0); agent.run('hello')"
    assert faults_of(["from cogloop import Agent", code], tmp_path, monkeypatch, caplog)


def commands(text):
    """From the console blocks: each command's arguments, the lines typed after `>`, and the lines shown."""
    for block in re.findall(r"^```console\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        for part in re.split(r"^\$ cogloop ", block, flags=re.MULTILINE)[1:]:
            command, *lines = part.splitlines()
            typed = "".join(line[2:] + "\n" for line in lines if line.startswith("> "))
            yield shlex.split(command), typed, [line for line in lines if not line.startswith("> ")]


@pytest.mark.extra
@pytest.mark.parametrize("page", TUTORIALS, ids=lambda page: page.stem)
def test_a_tutorial_prints_what_it_shows(page, cogloop, tmp_path, monkeypatch, caplog):
    """The lines shown come in their order. Spacing may differ, and `…` stands for anything."""
    text = page.read_text("utf-8")
    assert faults_of([code for _, code in BLOCK.findall(text)], tmp_path, monkeypatch, caplog) == []
    for folder in ("scenarios", "examples"):
        Path(folder).symlink_to(ROOT / folder)
    steps = list(commands(text))
    assert steps
    for arguments, typed, shown in steps:
        result = cogloop(*arguments, stdin=typed)
        assert result.returncode == 0, result.stderr
        rest = " ".join(result.stdout.split())
        for piece in "…".join(shown).split("…"):
            wanted = " ".join(piece.split())
            assert wanted in rest
            rest = rest[rest.index(wanted) + len(wanted) :]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose)
    for file, anchor in links:
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{target.name} has no heading for #{anchor}"
