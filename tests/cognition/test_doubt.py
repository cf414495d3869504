"""An effect or an undo that may have acted is not made again, by any route, until that is settled."""

import pytest

from cogloop import Agent, CogloopError, Declined, Goal, NotDone, Retryable, skill
from cogloop.plan import call

EITHER = Goal("pay", ways=[call("by_card"), call("by_wire")])


def payer(ledger, error, acts=True, **options):
    @skill(effect=True, **options)
    def by_card() -> str:
        if acts:
            ledger.append("card")
        raise error

    @skill(effect=True, cost=3)
    def by_wire() -> str:
        ledger.append("wire")
        return "wired"

    return Agent([by_card, by_wire], approve=lambda call: True)


@pytest.mark.parametrize(
    "error", [ConnectionResetError(), ValueError("bad reply"), KeyError("id"), OSError()]
)
def test_an_effect_that_raised_is_asked_about(error):
    ledger = []
    agent = payer(ledger, error)
    asked = agent.run(EITHER)
    assert asked.question.kind == "uncertain" and type(error).__name__ in asked.reply
    assert agent.resume(asked.run).status == "asked"
    assert agent.resume(asked.run, True).status == "done" and ledger == ["card"]


def test_a_fallback_is_another_route_too():
    ledger = []

    def by_cheque() -> str:
        ledger.append("cheque")
        return "posted"

    agent = payer(ledger, OSError(), fallback=by_cheque)
    assert agent.run(call("by_card")).status == "asked" and ledger == ["card"]


@pytest.mark.parametrize("error", [NotDone("no line"), Retryable(), Declined("no card")])
def test_an_effect_that_says_nothing_happened_leaves_the_way_open(error):
    ledger = []
    assert payer(ledger, error, acts=False).run(EITHER).value == "wired" and ledger == ["wire"]


@pytest.mark.parametrize(("acts", "made"), [(True, ["card"]), (False, ["wire"])])
def test_the_skills_own_check_settles_it(acts, made):
    ledger = []
    agent = payer(ledger, OSError(), acts, happened=lambda: "paid" if ledger else None)
    assert agent.run(EITHER).status == "done" and ledger == made


def test_a_first_no_tries_again_and_a_second_takes_another_way():
    ledger = []
    agent = payer(ledger, OSError(), acts=False)
    run = agent.run(EITHER).run
    assert "again" in agent.resume(run, False).reply
    done = agent.resume(run, False)
    assert done.skills == ["by_card", "by_card", "by_wire"] and ledger == ["wire"]


def charged(home, refunds, faults, **options):
    def refund(amount):
        fault = faults.pop() if faults else None
        if not isinstance(fault, NotDone):
            refunds.append(amount)
        if fault:
            raise fault

    @skill(effect=True, undo=refund, **options)
    def charge(amount: int) -> int:
        return amount

    return Agent([charge], home=home, approve=lambda call: True)


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), ConnectionResetError()])
@pytest.mark.parametrize(("was_undone", "made"), [(True, [2, 1]), (False, [2, 2, 1])])
def test_an_undo_that_was_cut_off_is_asked_about(tmp_path, fault, was_undone, made):
    refunds = []
    agent = charged(tmp_path, refunds, [fault])
    run = agent.run([Goal(f"g{n}", ways=[call("charge", amount=n)]) for n in (1, 2)]).run
    with pytest.raises((KeyboardInterrupt, CogloopError)):
        agent.rollback(run)
    later = charged(tmp_path, refunds, [])
    assert later.outcome(run).status == "paused"
    for outcome in (later.rollback(run), later.rollback(run), later.resume(run)):
        assert outcome.question.kind == "uncertain" and refunds == [2]
    after = later.resume(run, was_undone)
    assert (after.status, after.effects, refunds) == ("paused", [], made)


def test_an_undo_that_changed_nothing_can_simply_be_tried_again(tmp_path):
    refunds = []
    agent = charged(tmp_path, refunds, [NotDone("closed")])
    run = agent.run(call("charge", amount=7)).run
    with pytest.raises(CogloopError, match="closed"):
        agent.rollback(run)
    assert agent.outcome(run).status == "done"
    assert agent.rollback(run).effects == [] and refunds == [7]


def test_an_effect_that_its_check_no_longer_finds_was_undone(tmp_path):
    refunds = []
    agent = charged(tmp_path, refunds, [OSError()], happened=lambda: None if refunds else 7)
    run = agent.run(call("charge", amount=7)).run
    with pytest.raises(CogloopError):
        agent.rollback(run)
    assert agent.rollback(run).effects == [] and refunds == [7]
