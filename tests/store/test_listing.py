"""What one agent on a home sees of another's work."""

import shutil

import pytest

from cogloop import Agent, skill
from cogloop.apps.runs.reading import newest_first
from cogloop.cognition.conversations import conversation_of
from cogloop.cognition.outcome import status_of
from cogloop.store.database import Database
from cogloop.store.journal import open_journal
from tests.homes.full.seen import STORED

STATUSES = ("done", "asked", "declined", "failed", "paused")


@skill(effect=True)
def pay(amount: int) -> int:
    """Pay an amount."""
    return amount


def test_a_run_is_listed_by_where_it_stands_now(tmp_path):
    agent = Agent([pay], home=tmp_path)
    first, second, third = (agent.chat("pay 5", conversation=name).run for name in ("ann", "bo", "ann"))
    fourth = agent.start("pay 6")
    agent.resume(first, True)
    newest = agent.journal.newest
    assert [list(newest(status)) for status in STATUSES] == [[first], [third, second], [], [], [fourth]]
    assert list(newest(conversation="ann")) == [third, first]
    assert list(newest("asked", "ann")) == [third]
    assert list(newest(before=third)) == [second, first]


@pytest.mark.parametrize("status", STATUSES)
def test_the_index_of_an_upgraded_home_leaves_out_no_run_that_fits(upgraded, status):
    journal, runs = upgraded
    listed = list(journal.newest(status))
    assert [run for run in runs if run in listed] == listed and len(listed) < len(runs)
    assert {id for id, run in runs.items() if status_of(run) == status} <= set(listed)
    for id, run in runs.items():
        assert id in journal.newest(conversation=conversation_of(run))


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    journal = open_journal(
        Database(shutil.copytree(STORED / "home", tmp_path_factory.mktemp("old") / "home"))
    )
    return journal, {run.id: run for run in newest_first(journal)}


def test_an_open_agent_takes_in_what_another_has_learned(tmp_path):
    one, other = (Agent([pay], home=tmp_path, approve=lambda call: True) for _ in range(2))
    one.run("pay 5")
    other.run("hello")
    assert other.procedural.estimate("pay").successes == pytest.approx(1, abs=0.01)


def test_what_is_in_mind_is_dropped_after_a_turn_was_taken_elsewhere(tmp_path):
    one, other = (Agent([pay], home=tmp_path) for _ in range(2))

    def mind_after_a_turn():
        one.chat("pay 5", conversation="ann")
        return one._driver.conversations.named("ann")

    mind = mind_after_a_turn()
    assert mind_after_a_turn() is mind
    other.chat("pay 6", conversation="ann")
    assert mind_after_a_turn() is not mind
