"""A run is the fold of its events: recording one is the only way to change it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from cogloop.cognition.goals import Goal, Percept, Pursuit, Status, Step
from cogloop.cognition.state import Changes, changed, changed_fields
from cogloop.memory.working import WorkingMemory
from cogloop.skills.evaluator import Cause, Setback
from cogloop.skills.plan import Plan
from cogloop.skills.signals import Question
from cogloop.store.clock import Clock
from cogloop.store.journal import Event

SURPRISE_PRIORITY = 100.0


class Run:
    def __init__(self, run_id: str, clock: Clock, capacity: int = 7, events: Iterable[Event] = ()) -> None:
        self.id = run_id
        self.clock = clock
        self.tick = 0
        self.stopping = False
        self.has_gaps = False
        """It was loaded, and one of its values could not be stored."""
        self.events: list[Event] = []
        self.working = WorkingMemory(capacity)
        self._reset()
        for event in events:
            self.tick = event.tick
            self.events.append(event)
            self._apply(event)
        self.saved = len(self.events)

    def record(self, kind: str, /, **data: Any) -> None:
        # Twice as fast as Event(...), and a tick makes three.
        self.events.append(tuple.__new__(Event, (self.id, self.tick, kind, self.clock.time(), data)))
        if fold := _FOLDS.get(kind):
            fold(self, **data)

    def note(self, kind: str, /, **data: Any) -> None:
        """Record something that does not change the run, such as a model call or a vote."""
        self.record(f"note {kind}" if kind in _FOLDS else kind, **data)

    def _apply(self, event: Event) -> None:
        if fold := _FOLDS.get(event.kind):
            fold(self, **event.data)

    def _reset(self) -> None:
        self.request = ""
        self.language = "en"
        self.inbox: list[Percept] = []
        self.unheard = ""
        """The guard that stopped the run before it could take up a percept."""
        self.goals: list[Pursuit] = []
        self.open: list[Pursuit] = []
        self.subgoals: dict[str, Pursuit] = {}
        self.focus: Pursuit | None = None
        self.calls: dict[str, Step] = {}
        """The calls that have started and not ended, by their path in a plan."""
        self.results: dict[str, Any] = {}
        self.keys: dict[str, str] = {}
        self.effects: list[Step] = []
        self.holds: set[str] = set()
        self.avoided: set[str] = set()
        self.question: Question | None = None
        self.question_path = ""
        self.working.clear()

    def _on_notice(self, percept: Percept) -> None:
        self.request = self.request or percept.text or "; ".join(goal.description for goal in percept.goals)
        self.inbox.append(percept)
        self.inbox.sort(key=lambda waiting: -waiting.priority)

    def _on_appraisal(self, goals: Sequence[Goal], language: str, **_: Any) -> None:
        self.inbox.pop(0)
        self.language = language
        adopted = [self._adopt(goal) for goal in goals]
        named = {pursuit.goal.name: pursuit for pursuit in self.goals if pursuit.goal.name}
        for pursuit in adopted:
            wanted = (*pursuit.goal.follows, *pursuit.goal.after)
            pursuit.awaits = {name: named[name] for name in wanted if name in named}
            self.holds.update(pursuit.goal.given)
        for pursuit in adopted:
            _lend_rank(pursuit)

    def _on_subgoal(self, parent: int, path: str, goal: Goal) -> None:
        self.subgoals[path] = self._adopt(goal, self.goals[parent], path)

    def _adopt(self, goal: Goal, parent: Pursuit | None = None, path: str = "") -> Pursuit:
        pursuit = Pursuit(len(self.goals), goal, parent, path)
        self.goals.append(pursuit)
        self.open.append(pursuit)
        return pursuit

    def _on_focus(self, goal: int, **_: Any) -> None:
        self.focus = self.goals[goal]

    def _on_plan(self, goal: int, plan: Plan, rung: str, **_: Any) -> None:
        pursuit = self.goals[goal]
        pursuit.drop_plan()
        pursuit.plan, pursuit.rung = plan, rung
        pursuit.attempt += 1
        pursuit.root.replanned |= pursuit.attempt > 1

    def _on_call(
        self,
        goal: int,
        path: str,
        skill: str,
        arguments: dict[str, Any],
        key: str = "",
        effect: bool = False,
        **_: Any,
    ) -> None:
        pursuit = self.goals[goal]
        step = Step(skill, arguments, effect, key, path, pursuit, pursuit.attempt, self.events[-1].tick)
        self.calls[path] = step
        if key:
            self.keys[path.rstrip("+")] = key
            pursuit.root.failures = [failed for failed in pursuit.root.failures if failed.key != key]
        if not pursuit.goal.workflow:
            pursuit.root.steps.append(step)
        elif effect:
            step.arguments = {"state": pursuit.state, **arguments}

    def _on_overdue(self, path: str, timed_out: bool = False, **_: Any) -> None:
        self.calls[path].overdue, self.calls[path].timed_out = True, timed_out

    def _on_result(
        self,
        path: str,
        value: Any = None,
        problem: Any = None,
        happened: bool = False,
        gives: Sequence[str] = (),
        **_: Any,
    ) -> None:
        step = self.calls.pop(path)
        step.ended, step.result, step.problem, step.happened = True, value, problem, happened
        pursuit = step.goal
        if happened:
            step.effect = True  # of another agent, this is known only afterwards
            self.effects.append(step)
        if problem is not None:
            self.results[path] = problem
            if step.key and not happened:
                pursuit.root.failures.append(step)
        elif pursuit.goal.workflow:
            _operate(pursuit, step.skill, value)
        else:
            self.results[path] = value
            self.working.attend(value)
            self.holds.update(gives)
            step.gives = gives
            if (pursuit.root.fruitless or pursuit.strikes) and _is_news(step):
                pursuit.root.fruitless = 0
                pursuit.strikes.pop(step.skill, None)

    def _on_settled(self, goal: int, path: str, value: Any, reused: int | None = None, **_: Any) -> None:
        """A step has its result with no call: one made earlier is reused, or the call was ruled out."""
        self.results[path] = value
        if reused is not None:
            pursuit = self.goals[goal]
            step = pursuit.root.steps[reused]
            step.goal, step.attempt = pursuit, pursuit.attempt

    def _on_surprise(self, goal: int, setback: Setback) -> None:
        pursuit = self.goals[goal]
        assert pursuit.plan is not None
        pursuit.setbacks.append((pursuit.plan, setback))
        pursuit.strikes[setback.skill] = pursuit.strikes.get(setback.skill, 0) + 1
        pursuit.root.fruitless += 1
        pursuit.failed_attempt = pursuit.attempt
        pursuit.drop_plan()
        if setback.cause in ("changed", "mismatch", "unverified"):
            self.holds.difference_update(setback.lost)
            for step in pursuit.root.steps:
                step.stale = step.stale or not step.effect or not set(step.gives).isdisjoint(setback.lost)
        data = {"goal": pursuit.goal.description, "skill": setback.skill, "cause": setback.cause}
        self._on_notice(Percept("surprise", setback.reason, data, SURPRISE_PRIORITY))

    def _on_question(self, path: str, question: Question, **_: Any) -> None:
        self.question, self.question_path = question, path

    def _on_answer(self, value: Any) -> None:
        self.results[self.question_path] = value
        self.question = None

    def _on_closed(
        self,
        goal: int,
        status: Status,
        value: Any = None,
        reply: str = "",
        sources: Sequence[str] = (),
        cause: Cause = "fault",
        **_: Any,
    ) -> None:
        pursuit = self.goals[goal]
        if status == "done" and pursuit.goal.workflow:
            value = pursuit.state
        pursuit.status, pursuit.value, pursuit.reply, pursuit.sources = status, value, reply, sources
        pursuit.evaluation = None
        self.open.remove(pursuit)
        if self.question_path.startswith(f"{goal}/") or not self.open:
            self.question = None
        if pursuit.parent:
            self.results[pursuit.path] = value if status == "done" else Setback(cause, reply)
        else:
            self.working.clear()
            self.working.attend(value)

    def _on_stopped(self, guard: str) -> None:
        if any(percept.kind != "surprise" for percept in self.inbox):
            self.unheard = guard
        self.inbox.clear()

    def _on_forked(self, avoid: Sequence[str], **_: Any) -> None:
        self.avoided.update(avoid)
        for step in self.effects:
            step.key = ""  # they belong to the run that made them, which alone can undo them
        for pursuit in reversed(self.open if avoid else []):
            if pursuit.parent:
                pursuit.status = "dropped"
                self.open.remove(pursuit)
            pursuit.drop_plan()
            self.question = None

    def _on_undone(self, key: str, **_: Any) -> None:
        self.effects = [step for step in self.effects if step.key != key]

    def _on_rewound(self, tick: int, **_: Any) -> None:
        everything = self.events
        self.events = []
        self._reset()
        for event in everything[:-1]:
            if event.tick <= tick:
                self.events.append(event)
                self._apply(event)
        self.events = everything


_FOLDS: dict[str, Callable[..., None]] = {
    name.removeprefix("_on_"): fold for name, fold in vars(Run).items() if name.startswith("_on_")
}


def _lend_rank(pursuit: Pursuit) -> None:
    """What an urgent or important goal waits for is as urgent and important."""
    for other in pursuit.awaits.values():
        if (other.urgent, other.priority) < (pursuit.urgent, pursuit.priority):
            other.urgent, other.priority = pursuit.urgent, pursuit.priority
            _lend_rank(other)


def _is_news(step: Step) -> bool:
    return not any(
        other.skill == step.skill
        and other.ended
        and other.problem is None
        and same(other.arguments, step.arguments)
        for other in step.goal.root.steps
        if other is not step
    )


def _operate(pursuit: Pursuit, operation: str, changes: Changes) -> None:
    pursuit.operation = operation
    pursuit.drop_plan()
    if not (changes.replaced or changes.extended):
        pursuit.idle[operation] = pursuit.idle.get(operation, 0) + 1
        return
    pursuit.fruitless = 0
    pursuit.idle.clear()
    pursuit.strikes.pop(operation, None)
    if isinstance(pursuit.state, dict):  # its class is not known to this process, which only reads the run
        pursuit.state = changed_fields(dict(pursuit.state), changes)
        return
    earlier = pursuit.earlier_states
    earlier.append(pursuit.state.__dict__)
    pursuit.state = changed(pursuit.state, changes)
    pursuit.revisits = (
        pursuit.revisits + 1 if not changes.extended and pursuit.state.__dict__ in earlier else 0
    )


def same(left: Any, right: Any) -> bool:
    """Equality that tolerates values, such as arrays, whose comparison has no single answer."""
    try:
        return bool(left == right)
    except ValueError:
        return False
