"""The plan language, for writing recipes and the ways to a goal."""

from cogloop.skills.plan import (
    Achieve,
    Ask,
    Call,
    Choose,
    Do,
    ForEach,
    Get,
    If,
    Let,
    Parallel,
    Plan,
    Ref,
    Refuse,
    Select,
    Value,
    call,
    op,
)

__all__ = [
    "Achieve", "Ask", "Call", "Choose", "Do", "ForEach", "Get", "If", "Let", "Parallel", "Plan", "Ref", "Refuse",
    "Select", "Value", "call", "op",
]  # fmt: skip
