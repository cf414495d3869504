"""A request with several effects is worked out, and approved, before the first."""

from dataclasses import dataclass

import pytest

from cogloop import Agent, Declined, Domain, Entity, Unclear, recipe, skill
from cogloop.plan import call


@dataclass(frozen=True)
class Crate:
    name: str
    bay: int


class Yard:
    def __init__(self):
        self.crates = [Crate("oak", 1), Crate("elm", 2), Crate("ash", 2)]
        self.log, self.stuck = [], ""

    def agent(self, **options):
        def list_crates(name: str = "") -> list[Crate]:
            return [crate for crate in self.crates if name in crate.name]

        def add_crate(name: str) -> str:
            self.crates.append(Crate(name, 9))
            self.log.append(f"add {name}")
            return name

        def scrap(crate: Crate) -> str:
            if crate.name == self.stuck:
                raise Declined("The crane is stuck.")
            self.crates.remove(crate)
            self.log.append(f"scrap {crate.name}")
            return crate.name

        def stock(shift: str = "") -> int:
            if not shift:
                raise Unclear("Which shift?", "shift")
            return len(self.crates)

        def post(count: int) -> str:
            self.log.append(f"post {count}")
            return "posted"

        report = recipe(call("post", count=call("stock")), {}, str, name="report", description="Report.")
        add, drop = skill(add_crate, effect=True), skill(scrap, effect=True)
        words = {
            "entities": {"Crate": {"fields": {"bay": {"markers": "in bay"}}}},
            "actions": {"report": {"verbs": "report"}},
        }
        crates = Entity(Crate, skill(list_crates), create=add, delete=drop)
        skills = [report, skill(stock), skill(post, effect=True)]
        return Agent(domains=[Domain("yard", vocabulary=words, entities=[crates], skills=skills)], **options)


@pytest.fixture
def yard():
    return Yard()


def test_what_is_missing_for_a_later_effect_stops_the_first(yard):
    outcome = yard.agent(approve=bool).run("delete the oak crate and then delete the crate in bay 7")
    assert (outcome.status, yard.log) == ("declined", [])


def test_one_answer_holds_for_all_that_was_shown_also_after_a_restart(yard, tmp_path):
    asked = yard.agent(home=tmp_path).run("delete the oak crate, then delete all crates in bay 2")
    assert all(name in asked.question.text for name in ("3 steps", "oak", "elm", "ash"))
    assert yard.agent(home=tmp_path).resume(asked.run, True).status == "done"
    assert yard.log == ["scrap oak", "scrap elm", "scrap ash"]


def test_a_policy_is_asked_once_about_each_and_one_refusal_stops_all(yard):
    seen = []

    def policy(effect):
        seen.append(effect.arguments["crate"].name)
        return seen[-1] != "oak"

    agent = yard.agent(approve=policy)
    assert agent.run("delete the elm crate and delete the oak crate").status == "declined"
    assert yard.log == []
    agent.run("delete all crates in bay 2")
    assert (seen, yard.log) == (["elm", "oak", "elm", "ash"], ["scrap elm", "scrap ash"])


def test_a_question_comes_first_and_an_effect_that_has_changed_is_shown_again(yard):
    agent = yard.agent()
    assert agent.chat("delete the oak crate and then report").reply == "Which shift?"
    assert "count=3" in agent.chat("night").reply
    again = agent.chat("yes")
    assert (again.status, yard.log) == ("asked", ["scrap oak"])
    assert "count=2" in again.reply
    agent.chat("yes")
    assert yard.log == ["scrap oak", "post 2"]


def test_a_thing_that_the_request_makes_is_sought_only_once_it_is_there(yard):
    yard.agent(approve=bool).run("add a crate called 'fir' and then delete the fir crate")
    assert yard.log == ["add fir", "scrap fir"]


def test_a_stop_half_way_says_what_was_done(yard):
    yard.stuck = "ash"
    outcome = yard.agent(approve=bool).run("delete all crates in bay 2")
    assert (outcome.status, yard.log) == ("declined", ["scrap elm"])
    assert outcome.reply == (
        "I stopped part-way. This was done:\nDone: scrap (elm).\nThe rest was not done. The crane is stuck."
    )
