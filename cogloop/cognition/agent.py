"""An agent: skills, memory and a journal around the cycle."""

import logging
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from cogloop.cognition import habits, history
from cogloop.cognition.cycle import Stages, cycle
from cogloop.cognition.evaluation import Evaluation, Rule
from cogloop.cognition.execution import Execution, Means
from cogloop.cognition.guards import Limits
from cogloop.cognition.habits.learning import Learning
from cogloop.cognition.habits.store import Habit, Habits
from cogloop.cognition.intake import NO_ANSWER, Request, answer_to, check_resumable, percept_of
from cogloop.cognition.outcome import Outcome, outcome_of
from cogloop.cognition.perception import Perception
from cogloop.cognition.permission import Approve
from cogloop.cognition.planning import Planner, Rung, last_resort
from cogloop.cognition.reflection import Reflection
from cogloop.cognition.run import Run
from cogloop.cognition.search import Search, prepared_ways
from cogloop.cognition.voice import Voice
from cogloop.cognition.workflow import Workflow
from cogloop.errors import CogloopError, InputError
from cogloop.memory import Memory
from cogloop.memory.procedural import ProceduralMemory
from cogloop.models.specs import open_models
from cogloop.skills.caller import Caller, in_background
from cogloop.skills.library import Library
from cogloop.skills.plan import Plan
from cogloop.skills.signals import Declined, Unclear
from cogloop.skills.skill import Context, Skill, skill
from cogloop.store.clock import Clock
from cogloop.store.database import Database
from cogloop.store.display import Table, Tabular
from cogloop.store.journal import Event, open_journal

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

    from cogloop.language.domain import Domain

MECHANISMS = ("learning", "replanning", "memory")
log = logging.getLogger(__name__)


class Agent(Tabular):
    """With a `home` it keeps its runs and what it learns there; without one it lives in memory.

    An effect needs `approve(call)` to return True. With no policy, or None from it, the run pauses to ask.
    """

    def __init__(
        self,
        skills: Iterable[Any] = (),
        *,
        home: str | Path | Database | None = None,
        seed: int | None = None,
        approve: Approve | None = None,
        clock: Clock | None = None,
        domains: Sequence["Domain"] = (),
        workflows: Iterable[Workflow[Any]] = (),
        rules: Iterable[Rule] = (),
        models: Iterable[Any] = (),
        memory: Memory | None = None,
        limits: Limits | None = None,
        without: Iterable[str] = (),
    ) -> None:
        self.without = frozenset([without] if isinstance(without, str) else without)
        if unknown := self.without.difference(MECHANISMS):
            raise InputError(f"`without` takes {', '.join(MECHANISMS)}; not {', '.join(sorted(unknown))}.")
        self.library = Library(skills)
        self._workflows = {workflow.name: workflow for workflow in workflows}
        reserved = [
            found
            for domain in domains
            for found in domain.skills
            if self.library.get(found.name) is not found
        ]
        for found in (*reserved, *(s for workflow in self._workflows.values() for s in workflow.skills())):
            self.library.add(found)

        self.clock = clock or (Clock() if memory is None else memory.clock)
        if home is None and memory is not None:
            home = memory.database
        self.database = home if isinstance(home, Database) else Database(home)
        self.journal = open_journal(self.database)
        self.memory = Memory(self.database, clock=self.clock) if memory is None else memory
        self.procedural = ProceduralMemory(self.database, self.clock)
        self.models = open_models([models] if isinstance(models, str) else list(models), self.database)

        recalled = None if "memory" in self.without else self.memory
        learned = None if "learning" in self.without else self.procedural
        voice = Voice(self.library, domains, recalled)
        self._means = Means(
            self.library, Caller(self.clock), voice, limits or Limits(), Random(seed), approve, self._save
        )
        search = Search(
            lambda name: name in voice.own_skills or any(name == found.name for found in reserved)
        )
        ladder = [Rung("rules", prepared_ways), Rung("search", search), Rung("last resort", last_resort)]
        self.evaluation = Evaluation(rules)
        self.planner = Planner(
            self._means, self.procedural, recalled, self._workflows, ladder, "replanning" not in self.without
        )
        self.reflection = Reflection(self.library, learned, recalled)
        self.stages = Stages(
            Perception(voice), self.evaluation, self.planner, Execution.advance, self.reflection
        )
        self.habits = Habits(self.database)
        self._learning = None if learned is None else habits.attach(self)
        if self.models:
            from cogloop.cognition import consulting

            consulting.attach(self, self._learning, {found.name for found in reserved}, voice.own_skills)

        self._subscribers: list[Callable[[Event], object]] = []
        self._active: dict[str, Execution | None] = {}
        self._lock = threading.Lock()
        self._stepped: Run | None = None
        self._waiting: str | None = None

    def run(self, request: Request) -> Outcome:
        """Pursue a text, a goal, several goals, a plan or a percept, until it ends or needs the user."""
        return self._drive(self._begin(request))

    async def arun(self, request: Request) -> Outcome:
        """`run` without blocking the event loop, on which async skills run. Cancelling leaves a resumable run."""
        return await self._adrive(self._begin(request))

    def chat(self, text: str) -> Outcome:
        """One turn of a dialogue: the answer to the question just asked, if it is one, or else a new request.

        The outcome holds only this turn's reply and effects.
        """
        waiting = self._load(self._waiting) if self._waiting and text.strip() else None
        question = waiting and waiting.question
        answer = self._means.voice.answer(question, text, self.clock.now()) if question else None
        if waiting is None or answer is None:
            return self.run(text)
        told = [pursuit.number for pursuit in waiting.goals if pursuit.status != "open"]
        reported = len(waiting.effects)
        self._drive(waiting, answer)
        return outcome_of(waiting, told, reported)

    def start(self, request: Request) -> str:
        """Journal a request without acting on it, and return the id to `step` or `resume`."""
        run = self._begin(request)
        self._save(run)
        return run.id

    def step(self, run: str) -> Outcome:
        """Advance one tick."""
        stepped, self._stepped = self._stepped, None
        stepped = stepped if stepped is not None and stepped.id == run else self._load(run)
        outcome = self._drive(stepped, ticks=1)
        self._stepped = stepped
        return outcome

    def resume(self, run: str, answer: Any = NO_ANSWER) -> Outcome:
        """Go on with a run, in this process or a later one. `answer` is a text, an option, True or False."""
        return self._drive(self._load(run), answer)

    async def aresume(self, run: str, answer: Any = NO_ANSWER) -> Outcome:
        return await self._adrive(self._load(run), answer)

    def notify(self, run: str, request: Request) -> None:
        """Give a run a new percept or goal, from any thread. It is taken up at the next tick."""
        percept = percept_of(request, self.library, self._workflows, joining=True)
        with self._lock:
            if execution := self._active.get(run):
                execution.arrivals.append(percept)
                return
        with self._holding(self._load(run)) as execution:
            execution.run.record("notice", percept=percept)

    def outcome(self, run: str) -> Outcome:
        """Where a run stands."""
        return outcome_of(self._load(run))

    def fork(self, run: str, tick: int, *, avoid: Iterable[str] = ()) -> str:
        """A new run that shares this one's past up to `tick`. With `avoid`, it plans anew without those skills."""
        parent = self._load(run)
        avoided = [avoid] if isinstance(avoid, str) else list(avoid)
        if unknown := [name for name in avoided if name not in self.library]:
            raise InputError(f"There is no skill {unknown[0]!r} to avoid.")
        child = self._copy(history.up_to(parent, tick))
        child.record("forked", parent=parent.id, avoid=avoided)
        self._save(child)
        return child.id

    def rollback(self, run: str, tick: int = 0) -> Outcome:
        """Undo the effects made after `tick`, the latest first. The run then stands paused at that tick."""
        with self._holding(self._load(run)) as execution:
            history.roll_back(execution, tick)
        return outcome_of(execution.run)

    def replay(self, run: str) -> Outcome:
        """Think a run through again on its recorded results and answers. Nothing is called, stored or learned."""
        events = self._load(run).events
        first_plan = next((index for index, event in enumerate(events) if event.kind == "plan"), len(events))
        again = self._copy(events[:first_plan])
        verdicts = [event.data["approved"] for event in events if event.kind == "approval"]
        means = replace(
            self._means,
            caller=history.Recording(self.clock, events),
            approve=lambda call: verdicts.pop(0) if verdicts else None,
            save=lambda run: None,
        )
        stages = replace(
            self.stages,
            plan=history.RecordedPlans(events, self.stages.plan),
            reflect=lambda events, run: None,
        )
        history.play(Execution(again, means, inline=True), stages, events[first_plan:])
        return outcome_of(again)

    def teach(self, request: str, shown: Plan | Outcome) -> Habit:
        """Make a habit of a request, from the plan or the finished run that carries it out."""
        intents = self._means.voice.read(request, self.clock.now()).intents
        return self._learner().teach(intents, shown if isinstance(shown, Plan) else self._load(shown.run))

    def correct(self, run: str, meant: Request | None = None) -> Outcome | None:
        """Say that a run did the wrong thing. `meant` is run in its place and, if it succeeds, learned."""
        misread = self._load(run)
        self._learner().reject(misread)
        if meant is None:
            return None
        outcome = self.run(meant)
        self._learner().amend(misread, self._load(outcome.run))
        return outcome

    def subscribe(self, listener: Callable[[Event], object]) -> Callable[[], None]:
        """Call `listener` with each event once it is in the journal. Returns the function that stops this."""
        self._subscribers.append(listener)
        return lambda: self._subscribers.remove(listener)

    def as_skill(
        self, name: str = "delegate", description: str = "Hand a request to another agent."
    ) -> Skill:
        """This agent as a skill of another. It keeps its own approval policy; its questions are passed up."""

        def delegate(request: str, context: Context, answer: str = "") -> Any:
            if context.key not in self.journal:
                outcome = self._drive(self._begin(request, context.key or None))
            else:
                run = self._load(context.key)
                understood = (
                    run.question
                    and answer
                    and self._means.voice.answer(run.question, answer, self.clock.now())
                )
                outcome = self._drive(run, NO_ANSWER if understood in (None, "") else understood)
            context.note("delegated", run=outcome.run, status=outcome.status)
            if outcome.question:
                raise Unclear(outcome.reply, "answer")
            if outcome.status != "done":
                raise (Declined if outcome.status == "declined" else CogloopError)(outcome.reply)
            return outcome.value

        return skill(delegate, name=name, description=description, origin="agent")

    def table(self) -> Table:
        rows = []
        for name in dict.fromkeys([*self.library, *self.procedural.skills()]):
            found = self.library.get(name)
            estimate = self.procedural.estimate(name)
            evidence = estimate.successes + estimate.failures
            origin, effect, about = (
                (found.origin, found.effect, found.description) if found else ("elsewhere", False, "")
            )
            rows.append((name, origin, effect, estimate.mean, evidence, about))
        for habit in self.habits:
            about = "; ".join(map(str, habit.wordings))
            effect = any(found.effect for found in self.library.used_by(habit.plan))
            rows.append(
                (f"habit {habit.id}", habit.origin, effect, habit.estimate.mean, sum(habit.estimate), about)
            )
        columns = ("skill", "origin", "effect", "success", "evidence", "description")
        return Table((dict(zip(columns, row, strict=True)) for row in rows), "skills", columns)

    def _learner(self) -> Learning:
        if self._learning is None:
            raise InputError("This agent was made without learning.")
        return self._learning

    def _begin(self, request: Request, run_id: str | None = None) -> Run:
        percept = percept_of(request, self.library, self._workflows)
        run = Run(run_id or os.urandom(8).hex(), self.clock, self._means.limits.working_memory)
        run.record("notice", percept=percept)
        return run

    def _load(self, run_id: str) -> Run:
        events = self.journal.events(run_id)
        return Run(events[0].run, self.clock, self._means.limits.working_memory, events)

    def _copy(self, events: Sequence[Event]) -> Run:
        run_id = os.urandom(8).hex()
        run = Run(
            run_id, self.clock, self._means.limits.working_memory, (e._replace(run=run_id) for e in events)
        )
        run.saved = 0
        return run

    def _drive(
        self,
        run: Run,
        answer: Any = NO_ANSWER,
        ticks: int | None = None,
        loop: "AbstractEventLoop | None" = None,
    ) -> Outcome:
        if run.goals:
            check_resumable(run, self.library, self._workflows)
        with self._holding(run, loop, inline=ticks is not None) as execution:
            self._waiting = None
            if answer is not NO_ANSWER:
                value = answer_to(run, answer, self._means.voice)
                run.tick += 1  # a tick of its own, so that a fork at the question can answer otherwise
                run.record("answer", value=value)
            for _ in islice(cycle(run, self.stages, execution, self._means.limits), ticks):
                pass
            outcome = outcome_of(run)
            if outcome.status != "paused" and run.events[-1].kind != "outcome":
                run.record("outcome", status=outcome.status, reply=outcome.reply)
        self._waiting = run.id if outcome.question else None
        return outcome

    async def _adrive(self, run: Run, answer: Any = NO_ANSWER) -> Outcome:
        import asyncio

        loop = asyncio.get_running_loop()
        try:
            outcome: Outcome = await asyncio.wrap_future(
                in_background(lambda: self._drive(run, answer, loop=loop))
            )
        except asyncio.CancelledError:
            run.stopping = True
            raise
        return outcome

    @contextmanager
    def _holding(
        self, run: Run, loop: "AbstractEventLoop | None" = None, inline: bool = False
    ) -> Iterator[Execution]:
        """Sole charge of a run. However it ends, what happened is saved."""
        execution = Execution(run, self._means, loop, inline)
        with self._lock:
            if self._active.setdefault(run.id, execution) is not execution:
                raise CogloopError(f"Run {run.id} is already being advanced.")
            self._stepped = None
        try:
            with self.journal.exclusive(run.id):
                try:
                    yield execution
                except BaseException:
                    with suppress(CogloopError):
                        self._release(execution)
                    raise
                self._release(execution)
        finally:
            self._active.pop(run.id, None)

    def _release(self, execution: Execution) -> None:
        with self._lock:
            self._active[execution.run.id] = None
        execution.abandon()
        self._save(execution.run)
        self.procedural.save()

    def _save(self, run: Run) -> None:
        events = run.events[run.saved :]
        if not events:
            return
        self.journal.append(events, run.saved)
        run.saved += len(events)
        for listener in tuple(self._subscribers):
            for event in events:
                try:
                    listener(event)
                except Exception as error:
                    log.warning("A subscriber failed on the event %s: %r", event.kind, error)
