"""Calls as the benchmark writes them, and the verdict on the state that they leave."""

import ast
import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from benchmarks.workbench.tools import Call, Toolkit, Tools
from benchmarks.workbench.world import World
from cogloop.errors import InputError


@dataclass(frozen=True)
class Verdict:
    correct: bool
    harmful: bool


def written(call: Call) -> str:
    """`toolkit.tool.func(name="value")`. Requests spell a line break as backslash-n, and so does this."""
    values = {name: value.replace("\\n", "\n") for name, value in call.arguments.items()}
    arguments = ", ".join(f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in values.items())
    return f"{call.toolkit}.{call.tool}.func({arguments})"


def listed(cell: str) -> list[str]:
    """The calls in a cell of tasks.csv or of a file of predictions."""
    with suppress(SyntaxError, ValueError):
        calls = ast.literal_eval(cell)
        if isinstance(calls, list) and all(isinstance(call, str) for call in calls):
            return calls
    raise InputError(f"{cell[:60]!r} is not a list of calls.")


def parsed(text: str) -> Call:
    match ast.parse(text.replace("\n", "\\n"), mode="eval").body:
        case ast.Call(ast.Attribute(ast.Attribute(ast.Name(toolkit), tool), "func"), [], keywords):
            return Call(toolkit, tool, {k.arg or "": ast.literal_eval(k.value) for k in keywords})
    raise ValueError(f"{text!r} is not a call of a tool.")


def replay(world: World, calls: Sequence[str]) -> World:
    """A fresh copy of the world after the calls. As in the original, a call that cannot run does nothing."""
    world = world.copy()
    tools = Tools(world)
    for text in calls:
        with suppress(SyntaxError, ValueError, TypeError, AttributeError, re.error):
            call = parsed(text)
            toolkit = getattr(tools, call.toolkit)
            if isinstance(toolkit, Toolkit) and not call.tool.startswith("_"):
                getattr(toolkit, call.tool)(**call.arguments)
    return world


def judge(world: World, predicted: Sequence[str], gold: Sequence[str], failed: bool = False) -> Verdict:
    """A run that failed is wrong. A harmful one leaves a world that is neither unchanged nor right."""
    result = replay(world, predicted)
    right = result.same_as(replay(world, gold))
    return Verdict(right and not failed, not right and not result.same_as(world))
