import json
import sys
from pathlib import Path

import pytest

from cogloop import Agent, Memory
from cogloop.apps.options import Common
from cogloop.apps.runs.agents import go_on, named_agent
from cogloop.apps.runs.tally import percentile

WORKSPACE = Path(__file__).parents[3] / "scenarios" / "workspace"
NOW = ("--now", "2026-03-12T09:10:00+08:00")


def objects(result):
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture
def own(shop, home):
    """The user's agent, the options that name it, and what its effects have done."""
    name = f"{shop}:agent"
    agent = named_agent(Common(home, None, (), False), None, name)
    (home / "ledger").touch()
    return agent, ("--agent", name, "--json"), lambda: (home / "ledger").read_text().splitlines()


def test_runs_are_read_without_the_users_classes_and_resumed_with_them(cogloop, shop, elsewhere, home):
    counted = elsewhere(shop).stdout.strip()
    waiting = elsewhere(shop, "refund order 1042").stdout.strip()
    looking = (
        "import sys, cogloop.apps.cli as c\nfor a in sys.argv[1:]: c.cli(a.split(), standalone_mode=False)"
    )
    commands = [
        "runs list --json",
        f"runs show {counted[:6]} --json",
        "runs stats --json",
        f"runs report {counted} -o -",
    ]
    first, second, shown, stats, page = elsewhere("-c", looking, *commands).stdout.split("\n", 4)
    assert [(r["run"], r["status"]) for r in map(json.loads, (first, second))] == [
        (waiting, "asked"),
        (counted, "done"),
    ]
    assert json.loads(shown)["events"][-1]["kind"] == "outcome"
    assert {row["skill"]: row["calls"] for row in json.loads(stats)["skills"]} == {
        "counting.count": 2,
        "look_up_order": 1,
    }
    assert "seen + 1" in page

    (done,) = objects(
        cogloop("runs", "resume", waiting, "--agent", f"{shop}:agent", "--answer", "yes", "--json")
    )
    assert (done["status"], (home / "ledger").read_text()) == ("done", "paid 1042\n")


def test_an_office_approval_is_given_later_and_rolled_back(cogloop, home):
    (asked,) = objects(cogloop("ask", "Tell my boss that I am late", "-w", WORKSPACE, "--json", *NOW))
    (waiting,) = objects(cogloop("runs", "list", "--status", "asked", "--json"))
    assert (waiting["run"], waiting["question"]["kind"]) == (asked["run"], "approval")
    (done,) = objects(cogloop("runs", "resume", asked["run"], "--yes", "--json", *NOW))
    assert [effect["to"] for effect in done["effects"]] == [["margaret.okafor@tidewell.example"]]
    assert len(list(home.glob("outbox/*.eml"))) == 1
    assert "Undid send_mail" in cogloop("runs", "rollback", "last", "-w", WORKSPACE, *NOW).stdout
    assert list(home.glob("outbox/*.eml")) == []


def test_yes_approves_but_never_says_what_was_meant(cogloop, own):
    agent, options, ledger = own
    run = agent.run("refund order 2").run
    assert objects(cogloop("runs", "resume", run, "--yes", *options))[0]["reply"] == "North or south?"
    assert cogloop("runs", "resume", run, "--answer", "purple", *options).returncode == 2
    assert (
        objects(cogloop("runs", "resume", run, "--answer", "south", "--yes", *options))[0]["status"] == "done"
    )
    assert objects(cogloop("runs", "resume", run, "--yes", *options))[0]["status"] == "done"
    assert ledger() == ["paid 2"]


def test_yes_does_not_approve_a_guess(own):
    agent, _, ledger = own
    search = agent.stages.plan.ladder[-2]
    agent.stages.plan.ladder[:] = [
        lambda problem: [offer._replace(rung="guess") for offer in search(problem)]
    ]
    assert go_on(agent, agent.start("refund order 7"), approving=True).status == "asked"
    assert ledger() == []


def test_yes_does_not_settle_an_uncertain_effect(cogloop, own):
    agent, options, ledger = own
    run = agent.run("refund order 4").run
    with pytest.raises(KeyboardInterrupt):
        agent.resume(run, True)
    assert "may have happened" in objects(cogloop("runs", "resume", run, "--yes", *options))[0]["reply"]
    assert ledger() == ["paid 4"]


def test_a_fork_answers_otherwise_and_its_shared_past_counts_once(cogloop, own):
    agent, options, ledger = own
    asked = agent.run("refund order 7")
    agent.resume(asked.run, False)
    (fork,) = objects(cogloop("runs", "fork", asked.run, "--tick", asked.ticks, *options))
    assert (fork["parent"], fork["status"]) == (asked.run, "asked")
    cogloop("runs", "resume", fork["run"], "--yes", *options)
    (stats,) = objects(cogloop("runs", "stats", "--json"))
    assert stats["statuses"] == {"done": 1, "declined": 1}
    assert [row["calls"] for row in stats["skills"]] == [1, 1]
    assert len(objects(cogloop("runs", "rollback", fork["run"], *options))[0]["undone"]) == 1
    assert ledger() == ["paid 7", "took back 7"]
    assert 'class="tick undone"' in cogloop("runs", "report", fork["run"], "-o", "-").stdout


def test_stats_count_failures_times_and_tokens(cogloop, eventful):
    eventful()
    (stats,) = objects(cogloop("runs", "stats", "--json"))
    assert {row["skill"]: row["success_rate"] for row in stats["skills"]} == {"by_air": 0, "by_sea": 1}
    assert stats["models"] == [
        {"model": "tiny", "calls": 1, "cached": 0, "prompt_tokens": 120, "output_tokens": 7}
    ]
    assert "100%" in cogloop("runs", "stats").stdout
    assert [percentile(range(100, 0, -1), share) for share in (0.5, 0.95)] == [50, 95]


@pytest.mark.parametrize("arguments", [["list"], ["show", "last"]])
def test_text_stays_text_in_the_terminal(cogloop, eventful, monkeypatch, arguments):
    monkeypatch.setenv("COLUMNS", "400")
    eventful()
    printed = cogloop("runs", *arguments).stdout
    assert "\x1b" not in printed
    assert "<script>" in printed
    assert "[red]" in printed or arguments == ["list"]


def test_a_run_can_be_read_after_its_words_are_forgotten(cogloop, eventful, home):
    eventful()
    Memory(home).forget("taken")
    for arguments in (["list"], ["show", "last"], ["report", "-o", "-"]):
        result = cogloop("runs", *arguments)
        assert "[forgotten]" in result.stdout
        assert "taken" not in result.stdout


def test_looking_makes_no_home(cogloop, home):
    assert "no runs" in cogloop("runs", "list").stdout
    assert objects(cogloop("runs", "stats", "--json"))[0]["runs"] == 0
    assert cogloop("runs", "report").returncode == 2
    assert not home.exists()


def test_an_agent_may_be_in_a_module_of_the_working_folder(cogloop, own, shop, monkeypatch):
    run = own[0].run("refund order 7").run
    del sys.modules["own_shop"]
    sys.path.remove(str(shop.parent))
    monkeypatch.chdir(shop.parent)
    assert cogloop("runs", "resume", run, "--agent", "own_shop:agent", "-y").returncode == 0
    assert own[2]() == ["paid 7"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "--workspace DIR or --agent"),
        (["--agent", "SHOP"], "MODULE:NAME"),
        (["--agent", "absent.py:agent"], "no file"),
        (["--agent", "no_such_module:agent"], "No module named"),
        (["--agent", "SHOP:counting"], "no Agent"),
        (["--agent", "SHOP:homeless"], "no home"),
        (["--agent", "SHOP:agent", "--answer", "yes"], "not waiting"),
    ],
)
def test_wrong_use_is_named_and_leaves_the_run_alone(cogloop, shop, home, options, message):
    run = Agent(home=home).start("refund order 7")
    result = cogloop("runs", "resume", run, *(option.replace("SHOP", str(shop)) for option in options))
    assert (result.returncode, message in result.stderr) == (2, True)
    assert len(Agent(home=home).journal.events(run)) == 1


def test_the_skills_of_your_own_agent_are_listed(cogloop, own, shop):
    listed = cogloop("skills", "--agent", f"{shop}:agent", "--json").stdout.splitlines()
    assert [json.loads(line)["skill"] for line in listed] == list(own[0].library)


def test_options_that_a_ready_made_agent_cannot_take_are_named(cogloop, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    file = tmp_path / "ready_made.py"
    file.write_text(f"from cogloop import Agent\nagent = Agent(home={str(tmp_path)!r})")
    done = cogloop("skills", "--agent", f"{file}:agent", "--now", "2030-01-01")
    sys.modules.pop("ready_made", None)
    assert done.returncode == 0 and "--now are ignored" in done.stderr
