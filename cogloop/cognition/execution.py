"""Execute: carry a goal's plan one step further, and notice when it goes wrong."""

import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import replace
from functools import partial
from typing import Any

from cogloop.cognition import agenda
from cogloop.cognition import events as ev
from cogloop.cognition.goals import Goal, Percept, Pursuit, Step
from cogloop.cognition.guards import spent
from cogloop.cognition.monitoring import Monitor
from cogloop.cognition.permission import Permission
from cogloop.cognition.phrases import phrase
from cogloop.cognition.provenance import is_by_a_model
from cogloop.cognition.rehearsal import Rehearsal, may_act_again
from cogloop.cognition.run import Run
from cogloop.cognition.runtime import Runtime
from cogloop.errors import CogloopError
from cogloop.skills.caller import Return, explain, in_background
from cogloop.skills.evaluator import Adopt, Attain, Enquire, Evaluator, Invoke, Need, Steps
from cogloop.skills.notation import brief
from cogloop.skills.plan import Plan
from cogloop.skills.setback import Halt, Setback
from cogloop.skills.signals import Reply, Waiting
from cogloop.store.clock import SimulatedClock

LISTEN_SECONDS = 0.05
"""While calls are in flight, how often to look for new percepts and for a request to stop."""
SAME_MOMENT = 1e-6
"""Sleeping until a time can fall short of it by a rounding error."""

Notes = list[tuple[str, dict[str, Any]]]
Ended = tuple[int, Invoke, Return, Notes, float]
"""The goal's number, the call, how it ended, what it noted, and its seconds."""


class Interrupted(Exception):
    """Somebody has set the run's `interruption`."""


class Execution:
    """The calls of one run. Only the thread that drives the cycle touches the run."""

    def __init__(self, run: Run, runtime: Runtime, inline: bool = False) -> None:
        self.run = run
        self.runtime = runtime
        self.arrivals: deque[Percept] = deque()
        self._inline = inline or run.clock.simulated
        self._evaluator = Evaluator(runtime.library, run.results, run.has_gaps)
        self.monitor = Monitor(run, runtime)
        self._permission = Permission(run, runtime, self.monitor)
        self._flying: dict[str, Future[Ended]] = {}
        self._alone = True
        run.recount = runtime.interpreter.recount

    def wait_for_work(self, started: float) -> bool:
        """Block while there is nothing to do but wait for calls. False once the run can go no further."""
        run = self.run
        while True:
            if run.stopping:
                raise CogloopError(f"Run {run.id} was stopped, and can be resumed.")
            if run.interruption:
                raise Interrupted
            if run.inbox or self.arrivals or agenda.ready(run, self._can_advance):
                return True
            if agenda.is_unsettled(run):
                return True
            if run.busy and run.open and not run.question:
                run.clock.sleep(max(0.0, min(map(self._due, run.busy)) - run.clock.time()))
                return True
            if not self._flying or not run.open:
                return False
            self.runtime.save(run)
            if wait(self._flying.values(), LISTEN_SECONDS, FIRST_COMPLETED).done:
                return True
            if spent(run, self.runtime.limits, started):
                return True

    def collect(self) -> None:
        """Take in the percepts and the results that came since the last tick."""
        while self.arrivals:
            self.run.record(ev.Noticed(self.arrivals.popleft()))
        if self.run.busy:
            now = self.run.clock.time() + SAME_MOMENT
            for module in sorted(
                (module for module in self.run.busy if self._due(module) <= now), key=self._due
            ):
                self.run.record(ev.Finished(module))
        if self._flying:
            for path in [path for path, future in self._flying.items() if future.done()]:
                self._record(*self._flying.pop(path).result())

    def _due(self, module: str) -> float:
        return self.run.busy[module][1].until or 0.0

    def abandon(self) -> None:
        """Keep what has come in. An effect that is still running can no longer be watched."""
        self.collect()
        for path in self._flying:
            step = self.run.calls[path]
            if step.effect:
                self.run.record(ev.Doubted(step.goal.number, path, step.skill))
        self._flying.clear()

    def land(self) -> list[Waiting]:
        """Wait for the calls in flight, and keep their results. Returns those that wait for another agent."""
        ended = {path: future.exception() for path, future in self._flying.items()}
        waiting = {path: error for path, error in ended.items() if isinstance(error, Waiting)}
        self._flying = {path: future for path, future in self._flying.items() if path not in waiting}
        self.collect()
        return list(waiting.values())

    def choose_focus(self) -> Pursuit | None:
        run = self.run
        ready = agenda.ready(run, self._can_advance)
        if not ready:
            return None
        focus, last = ready[0], run.focus
        self._alone = len(ready) == 1
        if focus is not last:
            interrupts = (
                last is not None and last.root.status == "open" and focus.root.urgent > last.root.urgent
            )
            run.record(ev.Focused(focus.number, interrupts))
        return focus

    def advance(self, pursuit: Pursuit) -> None:
        needs = self._needs(pursuit)
        self._alone = self._alone and len(needs) == 1
        for need in needs:
            if self._can_start(need):
                self._start(need, pursuit)
        if pursuit.plan is not None:
            self._needs(pursuit)
        if pursuit.ending is not None:
            self._conclude(pursuit, *pursuit.ending)

    def _can_advance(self, pursuit: Pursuit) -> bool:
        if pursuit.plan is None:
            return not pursuit.waits_for_modules
        return any(map(self._can_start, self._needs(pursuit))) or pursuit.ending is not None

    def _needs(self, pursuit: Pursuit) -> Sequence[Need]:
        """What the plan waits for. If it has come to its end, that is noted in `pursuit.ending`."""
        if pursuit.plan is None or pursuit.ending is not None:
            return ()
        if pursuit.evaluation is None:
            pursuit.evaluation = self._evaluate(pursuit, pursuit.plan)
        try:
            needs = next(pursuit.evaluation)
        except StopIteration as end:
            pursuit.ending = (end.value, None)
        except Halt as halt:
            pursuit.ending = (None, halt.setback)
        except Exception as error:
            pursuit.ending = (None, Setback("fault", explain(error)))
        else:
            for need in needs:
                if type(need) is Adopt and need.key in self.run.subgoals:
                    self.run.subgoals[need.key].names = need.names
            return needs
        return ()

    def _evaluate(self, pursuit: Pursuit, plan: Plan) -> Steps:
        run, library, key = self.run, self.runtime.library, f"{pursuit.number}/{pursuit.attempt}"
        intent = pursuit.goal.intent
        # A model that leads sees each result before it goes on, and a request of format 1 has no `said_at`.
        rehearses = intent and intent.said_at and not pursuit.rounds and may_act_again(plan, library)
        if rehearses and not any(step.effect for step in pursuit.root.steps):
            rehearsal = Rehearsal(library, run.results, run.has_gaps)
            pursuit.forecast = yield from rehearsal.forecast(plan, pursuit.known(), key)
        return (yield from self._evaluator.steps(plan, pursuit.known(), key))

    def _can_start(self, need: Need) -> bool:
        if isinstance(need, Invoke):
            if need.skill.needs and self.monitor.must_wait(need, bool(self._flying or self.run.busy)):
                return False
            busy = need.key in self._flying or len(self._flying) >= self.runtime.limits.concurrency
            return not (
                busy or need.skill.module in self.run.busy or (need.skill.effect and self.run.question)
            )
        if isinstance(need, Adopt):
            return need.key not in self.run.subgoals
        return isinstance(need, Attain) or self.run.question is None

    def _start(self, need: Need, pursuit: Pursuit) -> None:
        run = self.run
        if isinstance(need, Invoke):
            if call := self._permission.clear(need, pursuit):
                self._call(call, pursuit)
        elif isinstance(need, Attain):
            self.monitor.attain(need, pursuit)
        elif isinstance(need, Enquire):
            question = need.question
            if question.options and not need.key.endswith("?"):  # a skill's own question names its options
                question = self.runtime.interpreter.naming_options(question, run.language)
            run.record(ev.Asked(pursuit.number, need.key, question))
        else:
            goal = Goal(need.node.description, need.node.ways, context=pursuit.goal.context)
            run.record(ev.SubgoalAdopted(pursuit.number, need.key, goal))
            run.subgoals[need.key].names = need.names

    def _call(self, call: Invoke, pursuit: Pursuit) -> None:
        run, skill, runtime = self.run, call.skill, self.runtime
        arguments = call.arguments
        if pursuit.operates_at(call.key):  # the state is known from its changes
            arguments = arguments.copy()
            del arguments["state"]
        key = self._permission.key(call, pursuit) if skill.effect or skill.context_parameter else ""
        if runtime.profile.cycle_seconds and run.clock.simulated:
            run.clock.sleep(runtime.profile.cycle_seconds)
        run.record(ev.Called(pursuit.number, call.key, skill.name, arguments, key, skill.effect))
        runtime.save(run)  # one commit holds the last result and this call
        perform = partial(self._perform_marked, run.calls[call.key]) if skill.effect else self._perform
        if skill.module and run.clock.simulated:
            began = run.clock.time()
            self._record(*perform(pursuit.number, call, key), began)
        elif self._inline or (self._alone and not self._flying and runtime.limits.seconds is None):
            self._record(*perform(pursuit.number, call, key))
        else:
            self._flying[call.key] = in_background(partial(perform, pursuit.number, call, key))

    def _perform_marked(self, step: Step, goal: int, call: Invoke, key: str) -> Ended:
        with self.runtime.attempts.marking(step.key, step.tick):
            return self._perform(goal, call, key)

    def _perform(self, goal: int, call: Invoke, key: str) -> Ended:
        notes: Notes = []
        context = self.runtime.context(self.run, key, lambda kind, /, **data: notes.append((kind, data)))
        context.past = call.past
        started = time.perf_counter_ns()
        if is_by_a_model(call, self.run.goals[goal]):
            with self.runtime.provenance.handing_on(self.run):
                ending = self.runtime.caller(replace(call, by_model=True), context, self.run.loop)
        else:
            ending = self.runtime.caller(call, context, self.run.loop)
        return goal, call, ending, notes, (time.perf_counter_ns() - started) // 1000 / 1e6

    def _record(
        self,
        goal: int,
        call: Invoke,
        ending: Return,
        notes: Notes,
        seconds: float,
        began: float | None = None,
    ) -> None:
        """`began` is when a module took up the call. The clock goes back there, as the cycle did not wait."""
        run = self.run
        for kind, data in notes:
            run.note(kind, **data)
            if kind == "delegated" and data.get("effects") and ending.problem is None:
                ending.happened = True
        if ending.in_doubt:
            assert isinstance(ending.problem, Setback)
            error = None if ending.timed_out else ending.problem.reason
            run.record(ev.Doubted(goal, call.key, call.skill.name, ending.timed_out, error))
            self.runtime.save(run)
            return
        returned = ev.Returned(
            goal, call.key, call.skill.name, ending.value, seconds, ending.problem, (), ending.happened
        )
        if began is not None and ending.problem is None:
            assert isinstance(run.clock, SimulatedClock)
            returned.module, returned.until = call.skill.module, run.clock.time()
            run.clock.set(began)
        if call.skill.gives or call.skill.removes or self.runtime.senses:
            self.monitor.record(returned, call)
        else:
            run.record(returned)
        if ending.happened:
            self.runtime.save(run)

    def _conclude(self, pursuit: Pursuit, value: Any, setback: Setback | None) -> None:
        run = self.run
        if setback is None and pursuit.rounds and (calls := pursuit.rounds[-1].message.calls):
            run.record(
                ev.Gathered(pursuit.number, {call.id: each for call, each in zip(calls, value, strict=True)})
            )
            return
        setback = setback or self.monitor.unmet(pursuit) or self._verify(pursuit, value)
        if setback is None:
            closed = ev.Closed(pursuit.number, "done", None if pursuit.goal.workflow else value)
            if pursuit.parent is None:
                reply = self._reply(pursuit, value)
                closed.reply, closed.sources = reply.text, reply.sources
            run.record(closed)
        elif setback.cause == "refused":
            agenda.end(run, pursuit, "declined", setback.reason, cause="refused")
        else:
            run.record(ev.Surprised(pursuit.number, setback))

    def _reply(self, pursuit: Pursuit, value: Any) -> Reply:
        run, goal = self.run, pursuit.goal
        if pursuit.rounds:
            results = [result for past in pursuit.rounds for result in (past.results or {}).values()]
            sources = (source for result in results if isinstance(result, Reply) for source in result.sources)
            return Reply(pursuit.rounds[-1].message.content, tuple(dict.fromkeys(sources)))
        if goal.intent is not None:
            effects = [step for step in run.effects if step.goal.root is pursuit]
            return self.runtime.interpreter.tell(goal.intent, value, effects, run.language)
        if isinstance(value, Reply | str):
            return value if isinstance(value, Reply) else Reply(value)
        done = phrase(run.language, "done", goal=goal.description)
        return Reply(done if value is None or goal.workflow else f"{done} {brief(value, 200)}")

    def _verify(self, pursuit: Pursuit, value: Any) -> Setback | None:
        test = pursuit.goal.verify
        try:
            if test is None or self._evaluator.value(test, {**pursuit.known(), "result": value}):
                return None
        except Exception as error:
            return Setback("unverified", explain(error))
        return Setback("unverified", "the result does not meet the goal")
