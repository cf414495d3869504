"""A run's events, told tick by tick and stage by stage."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from cogloop.cognition.state import Changes
from cogloop.skills.evaluator import Setback
from cogloop.skills.notation import brief, show
from cogloop.store.journal import Event
from cogloop.text.display import Table, Tabular

STAGES = ("perceive", "evaluate", "plan", "execute", "learn")
WIDTH = 160


class Line(NamedTuple):
    tick: int
    stage: str
    text: str
    kind: str


class Trace(tuple[Event, ...], Tabular):
    """The events of a run. Printed, it shows no ids or durations, so equal runs print alike."""

    def lines(self) -> Iterator[Line]:
        goals: list[str] = []
        for event in self:
            data = event.data
            if event.kind == "appraisal":
                goals += [_description(goal) for goal in data["goals"]]
            elif event.kind == "subgoal":
                goals.append(_description(data["goal"]))
            elif event.kind == "rewound":
                del goals[data["goals"] :]
            for stage, text in _told(event.kind, data, goals):
                yield Line(event.tick, stage, " ".join(text.split()), event.kind)

    def table(self) -> Table:
        return Table([line._asdict() for line in self.lines()], "trace")

    def __str__(self) -> str:
        return "\n".join(f"{line.tick:>3} {line.stage:<8} {line.text}" for line in self.lines())

    __repr__ = __str__


def _told(kind: str, data: Mapping[str, Any], goals: list[str]) -> list[tuple[str, str]]:  # noqa: C901
    match kind:
        case "notice" | "outcome":
            return []
        case "percept":
            said = f"{data['source']}: {data['text']}" if data["text"] else data["source"]
            return [("perceive", said), *(("perceive", _mention(mention)) for mention in data["mentions"])]
        case "answer":
            return [("perceive", f"the user answers {brief(data['value'])}")]
        case "appraisal":
            new = [("evaluate", f"new goal: {_description(goal)}") for goal in data["goals"]]
            return [("evaluate", f"need: {data['need']}"), *new]
        case "subgoal":
            return [("execute", f"new sub-goal: {goals[-1]}")]
        case "focus":
            return [
                (
                    "evaluate",
                    f"{'interrupt for' if data['interrupts'] else 'attend to'}: {goals[data['goal']]}",
                )
            ]
        case "plan":
            rivals = [("plan", f"rather than {_rated(way)}") for way in data.get("considered", ())[1:]]
            chosen = _rated(data["considered"][0]) if rivals else _cut(show(data["plan"]))
            return [("plan", f"by {data['rung']}: {chosen}"), *rivals]
        case "call":
            arguments = ", ".join(f"{name}={brief(value)}" for name, value in data["arguments"].items())
            return [
                ("execute", f"{'effect' if data['effect'] else 'call'} {data['skill']}({_cut(arguments)})")
            ]
        case "result":
            return [("execute", f"{data['skill']} → {_result(data.get('problem') or data['value'])}")]
        case "settled":
            how = "is not repeated" if "reused" in data else "is not called"
            return [("execute", f"{data['skill']} {how}: {_result(data['value'])}")]
        case "approval":
            return [("execute", f"{data['skill']} is {'approved' if data['approved'] else 'not approved'}")]
        case "surprise":
            return [("execute", f"surprise: {_result(data['setback'])}")]
        case "question":
            return [("execute", f"ask: {_cut(data['question'].text)}")]
        case "closed":
            reason = "" if data["status"] == "done" else f" ({_cut(data.get('reply', ''))})"
            return [("learn", f"goal {data['status']}: {goals[data['goal']]}{reason}")]
        case "recall":
            return [("execute", f"recall {brief(data.get('text'), 80)} (score {brief(data.get('score'))})")]
        case "model":
            cost = (
                "cached"
                if data.get("cached")
                else f"{data.get('prompt_tokens')} tokens in, {data.get('output_tokens')} out"
            )
            return [("plan", f"ask the model {data.get('model')} ({cost})")]
        case "vote":
            vote = (
                "abstains"
                if data.get("abstained")
                else f"votes {data.get('verdict')} ({brief(data.get('confidence'))})"
            )
            return [("execute", f"{data.get('member')} {vote}")]
    stage = "plan" if kind == "veto" else "execute"
    details = ", ".join(f"{name}={brief(value)}" for name, value in data.items() if name not in _UNTOLD)
    return [(stage, f"{kind}: {_cut(details)}")]


_UNTOLD = ("id", "key", "path", "run", "seconds", "goal", "goals", "parent")


def _description(goal: Any) -> str:
    return str(goal.description)


def _mention(mention: Any) -> str:
    if mention.value is None:
        return f"“{mention.text}” is open" + (
            f", with {len(mention.candidates)} candidates" if mention.candidates else ""
        )
    return f"“{mention.text}” is the {mention.kind} {brief(mention.value)}"


def _rated(way: Mapping[str, Any]) -> str:
    return f"{_cut(way['plan'])} (success {way['success']:.2f}, cost {way['cost']:g})"


def _result(value: Any) -> str:
    if isinstance(value, Setback):
        return f"{value.cause}: {_cut(value.reason)}"
    if isinstance(value, Changes):
        parts = [f"{name} = {brief(item, 40)}" for name, item in value.replaced.items()]
        return (
            _cut(", ".join(parts + [f"{name} + {len(more)}" for name, more in value.extended.items()]))
            or "no change"
        )
    if hasattr(value, "question"):
        return "needs an answer"
    return brief(value, 100)


def _cut(text: str) -> str:
    return text if len(text) <= WIDTH else text[: WIDTH - 1] + "…"
