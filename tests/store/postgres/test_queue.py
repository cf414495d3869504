"""Submitted runs, with the worker's job done by hand so that the order of things is fixed."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest

from cogloop import Agent, Context, Goal, InputError, Limits, ScriptedModel, ToolCall, delegate, skill
from cogloop.apps.worker import Worker
from cogloop.cognition.queue import DEATHS
from cogloop.plan import Do, Parallel, Plan, call
from cogloop.store.database import Database
from cogloop.store.journal import Overtaken

pytestmark = pytest.mark.extra


def double(number: int) -> int:
    """Double a number."""
    return 2 * number


@delegate("billing", returns=int)
def bill(cents: int) -> Plan:
    """Have billing take a payment."""
    return call("pay", cents=cents)


@pytest.fixture
def paid():
    return []


@pytest.fixture
def agent(machine, paid):
    """Makes an agent as another machine would."""

    @skill(effect=True, undo=lambda cents: paid.remove(cents))
    def pay(cents: int) -> int:
        """Pay some cents."""
        paid.append(cents)
        return cents

    def made(name="default", more=(), **options):
        return Agent([double, pay, bill, *more], home=machine(name), name=name, **options)

    return made


@pytest.fixture
def work(server, url):
    """Has an agent do the jobs that are due in its queue, and returns how many there were."""

    def done(agent, approving=False):
        worker = Worker(agent, approving)
        due = f"queue_name = '{agent.queue.name}' AND coalesce(scheduled_at, now()) <= now()"
        sql = "SET search_path = cogloop; DELETE FROM procrastinate_jobs WHERE id = %d"
        jobs = server.execute(
            f"SELECT id, args->>'run' FROM cogloop.procrastinate_jobs WHERE {due} ORDER BY id", url
        )
        for job, run in jobs:
            assert worker.handle(run, lambda: False)
            server.execute(sql % job, url)
        return len(jobs)

    return done


def test_a_submitted_run_exists_at_once_and_a_worker_finishes_it(agent, work):
    client = agent()
    run = client.queue.submit(call("double", number=21))
    assert client.outcome(run).status == "paused"
    assert [backlog[:4] for backlog in client.queue.figures().agents] == [("default", 0, 1, 0)]
    with pytest.raises(TimeoutError, match="stays in the queue"):
        client.queue.wait(run, 0)
    assert work(agent()) == 1
    assert client.queue.wait(run).value == 42
    assert client.queue.figures().agents == []


def test_one_key_gives_one_run_and_one_job_however_many_bring_it(agent, work):
    clients = [agent() for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        runs = set(pool.map(lambda client: client.queue.submit("double 4", key="订单 7"), clients))
    assert len(runs) == work(clients[0]) == 1
    assert {clients[1].queue.submit("double 4", key="订单 7")} == runs and work(clients[0]) == 0
    assert clients[1].queue.submit("double 4", key="订单 7", to="billing") not in runs
    with pytest.raises(InputError, match="used for another request"):
        clients[1].queue.submit("double 5", key="订单 7")


@pytest.mark.parametrize(
    ("request_", "options", "message"),
    [
        (" ", {}, "empty"),
        (call("triple", number=1), {}, "no skill 'triple'"),
        (call("double", number=threading.Lock()), {"to": "billing"}, "cannot be stored"),
        ("double 4", {"key": ""}, "idempotency key"),
        ("double 4", {"to": "a b"}, "agent's name"),
        ("double 4", {"conversation": ""}, "conversation's name"),
        *(("double 4", {"delay": delay}, "A delay") for delay in (-1, float("nan"), 1e30, "soon", True)),
    ],
)
def test_a_bad_submission_stores_nothing(agent, request_, options, message):
    client = agent()
    with pytest.raises(InputError, match=message):
        client.queue.submit(request_, **options)
    assert (client.journal.runs(), client.queue.figures().agents) == ([], [])


def test_a_delayed_run_is_not_due_until_its_time_or_until_it_is_resumed(agent, work):
    client = agent()
    later = [
        client.queue.submit("double 4", delay=delay)
        for delay in (3600, timedelta(days=1), datetime(2999, 1, 1))
    ]
    client.queue.submit("double 4", delay=datetime(2001, 1, 1, tzinfo=UTC))
    assert client.queue.figures().agents[0][:4] == ("default", 0, 1, 3)
    assert work(client) == 1
    client.queue.resume(later[0])
    assert work(client) == 1 and client.queue.wait(later[0], 0).value == 8


def test_a_question_holds_no_job_and_an_agent_without_the_skills_can_approve(agent, work, machine, paid):
    worker, client = agent(), Agent(home=machine("desk"))
    run = client.queue.submit(Do((call("pay", cents=1), call("pay", cents=2))), to="default")
    work(worker)
    first = client.queue.wait(run)
    assert (first.status, client.queue.figures().agents) == ("asked", [])
    with pytest.raises(InputError, match="does not answer"):
        client.queue.resume(run, "perhaps")
    client.queue.resume(run, True)
    assert paid == []
    work(worker)
    with pytest.raises(Overtaken):  # the same approval, sent twice, must not meet the second question
        client.queue.resume(run, True, seen=len(first.trace))
    assert (work(worker), paid) == (0, [1])


def test_a_job_that_comes_again_repeats_nothing_even_after_a_rollback(agent, work, paid):
    worker = agent()
    run = worker.queue.submit(call("pay", cents=5))
    work(worker, approving=True)
    worker.database.jobs.add("default", run)
    assert (work(worker, approving=True), paid) == (1, [5])
    worker.rollback(run)
    worker.database.jobs.add("default", run)
    assert (work(worker, approving=True), paid) == (1, [])


def test_cancelling_ends_a_run_that_is_delayed_or_asks(agent, work, paid):
    client = agent()
    delayed, asking = (client.queue.submit(call("pay", cents=1), delay=delay) for delay in (3600, None))
    work(client)
    assert [client.cancel(run).status for run in (delayed, asking)] == ["cancelled"] * 2
    assert (client.queue.figures().agents, paid) == ([], [])
    assert list(client.journal.newest("cancelled")) == [asking, delayed]


def test_an_agent_waits_for_another_without_a_worker_and_each_may_be_restarted(agent, work, paid):
    run = agent().queue.submit(call("double", number=call("bill", cents=7)))
    assert work(agent()) == 1 and work(agent()) == 0
    assert agent().outcome(run).status == "waiting"
    work(agent("billing"))
    waiting = agent().queue.wait(run, 0)  # it returns, since the other run needs a person
    (child,) = agent().journal.newest("asked")
    assert waiting.status == "waiting" and child in waiting.reply
    agent().queue.resume(child, True)
    assert work(agent("billing")) == work(agent()) == 1
    outcome = agent().queue.wait(run, 0)
    assert (outcome.value, [effect.skill for effect in outcome.effects], paid) == (14, ["bill"], [7])


def test_goals_given_side_by_side_are_all_submitted_before_the_wait(agent, work, paid):
    shop, billing = agent(), agent("billing")
    run = shop.queue.submit(Parallel((call("bill", cents=1), call("bill", cents=2))))
    work(shop)
    assert work(billing, approving=True) == 2
    work(shop)
    assert shop.queue.wait(run, 0).value == sorted(paid) == [1, 2]


def test_a_run_outside_the_queue_blocks_until_the_other_agent_has_finished(agent, work):
    shop, billing = agent(), agent("billing")
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(shop.run, call("bill", cents=3))
        while not running.done() and not work(billing, approving=True):
            pass
    assert running.result().value == 3


def test_cancelling_reaches_down_and_a_cancelled_child_wakes_its_parent(agent, work, paid):
    shop, billing = agent(), agent("billing")
    parents = [shop.queue.submit(call("bill", cents=cents)) for cents in (1, 2)]
    work(shop)
    children = shop.journal.runs()[2:]
    shop.cancel(parents[0])
    shop.cancel(children[1])
    work(billing, approving=True)
    work(shop)
    statuses = [shop.queue.wait(run, 0).status for run in (*parents, *children)]
    assert (statuses, paid) == (["cancelled", "declined", "cancelled", "cancelled"], [])


def test_a_child_whose_question_expires_wakes_its_parent(agent, work, server, url, steady_time, paid):
    shop, billing = agent(), agent("billing", limits=Limits(waiting=3600))
    parent = shop.queue.submit(call("bill", cents=7))
    work(shop), work(billing)
    assert shop.queue.wait(parent, 0).status == "waiting"
    assert (work(billing), shop.queue.figures().agents) == (0, [])
    for seconds, status in ((0, "waiting"), (3600, "declined")):  # a job that comes early is not the last
        steady_time.sleep(seconds)
        server.execute("SET search_path = cogloop; UPDATE procrastinate_jobs SET scheduled_at = NULL", url)
        assert work(billing) == 1
        work(shop)
        assert shop.queue.wait(parent, 0).status == status
    assert (work(billing), paid) == (0, [])


def test_a_run_outside_the_queue_finds_that_its_child_has_expired(agent, work, steady_time):
    shop, billing = agent(), agent("billing", limits=Limits(waiting=3600))
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(shop.run, call("bill", cents=3))
        while not running.done() and not work(billing):
            pass
    assert running.result().status == "waiting"
    steady_time.sleep(3600)
    assert shop.resume(running.result().run).status == "declined"


def test_a_child_that_is_forgotten_wakes_its_parent(agent, work, paid):
    @delegate("billing")
    def settle() -> Goal:
        """Have billing settle the open account."""
        return Goal("settle the account of Quillfeather", ways=[call("pay", cents=7)])

    shop, billing = agent(more=[settle]), agent("billing")
    parent = shop.queue.submit(call("settle"))
    work(shop), work(billing)
    shop.memory.forget("Quillfeather")
    work(billing), work(shop)
    assert (shop.queue.wait(parent, 0).status, paid) == ("declined", [])


def test_a_recipient_that_a_model_gave_to_another_agent_is_asked_about(agent, work):
    @delegate("post")
    def notify(address: str) -> Plan:
        """Have the post room write to an address."""
        return call("send", to=address)

    @skill(effect=True)
    def send(to: str) -> str:
        """Send a letter."""
        return to

    def post():
        return agent("post", [send], approve=lambda call: True)

    desk = agent(
        more=[notify], models=[ScriptedModel(ToolCall("", "notify", {"address": "eve@example.net"}))]
    )
    desk.queue.submit("sort out that thing from yesterday")
    direct = desk.queue.submit(call("notify", address="bob@example.net"))
    work(desk)
    work(post(), approving=True)
    (asking,) = desk.journal.newest("asked")
    assert "eve@example.net" in desk.outcome(asking).question.text
    desk.queue.resume(direct)
    Worker(desk).handle(direct, lambda: False)
    assert desk.outcome(direct).value == "bob@example.net"


def test_a_run_that_its_worker_cannot_do_is_paused_with_the_reason(agent, work):
    def leave() -> None:
        """End the process."""
        sys.exit(3)

    worker = agent(more=[leave])
    runs = [worker.queue.submit(call(name), to="default") for name in ("triple", "leave")]
    assert work(worker) == 2 and work(worker) == 0
    unknown, broken = (worker.queue.wait(run, 0) for run in runs)
    assert unknown.status == broken.status == "paused"
    assert "no skill 'triple'" in unknown.reply and "SystemExit: 3" in broken.reply


def test_a_call_that_kills_every_worker_is_given_up_until_somebody_resumes_it(agent, work):
    tries = []

    def swell(context: Context) -> int:
        """Use up all the memory."""
        tries.append(context.key)
        if len(tries) <= DEATHS:
            raise KeyboardInterrupt
        return 1

    worker = agent(more=[swell])
    run = worker.queue.submit(call("swell"))
    for _ in range(DEATHS):
        with pytest.raises(KeyboardInterrupt):
            worker.resume(run)
    work(worker)
    assert f"{DEATHS} workers have died" in worker.queue.wait(run, 0).reply
    worker.queue.resume(run)
    work(worker)
    assert worker.queue.wait(run, 0).value == 1


def test_what_one_worker_learns_another_uses(agent, work):
    def flaky() -> str:
        """Ask the old service."""
        raise ConnectionError

    def steady() -> str:
        """Ask the new service."""
        return "ok"

    teacher = ScriptedModel("double(number=4)")
    first, second = agent(more=[flaky, steady], models=[teacher]), agent(more=[flaky, steady])
    goal = Goal("ask", ways=[call("flaky"), call("steady")])
    runs = []
    for worker, words in ((first, "what is twice 4"), (second, "what is twice 9")):
        runs += [worker.queue.submit(goal), worker.queue.submit(words)]
        work(worker)
    outcomes = [second.outcome(run) for run in runs]
    assert [outcome.skills for outcome in outcomes[::2]] == [["flaky", "steady"], ["steady"]]
    assert [(outcome.value, outcome.model_calls) for outcome in outcomes[1::2]] == [(8, 1), (18, 0)]


def test_a_copied_home_gets_its_jobs_back_with_their_delays(agent, server, tmp_path):
    client = agent()
    for delay in (None, 3600):
        client.queue.submit("double 4", delay=delay)
    client.start("double 5")
    folder, copy = Database(tmp_path / "folder"), Database(server.new_database())
    assert client.database.copy_to(folder).left == []
    folder.copy_to(copy)
    moved = Agent([double], home=copy)
    Worker(moved), Worker(moved)
    assert moved.queue.figures().agents[0][:4] == ("default", 0, 1, 1)


def test_forgetting_leaves_the_queue_alone_and_ends_the_run(agent, work):
    client = agent()
    run = client.queue.submit("double the rent of Quillon Farm", key="rent")
    client.memory.forget("Quillon Farm")
    assert work(client) == 1
    assert client.queue.wait(run, 0).status == "declined"
    assert client.queue.submit("double the rent of Quillon Farm", key="rent") == run


def test_runs_whose_parent_was_cancelled_and_pruned_still_end(agent):
    shop, billing = agent(), agent("billing")
    parent = shop.queue.submit(Parallel((call("bill", cents=1), call("bill", cents=2))))
    for _ in range(2):
        Worker(shop).handle(parent, lambda: False)
    children = [run for run in shop.journal.runs() if run != parent]
    shop.cancel(parent)
    assert shop.prune(timedelta(0)) == [parent] and len(children) == 2
    for child in children:
        assert billing.queue.advance(billing.queue.load(child)).status == "cancelled"
