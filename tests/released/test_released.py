"""What the docs of the last release show keeps working.

`programs` holds the Python blocks of its pages and notebooks. `shown.txt` holds its names, commands and routes,
each with the arguments or options that its pages, notebooks or examples mention. A program is edited only to take
an upgrade step that CHANGELOG.md gives.
"""

import json
import re
from pathlib import Path

import pytest

from cogloop import Agent, Goal, plan
from tests.programs import faults_of, programs

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


@pytest.mark.parametrize("blocks", list(programs(sorted(HERE.glob("programs/*.txt")))))
def test_a_released_program_runs(blocks, tmp_path, monkeypatch, caplog):
    assert faults_of(blocks, tmp_path, monkeypatch, caplog) == []


def test_stages_are_replaced_as_the_notebook_shows():
    """The notebook itself runs only with the extras."""

    def van() -> str:
        return "by van"

    def bicycle() -> str:
        return "by bicycle"

    def pick_the_last(pursuit, run):
        run.record("plan", goal=pursuit.number, plan=pursuit.goal.ways[-1], rung="chance")

    agent, kinds = Agent([van, bicycle]), []
    agent.stages.plan = pick_the_last
    agent.stages.reflect = lambda events, run: kinds.extend(event.kind for event in events)
    assert agent.run(Goal("deliver", ways=[plan.call("van"), plan.call("bicycle")])).value == "by bicycle"
    assert "result" in kinds


def parts_by_name(api):
    """From the lines of api.txt, the options of each command and the arguments of each function."""
    found = {}
    for line in api.splitlines():
        if line.startswith("$"):
            found[re.match(r"\$( [a-z]+)+", line)[0]] = re.findall(r"(?<=[ /])-[\w-]+", line)
        else:
            name, arguments = re.fullmatch(r"(.*?)(\([^()]*\))?", line).groups("")
            found[name] = re.findall(r"\w+", arguments)
    return found


def gone_without_a_step(shown, api, changelog):
    """The names, and the pairs of a name and a part, that api.txt lacks and no upgrade step has in backticks."""
    today = parts_by_name(api)
    items = re.split(r"^- ", "".join(changelog.split("### Upgrading")[1:]), flags=re.MULTILINE)
    steps = [set(re.findall(r"[\w-]+", " ".join(re.findall(r"`[^`]+`", item)))) for item in items]
    gone = []
    for line in shown.splitlines():
        name, _, parts = line.partition(": ")
        word = re.findall(r"\w+", name)[-1]
        if name not in today:
            gone += [] if any(word in step for step in steps) else [name]
            continue
        for part in parts.split():
            if part not in today[name] and not any({word, part} <= step for step in steps):
                gone.append((name, part))
    return gone


def test_nothing_that_was_shown_has_gone_without_an_upgrade_step():
    files = (HERE / "shown.txt", ROOT / "tests" / "api.txt", ROOT / "CHANGELOG.md")
    assert gone_without_a_step(*(file.read_text("utf-8") for file in files)) == []


def test_a_loss_is_noticed_until_the_changelog_names_it():
    shown, api = (
        "$ cogloop ask: --yes -y\ncogloop.Agent: seed\ncogloop.recipe",
        "$ cogloop ask --yes\ncogloop.Agent()",
    )
    lost = [("$ cogloop ask", "-y"), ("cogloop.Agent", "seed"), "cogloop.recipe"]
    assert gone_without_a_step(shown, api, "### Upgrading\n- Mind the seed of an `Agent`.") == lost
    assert gone_without_a_step(shown, api, "### Upgrading\n- `ask -y`\n- `Agent(seed=)`\n- `recipe`") == []


def test_the_commands_print_the_json_fields_that_were_shown(cogloop, tmp_path):
    def printed(*arguments, stdin=""):
        result = cogloop(*arguments, "--json", stdin=stdin)
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout.splitlines()[-1])

    office = ("--workspace", ROOT / "scenarios" / "workspace", "--now", "2026-03-12T09:10")
    turn = printed("ask", "when does Phoenix launch?", *office)
    assert {*"run status reply sources effects ticks skills model_calls".split()} <= {*turn}
    assert {*"run tick kind at data".split()} <= {*printed("runs", "show", "last")["events"][0]}

    rows = [f"invoice {number},bills\ncrash {number},bugs\n" for number in range(6)]
    (tmp_path / "cases.csv").write_text("text,category\n" + "".join(rows))
    printed("council", "train", "desk", tmp_path / "cases.csv", "--embeddings", "none")
    decided = printed("council", "decide", "desk", stdin="another invoice\n")
    assert {*"decision confidence abstained votes reason stage case run".split()} <= {*decided}
