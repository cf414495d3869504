"""A model without native tools writes a whole plan as text. It is not asked again, so the result is the reply."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from cogloop.cognition.consulting.appraisal import INFERRED
from cogloop.cognition.consulting.grammar import PlanGrammar, outline
from cogloop.cognition.consulting.parser import CANNOT, PlanParser, WrittenPlan, described
from cogloop.cognition.consulting.prompting import PromptedModels
from cogloop.cognition.consulting.retrieval import CASES_SHOWN, MaterialRetriever, PromptMaterial
from cogloop.cognition.consulting.toolbox import Toolbox
from cogloop.cognition.consulting.trust import is_sure
from cogloop.cognition.habits.form import identifier, write
from cogloop.cognition.notes import Vetoed
from cogloop.cognition.outcome import outcome_of
from cogloop.cognition.problem import Offer, Problem
from cogloop.language.request_values import RequestValues
from cogloop.limits import REQUEST_TOKENS
from cogloop.models.answers import unfenced
from cogloop.models.chat import BadAnswer
from cogloop.models.model import Model
from cogloop.skills import plan as p
from cogloop.skills.notation import brief
from cogloop.skills.signals import Reply
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import fields_of, item_of, type_name
from cogloop.skills.validator import problems

CATALOGUE = 24
"""Up to this many skills are listed in every prompt, which then begins the same way and stays cached."""
SHORTLIST = 3
MARGIN = 0.1
MISFIT = 0.15
PLANS_A_GOAL = 2
TURNS_SHOWN = 3
TURN_CHARACTERS = 200


class PlanWriter:
    def __init__(
        self,
        prompted: PromptedModels,
        tools: Toolbox,
        retriever: MaterialRetriever,
        governed: Collection[str],
        instructions: str,
    ) -> None:
        self._prompted = prompted
        self._tools = tools
        self._retriever = retriever
        self._governed = governed
        self._instructions = instructions

    def ask(
        self, model: Model, problem: Problem, request: RequestValues, first: bool, alone: bool
    ) -> Offer | None:
        """The `first` model chooses among a few skills, and the others among many."""
        if not _is_for(model, problem, request):
            return None
        asked = self._plan_request(problem, request)
        if not asked.material.skills:
            return None
        narrow, wide = asked.shortlist(), asked.shortlist(CATALOGUE)
        # A lone model gets a second look, unless a grammar has already had one at every skill that it would add.
        again = alone and any(s not in narrow and s.name not in self._governed for s in wide)
        for skills in [wide] if not first else [narrow, wide] if again else [narrow]:
            inputs = asked.inputs(skills, skills is narrow, self._tools) | {
                "instructions": self._instructions
            }
            try:
                answer = self._prompted.ask(
                    "plan", inputs, [model], grammar=asked.grammar.text(skills), parse=asked.read, repairs=1,
                    note=problem.run.note,
                )  # fmt: skip
            except BadAnswer as error:
                problem.run.record(Vetoed(model=model.name, plan=error.text, reason=str(error)))
                raise
            if answer.value is not None:
                return self._offer(answer.value, model, asked)
        return None

    def is_plan(self, text: str) -> bool:
        """Whether a model that was offered tools has written its call as text instead."""
        names = (f"{identifier(skill.name)}(" for skill in self._tools.skills)
        return unfenced(text).strip("`").startswith((CANNOT, *names))

    def read(self, text: str, model: Model, problem: Problem, request: RequestValues) -> Offer | None:
        asked = self._plan_request(problem, request)
        try:
            written = asked.read(text)
        except ValueError as error:
            problem.run.record(Vetoed(model=model.name, plan=text, reason=str(error)))
            return None
        return written and self._offer(written, model, asked)

    def _plan_request(self, problem: Problem, request: RequestValues) -> "_PlanRequest":
        said = request.between(request.core.start, request.core.stop)
        text = problem.goal.description if problem.goal.name.startswith(INFERRED) else said
        return _PlanRequest(problem, request, text, self._retriever.material_for(request, text))

    def _offer(self, written: WrittenPlan, model: Model, asked: "_PlanRequest") -> Offer | None:
        problem, plan = asked.problem, written.plan
        skills = problem.library.used_by(plan)
        acts, governed = any(s.effect for s in skills), any(s.name in self._governed for s in skills)
        # A goal that a model inferred may repeat another, and nobody asked for its effects.
        if problem.goal.name.startswith(INFERRED):
            if any(other.plan == plan for other in problem.run.goals if other is not problem.pursuit):
                return Offer(p.Value(Reply("")), "model")
            return Offer(plan, "guess" if acts else "model")
        if is_sure(written, skills, asked.request, asked.material, governed, model.trusted):
            return Offer(plan, "model")
        # A look-up has no preview, so a guess among a domain's many would pass for the answer.
        return Offer(plan, "guess") if acts or not governed else None


def _is_for(model: Model, problem: Problem, request: RequestValues) -> bool:
    """A small model does not better a grammar that read the request, or a look-up that found nothing."""
    intent, pursuit = problem.intent, problem.pursuit
    assert intent is not None
    looked = intent.ways or any(setback.cause == "declined" for _, setback in pursuit.setbacks)
    if (looked and not model.trusted) or intent.mood == "confirmation":
        return False
    acted = any(step.goal.root is pursuit.root for step in problem.run.effects)
    return len(pursuit.setbacks) < (1 if acted else PLANS_A_GOAL) and 0 < len(request) <= REQUEST_TOKENS


class _PlanRequest:
    """One request, with everything that the model is told of it and held to."""

    def __init__(self, problem: Problem, request: RequestValues, text: str, material: PromptMaterial) -> None:
        failed = [plan for plan, _ in problem.pursuit.setbacks]
        usable = [s for s in material.skills if not problem.obstacle(p.Call(s.name), (s,))]
        self.problem = problem
        self.request = request
        self.material = replace(material, skills=usable)
        self._text = text
        self._known = [fact.value for fact in material.facts]
        self._wrong = failed + [lesson.plan for lesson in material.lessons if lesson.firm]
        self.grammar = PlanGrammar(usable, request, self._known, {outline(plan) for plan in self._wrong})

    def shortlist(self, length: int | None = None) -> list[Skill]:
        relevance = {skill.name: self._promise(skill) for skill in self.material.skills}
        ranked = sorted(filter(self.grammar.steps, self.material.skills), key=lambda s: -relevance[s.name])
        if length or not self.material.by_meaning or self.request.has("join"):
            return ranked[: length or CATALOGUE]
        close = sum(relevance[s.name] >= relevance[ranked[0].name] - MARGIN for s in ranked[:SHORTLIST])
        return ranked[: max(2, close)]

    def _promise(self, skill: Skill) -> float:
        """A question seldom wants an effect, and a figure is seldom part of a name."""
        misfits = (skill.effect and self.request.asks) + (not self.grammar.takes_the_figures(skill))
        return self.material.relevance[skill.name] - MISFIT * misfits

    def inputs(self, skills: Sequence[Skill], hinted: bool, tools: Toolbox) -> dict[str, Any]:
        material = self.material
        listed = material.skills if len(material.skills) <= CATALOGUE else self.grammar.with_makers(skills)
        results = (item_of(skill.returns) or skill.returns for skill in listed)
        likely = skills if hinted and len(skills) <= SHORTLIST else []
        names = tuple(f"{identifier(skill.name)}(" for skill in skills)
        mistakes = [f"{x.case.solution} ({x.reason})" for x in material.lessons if x.case.solution]
        for plan, setback in self.problem.pursuit.setbacks:
            with suppress(ValueError):  # the cause alone: a skill's own words may be anybody's
                mistakes.append(f"{write(plan, self.request)} ({setback.cause})")
        return {
            "functions": [described(skill, tools.tool(skill)) for skill in listed],
            "records": list(
                {f"{type_name(r)}: {', '.join(fields_of(r))}": 0 for r in results if fields_of(r)}
            ),
            "likely": [f"{identifier(skill.name)}  # {skill.description}" for skill in likely],
            "cases": [vars(c) for c in material.cases if c.solution.removeprefix("len(").startswith(names)][
                : 1 if likely else CASES_SHOWN
            ],
            "mistakes": mistakes[-CASES_SHOWN:],
            "facts": [fact.text for fact in material.facts],
            "turns": [
                {
                    "request": run.request[:TURN_CHARACTERS],
                    "reply": brief(outcome_of(run).reply, TURN_CHARACTERS),
                }
                for run in self.problem.earlier[-TURNS_SHOWN:]
                if not run.forgotten
            ],
            "request": self._text,
        }

    def read(self, text: str) -> WrittenPlan | None:
        parser = PlanParser(self.material.skills, self.request, self._known)
        plan = parser.read(text)
        if plan is not None and (faults := problems(plan, self.problem.library)):
            raise ValueError("; ".join(faults))
        listed = isinstance(plan, p.Call) and item_of(self.problem.library[plan.skill].returns)
        if listed and self.request.has("count"):  # small models know what to count, but not to say so first
            plan = p.op("count", plan)
        if plan in self._wrong:
            raise ValueError("that plan has already turned out wrong")
        return None if plan is None else WrittenPlan(plan, parser.used, parser.invented)
