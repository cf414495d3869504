"""The runs of the full home read as they did, and go on from where they stood."""

import json

import pytest

from tests.homes.full.seen import RUNS, SEEN
from tests.homes.full.shop import JOB, Binding, Finish


def test_every_run_reads_as_it_did(shop):
    agent = shop.agent()
    for label, seen in SEEN["runs"].items():
        found = agent.outcome(seen["run"])
        assert " ".join(event.kind for event in found.trace).startswith(seen["events"]), label
        assert (found.skills, [effect.skill for effect in found.effects]) == (seen["skills"], seen["effects"])
        if label != "killed in a rollback":  # the release called it done
            assert (found.status, found.reply) == (seen["status"], seen["reply"]), label
            assert (found.question and found.question.kind) == seen["question"], label
        assert str(found.trace) or found.ticks == 0
    assert shop.did() == []


def test_the_commands_read_every_run_without_the_users_code(folder, cogloop):
    home = ("--home", folder / "home")
    listed = cogloop("runs", "list", "--limit", 1000, "--json", *home).stdout.splitlines()
    assert [json.loads(line)["run"] for line in reversed(listed)] == list(RUNS.values())
    assert "find_job" in cogloop("runs", "stats", *home).stdout
    for label in ("printed", "workflow approval", "forward", "voted", "thought", "annotated", "secret"):
        assert cogloop("runs", "show", RUNS[label], *home).returncode == 0
        assert cogloop("runs", "report", RUNS[label], "-o", folder / "page.html", *home).returncode == 0
        assert RUNS[label] in (folder / "page.html").read_text("utf-8")


def test_a_users_values_and_notes_come_back_with_their_types(shop):
    agent = shop.agent()
    assert agent.outcome(RUNS["printed"]).effects[0].arguments == {"job": JOB}
    notes = {event.kind: event.data for event in agent.outcome(RUNS["annotated"]).trace}
    assert notes["margin"] == {"paper": JOB.paper, "width": 3}
    assert (notes["recall"]["text"], notes["recall"]["score"]) == ("an old proof", 0.5)


@pytest.mark.parametrize("label", ["approval", "forked"])
def test_a_waiting_approval_runs_on_the_values_that_were_shown(shop, label):
    assert shop.agent().resume(RUNS[label], True).value == 8
    assert shop.did() == ["print 8"]
    (job,) = shop.received
    assert job == JOB.model_copy(update={"number": 8})
    assert repr((job.paper.size, job.sides, job.price)) == repr((JOB.paper.size, JOB.sides, JOB.price))
    assert repr(job.extras) == repr(JOB.extras)


def test_a_value_that_was_not_stored_is_made_and_shown_again(shop):
    agent = shop.agent(approve=lambda call: call.preview == "Oil the old press")
    assert agent.resume(RUNS["unstorable"], True).status == "done"
    assert shop.did() == ["open the press", "oil the old press"]


def test_a_value_that_was_stored_in_part_runs_as_shown_or_not_at_all(shop):
    outcome = shop.agent().resume(RUNS["half stored"], True)
    assert shop.did() == (["Charge 1200 cents on receipt 42"] if outcome.status == "done" else [])


@pytest.mark.parametrize(
    ("label", "answers", "value", "deeds"),
    [
        ("choice", ["indigo"], "indigo ink", []),
        ("open", ["An Almanac"], "An Almanac", []),
        ("missing", ["6"], 60, ["weigh 6"]),
        ("goals", [True], [30, 30], ["pay 30"]),
        ("every node", [None, True], 15, ["find 9", "pay 15"]),
        ("forked to avoid", [None], 90, ["weigh 9"]),
        ("rolled back", [None, True, True], 3, ["pay 2", "pay 3"]),
        ("delegated approval", ["yes"], 5, ["reserve 5"]),
        ("killed in a read", [None], 140, ["weigh 14"]),
        ("killed in an effect that can tell", [None], 17, []),
        ("killed in an idempotent effect", [None], 16, ["stamp 16"]),
    ],
)
def test_a_run_goes_on_and_repeats_no_finished_step(shop, label, answers, value, deeds):
    agent = shop.agent()
    for answer in answers:
        outcome = agent.resume(RUNS[label]) if answer is None else agent.resume(RUNS[label], answer)
    assert (outcome.status, outcome.value, shop.did()) == ("done", value, deeds)


def test_an_idempotent_effect_is_repeated_with_its_old_key(shop):
    shop.agent().resume(RUNS["killed in an idempotent effect"])
    first, second = shop.keys("stamp 16")
    assert first == second


@pytest.mark.parametrize("label", ["killed in an effect", "timed out"])
def test_an_uncertain_effect_is_asked_about_and_not_repeated(shop, label):
    agent = shop.agent(approve=lambda call: True)
    assert agent.resume(RUNS[label]).question.kind == "uncertain"
    assert agent.resume(RUNS[label], True).status == "done"
    assert shop.did() == []


@pytest.mark.parametrize("label", ["workflow stepped", "workflow approval"])
def test_a_workflow_goes_on_from_its_state(shop, label):
    agent = shop.agent()
    assert agent.resume(RUNS[label]).question.kind == "approval"
    done = agent.resume(RUNS[label], True)
    assert done.value == Binding(
        sheets=[f"sheet {number} " * 60 for number in range(3)],
        threads={"thread 1": 1, "thread 2": 2, "thread 3": 3},
        finish=Finish.GLOSS,
        shipped=True,
    )
    assert (done.skills.count("binding.fold"), shop.did()) == (3, ["ship 3 gloss"])


def test_finished_runs_can_be_replayed_forked_and_undone(shop):
    agent = shop.agent()
    assert agent.replay(RUNS["printed"]).value == 7
    assert agent.resume(agent.fork(RUNS["printed"], 1)).question.kind == "approval"
    agent.rollback(RUNS["paid"])
    agent.rollback(RUNS["delegated"])
    assert shop.did() == ["refund 1", "release 6"]
    assert shop.keys("refund 1") == shop.keys("pay 1")


def test_a_rollback_that_was_killed_asks_about_the_undo_that_it_was_in(shop):
    """It had refunded 13, and was killed in the refund of 12, which format 1 did not write down."""
    agent, run = shop.agent(), RUNS["killed in a rollback"]
    asked = agent.rollback(run)
    assert (asked.question.kind, "12" in asked.reply, shop.did()) == ("uncertain", True, [])
    agent.resume(run, True)
    assert agent.rollback(run).effects == []
    assert shop.did() == ["refund 11"]
