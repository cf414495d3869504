from datetime import UTC, date, datetime, timedelta, timezone

from cogloop import Agent, SimulatedClock, skill
from cogloop.language import utterance


@skill(effect=True)
def close_pool(day: date) -> date:
    return day


def test_the_rungs_share_one_reading_of_a_request(monkeypatch):
    read = []
    find_times = utterance.find_times
    monkeypatch.setattr(utterance, "find_times", lambda *a, **k: read.append(k) or find_times(*a, **k))
    agent = Agent([close_pool], approve=lambda call: True)
    for text in ("close the pool tomorrow", "close the pool on Friday"):
        read.clear()
        assert agent.run(text).status == "done"
        assert read.count({}) == 1


def test_a_request_that_is_approved_a_day_later_is_learned_as_it_was_meant():
    clock = SimulatedClock(datetime(2026, 3, 10, 9))
    agent = Agent([close_pool], clock=clock)
    asked = agent.run("close the pool tomorrow")
    clock.sleep(86400)
    assert agent.resume(asked.run, True).value == date(2026, 3, 11)
    again = agent.run("close the pool tomorrow")
    assert "by habit" in str(again.trace)
    assert agent.resume(again.run, True).value == date(2026, 3, 12)


def test_one_moment_is_read_in_each_zone_apart():
    moment = datetime(2026, 3, 10, 23, tzinfo=UTC)
    moments = (moment, moment.astimezone(timezone(timedelta(hours=8))))
    days = [utterance.read_once("today", now).times[0].prefer().first_day for now in moments]
    assert days == [date(2026, 3, 10), date(2026, 3, 11)]
