"""What was approved is exactly what runs."""

import sqlite3
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated
from uuid import uuid4

import pytest
from pydantic import Field

from cogloop import Agent, InputError, SimulatedClock, skill
from cogloop.apps.runs.agents import go_on
from cogloop.plan import If, Value, call, op
from cogloop.skills.evaluator import Evaluator
from cogloop.skills.setback import Halt
from cogloop.store.codec import Unbuilt


def till(home, made, currency="EUR", **options):
    @skill(effect=True, **options)
    def charge(amount: Annotated[int, Field(gt=0)], currency: str = currency) -> str:
        made.append((amount, currency))
        return "charged"

    return Agent([charge], home=home)


def test_a_default_that_changed_during_the_wait_is_asked_about_again(tmp_path):
    made = []
    asked = till(tmp_path, made).run(call("charge", amount=5))
    upgraded = till(tmp_path, made, currency="GBP")
    again = upgraded.resume(asked.run, True)
    assert (again.status, made) == ("asked", []) and "has changed" in again.reply
    assert upgraded.resume(asked.run, True).status == "done" and made == [(5, "GBP")]


def test_a_preview_that_changed_is_shown_again_each_time_and_a_refusal_stands(tmp_path):
    made, fee = [], [1]
    agent = till(tmp_path, made, preview=lambda amount: f"Charge {amount} and a fee of {fee[0]}")
    run = agent.run(call("charge", amount=5)).run
    for fee[0] in (2, 3):
        assert f"a fee of {fee[0]}" in agent.resume(run, True).reply
    fee[0] = 4
    assert agent.resume(run, False).status == "declined" and made == []


@pytest.mark.parametrize("preview", [lambda context: f"At {context.clock.now()}", lambda: uuid4().hex])
def test_a_preview_that_tells_the_time_or_is_never_the_same_can_be_approved(preview):
    clock = SimulatedClock(datetime(2026, 1, 1, tzinfo=UTC))

    @skill(effect=True, preview=preview)
    def ring() -> str:
        return "rung"

    agent = Agent([ring], clock=clock)
    run = agent.run(call("ring")).run
    clock.sleep(86_400)
    assert agent.resume(run, True).value == "rung"


@pytest.mark.parametrize("by_policy", [False, True])
def test_a_file_that_changed_is_not_sent_on_the_old_approval(tmp_path, by_policy):
    file, sent, shown = tmp_path / "offer.txt", [], []
    file.write_text("3000")

    @skill(effect=True)
    def upload(files: list[Path]) -> None:
        sent.append(files[0].read_text())

    def slow_approver(pending):
        shown.append(file.read_text())
        file.write_text("1000")
        return len(shown) == 1

    agent = Agent([upload], home=tmp_path / "home", approve=slow_approver if by_policy else None)
    outcome = agent.run(call("upload", files=[file]))
    if by_policy:
        assert shown == ["3000", "1000"] and outcome.status == "declined"
    else:
        file.write_text("1000")
        assert agent.resume(outcome.run, True).status == "asked"
    assert sent == []


def test_the_approver_can_change_arguments_and_bad_ones_lose_nothing(tmp_path):
    made = []
    run = till(tmp_path, made).run(call("charge", amount=50)).run
    agent = till(tmp_path, made)
    for answer, arguments in [
        (True, {"amount": -1}),
        (True, {"tip": 1}),
        (False, {"amount": 1}),
        (True, [1]),
    ]:
        with pytest.raises(InputError):
            agent.resume(run, answer, arguments=arguments)
    done = agent.resume(run, "yes", arguments={"amount": "20"})
    assert made == [(20, "EUR")] and done.effects[0].arguments == {"amount": 20}


def test_changed_arguments_are_kept_when_the_effect_must_be_shown_again(tmp_path):
    made = []
    run = till(tmp_path, made).run(call("charge", amount=50)).run
    upgraded = till(tmp_path, made, currency="GBP")
    assert "amount=20" in upgraded.resume(run, True, arguments={"amount": 20}).reply
    upgraded.resume(run, True)
    assert made == [(20, "GBP")]


def test_a_field_gives_its_default_or_is_asked_for():
    @skill
    def label(
        code: int = Field(description="Which"),
        size: str = Field("small"),
        tags: list[str] = Field(default_factory=list),  # noqa: B008
        copies: Annotated[int, Field(le=3)] = 1,
    ) -> tuple:
        return code, size, tags, copies

    agent = Agent([label])
    assert agent.run(call("label", code=4)).value == label(4) == (4, "small", [], 1)
    with pytest.raises(InputError, match="needs the argument 'code'"):
        agent.run(call("label"))


def test_no_branch_is_taken_on_a_value_whose_class_has_changed():
    stale = Unbuilt("Stock", {"value": 1}, {})
    with pytest.raises(Halt, match="Stock"):
        Evaluator({}, {}, has_gaps=True).value(If(op("eq", stale, 1), Value("low")), {})


def test_a_value_that_cannot_be_stored_is_read_again_after_a_restart_and_can_then_be_approved(tmp_path):
    def agent():
        def connect() -> sqlite3.Connection:
            return sqlite3.connect(":memory:")

        @skill(effect=True)
        def wipe(connection: sqlite3.Connection) -> int:
            return connection.execute("SELECT 1").fetchone()[0]

        return Agent([connect, wipe], home=tmp_path)

    run = agent().run(call("wipe", connection=call("connect"))).run
    later = agent()
    assert later.resume(run, True).status == "asked"
    done = later.resume(run, True)
    assert (done.value, done.skills) == (1, ["connect", "connect", "wipe"])


@pytest.mark.parametrize("answer", [True, "yes"])
def test_another_agents_approval_is_passed_up_as_one_and_is_not_for_this_agents_policy(tmp_path, answer):
    made = []
    outer = Agent([till(tmp_path, made).as_skill("till")])
    run = outer.start(call("till", request="charge 5"))
    assert go_on(outer, run, approving=True).question.kind == "approval" and made == []
    assert outer.resume(run, answer).status == "done" and made == [(5, "EUR")]
