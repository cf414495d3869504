"""A council in the cycle: as its evaluator, or as the one step of a run."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, get_args

from cogloop.cognition.agent import Agent
from cogloop.cognition.evaluation import Appraisal, goals_of
from cogloop.cognition.goals import Goal, Need
from cogloop.cognition.perception import Situation
from cogloop.cognition.run import Run
from cogloop.errors import CogloopError, InputError
from cogloop.memory import Memory
from cogloop.skills.councils.cases import check_case, text_of
from cogloop.skills.councils.council import Council
from cogloop.skills.councils.votes import Decision
from cogloop.skills.notation import brief
from cogloop.skills.parameter import Parameter
from cogloop.skills.plan import Call, Value
from cogloop.skills.skill import Context

Meaning = Appraisal | Callable[[Situation], Appraisal]


def evaluate_with(
    agent: Agent,
    council: Council,
    appraisals: Mapping[str, Meaning] | None = None,
    *,
    case: Callable[[Situation], Any] = lambda situation: situation.text,
) -> None:
    """Let a council name the need in each text or event that the agent perceives.

    A verdict is a key of `appraisals`, or else the name of a need. Where the council abstains or says anything
    else, the agent evaluates as it did before, as it does for goals and for its own surprises.
    """
    meanings = {**{need: Appraisal(need) for need in get_args(Need)}, **(appraisals or {})}
    if council.labels and not meanings.keys() & set(council.labels):
        raise InputError(
            f"No label of the council {council.name} is a need. Say what they mean in `appraisals`."
        )
    before = agent.stages.evaluate

    def evaluate(situation: Situation, run: Run) -> Appraisal:
        if situation.kind in ("goal", "surprise") or not (put := case(situation)):
            return before(situation, run)
        context = Context(
            run.clock, run=run.id, request=run.request, language=situation.language, note=run.note
        )
        context.random.seed(len(run.events))  # so that equal runs have equal votes
        decision = council.decide(put, context)
        if decision.abstained or (meaning := meanings.get(str(decision.decision))) is None:
            return before(situation, run)
        appraisal = meaning if isinstance(meaning, Appraisal) else meaning(situation)
        goals = goals_of(situation) if appraisal.goals is None else appraisal.goals
        return Appraisal(appraisal.need, goals, appraisal.motive or decision.reason, decision.confidence)

    agent.stages.evaluate = evaluate


class CouncilRunner:
    """Puts cases to a council, each as a run in the journal of the council's home."""

    def __init__(self, council: Council) -> None:
        self._skill = replace(council.as_skill(), parameters={"case": Parameter(Any)}, cooldown=0.0)
        self._name = council.name
        memory = Memory(council.ledger.database, clock=council.clock, embedder=None)
        self._agent = Agent([self._skill], memory=memory, without=("learning", "replanning", "memory"))

    def __call__(self, case: Any) -> tuple[Decision, str]:
        """The decision, and the id of its run."""
        check_case(case)
        call = Call(self._skill.name, {"case": Value(case)})
        outcome = self._agent.run(Goal(f"{self._name} decides {brief(text_of(case))}", ways=(call,)))
        if not isinstance(outcome.value, Decision):
            raise CogloopError(outcome.reply)
        return outcome.value, outcome.run
