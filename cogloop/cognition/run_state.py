"""Where a run stands, and how each kind of event changes that."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, get_type_hints

from cogloop.cognition import events as ev
from cogloop.cognition.goals import Goal, Percept, Pursuit, Round, Step
from cogloop.cognition.notes import Searched
from cogloop.cognition.phrases import phrase
from cogloop.memory.working import WorkingMemory
from cogloop.skills.setback import Setback
from cogloop.skills.typecheck import same

SURPRISE_PRIORITY = 100.0


class RunState:
    """A method `_on_…` is applied to the events of the class that it takes. Other events change nothing."""

    def __init__(self, capacity: int) -> None:
        self.events: list[ev.RunEvent] = []
        self.working = WorkingMemory(capacity)
        self.queued: ev.Queued | None = None
        self.forgotten = False
        self._reset()

    def _apply(self, event: ev.RunEvent) -> None:
        if fold := _FOLDS.get(type(event)):
            fold(self, event)

    def _reset(self) -> None:
        self.request = ""
        self.language = "en"
        self.inbox: list[Percept] = []
        self.unheard = ""
        """The guard that stopped the run before it could take up a percept."""
        self.cancelled: ev.Cancelled | None = None
        self.compensated: ev.Compensated | None = None
        self.expires: float | None = None
        self.goals: list[Pursuit] = []
        self.open: list[Pursuit] = []
        self.subgoals: dict[str, Pursuit] = {}
        self.focus: Pursuit | None = None
        self.calls: dict[str, Step] = {}
        """The calls that have started and not ended, by their path in a plan."""
        self.busy: dict[str, tuple[Step, ev.Returned]] = {}
        """The modules that are at work, each with the result that it will give."""
        self.results: dict[str, Any] = {}
        self.keys: dict[str, str] = {}
        self.effects: list[Step] = []
        self.holds: set[str] = set()
        self.states_met: set[int] = set()
        """The hash of each set of conditions that has held."""
        self.longest_plan = 0
        """The most steps that a search has planned."""
        self.avoided: set[str] = set()
        self.asked: ev.Asked | None = None
        """The question that is open."""
        self.answered: dict[str, ev.Asked] = {}
        self.edits: dict[str, Mapping[str, Any]] = {}
        """The arguments that an approver changed, by the path of the question."""
        self.rolling_back_to: int | None = None
        self.undoing: ev.UndoBegun | None = None
        """The compensation that has started and not ended."""
        self.working.clear()

    def _on_noticed(self, event: ev.Noticed) -> None:
        self.cancelled = None
        self._notice(event.percept)

    def _notice(self, percept: Percept) -> None:
        self.request = self.request or percept.text or "; ".join(goal.description for goal in percept.goals)
        self.inbox.append(percept)
        self.inbox.sort(key=lambda waiting: -waiting.priority)

    def _on_appraised(self, event: ev.Appraised) -> None:
        self.inbox.pop(0)
        self.language = event.language
        adopted = [self._adopt(goal) for goal in event.goals]
        named = {pursuit.goal.name: pursuit for pursuit in self.goals if pursuit.goal.name}
        for pursuit in adopted:
            wanted = (*pursuit.goal.follows, *pursuit.goal.after)
            pursuit.awaits = {name: named[name] for name in wanted if name in named}
            self.holds.update(pursuit.goal.given)
        for pursuit in adopted:
            pursuit.lend_rank()

    def _on_subgoal_adopted(self, event: ev.SubgoalAdopted) -> None:
        self.subgoals[event.path] = self._adopt(event.goal, self.goals[event.parent], event.path)

    def _adopt(self, goal: Goal, parent: Pursuit | None = None, path: str = "") -> Pursuit:
        pursuit = Pursuit(len(self.goals), goal, parent, path)
        self.goals.append(pursuit)
        self.open.append(pursuit)
        return pursuit

    def _on_focused(self, event: ev.Focused) -> None:
        self.focus = self.goals[event.goal]

    def _on_planned(self, event: ev.Planned) -> None:
        pursuit = self.goals[event.goal]
        pursuit.drop_plan()
        pursuit.plan, pursuit.rung = event.plan, event.rung
        pursuit.has_rivals = len(event.considered) > 1
        pursuit.attempt += 1
        pursuit.root.replanned |= pursuit.attempt > 1
        if event.message is not None:
            pursuit.rounds.append(Round(event.message, event.plan, pursuit.attempt))

    def _on_gathered(self, event: ev.Gathered) -> None:
        pursuit = self.goals[event.goal]
        pursuit.rounds[-1].results = event.results
        pursuit.drop_plan()

    def _on_called(self, event: ev.Called) -> None:
        pursuit, path, key = self.goals[event.goal], event.path, event.key
        step = Step(
            event.skill, event.arguments, event.effect, key, path, pursuit, pursuit.attempt, event.tick
        )
        step.repeated = path in self.calls
        self.calls[path] = step
        if key:
            self.keys[path.rstrip("+")] = key
            pursuit.root.failures = [failed for failed in pursuit.root.failures if failed.key != key]
        if not pursuit.operates_at(path):
            pursuit.root.steps.append(step)
        elif event.effect:
            step.arguments = {"state": pursuit.state, **event.arguments}

    def _on_doubted(self, event: ev.Doubted) -> None:
        step = self.calls[event.path]
        step.overdue, step.timed_out, step.error = event.error is None, event.timed_out, event.error

    def _on_returned(self, event: ev.Returned) -> None:
        step = self.calls.pop(event.path)
        step.ended, step.result, step.problem, step.happened = (
            True,
            event.value,
            event.problem,
            event.happened,
        )
        pursuit = step.goal
        if event.happened:
            step.effect = True  # of another agent, this is known only afterwards
            self.effects.append(step)
        if event.problem is not None:
            self.results[event.path] = event.problem
            if step.key and not event.happened:
                pursuit.root.failures.append(step)
            return
        if pursuit.has_rivals and pursuit.operates_at(step.path):
            pursuit.chosen.add(step.skill)
        if event.module is None:
            self._take_in(step, event)
        else:
            self.busy[event.module] = (step, event)
            if pursuit.operates_at(step.path):  # other operations may start meanwhile
                pursuit.drop_plan()

    def _on_finished(self, event: ev.Finished) -> None:
        self._take_in(*self.busy.pop(event.module))
        for pursuit in self.open:
            pursuit.waits_for_modules = False

    def _take_in(self, step: Step, event: ev.Returned) -> None:
        pursuit = step.goal
        if pursuit.operates_at(step.path):
            pursuit.operate(step.skill, event.value)
        else:
            self.results[event.path] = event.value
            self.working.attend(event.value)
            step.gives = event.gives
            is_new_state = (event.gives or event.removes) and self._believe(event.gives, event.removes)
            if (pursuit.root.fruitless or pursuit.strikes) and (is_new_state or _is_news(step)):
                pursuit.make_progress(step.skill)

    def _believe(self, found: Iterable[str], lost: Iterable[str]) -> bool:
        """Change the conditions that hold. True if the run has not been in that state before."""
        self.holds.difference_update(lost)
        self.holds.update(found)
        state = hash(frozenset(self.holds))
        is_new = state not in self.states_met
        self.states_met.add(state)
        return is_new

    def _on_attained(self, event: ev.Attained) -> None:
        self.results[event.path] = None
        self._believe(event.gives, event.removes)

    def _on_sensed(self, event: ev.Sensed) -> None:
        if self._believe(event.found, event.lost) and event.skill and self.focus:
            self.focus.make_progress(event.skill)

    def _on_searched(self, event: Searched) -> None:
        self.longest_plan = max(self.longest_plan, event.steps)

    def _on_settled(self, event: ev.Settled) -> None:
        self.results[event.path] = event.value
        if event.reused is not None:
            pursuit = self.goals[event.goal]
            step = pursuit.root.steps[event.reused]
            step.goal, step.attempt = pursuit, pursuit.attempt

    def _on_surprised(self, event: ev.Surprised) -> None:
        pursuit, setback = self.goals[event.goal], event.setback
        assert pursuit.plan is not None
        pursuit.setbacks.append((pursuit.plan, setback))
        pursuit.strikes[setback.skill] = pursuit.strikes.get(setback.skill, 0) + 1
        pursuit.root.fruitless += 1
        pursuit.failed_attempt = pursuit.attempt
        pursuit.drop_plan()
        if setback.cause in ("changed", "mismatch", "unverified"):
            self._believe(setback.found, setback.lost)
            for step in pursuit.root.steps:
                step.stale = step.stale or not step.effect or not set(step.gives).isdisjoint(setback.lost)
        data = {"goal": pursuit.goal.description, "skill": setback.skill, "cause": setback.cause}
        self._notice(Percept("surprise", setback.reason, data, SURPRISE_PRIORITY))

    def _on_asked(self, event: ev.Asked) -> None:
        self.asked, self.expires = event, None
        self.results.pop(event.path, None)  # an answer lapses when its question is put again

    def _on_answered(self, event: ev.Answered) -> None:
        asked, self.asked = self.asked, None
        assert asked is not None
        self.results[asked.path], self.answered[asked.path] = event.value, asked
        for path, fingerprint, preview, at in asked.others:
            shown = replace(asked, path=path, fingerprint=fingerprint, preview=preview, shown_at=at)
            self.results[path], self.answered[path] = event.value, shown
        if event.arguments:
            self.edits[asked.path] = {**self.edits.get(asked.path, {}), **event.arguments}

    def _on_closed(self, event: ev.Closed) -> None:
        pursuit = self.goals[event.goal]
        value = pursuit.state if event.status == "done" and pursuit.goal.workflow else event.value
        pursuit.status, pursuit.value = event.status, value
        pursuit.reply, pursuit.sources = event.reply or "", event.sources or ()
        pursuit.evaluation = None
        self.open.remove(pursuit)
        if self.asked and (self.asked.goal == event.goal or not self.open):
            self.asked = None
        if pursuit.parent:
            setback = Setback(event.cause or "fault", pursuit.reply)
            self.results[pursuit.path] = value if event.status == "done" else setback
        else:
            self.working.clear()
            self.working.attend(value)

    def _on_stopped(self, event: ev.Stopped) -> None:
        if any(percept.kind != "surprise" for percept in self.inbox):
            self.unheard = event.guard
        self.inbox.clear()

    def _on_queued(self, event: ev.Queued) -> None:
        self.queued = event

    def _on_cancelled(self, event: ev.Cancelled) -> None:
        self.cancelled, self.asked = event, None
        self.inbox.clear()

    def _on_forked(self, event: ev.Forked) -> None:
        self.queued = None
        self.avoided.update(event.avoid)
        for step in self.effects:
            step.key = ""  # they belong to the run that made them, which alone can undo them
        for pursuit in reversed(self.open if event.avoid else []):
            if pursuit.parent:
                pursuit.status = "dropped"
                self.open.remove(pursuit)
            pursuit.drop_plan()
            self.asked = None

    def _on_undo_begun(self, event: ev.UndoBegun) -> None:
        self.undoing, self.rolling_back_to, self.asked = event, event.to, None

    def _on_undone(self, event: ev.Undone) -> None:
        self.undoing = None
        self.effects = [step for step in self.effects if step.key != event.key]

    def _on_compensated(self, event: ev.Compensated) -> None:
        self.compensated, self.rolling_back_to = event, None

    def _on_concluded(self, event: ev.Concluded) -> None:
        self.expires = event.expires

    def _on_undo_failed(self, event: ev.UndoFailed) -> None:
        self.undoing = self.rolling_back_to = None

    def _on_rewound(self, event: ev.Rewound) -> None:
        self._reset()
        for earlier in self.events:
            if earlier is event:
                break
            if earlier.tick <= event.to:
                self._apply(earlier)
        if self.forgotten:
            self._on_forgotten(ev.Redacted())

    def _on_forgotten(self, event: ev.Redacted) -> None:
        for pursuit in self.open:
            pursuit.status, pursuit.reply = "declined", phrase(self.language, "forgotten")
        self.forgotten, self.asked, self.rolling_back_to = True, None, None
        self.open.clear()
        self.inbox.clear()


_FOLDS: dict[type, Callable[[RunState, Any], None]] = {
    get_type_hints(fold)["event"]: fold for name, fold in vars(RunState).items() if name.startswith("_on_")
}


def _is_news(step: Step) -> bool:
    return not any(
        other.skill == step.skill
        and other.ended
        and other.problem is None
        and same(other.arguments, step.arguments)
        for other in step.goal.root.steps
        if other is not step
    )
