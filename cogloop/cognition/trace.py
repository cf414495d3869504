"""A run's events, told tick by tick and stage by stage."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from cogloop.cognition import events as ev
from cogloop.cognition import notes
from cogloop.cognition.state import Changes
from cogloop.skills.notation import brief, clipped, show
from cogloop.skills.setback import Setback
from cogloop.skills.signals import Interlude
from cogloop.text.display import RowTable, Tabular

STAGES = ("perceive", "evaluate", "plan", "execute", "learn")


class TraceLine(NamedTuple):
    tick: int
    stage: str
    text: str
    kind: str


class Trace(tuple[ev.RunEvent, ...], Tabular):
    """The events of a run. Printed, it shows no ids or durations, so equal runs print alike."""

    def lines(self) -> Iterator[TraceLine]:
        goals: list[str] = []
        for event in self:
            if isinstance(event, ev.Appraised):
                goals += [goal.description for goal in event.goals]
            elif isinstance(event, ev.SubgoalAdopted):
                goals.append(event.goal.description)
            elif isinstance(event, ev.Rewound):
                del goals[event.goals :]
            for stage, text in _told(event, goals):
                yield TraceLine(event.tick, stage, " ".join(text.split()), event.kind)

    def table(self) -> RowTable:
        return RowTable([line._asdict() for line in self.lines()], "trace")

    def timeline(self) -> RowTable:
        """What each module did, from `start` to `end` in seconds of the run. The `cycle` picks the steps."""
        rows, started = [], {}

        def add(module: str, skill: str, start: float, end: float) -> None:
            if end > start:
                rows.append({"module": module, "skill": skill, "start": start - zero, "end": end - zero})

        zero = self[0].at if self else 0.0
        for before, event in pairwise(self):
            if isinstance(event, ev.Called):
                add("cycle", event.skill, before.at, event.at)
                started[event.path] = event.at
            elif isinstance(event, ev.Returned):
                add(event.module or "skills", event.skill, started[event.path], event.until or event.at)
        return RowTable(rows, "timeline")

    def __str__(self) -> str:
        return "\n".join(f"{line.tick:>3} {line.stage:<8} {line.text}" for line in self.lines())

    __repr__ = __str__


def _told(event: ev.RunEvent, goals: list[str]) -> list[tuple[str, str]]:  # noqa: C901 (a case for each kind)
    match event:
        case ev.Noticed() | ev.Concluded() | ev.UndoBegun() | ev.Gathered():
            return []
        case ev.Perceived(source, text, mentions):
            said = f"{source}: {text}" if text else source
            return [("perceive", line) for line in (said, *map(_mention, mentions))]
        case ev.Answered(value, arguments):
            edits = f", with {_listed(arguments)}" if arguments else ""
            return [("perceive", f"the user answers {brief(value)}{edits}")]
        case ev.Appraised(need, new):
            return [("evaluate", f"need: {need}"), *(("evaluate", f"new goal: {g.description}") for g in new)]
        case ev.SubgoalAdopted():
            return [("execute", f"new sub-goal: {goals[-1]}")]
        case ev.Focused(goal, interrupts):
            return [("evaluate", f"{'interrupt for' if interrupts else 'attend to'}: {goals[goal]}")]
        case ev.Planned(_, plan, rung, considered):
            rivals = [("plan", f"rather than {_rated(way)}") for way in considered[1:]]
            return [
                ("plan", f"by {rung}: {_rated(considered[0]) if rivals else clipped(show(plan))}"),
                *rivals,
            ]
        case ev.Called(skill=skill, arguments=arguments, effect=effect):
            return [("execute", f"{'effect' if effect else 'call'} {skill}({_listed(arguments)})")]
        case ev.Returned(module=str(module), until=float(until)):
            return [
                (
                    "execute",
                    f"{event.skill} → {_result(event.value)}, by {module} in {until - event.at:.3f} s",
                )
            ]
        case ev.Finished(module):
            return [("perceive", f"{module} has finished")]
        case notes.Rewarded(amount):
            return [("learn", f"reward {amount:g}")]
        case ev.Returned():
            return [("execute", f"{event.skill} → {_result(event.problem or event.value)}")]
        case ev.Doubted(skill=skill, error=error):
            return [
                ("execute", f"{skill} may or may not have happened: {clipped(error or 'no result came')}")
            ]
        case ev.Settled():
            how = "is not called" if event.reused is None else "is not repeated"
            return [("execute", f"{event.skill} {how}: {_result(event.value)}")]
        case ev.Approved(skill=skill, approved=approved):
            return [("execute", f"{skill} is {'approved' if approved else 'not approved'}")]
        case ev.Surprised(setback=setback):
            return [("execute", f"surprise: {_result(setback)}")]
        case ev.Asked(question=question):
            return [("execute", f"ask: {clipped(question.text)}")]
        case ev.Closed(goal, status):
            reason = "" if status == "done" else f" ({clipped(event.reply or '')})"
            return [("learn", f"goal {status}: {goals[goal]}{reason}")]
        case ev.Queued(to):
            return [("perceive", f"left to the workers of {to}")]
        case ev.Awaiting(to):
            return [("execute", f"wait for {to}")]
        case ev.Cancelled():
            return [("perceive", "cancelled")]
        case ev.Sensed(found, lost):
            return [("perceive", clipped("sense: " + ", ".join([*found, *(f"not {each}" for each in lost)])))]
        case notes.Searched(states, result, steps, chunks):
            return [("plan", f"look ahead: {result} (states {states}, chunks {chunks}, steps {steps})")]
        case notes.Recalled(text, score):
            return [("execute", f"recall {brief(text, 80)} (score {brief(score)})")]
        case notes.ModelCalled(model, prompt_tokens, output_tokens, cached):
            cost = "cached" if cached else f"{prompt_tokens} tokens in, {output_tokens} out"
            return [("plan", f"ask the model {model} ({cost})")]
        case notes.Voted():
            vote = "abstains" if event.abstained else f"votes {event.verdict} ({brief(event.confidence)})"
            return [("execute", f"{event.member} {vote}")]
    details = {name: value for name, value in event.data.items() if name not in _UNTOLD}
    return [("plan" if isinstance(event, notes.Vetoed) else "execute", f"{event.kind}: {_listed(details)}")]


_UNTOLD = ("id", "key", "path", "run", "seconds", "goal", "goals", "parent")


def _listed(values: Mapping[str, Any]) -> str:
    return clipped(", ".join(f"{name}={brief(value)}" for name, value in values.items()))


def _mention(mention: Any) -> str:
    if mention.value is None:
        return f"“{mention.text}” is open" + (
            f", with {len(mention.candidates)} candidates" if mention.candidates else ""
        )
    return f"“{mention.text}” is the {mention.kind} {brief(mention.value)}"


def _rated(way: Mapping[str, Any]) -> str:
    learned = f", utility {way['learned']:.3g}" if way.get("learned") else ""
    return f"{clipped(way['plan'])} (success {way['success']:.2f}, cost {way['cost']:g}{learned})"


def _result(value: Any) -> str:
    if isinstance(value, Setback):
        return f"{value.cause}: {clipped(value.reason)}"
    if isinstance(value, Changes):
        parts = [f"{name} = {brief(item, 40)}" for name, item in value.replaced.items()]
        return (
            clipped(", ".join(parts + [f"{name} + {len(more)}" for name, more in value.extended.items()]))
            or "no change"
        )
    if isinstance(value, Interlude):
        return f"needs {value.skill}"
    if hasattr(value, "question"):
        return "needs an answer"
    return brief(value, 100)
