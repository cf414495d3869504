"""A model with native tools leads a goal: each of its answers is the next plan, until one is the reply."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from cogloop.cognition.consulting import toolbox, transcript
from cogloop.cognition.consulting.retrieval import MaterialRetriever
from cogloop.cognition.consulting.toolbox import FIND_TOOLS, TOOLS_OFFERED, Toolbox
from cogloop.cognition.consulting.transcript import Transcript
from cogloop.cognition.lookahead.solving import prepared
from cogloop.cognition.output import output_of
from cogloop.cognition.phrases import phrase
from cogloop.cognition.problem import Problem
from cogloop.language.request_values import TIMES, RequestValues
from cogloop.models.calls import arguments_of
from cogloop.models.chat import Completion, Message, PromptTooLong, ToolCall
from cogloop.models.model import Model
from cogloop.skills import plan as p
from cogloop.skills.setback import Setback
from cogloop.skills.skill import Skill
from cogloop.skills.typecheck import alternatives

UNKNOWN_CONTEXT = 100_000
"""Tokens, for a server that does not say. If it finds the prompt too long, that is halved."""
LEAST_CONTEXT = 1_000
ANSWER_SHARE = 0.25
TOOLS_SHARE = 0.6
TOOLS_FOUND = 8


class ToolCaller:
    def __init__(self, tools: Toolbox, retriever: MaterialRetriever, instructions: str) -> None:
        self._tools = tools
        self._retriever = retriever
        self._instructions = instructions

    def ask(self, model: Model, problem: Problem, request: RequestValues) -> tuple[Completion, p.Plan]:
        """The model's next answer, and the plan that carries it out."""
        run, output = problem.run, output_of(problem.run)
        told = Transcript(problem.earlier, run, problem.pursuit, self._tools.referred)
        room, sent = int((model.context_tokens or UNKNOWN_CONTEXT) * (1 - ANSWER_SHARE)), None
        while True:
            skills = self._offered(problem, int(room * TOOLS_SHARE)) if model.native_tools else []
            tools = [self._tools.tool(skill) for skill in skills]
            if 0 < len(skills) < len(self._usable(problem)):
                tools.append(FIND_TOOLS)
            system = self._system(problem, request, skills)
            fixed = toolbox.size_of(tools) + transcript.size_of(system)
            messages = [*system, *told.messages(room - fixed)]
            size = fixed + transcript.size_of(messages[len(system) :])
            try:
                # The journal keeps each answer, so the cache would only store it twice.
                answer = model.ask(
                    messages, tools=tools, schema=None if output is str else output, cache=False, note=run.note,
                    on_text=run.stream.begin() if run.stream and problem.pursuit.parent is None else None,
                )  # fmt: skip
            except PromptTooLong:
                if size == sent or size < LEAST_CONTEXT:
                    raise
                room, sent = size // 2, size
            else:
                if not answer.calls:
                    return answer, _reply(answer, problem)
                return answer, self._steps(answer.calls, problem, request, told)

    def _usable(self, problem: Problem) -> list[Skill]:
        return [skill for skill in self._tools.skills if skill.name not in problem.run.avoided]

    def _offered(self, problem: Problem, tokens: int) -> list[Skill]:
        """All the skills if they fit. Else those in use, those that the model looked for, and the most relevant."""
        usable = self._usable(problem)
        if len(usable) <= TOOLS_OFFERED and len(self._tools.fitting(usable, tokens)) == len(usable):
            return usable
        pursuits = [*(goal for run in problem.earlier[-1:] for goal in run.goals), problem.pursuit]
        calls = [call for pursuit in pursuits for past in pursuit.rounds for call in past.message.calls]
        wanted = [skill for call in reversed(calls) for skill in self._found(call, usable)]
        ranked = [*wanted[: TOOLS_OFFERED // 2], *self._retriever.ranked(problem.goal.description, usable)]
        chosen = self._tools.fitting(list(dict.fromkeys(ranked)), tokens)
        return [skill for skill in usable if skill in chosen]  # in one order, so that a server's cache serves

    def _found(self, call: ToolCall, usable: Sequence[Skill]) -> list[Skill]:
        """The skills that a call names, or looks for."""
        if call.name != FIND_TOOLS.name:
            return [skill for skill in usable if skill.name == call.name]
        return self._retriever.ranked(str((arguments_of(call) or {}).get("task", "")), usable)[:TOOLS_FOUND]

    def _system(self, problem: Problem, request: RequestValues, skills: Sequence[Skill]) -> list[Message]:
        lines = [self._instructions] if self._instructions else []
        types = (
            kind for s in skills for each in s.parameters.values() for kind in alternatives(each.annotation)
        )
        if request.said.times or any(kind in TIMES for kind in types):
            began = datetime.fromtimestamp(problem.run.events[0].at, problem.run.clock.zone)
            lines.append(f"The request was made on {began:%A}, {began.isoformat(timespec='minutes')}.")
        lines += [f"Known: {fact.text}" for fact in self._retriever.facts(problem.goal.description)]
        return [Message("system", "\n".join(lines))] if lines else []

    def _steps(
        self, calls: Sequence[ToolCall], problem: Problem, request: RequestValues, told: Transcript
    ) -> p.Plan:
        """Look-ups are made at once, and calls among which is an effect in their order."""
        steps = tuple(self._step(call, problem, request, told) for call in calls)
        acts = any(map(problem.library.has_effect, steps))
        return p.Op("list", steps) if acts or len(steps) == 1 else p.Parallel(steps)

    def _step(self, call: ToolCall, problem: Problem, request: RequestValues, told: Transcript) -> p.Plan:
        """A call that may not be made has the reason as its result, for the model to act on."""
        if call.name == FIND_TOOLS.name and call.name not in problem.library:
            return p.Value(
                {skill.name: skill.description for skill in self._found(call, self._usable(problem))}
            )
        try:
            step = self._tools.plan(call, told, problem.run.clock.zone)
        except ValueError as error:
            return p.Value(Setback("fault", str(error), call.name))
        if step in self._retriever.ruled_out(request):
            return p.Value(Setback("fault", "The user has said that this call is wrong here.", call.name))
        if guard := problem.obstacle(step):
            return p.Value(Setback("unmet", f"It cannot be called now: {phrase('en', guard)}.", call.name))
        if not (ways := prepared(step, problem)):
            return p.Value(Setback("unmet", "No tool can bring about what it needs first.", call.name))
        return p.Attempt(max(ways, key=lambda way: problem.rate(way).utility) if ways[1:] else ways[0])


def _reply(answer: Completion, problem: Problem) -> p.Plan:
    """Words about a failure are a reply, but do not make the goal done."""
    pursuit = problem.pursuit
    results: list[Any] = [setback for _, setback in pursuit.setbacks]
    if pursuit.rounds:
        results = list((pursuit.rounds[-1].results or {}).values())
    if results and all(isinstance(result, Setback) for result in results) and output_of(problem.run) is None:
        return p.Refuse(p.Value(answer.text))
    return p.Value(answer.value)
