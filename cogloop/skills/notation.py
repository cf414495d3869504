"""Plans written for people to read."""

from datetime import date, datetime, time, timedelta
from typing import Any

from cogloop.skills import plan as p

_INFIX = {
    "and": "and", "or": "or", "eq": "=", "ne": "≠", "lt": "<", "le": "≤", "gt": ">", "ge": "≥",
    "add": "+", "subtract": "−", "multiply": "×", "divide": "÷", "contains": "contains",
}  # fmt: skip


_LABELS = ("name", "title", "subject", "text", "type")


def brief(value: Any, width: int = 60) -> str:
    """A value on one short line."""
    return clipped(" ".join(_outline(value, width).split()), width)


def clipped(text: str, width: int = 160) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def _outline(value: Any, width: int) -> str:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}".removesuffix(" 00:00")
    if isinstance(value, date | time | timedelta):
        return str(value)
    if isinstance(value, float):
        return f"{value:.3g}" if abs(value) < 1 else f"{value:.2f}".rstrip("0").rstrip(".")
    if isinstance(value, str):
        return repr(value[:width])
    if type(value) in (list, tuple):
        return (
            f"[{len(value)} items]" if len(value) > 3 else f"[{', '.join(_outline(x, width) for x in value)}]"
        )
    text = repr(value)
    if len(text) <= width:
        return text
    # A record that is too long to spell out is known by its name, or by the time that it spans.
    for label in _LABELS:
        if isinstance(name := getattr(value, label, None), str) and name:
            return f"{type(value).__name__} “{name}”"
    if any(isinstance(getattr(value, end, None), datetime) for end in ("start", "end")):
        return " to ".join(_outline(getattr(value, end, None), width) for end in ("start", "end"))
    return text


def show(plan: p.Plan) -> str:  # noqa: C901 (one case for each kind of node)
    match plan:
        case p.Value(value):
            return brief(value)
        case p.Ref(name):
            return name
        case p.Get(of, name):
            return f"{show(of)}.{name}"
        case p.Op(name, operands) if name in _INFIX and len(operands) > 1:
            return "(" + f" {_INFIX[name]} ".join(map(show, operands)) + ")"
        case p.Op(name, operands):
            return f"{name}({', '.join(map(show, operands))})"
        case p.Call(skill, arguments):
            return f"{skill}({', '.join(f'{name}={show(item)}' for name, item in arguments.items())})"
        case p.Select():
            return _show_selection(plan)
        case p.If(test, then, otherwise):
            rest = "" if otherwise == p.Value(None) else f" else {show(otherwise)}"
            return f"if {show(test)} then {show(then)}{rest}"
        case p.ForEach(items, body, name):
            return f"for each {name} in {show(items)}: {show(body)}"
        case p.Let(name, value):
            return f"{name} ← {show(value)}"
        case p.Do(steps):
            return "; ".join(map(show, steps))
        case p.Parallel(steps):
            return f"at once({', '.join(map(show, steps))})"
        case p.Achieve(description):
            return f"⟨{description}⟩"
        case p.Choose(options):
            return f"one of {show(options)}"
        case p.Ask(question):
            return f"ask({brief(question)})"
        case p.Attempt(inner):
            return show(inner)
        case p.Refuse(reason):
            return f"refuse({show(reason)})"
    return brief(plan)


def _show_selection(node: p.Select) -> str:
    clauses = {"where": node.where, "grouped by": node.group_by, "ordered by": node.order_by}
    words = [show(node.source), *(f"{name} {show(part)}" for name, part in clauses.items() if part)]
    if node.descending:
        words.append("descending")
    if node.offset:
        words.append(f"skipping {node.offset}")
    if node.limit is not None:
        words.append(f"first {node.limit}")
    return f"[{' '.join(words)}]"
