"""The first rung of the ladder, and the reflection that feeds it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import time, timedelta
from enum import Enum
from typing import Any

from cogloop.cognition.events import Asked, Planned
from cogloop.cognition.goals import Pursuit
from cogloop.cognition.habits.doubts import is_doubtful
from cogloop.cognition.habits.evidence import (
    attempts_of,
    habit_used,
    needed_the_model,
    proven_plan,
    was_judged,
    was_refused,
)
from cogloop.cognition.habits.form import write
from cogloop.cognition.habits.practice import Practice
from cogloop.cognition.habits.store import TAUGHT, Case, Habit, Habits, Lesson
from cogloop.cognition.habits.wording import HabitWording, generalise
from cogloop.cognition.notes import HabitUsed
from cogloop.cognition.phrases import phrase
from cogloop.cognition.problem import Problem, Propose
from cogloop.cognition.reader.forms import reading_of, signature
from cogloop.cognition.run import Run
from cogloop.errors import InputError
from cogloop.language.conversation import PerConversation
from cogloop.language.objections import objection_in
from cogloop.language.reading import Intent
from cogloop.language.request_values import RequestValues
from cogloop.limits import HABIT_TOKENS
from cogloop.skills import plan as p
from cogloop.skills.library import Library, spaced
from cogloop.skills.signals import Reply
from cogloop.skills.typecheck import choices_of
from cogloop.skills.validator import problems
from cogloop.store.clock import Clock
from cogloop.text.terms import content_terms

_ORIGINS = {"model": "model", "guess": "model", "search": "search"}
_THE_PLANS_FAULT = ("mismatch", "fault", "unverified", "error", "unsafe", "fatal")


class Learning:
    _last = PerConversation[tuple[Pursuit, Run] | None](lambda _: None)
    _corrected = PerConversation[tuple[str, Intent] | None](lambda _: None)
    """The run that last stood in for a misread request, and that request."""

    def __init__(
        self, habits: Habits, practice: Practice, library: Library, clock: Clock, has_model: bool
    ) -> None:
        self.habits = habits
        self._practice = practice
        self._has_model = has_model
        self._library = library
        self._clock = clock
        self._amending: dict[str, Pursuit] = {}
        self._has_carried_over = False

    def propose(self, problem: Problem) -> Iterable[p.Plan]:
        """A habit is a plan like any other: it is validated, and its effects need approval."""
        intent = problem.goal.intent
        if intent is None or problem.goal.ways or problem.pursuit.setbacks:
            return ()
        if not objection_in(intent.text):  # now, since the user may object while this goal waits for approval
            self._last = (problem.pursuit, problem.run)
        for habit, plan in self.recognise(intent):
            if not problem.obstacle(plan):
                success = habit.estimate.mean
                problem.run.record(HabitUsed(problem.pursuit.number, habit.id, success))
                return [plan]
        return self._hear_objection(intent, problem.run.language)

    def hears(self, intent: Intent) -> bool:
        """Whether this rung has something to say to the request."""
        heard = self.recognise(intent) or self._hear_objection(intent, "en")
        return bool(heard or self._practice.read(self._values_of(intent)))

    def recognise(self, intent: Intent) -> list[tuple[Habit, p.Plan]]:
        """The habits that fit, best first. Only what the user taught outranks the grammar."""
        if not self.habits.exist():
            return []
        self._carry_over()
        request = self._values_of(intent)
        wrong = self.habits.ruled_out(request)
        found = [
            (habit, wording, plan)
            for habit, wording, plan in self.habits.matching(request)
            if habit.origin in TAUGHT or not intent.ways
            if plan not in wrong and not problems(plan, self._library)
            if habit.is_for(signature(self._library.used_by(plan)))
            if habit.has_standing or not self._has_model
            if habit.origin in TAUGHT or not self._doubts(habit, wording, plan, request)
            if wording.asks or not request.asks or not self._library.has_effect(plan)
        ]
        found.sort(key=lambda each: _rank(*each[:2]), reverse=True)
        return [(habit, plan) for habit, _, plan in found]

    def trusts(self, problem: Problem, plan: p.Plan) -> bool:
        """Whether the reader has nothing against a plan that the search found."""
        intent = problem.goal.intent
        return intent is None or not self._practice.doubts(plan, self._values_of(intent), worded=False)

    def heed(self, propose: Propose) -> Propose:
        """A rung without the plans that the user has called wrong for this wording."""

        def heeding(problem: Problem) -> Iterable[p.Plan]:
            plans, intent = list(propose(problem)), problem.goal.intent
            wrong = self.habits.ruled_out(self._values_of(intent)) if plans and intent else []
            return [plan for plan in plans if plan not in wrong]

        return heeding

    def __call__(self, pursuit: Pursuit, run: Run) -> None:
        """Reflect on a goal that has ended. Success is that every step met its expectation and its approval."""
        if misread := self._amending.pop(run.id, None):
            self._amend(misread, pursuit, run)
        intent = pursuit.goal.intent
        if intent is None or run.media:  # the same words with another image need another plan
            return
        last, self._last = self._last, (pursuit, run)
        if last and _was_a_guess(last[0]) and (objection := objection_in(intent.text)):
            self._reject(*last)
            if objection.meant:
                self._amend(last[0], pursuit, run)
        else:
            self._learn(pursuit, intent, run)

    def teach(self, intents: Sequence[Intent], shown: p.Plan | Run) -> Habit:
        """A demonstration: a request, and the plan or the finished run that carries it out."""
        plan = proven_plan(shown.goals[0], shown) if isinstance(shown, Run) and shown.goals else shown
        if len(intents) != 1:
            raise InputError("Teach one request at a time.")
        if not isinstance(plan, p.Plan) or (
            isinstance(shown, Run) and sum(not g.parent for g in shown.goals) > 1
        ):
            raise InputError("A demonstration is a plan, or the outcome of one request that was done.")
        if faults := problems(plan, self._library):
            raise InputError(f"The plan is not valid: {'; '.join(faults)}.")
        habit = self._keep(intents[0], plan, "demonstration")
        if habit is None:
            raise InputError(
                "That cannot be a habit: the request needs a word of its own, and must name every date"
                " and every thing that the plan uses."
            )
        return habit

    def reject(self, run: Run) -> None:
        """The user says that a run did the wrong thing."""
        for pursuit in run.goals:
            self._reject(pursuit, run)

    def amend(self, misread: Run, meant: Run) -> None:
        """If `meant` succeeds, now or after its questions, it is what the misread request means."""
        if misread.goals and meant.open:
            self._amending[meant.id] = misread.goals[0]
        elif misread.goals and meant.goals:
            self._amend(misread.goals[0], meant.goals[0], meant)

    def _carry_over(self) -> None:
        """Teach the reader the habits of an old home, as far as this agent has their skills."""
        done, self._has_carried_over = self._has_carried_over, True
        for number, text in [] if done else self.habits.unpractised():
            request = reading_of(text)
            for habit, _, plan in self.habits.matching(request):
                if habit.id == number and not problems(plan, self._library):
                    self._practice.learn(request, plan, number)

    def _doubts(self, habit: Habit, wording: HabitWording, plan: p.Plan, request: RequestValues) -> bool:
        """Other values may be of another kind, or hold more than a value. The very same request is beyond doubt."""
        if self.habits.was_learned_from(habit, _case(plan, request)):
            return False
        return is_doubtful(wording, habit.plan, plan, self._library) or self._practice.doubts(plan, request)

    def _learn(self, pursuit: Pursuit, intent: Intent, run: Run) -> None:
        attempts = list(attempts_of(pursuit, run))
        refused = was_refused(pursuit, run)
        for (tried, rung), (_, setback) in zip(attempts, pursuit.setbacks, strict=False):
            if setback.cause in _THE_PLANS_FAULT:
                self._fail(pursuit, run, tried, rung, setback.reason)
        plan = pursuit.solution
        if refused and plan is not None:
            self._fail(pursuit, run, plan, pursuit.rung, "the user did not approve it", refused=True)
        elif pursuit.status == "done" and plan is not None and pursuit.steps:
            if (number := habit_used(pursuit, run)) and pursuit.rung == "habit":
                self.habits.observe(number, True, self._clock.time())
            elif self._is_worth_keeping(plan, pursuit, run) and self._stands_alone(plan, intent, run):
                self._keep(intent, plan, _ORIGINS[pursuit.rung])
        elif not refused and needed_the_model(pursuit, run):
            self._practice.learn(self._values_of(intent), None)

    def _is_worth_keeping(self, plan: p.Plan, pursuit: Pursuit, run: Run) -> bool:
        """Not a choice among ways, which the success estimates must go on making, nor part of a larger job."""
        ways = max(len(event.considered) for event in run.all(Planned) if event.goal == pursuit.number)
        shared = sum(other.goal.intent == pursuit.goal.intent for other in run.goals) > 1
        detour = pursuit.rung == "search" and (ways > 1 or bool(pursuit.setbacks))
        skills = self._library.used_by(plan)
        helped = {need for s in skills for need in s.needs}.difference(*(s.gives for s in skills))
        # A habit's effects are not checked for where their values come from, and it gives no typed answer.
        unconfirmed = pursuit.rung == "guess" and not run.effects
        special = (
            unconfirmed
            or was_judged(pursuit, run)
            or run.edits
            or any(asked.doubt for asked in run.all(Asked))
            or "output" in run.settings
        )
        return pursuit.rung in _ORIGINS and not (shared or detour or helped or special)

    def _stands_alone(self, plan: p.Plan, intent: Intent, run: Run) -> bool:
        """Later in a conversation, "and in Oslo?" means something only after the turn before it."""
        names = " ".join(f"{spaced(s.name)} {s.description}" for s in self._library.used_by(plan))
        return not run.earlier or not set(content_terms(intent.text)).isdisjoint(content_terms(names))

    def _fail(
        self, pursuit: Pursuit, run: Run, plan: p.Plan, rung: str, reason: str, refused: bool = False
    ) -> None:
        if rung == "habit" and (number := habit_used(pursuit, run)):
            self.habits.observe(number, False, self._clock.time())
        if rung in ("habit", *_ORIGINS) and pursuit.goal.intent:
            request = self._values_of(pursuit.goal.intent)
            self._note_lesson(request, plan, reason, firm=False)
            if refused or rung == "habit":
                self._practice.blame(request, plan)

    def _reject(self, pursuit: Pursuit, run: Run) -> None:
        if pursuit.goal.intent is None or not (attempts := list(attempts_of(pursuit, run))):
            return
        plan = pursuit.solution or attempts[-1][0]
        self._rule_out(pursuit.goal.intent, plan)
        if self._corrected and self._corrected[0] == run.id:  # what was learned from this run is wrong too
            self._rule_out(self._corrected[1], plan)

    def _rule_out(self, intent: Intent, plan: p.Plan) -> None:
        request = self._values_of(intent)
        for habit, wording, proposed in list(self.habits.matching(request)):
            if proposed == plan:
                self.habits.retire(habit, wording)
                if self.habits[habit.id].retired:
                    self._practice.withdraw(habit.id)
        self._note_lesson(request, plan, "the user said that it was wrong", firm=True)
        self._practice.blame(request, plan)

    def _amend(self, misread: Pursuit, meant: Pursuit, run: Run) -> None:
        plan, intent = proven_plan(meant, run), misread.goal.intent
        if plan is None or intent is None:
            return
        request = self._values_of(intent)
        wording, _ = generalise(plan, request)
        tried = misread.solution or next((plan for plan, _ in reversed(misread.setbacks)), None)
        # "No, I meant number 7" mends a slip of the user's, and says nothing against the wording.
        if (
            tried
            and _shape(tried) == _shape(plan)
            and len((old := generalise(tried, request))[0].slots) > len(wording.slots)
        ):
            self.habits.pardon(*old)
        elif wording.slots or not request.left_over(()):
            self._keep(intent, plan, "correction")
            self._corrected = (run.id, intent)

    def _hear_objection(self, intent: Intent, language: str) -> list[p.Plan]:
        objection = objection_in(intent.text)
        if intent.ways or not objection or not self._last or not _was_a_guess(self._last[0]):
            return []
        if objection.meant:
            return [p.Achieve(objection.meant)]
        return [p.Value(Reply(phrase(language, "noted", request=self._last[0].goal.description)))]

    def _keep(self, intent: Intent, plan: p.Plan, origin: str) -> Habit | None:
        request = self._values_of(intent)
        if len(request) > HABIT_TOKENS or not self._library.used_by(plan) or problems(plan, self._library):
            return None
        wording, general = generalise(plan, request)
        closed = [
            choice
            for skill in self._library.used_by(plan)
            for parameter in skill.parameters.values()
            for choice in choices_of(parameter.annotation)
        ]
        # A date or a thing would go stale, and so would what a model took from memory.
        lasting = all(
            _is_timeless(value) and (origin != "model" or value in (None, *closed) or _said(value, request))
            for value in _constants(general)
        )
        habit = None
        if lasting and wording.anchor and wording.fill(general, request) is not None:
            skills = signature(self._library.used_by(plan))
            habit = self.habits.add(wording, general, _case(plan, request), origin, skills)
        # The search takes only what is easy, and nobody checks it. It would give the reader too good a record.
        if origin != "search" and (habit or origin != "demonstration"):
            self._practice.learn(request, plan, habit.id if habit else None)
        return habit

    def _note_lesson(self, request: RequestValues, plan: p.Plan, reason: str, firm: bool) -> None:
        if len(request) <= HABIT_TOKENS:
            wording, general = generalise(plan, request)
            self.habits.add_lesson(wording, Lesson(_case(plan, request), general, reason, firm))

    def _values_of(self, intent: Intent) -> RequestValues:
        return RequestValues(intent, self._clock.now())


def _was_a_guess(pursuit: Pursuit) -> bool:
    """Or was not understood at all. What the grammar read, the grammar corrects."""
    intent = pursuit.goal.intent
    return intent is not None and pursuit.rung in ("", "habit", *_ORIGINS) and not objection_in(intent.text)


def _rank(habit: Habit, wording: HabitWording) -> tuple[bool, int, float, int]:
    return habit.origin in TAUGHT, len(wording.parts) - len(wording.slots), habit.estimate.mean, habit.id


def _shape(plan: p.Plan) -> p.Plan:
    return p.rewrite(plan, lambda node: p.Value(None) if isinstance(node, p.Value) else node)


def _constants(plan: p.Plan) -> list[Any]:
    return [node.value for node in p.walk(plan) if isinstance(node, p.Value)]


def _is_timeless(value: Any) -> bool:
    """Whether a value means the same on another day, as a date or a thing that was looked up does not."""
    if isinstance(value, list | tuple):
        return all(map(_is_timeless, value))
    return isinstance(value, str | int | float | Enum | time | timedelta | None)


def _said(value: Any, request: RequestValues) -> bool:
    return any(request.stretches(str(value)))


def _case(plan: p.Plan, request: RequestValues) -> Case:
    solution = ""
    with suppress(ValueError):
        solution = write(plan, request)
    return Case(request.between(request.core.start, request.core.stop), solution)
