"""The Python examples of each page run, top to bottom, in an empty folder."""

import re
from pathlib import Path

import pytest

from tests.programs import faults_of, programs

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("blocks", list(programs(PAGES)))
def test_the_examples_run_and_check_what_they_show(blocks, tmp_path, monkeypatch, caplog):
    assert re.search(r"^\s*assert ", "".join(blocks), re.MULTILINE)
    assert faults_of(blocks, tmp_path, monkeypatch, caplog) == []


def test_an_error_that_is_only_logged_counts_as_a_fault(tmp_path, monkeypatch, caplog):
    code = "agent = Agent(); agent.subscribe(lambda event: 1 / 0); agent.run('hello')"
    assert faults_of(["from cogloop import Agent", code], tmp_path, monkeypatch, caplog)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
