import html
import json
import os
import re
import shutil
import subprocess

import pytest

from cogloop import Agent, Goal
from cogloop.apps.report import page
from cogloop.apps.runs.reading import folded
from cogloop.skills.plan import call

# The page allows no script, so it is measured from a frame around it.
PROBE = """<meta charset="utf-8"><iframe src="run.html" style="width:WIDTHpx;height:900px" onload="
  const page = this.contentDocument, all = selector => [...page.querySelectorAll(selector)];
  document.querySelector('pre').textContent = JSON.stringify({
    title: page.title,
    heading: page.querySelector('h1').textContent,
    injected: all('script, img').length,
    loaded: this.contentWindow.performance.getEntriesByType('resource').length,
    overflow: [page.documentElement, ...all('section')].filter(e => e.scrollWidth > e.clientWidth + 1).length,
    visible: all('section').filter(e => e.offsetHeight > 40).map(e => e.id),
    deadLinks: all('a').filter(a => !page.querySelector(a.getAttribute('href'))).length,
    bars: all('.bar').map(e => e.offsetWidth),
  })"></iframe><pre></pre>"""


def section(text, name):
    found = re.search(f'<section id="{name}">(.*?)</section>', text, re.S)[1]
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", found)).split())


def test_the_report_tells_each_part_of_a_run(eventful):
    text = page(folded(eventful().trace))
    assert "call by_air()" in section(text, "ticks")
    assert re.search(r"<ul>\s*<li><span class=\"badge done\">done</span> cross", text)
    assert "(2 plans tried)" in section(text, "goals")
    assert re.search(r"✓ by_air.*It costs less.*✓ by_sea.*It is likelier to succeed", section(text, "plans"))
    assert "text 1, activation 0.5 1.50" in section(text, "memory")
    assert re.search(r"by_air : it raised an error.*Then: tried by_sea", section(text, "surprises"))
    assert "tiny 120 7" in section(text, "models")
    assert "cook routes abstained timed out" in section(text, "votes")
    assert not re.search("<script|<img|\x1b|https?:", text)


def test_a_precedent_is_shown_as_the_reason():
    def by_air() -> None: ...
    def by_sea() -> None: ...

    agent = Agent([by_air, by_sea], without=["learning"])
    agent.run(Goal("ship the heavy crate to Oslo", call("by_sea")))
    text = page(
        folded(agent.run(Goal("ship the heavy crate to Cork", [call("by_air"), call("by_sea")])).trace)
    )
    assert "better record on a similar goal" in section(text, "plans")
    assert "crate to Oslo" in section(text, "memory")


@pytest.mark.extra
@pytest.mark.parametrize("width", [400, 1300])
def test_in_a_browser_text_stays_text_and_the_page_fits(cogloop, eventful, hostile, tmp_path, width):
    browser = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert browser, "This test needs Chromium."
    eventful()
    cogloop("runs", "report", "-o", tmp_path / "run.html")
    (tmp_path / "probe.html").write_text(PROBE.replace("WIDTH", str(width)))
    flags = (
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
        " --disable-component-update --disable-sync --allow-file-access-from-files --dump-dom"
    ).split() + ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [browser, *flags, f"--user-data-dir={tmp_path / 'profile'}", (tmp_path / "probe.html").as_uri()]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True).stdout
    seen = json.loads(html.unescape(re.findall("<pre>(.*)</pre>", dom, re.S)[-1]))
    assert seen["heading"] == f"ship {hostile}".replace("\x1b", "\ufffd")
    assert seen["title"].endswith("cogloop")
    assert [seen[name] for name in ("injected", "loaded", "overflow", "deadLinks")] == [0] * 4
    assert seen["visible"] == ["ticks", "goals", "plans", "memory", "surprises", "models", "votes"]
    assert seen["bars"][0] == pytest.approx(2 * seen["bars"][1], abs=2)


def test_only_its_owner_can_read_a_report(eventful, cogloop, tmp_path):
    eventful()
    (page := tmp_path / "page.html").touch(0o644)
    assert cogloop("runs", "report", "-o", page).returncode == 0
    assert page.stat().st_size and page.stat().st_mode & 0o777 == 0o600
