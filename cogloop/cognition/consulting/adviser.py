"""Everything that the cycle asks of its models, and which of them is asked."""

from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from cogloop.cognition import guards
from cogloop.cognition.consulting.appraisal import ModelAppraiser
from cogloop.cognition.consulting.leading import ToolCaller
from cogloop.cognition.consulting.planning import PlanWriter
from cogloop.cognition.consulting.prompting import PromptedModels, report
from cogloop.cognition.consulting.retrieval import MaterialRetriever
from cogloop.cognition.consulting.toolbox import Toolbox
from cogloop.cognition.habits.learning import Learning
from cogloop.cognition.lookahead.solving import prepared
from cogloop.cognition.output import output_of
from cogloop.cognition.problem import Offer, Problem
from cogloop.language.request_values import RequestValues
from cogloop.memory import Memory
from cogloop.models.chat import BadAnswer, BudgetSpent, MediaRefused, ModelError, PromptTooLong, ToolsRefused
from cogloop.models.model import Model
from cogloop.skills.library import Library


class Adviser:
    """`governed` skills have a grammar of their own, and `hidden` ones are never offered to a model."""

    def __init__(
        self,
        models: Sequence[Model],
        instructions: str,
        home: Path | None,
        library: Library,
        governed: Collection[str],
        hidden: Collection[str],
        memory: Memory | None,
        learning: Learning | None,
    ) -> None:
        prompted, tools = PromptedModels(models, home), Toolbox(library, governed, hidden)
        retriever = MaterialRetriever(tools, memory, learning.habits if learning else None)
        self.instructions = instructions
        self.appraise = ModelAppraiser(prompted, learning)
        self.choose_operation = prompted.choose_operation
        self._models = models
        self._caller = ToolCaller(tools, retriever, instructions)
        self._writer = PlanWriter(prompted, tools, retriever, governed, instructions)

    @property
    def leads(self) -> bool:
        """Whether one of the models takes native tools. A local model is loaded to find out."""
        return any(model.native_tools for model in self._models)

    def propose(self, problem: Problem) -> Iterable[Offer]:
        """The plan of the first model that is sure of one, or else the last guess."""
        if problem.intent is None:
            return []
        if guard := guards.model_spent(problem.run, problem.pursuit, problem.runtime.limits):
            problem.obstacles.append((guard, ""))
            return []
        request, best = RequestValues(problem.intent, problem.run.clock.now()), None
        for turn, model in enumerate(self._models):
            try:
                best = self._ask(model, problem, request, first=turn == 0) or best
            except (BudgetSpent, MediaRefused, PromptTooLong) as error:  # waiting would not mend these
                problem.obstacles.append(("no model", str(error)))
                report(error, problem.run)
            except ModelError as error:
                problem.outage = error
                report(error, problem.run)
            if best and best.rung == "model":
                break
        if best is None or best.message is not None:
            return [best] if best else []
        return [best._replace(plan=plan) for plan in prepared(best.plan, problem)]

    def _ask(self, model: Model, problem: Problem, request: RequestValues, first: bool) -> Offer | None:
        # A plan that is written as text can give no typed answer, and cannot say what an image shows.
        typed, begun = (
            output_of(problem.run) is not None or bool(problem.run.media),
            bool(problem.pursuit.rounds),
        )
        if model.native_tools or (typed and not begun):
            try:
                answer, plan = self._caller.ask(model, problem, request)
            except ToolsRefused:
                if begun:
                    raise
                return self._ask(model, problem, request, first)
            if not (answer.calls or typed or begun) and self._writer.is_plan(answer.text):
                return self._writer.read(answer.text, model, problem, request)
            return Offer(plan, "model", answer.message)
        try:
            return None if begun else self._writer.ask(model, problem, request, first, len(self._models) == 1)
        except BadAnswer as error:  # a small model often has no valid plan, and waiting would not give it one
            report(error, problem.run)
            return None
