"""Events have a class, and are stored and recorded by kind and data."""

import pytest

from cogloop import Agent, Context, InputError, skill
from cogloop.cognition.events import Called, RunEvent
from cogloop.cognition.notes import FreeNote, Recalled
from cogloop.plan import call


@skill
def jot(context: Context) -> int:
    context.note("recall", text="a", score=1.0)
    context.note("recall", mine=1)
    context.note("closed", goal=0, status="failed")
    return 1


def test_events_come_back_from_a_home_as_they_were(tmp_path):
    done = Agent([jot], home=tmp_path).run(call("jot"))
    stored = Agent([jot], home=tmp_path).outcome(done.run).trace
    assert list(stored) == list(done.trace) and all(isinstance(event, RunEvent) for event in stored)
    [called] = [event for event in stored if isinstance(event, Called)]
    assert (called.kind, called.skill, called.data["skill"], called.run) == ("call", "jot", "jot", done.run)


def test_a_note_keeps_its_fields_and_cannot_change_the_run():
    done = Agent([jot]).run(call("jot"))
    notes = [(type(e), e.kind, e.data) for e in done.trace if isinstance(e, FreeNote | Recalled)]
    assert done.status == "done" and notes == [
        (Recalled, "recall", {"text": "a", "score": 1.0}),
        (FreeNote, "recall", {"mine": 1}),
        (FreeNote, "note closed", {"goal": 0, "status": "failed"}),
    ]


def test_a_stage_that_records_a_malformed_event_is_told_so():
    agent = Agent([jot])
    agent.stages.plan = lambda pursuit, run: run.record("plan", goal=pursuit.number)
    with pytest.raises(InputError, match=r"'plan'.*rung"):
        agent.run(call("jot"))
