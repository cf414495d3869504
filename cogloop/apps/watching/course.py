"""The course of a run: the part of each event that says how it went, and holds nothing of the user's."""

from cogloop.cognition.events import RunEvent

Scalar = str | int | float | bool

# Listed kind by kind, since a skill's own note may put anything under any name.
_FIELDS = {
    "percept": ("source",),
    "appraisal": ("need", "confidence", "language"),
    "subgoal": ("parent", "path"),
    "focus": ("goal", "interrupts"),
    "plan": ("goal", "rung"),
    "gathered": ("goal",),
    "approval": ("goal", "skill", "approved"),
    "call": ("goal", "path", "skill", "key", "effect"),
    "result": ("goal", "path", "skill", "seconds", "happened", "recovered", "module", "until"),
    "finished": ("module",),
    "overdue": ("goal", "path", "skill", "timed_out"),
    "settled": ("goal", "path", "skill"),
    "surprise": ("goal",),
    "question": ("goal", "path", "skill"),
    "closed": ("goal", "status", "cause", "guard"),
    "stopped": ("guard",),
    "outcome": ("status",),
    "forked": ("parent",),
    "undoing": ("key", "skill", "to"),
    "undone": ("key", "skill"),
    "not undone": ("key", "skill"),
    "rewound": ("tick", "goals"),
    "model": ("model", "prompt_tokens", "output_tokens", "cached", "seconds"),
    "model failed": ("model", "error", "seconds"),
    "recall": ("score",),
    "reward": ("amount",),
    "habit": ("goal", "habit", "success"),
    "veto": ("invariant", "model"),
    "retry": ("skill",),
    "cached": ("skill",),
    "tool": ("skill", "effect"),
    "tool_result": ("skill",),
    "delegated": ("run", "status", "effects"),
    "vote": ("council", "member", "confidence", "abstained", "seconds"),
    "decision": ("council", "confidence", "abstained", "stage"),
}


def course_of(event: RunEvent) -> dict[str, Scalar]:
    """Names that the program gave, statuses, counts and times. Never a request, value, reply or error text."""
    data = event.data
    course = {name: data[name] for name in _FIELDS.get(event.kind, ()) if isinstance(data.get(name), Scalar)}
    if event.kind in ("result", "surprise") and (setback := data.get("problem") or data.get("setback")):
        course["cause"] = getattr(setback, "cause", "unclear")
    return course
