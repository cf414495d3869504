"""A bare correction refers to what was told in its own conversation. What it settles holds in all of them."""

import pytest

from tests.office.test_approvals import Desk


@pytest.mark.parametrize("correction", ["they moved me to 58", "sorry, it is 58"])
@pytest.mark.parametrize(("teller", "other"), [("a", "b"), ("default", "b"), ("a", "default")])
def test_a_bare_correction_does_not_reach_another_conversation(tmp_path, teller, other, correction):
    agent = Desk(tmp_path).open()
    agent.chat("remember that my locker is 41", conversation=teller)
    agent.chat(correction, conversation=other)
    assert "41" in agent.chat("what is my locker?", conversation=teller).reply


def test_it_reaches_its_own_past_other_talk_and_a_restart(tmp_path):
    desk = Desk(tmp_path)
    agent = desk.open()
    agent.chat("remember that my locker is 41", conversation="a")
    agent.chat("remember that my desk is 7", conversation="b")
    agent = desk.open()
    agent.chat("they moved me to 58", conversation="a")
    locker, seat = (
        agent.chat(f"what is my {thing}?", conversation="c").reply for thing in ("locker", "desk")
    )
    assert ("58" in locker, "41" in locker, "7" in seat, "58" in seat) == (True, False, True, False)
