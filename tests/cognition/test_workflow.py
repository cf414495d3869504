import pytest
from pydantic import BaseModel, Field

from cogloop import Agent, InputError, Workflow


class Note(BaseModel):
    text: str


class Work(BaseModel):
    count: int = Field(0, le=100)
    log: list[str] = []
    notes: list[Note] = []
    report: str = ""


def played(flow, state=None, **options):
    return Agent(workflows=[flow], **options).run(flow.goal(state or Work()))


def analyst(planner="suggested"):
    flow = Workflow("analyst", Work, done=lambda state: state.report, planner=planner)

    @flow.operation
    def report(state: Work) -> dict:
        return {"report": " ".join(state.log)}

    @flow.operation(when=lambda state: not state.log, then="check")
    def extract(state: Work) -> None:
        state.log.append("extracted")

    @flow.operation(when=lambda state: len(state.log) == 1, then="report")
    async def check(state: Work) -> Work:
        return state.model_copy(update={"log": [*state.log, "checked"]})

    @flow.invariant
    def extract_before_report(state, operation):
        return operation != "report" or "extracted" in state.log

    return flow


def test_operations_follow_preconditions_and_suggestions():
    start = Work()
    assert played(analyst(), start).value.report == "extracted checked"
    assert start == Work()


def test_an_invariant_vetoes_any_planner():
    assert "vetoes report" in played(analyst("fixed")).reply
    outcome = played(analyst(lambda state, names: names[0]))
    assert outcome.skills == ["analyst.extract", "analyst.report"]


def test_a_stepped_workflow_resumes_after_a_restart_with_nested_changes(tmp_path):
    flow = Workflow("edit", Work, done=lambda state: state.count == 3)

    @flow.operation
    def edit(state: Work) -> None:
        state.count += 1
        state.notes[0].text += "!"
        state.log.append("x")

    agent = Agent(workflows=[flow], home=tmp_path)
    run = agent.start(flow.goal(Work(notes=[Note(text="a")])))
    agent.step(run)
    outcome = Agent(workflows=[flow], home=tmp_path).resume(run)
    assert outcome.value == Work(count=3, notes=[Note(text="a!!!")], log=["x"] * 3)
    assert agent.replay(run).value == outcome.value


def test_a_failed_operation_changes_nothing_and_leads_to_the_error_branch():
    flow = Workflow("job", Work, planner="fixed")

    @flow.operation
    def overflow(state: Work) -> None:
        state.log.append("half done")
        state.count = 101

    @flow.on_error
    def apologise(state: Work, error: str) -> None:
        state.report = error

    state = played(flow).value
    assert (state.log, state.count) == ([], 0)
    assert state.report.startswith("overflow: TypeError: field count")


@pytest.mark.parametrize(("change", "reason"), [(lambda n: 1 - n, "circles"), (lambda n: n, "added nothing")])
def test_a_workflow_that_gets_nowhere_gives_up(change, reason):
    flow = Workflow("spin", Work, done=lambda state: False)

    @flow.operation
    def spin(state: Work) -> None:
        state.count = change(state.count)

    outcome = played(flow)
    assert reason in outcome.reply
    assert outcome.ticks < 10


def test_an_operation_with_an_effect_is_approved_and_can_be_undone():
    flow, undone = Workflow("post", Work, planner="fixed"), []

    @flow.operation(effect=True, undo=lambda state, result: undone.append((state.report, result.report)))
    def post(state: Work) -> None:
        state.report = "posted"

    agent = Agent(workflows=[flow])
    run = agent.run(flow.goal(Work())).run
    assert agent.resume(run, True).value.report == "posted"
    agent.rollback(run)
    assert undone == [("", "posted")]


def test_a_workflow_that_the_agent_lacks_is_named():
    with pytest.raises(InputError, match="no workflow 'analyst'"):
        Agent().run(analyst().goal(Work()))
