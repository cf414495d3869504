"""What the report says, worked out from a run's events."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from numbers import Real
from typing import Any

from cogloop.apps.runs.reading import overview
from cogloop.cognition.events import RunEvent
from cogloop.cognition.goals import Pursuit
from cogloop.cognition.run import Run
from cogloop.cognition.trace import STAGES, Trace
from cogloop.skills.notation import brief, show

Row = dict[str, Any]

_ONLY_PLAN = {
    "habit": "A learned habit fits the request.",
    "rules": "The rules gave one plan, so nothing was weighed.",
    "search": "No rule applied, and a search over the skills found one plan.",
    "model": "Rules and search found nothing, so a model made the plan.",
    "guess": "A model made the plan and was unsure, so its effects need the user's word.",
    "last resort": "Nothing else gave a plan.",
    "fixed order": "It is next in the workflow's fixed order.",
    "planner": "The workflow's own planner chose it.",
    "utility": "It was the only operation that applied.",
    "error branch": "An operation failed, and this is the error branch.",
}
_CAUSES = {
    "error": "it raised an error or timed out",
    "unsafe": "an effect failed, and is not simply tried again",
    "mismatch": "the result was not as expected",
    "changed": "the world has changed",
    "unmet": "a precondition is false",
    "unverified": "the plan ran, but the goal is not met",
    "fault": "the plan cannot work",
    "declined": "this way finds nothing",
    "fatal": "no other way may be tried",
}


def sections(run: Run) -> dict[str, Any]:
    events = run.events
    named = list(_with_goals(events))
    return {
        "run": overview(run),
        "language": run.language,
        "seconds": sum(event.data.get("seconds", 0) for event in events if event.kind == "result"),
        "goals": _tree(run.goals),
        "ticks": _ticks(events),
        "plans": [_decision(event, goal) for event, goal in named if event.kind == "plan"],
        "vetoes": _noted(events, "veto"),
        "recalls": _with_shares(_noted(events, "recall")),
        "habits": _noted(events, "habit"),
        "references": _references(events),
        "surprises": _surprises(named),
        "models": _noted(events, "model"),
        "votes": _noted(events, "vote"),
        "decisions": _noted(events, "decision"),
    }


def _with_goals(events: Sequence[RunEvent]) -> Iterator[tuple[RunEvent, str]]:
    """Each event with the description of its goal. A rollback frees the numbers of later goals."""
    goals: list[str] = []
    for event in events:
        if event.kind == "appraisal":
            goals += [goal.description for goal in event.data["goals"]]
        elif event.kind == "subgoal":
            goals.append(event.data["goal"].description)
        elif event.kind == "rewound":
            del goals[event.data["goals"] :]
        elif event.kind in ("plan", "surprise", "closed"):
            yield event, goals[event.data["goal"]]


def _tree(goals: Sequence[Pursuit]) -> list[Row]:
    nodes: dict[Pursuit | None, Row] = {None: {"children": []}}
    for pursuit in goals:
        shown = pursuit.status == "done" and pursuit.parent is not None
        nodes[pursuit] = {
            "description": pursuit.goal.description,
            "status": pursuit.status,
            "result": brief(pursuit.value, 100) if shown else "",
            "attempts": 0 if pursuit.goal.workflow else pursuit.attempt,
            "children": [],
        }
        nodes[pursuit.parent]["children"].append(nodes[pursuit])
    return list(nodes[None]["children"])


def _ticks(events: Sequence[RunEvent]) -> list[Row]:
    undone = [range(event.data["tick"] + 1, event.tick) for event in events if event.kind == "rewound"]
    ticks = []
    for number, group in groupby(Trace(events).lines(), lambda line: line.tick):
        lines = list(group)
        stages = {stage: found for stage in STAGES if (found := [x for x in lines if x.stage == stage])}
        ticks.append({"number": number, "stages": stages, "undone": any(number in span for span in undone)})
    return ticks


def _decision(event: RunEvent, goal: str) -> Row:
    ways, rung = event.data.get("considered", ()), event.data["rung"]
    return {
        "tick": event.tick,
        "goal": goal,
        "rung": rung,
        "plan": show(event.data["plan"]),
        "ways": ways if len(ways) > 1 else (),
        "why": _why(*ways[:2]) if len(ways) > 1 else _ONLY_PLAN.get(rung, "It was the only plan."),
    }


def _why(best: Mapping[str, Any], second: Mapping[str, Any]) -> str:
    gains = [way["utility"] + way["precedent"] + way.get("learned", 0.0) for way in (best, second)]
    if gains[0] - gains[1] < -1e-9:
        return "Noise put it ahead of a plan that was expected to gain more."
    if gains[0] - gains[1] < 1e-9:
        return "It ties with the next on expected gain, and came first."
    reasons = []
    if best["utility"] + best["cost"] > second["utility"] + second["cost"] + 1e-9:
        likelier = best["success"] > second["success"]
        reasons.append("is likelier to succeed" if likelier else "has been tried less, and may prove better")
    if best["cost"] < second["cost"]:
        reasons.append("costs less")
    if best.get("learned", 0.0) > second.get("learned", 0.0):
        reasons.append("has been better rewarded")
    if best["precedent"] > second["precedent"]:
        reasons.append("has the better record on a similar goal")
    return f"It {' and '.join(reasons)}: an expected gain of {gains[0]:.1f} against {gains[1]:.1f}."


def _noted(events: Sequence[RunEvent], kind: str) -> list[Row]:
    """Any skill may write a note, so the page takes none of its fields for granted."""
    return [{**event.data, "tick": event.tick} for event in events if event.kind == kind]


def _with_shares(recalls: list[Row]) -> list[Row]:
    """Scores compare only within one retrieval, so each tick's bars have their own scale."""
    for _, group in groupby(recalls, lambda row: row["tick"]):
        rows = [row for row in group if isinstance(row.get("score"), Real) and math.isfinite(row["score"])]
        scores = [row["score"] for row in rows]
        least = min(scores, default=0)
        floor = 0 if least > 0 else least - 1  # an activation is a logarithm, and often below zero
        for row in rows:
            row["share"] = (row["score"] - floor) / (max(scores) - floor)
    return recalls


def _references(events: Sequence[RunEvent]) -> list[Row]:
    return [
        {
            "tick": event.tick,
            "text": mention.text,
            "meant": None if mention.value is None else brief(mention.value, 100),
            "candidates": [brief(candidate) for candidate in mention.candidates],
        }
        for event in events
        if event.kind == "percept"
        for mention in event.data["mentions"]
        if mention.kind in ("entity", "reference")
    ]


def _surprises(named: Sequence[tuple[RunEvent, str]]) -> list[Row]:
    rows: list[Row] = []
    unanswered: dict[int, Row] = {}
    for event, goal in named:
        data = event.data
        if event.kind == "surprise":
            setback = data["setback"]
            meaning = _CAUSES.get(setback.cause, setback.cause)
            rows.append({**vars(setback), "tick": event.tick, "goal": goal, "meaning": meaning, "then": ""})
            unanswered[data["goal"]] = rows[-1]
        elif row := unanswered.pop(data["goal"], None):
            row["then"] = f"tried {show(data['plan'])}" if event.kind == "plan" else f"goal {data['status']}"
    return rows
