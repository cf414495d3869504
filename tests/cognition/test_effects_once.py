"""Ways in which an effect could be repeated, lost, or made with the wrong arguments."""

import threading

import pytest
from pydantic import BaseModel, HttpUrl

from cogloop import Agent, Goal, NotDone, WorldChanged, skill
from cogloop.plan import Do, call


def approve(call):
    return True


class Page(BaseModel):
    link: HttpUrl


class Handle:
    pass


def test_a_url_is_still_a_url_after_a_restart(tmp_path):
    def find() -> Page:
        return Page(link="https://example.org/a")

    @skill(effect=True)
    def publish(page: Page) -> str:
        return page.link.host

    asked = Agent([find, publish], home=tmp_path).run(call(publish, page=call(find)))
    assert Agent([find, publish], home=tmp_path).resume(asked.run, True).value == "example.org"


@pytest.mark.parametrize("opening_is_an_effect", [False, True])
def test_a_value_that_could_not_be_stored_is_fetched_again_or_ends_the_run(tmp_path, opening_is_an_effect):
    written = []

    @skill(effect=opening_is_an_effect)
    def connect() -> dict:
        return {"handle": Handle()}

    @skill(effect=True)
    def write(connection: dict) -> None:
        written.append(type(connection["handle"]))

    first = Agent([connect, write], home=tmp_path, approve=lambda call: call.skill == "connect" or None)
    asked = first.run(call(write, connection=call(connect)))
    outcome = Agent([connect, write], home=tmp_path, approve=approve).resume(asked.run, True)
    if opening_is_an_effect:
        assert (outcome.status, outcome.skills, written) == ("failed", ["connect"], [])
        assert "Handle" in outcome.reply
    else:
        assert (outcome.status, written) == ("done", [Handle])


def test_an_effect_with_a_circular_result_is_journalled(tmp_path):
    @skill(effect=True)
    def link() -> dict:
        node = {}
        node["parent"] = node
        return node

    agent = Agent([link], home=tmp_path, approve=approve)
    assert len(agent.outcome(agent.run(call(link)).run).effects) == 1


@pytest.mark.parametrize("idempotent", [False, True])
@pytest.mark.parametrize("timeout", [None, 0.01])
def test_no_other_way_is_taken_while_a_timed_out_effect_is_in_doubt(idempotent, timeout):
    release, wired = threading.Event(), []

    @skill(effect=True, idempotent=idempotent, timeout=timeout)
    def by_card() -> None:
        if timeout is None:
            raise TimeoutError("no response")
        release.wait()

    @skill(effect=True, cost=3)
    def by_wire() -> None:
        wired.append(1)

    agent = Agent([by_card, by_wire], approve=approve)
    asked = agent.run(Goal("pay", ways=[call(by_card), call(by_wire)]))
    release.set()
    assert asked.question.kind == "uncertain"
    done = agent.resume(asked.run, True)
    assert (done.status, done.skills, wired) == ("done", ["by_card"], [])


def test_false_from_happened_means_that_it_did_not(tmp_path):
    tries = []

    @skill(effect=True, happened=lambda: False)
    def post() -> str:
        tries.append(1)
        if len(tries) == 1:
            raise KeyboardInterrupt
        return "posted"

    agent = Agent([post], home=tmp_path, approve=approve)
    run = agent.start(call(post))
    with pytest.raises(KeyboardInterrupt):
        agent.resume(run)
    assert agent.resume(run).value == "posted"


def test_an_inner_agents_effect_is_not_repeated_by_a_new_plan_and_is_rolled_back():
    shipped, labels = [], []

    @skill(effect=True, undo=lambda number: shipped.remove(number))
    def ship(number: int) -> None:
        """Ship a parcel."""
        shipped.append(number)

    def label() -> None:
        labels.append(1)
        if len(labels) == 1:
            raise WorldChanged("the printer was swapped")

    agent = Agent([Agent([ship], approve=approve).as_skill("depot"), label])
    outcome = agent.run(Do((call("depot", request="ship parcel 3"), call(label))))
    assert (outcome.status, shipped, [effect.skill for effect in outcome.effects]) == ("done", [3], ["depot"])
    agent.rollback(outcome.run)
    assert shipped == []


def test_a_fallback_is_rolled_back_and_its_undo_may_be_a_skill():
    booked = []

    @skill(effect=True)
    def cancel(seat: int) -> None:
        booked.remove(seat)

    @skill(effect=True, undo=cancel)
    def by_phone(seat: int) -> None:
        booked.append(seat)

    @skill(effect=True, fallback=by_phone)
    def online(seat: int) -> None:
        raise NotDone("closed")

    agent = Agent([online], approve=approve)
    outcome = agent.run(call(online, seat=4))
    assert booked == [4]
    agent.rollback(outcome.run)
    assert booked == []
