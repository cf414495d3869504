"""A stored event may leave out what it shares with an earlier one, and share its row. None of that shows."""

import math

import pytest

from cogloop.store.database import Database
from cogloop.store.journal import Overtaken, StoredEntry, StoredJournal


@pytest.fixture
def journal(tmp_path):
    return StoredJournal(Database(tmp_path))


def write(journal, commits, position=0):
    with journal.exclusive("run"):
        for commit in commits:
            events = [
                StoredEntry("run", tick, "note", tick + 0.5, data)
                for tick, data in enumerate(commit, position)
            ]
            journal.append(events, position, "paused")
            position += len(events)


@pytest.mark.parametrize(
    "values",
    [
        (1, 1, True, 1.0),
        ("a", "a", "\ud800", "\0"),
        (10**5000, math.inf, -0.0, 1e22),
        ("x" * 900, "x" * 900, (), []),
    ],
    ids=["equal numbers", "texts", "extreme numbers", "large"],
)
def test_events_come_back_as_they_were(journal, values):
    notes = [{"same": "kept", "value": value} for value in values] + [
        {"value": 2},
        {"$": "ditto"},
        {"$": "ditto"},
    ]
    write(journal, [notes[:1], notes[1:3], notes[3:]])
    found = journal.events("run")
    assert [(event.tick, event.at, event.data) for event in found] == [
        (n, n + 0.5, d) for n, d in enumerate(notes)
    ]
    assert [type(event.data["value"]) for event in found[:4]] == list(map(type, values))


def test_a_list_that_was_changed_in_place_is_stored_again(journal):
    items = []

    def commits():
        for number in range(3):
            items.append(number)
            yield [{"items": items}]

    write(journal, commits())
    assert [event.data["items"] for event in journal.events("run")] == [[0], [0, 1], [0, 1, 2]]


def test_a_follower_gets_each_event_once_and_a_stale_writer_is_refused(journal):
    write(journal, [[{"n": 0}], [{"n": 1}, {"n": 2}]])
    following = journal.follow("run")
    assert [len(next(following)), len(next(following))] == [3, 0]
    write(journal, [[{"n": 3}], [{"n": 4}, {"n": 5}]], 3)
    assert [event.data["n"] for event in next(following)] == [3, 4, 5]
    with pytest.raises(Overtaken):
        write(journal, [[{"n": 9}]], 4)


def test_redacting_one_event_leaves_those_that_rested_on_it(journal):
    write(journal, [[{"who": "Ada", "n": 0}], [{"who": "Ada", "n": 1}, {"who": "Ada", "n": 2}]])
    journal.redact("run", {1: {"who": "nobody", "n": 1}}, 9.0)
    assert [event.data.get("who") for event in journal.events("run")] == ["Ada", "nobody", "Ada", None]
