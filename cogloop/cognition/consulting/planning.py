"""The model's rungs of the ladder: it writes a plan, and checks that need no model say how far to trust it."""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from cogloop.cognition.consulting.appraisal import INFERRED
from cogloop.cognition.consulting.consultant import Consultant, report
from cogloop.cognition.consulting.grammar import PlanGrammar, outline
from cogloop.cognition.consulting.reader import Reader, signature
from cogloop.cognition.consulting.retrieval import CASES_SHOWN, Briefing, Retrieval
from cogloop.cognition.consulting.trust import Trust, trust_in
from cogloop.cognition.habits.form import identifier, write
from cogloop.cognition.problem import Problem
from cogloop.cognition.search import prepared
from cogloop.language.request_values import RequestValues
from cogloop.limits import REQUEST_TOKENS
from cogloop.models.chat import BadAnswer, ModelError
from cogloop.models.model import Model
from cogloop.skills import plan as p
from cogloop.skills.notation import show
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


class Proposal(NamedTuple):
    plan: p.Plan
    trust: Trust


class ModelPlanner:
    def __init__(self, consultant: Consultant, retrieval: Retrieval, governed: Collection[str]) -> None:
        self._consultant = consultant
        self._retrieval = retrieval
        self._governed = governed
        self._guesses: dict[str, p.Plan] = {}

    def sure(self, problem: Problem) -> Iterable[p.Plan]:
        proposal = self._consult(problem)
        if proposal and proposal.trust is Trust.ASK:
            self._guesses[problem.run.id] = proposal.plan
        return prepared(proposal.plan, problem) if proposal and proposal.trust is Trust.ACT else []

    def unsure(self, problem: Problem) -> Iterable[p.Plan]:
        """The plan that `sure` held back. Its effects are put to the user, whatever the approval policy."""
        plan = self._guesses.pop(problem.run.id, None)
        return [] if plan is None else prepared(plan, problem)

    def _consult(self, problem: Problem) -> Proposal | None:
        intent, pursuit, run = problem.intent, problem.pursuit, problem.run
        if intent is None or intent.ways or intent.mood == "confirmation":
            return None
        acted = any(step.goal.root is pursuit.root for step in run.effects)
        request = RequestValues(intent, run.clock.now())
        if len(pursuit.setbacks) >= (1 if acted else PLANS_A_GOAL) or not 0 < len(request) <= REQUEST_TOKENS:
            return None
        inferred = problem.goal.name.startswith(INFERRED)
        said = request.between(request.core.start, request.core.stop)
        text = problem.goal.description if inferred else said
        attempt = _Attempt(problem, request, text, self._retrieval.brief(request, text))
        proposal = self._climb(attempt) if attempt.briefing.skills else None
        return _with_care(proposal, problem) if proposal and inferred else proposal

    def _climb(self, attempt: "_Attempt") -> Proposal | None:
        """The smallest model chooses among a few skills. If that gives nothing, the others choose among many."""
        models, best = list(self._consultant.models), None
        narrow, wide = attempt.shortlist(), attempt.shortlist(CATALOGUE)
        # A lone model gets a second look, unless a grammar has already had one at every skill that it would add.
        again = not models[1:] and any(s not in narrow and s.name not in self._governed for s in wide)
        for turn, model in enumerate(models):
            for skills in [wide] if turn else [narrow, wide] if again else [narrow]:
                try:
                    proposal = self._ask(model, attempt, skills, hinted=skills is narrow)
                except ModelError as error:
                    report(error, attempt.problem.run)
                    break
                if proposal is not None:
                    best = proposal if best is None or proposal.trust >= best.trust else best
                    break
            if best and best.trust is Trust.ACT:
                break
        return best

    def _ask(
        self, model: Model, attempt: "_Attempt", skills: Sequence[Skill], hinted: bool
    ) -> Proposal | None:
        problem = attempt.problem
        try:
            plan, used = self._consultant.ask(
                "plan",
                attempt.inputs(skills, hinted),
                [model],
                grammar=attempt.grammar.text(skills),
                parse=attempt.read,
                repairs=1,
                note=problem.run.note,
            ).value
        except BadAnswer as error:
            problem.run.note("veto", model=model.name, plan=error.text, reason=str(error))
            raise
        if plan is None:
            return None
        skills = problem.library.used_by(plan)
        governed = any(skill.name in self._governed for skill in skills)
        briefing = replace(attempt.briefing, by_meaning=False) if model.trusted else attempt.briefing
        trust, reason = trust_in(plan, skills, attempt.request, used, briefing, governed)
        if trust is Trust.NONE:
            problem.veto = reason
            problem.run.note("veto", model=model.name, plan=show(plan), reason=reason)
        return Proposal(plan, trust)


def _with_care(proposal: Proposal, problem: Problem) -> Proposal:
    """A goal that a model inferred may repeat another, and nobody asked for its effects."""
    if any(other.plan == proposal.plan for other in problem.run.goals if other is not problem.pursuit):
        return Proposal(p.Value(Reply("")), Trust.ACT)
    acts = any(skill.effect for skill in problem.library.used_by(proposal.plan))
    return proposal._replace(trust=min(proposal.trust, Trust.ASK)) if acts else proposal


class _Attempt:
    """One request, with everything that the model is told of it and held to."""

    def __init__(self, problem: Problem, request: RequestValues, text: str, briefing: Briefing) -> None:
        failed = [plan for plan, _ in problem.pursuit.setbacks]
        usable = [s for s in briefing.skills if not problem.obstacle(p.Call(s.name), (s,))]
        self.problem = problem
        self.request = request
        self.briefing = replace(briefing, skills=usable)
        self._text = text
        self._known = [fact.value for fact in briefing.facts]
        self._wrong = failed + [lesson.plan for lesson in briefing.lessons if lesson.firm]
        self.grammar = PlanGrammar(usable, request, self._known, {outline(plan) for plan in self._wrong})

    def shortlist(self, length: int | None = None) -> list[Skill]:
        relevance = {skill.name: self._promise(skill) for skill in self.briefing.skills}
        ranked = sorted(filter(self.grammar.steps, self.briefing.skills), key=lambda s: -relevance[s.name])
        if length or not self.briefing.by_meaning or self.request.has("join"):
            return ranked[: length or CATALOGUE]
        close = sum(relevance[s.name] >= relevance[ranked[0].name] - MARGIN for s in ranked[:SHORTLIST])
        return ranked[: max(2, close)]

    def _promise(self, skill: Skill) -> float:
        """A question seldom wants an effect, and a figure is seldom part of a name."""
        misfits = (skill.effect and self.request.asks) + (not self.grammar.takes_the_figures(skill))
        return self.briefing.relevance[skill.name] - MISFIT * misfits

    def inputs(self, skills: Sequence[Skill], hinted: bool) -> dict[str, Any]:
        briefing = self.briefing
        listed = briefing.skills if len(briefing.skills) <= CATALOGUE else self.grammar.with_makers(skills)
        results = (item_of(skill.returns) or skill.returns for skill in listed)
        likely = skills if hinted and len(skills) <= SHORTLIST else []
        names = tuple(f"{identifier(skill.name)}(" for skill in skills)
        mistakes = [f"{x.case.solution} ({x.reason})" for x in briefing.lessons if x.case.solution]
        for plan, setback in self.problem.pursuit.setbacks:
            with suppress(ValueError):  # the cause alone: a skill's own words may be anybody's
                mistakes.append(f"{write(plan, self.request)} ({setback.cause})")
        return {
            "functions": [f"{signature(skill)}  # {skill.description}" for skill in listed],
            "records": list(
                {f"{type_name(r)}: {', '.join(fields_of(r))}": 0 for r in results if fields_of(r)}
            ),
            "likely": [f"{identifier(skill.name)}  # {skill.description}" for skill in likely],
            "cases": [vars(c) for c in briefing.cases if c.solution.removeprefix("len(").startswith(names)][
                : 1 if likely else CASES_SHOWN
            ],
            "mistakes": mistakes[-CASES_SHOWN:],
            "facts": [fact.text for fact in briefing.facts],
            "request": self._text,
        }

    def read(self, text: str) -> tuple[p.Plan | None, set[tuple[int, int]]]:
        reader = Reader(self.briefing.skills, self.request, self._known)
        plan = reader.read(text)
        if plan is not None and (faults := problems(plan, self.problem.library)):
            raise ValueError("; ".join(faults))
        listed = isinstance(plan, p.Call) and item_of(self.problem.library[plan.skill].returns)
        if listed and self.request.has("count"):  # small models know what to count, but not to say so first
            plan = p.op("count", plan)
        if plan in self._wrong:
            raise ValueError("that plan has already turned out wrong")
        return plan, reader.used
