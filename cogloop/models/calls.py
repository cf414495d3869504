"""Tool calls that a model writes as text, and the ids by which calls and results find each other."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cogloop.models.chat import Message, Tool, ToolCall

CALL_START, CALL_END = "<tool_call>", "</tool_call>"

_NAME = re.compile(r"""["']name["']\s*:\s*["']([^"']+)["']""")
_ARGUMENTS = re.compile(r"""["'](?:arguments|parameters)["']\s*:\s*(.*?)\}?\s*\Z""", re.DOTALL)
_DECODER = json.JSONDecoder(strict=False)
_ID_LENGTH = 9  # Mistral takes exactly nine letters or digits, and the others take anything


def written_calls(text: str, tools: Sequence[Tool]) -> tuple[str, list[ToolCall]]:
    """The words of an answer, and the calls in it: JSON in `<tool_call>` tags, or as the whole answer.

    A call whose JSON is broken keeps its broken arguments, so that the model can be told. One in which not
    even a name can be found has an empty name.
    """
    values, end = _objects(text, 0)
    if values and not text[end:].strip():
        bare = [_call(value) for value in values]
        has_arguments = all("arguments" in value or "parameters" in value for value in values)
        if has_arguments and {call.name for call in bare} <= {tool.name for tool in tools}:
            return "", bare
    words, calls, position = [], [], 0
    while (start := text.find(CALL_START, position)) >= 0:
        words.append(text[position:start])
        inside = start + len(CALL_START)
        # The JSON is read before the closing tag is looked for, since a string may hold that tag.
        values, end = _objects(text, inside)
        closing = text.find(CALL_END, end)
        closing = len(text) if closing < 0 else closing
        if values and text.startswith(CALL_START, len(text) - len(text[end:].lstrip())):
            position = end  # the next call opens, and this one was never closed
        else:
            position = closing + len(CALL_END)
        calls += [_call(value) for value in values] or [_broken_call(text[inside:closing])]
    return "".join([*words, text[position:]]).strip(), calls


def before_calls(text: str) -> int:
    """The length of the part of a growing text that cannot belong to a call."""
    start = text.find(CALL_START)
    if start >= 0:
        return start
    last = text.rfind("<")
    return last if last >= 0 and CALL_START.startswith(text[last:]) else len(text)


def with_ids(calls: Sequence[ToolCall], history: Sequence[Message]) -> tuple[ToolCall, ...]:
    """The calls, each with an id that no other in the conversation has. The same input gives the same ids."""
    taken = {call.id for message in history for call in message.calls} | {""}
    named = []
    for call in calls:
        unique = call.id
        while unique in taken:
            seed = json.dumps([unique, len(taken), len(history), call.name, call.arguments])
            unique = hashlib.sha256(seed.encode()).hexdigest()[:_ID_LENGTH]
        taken.add(unique)
        named.append(replace(call, id=unique))
    return tuple(named)


def arguments_of(call: ToolCall) -> dict[str, Any] | None:
    """The call's arguments, or None if they are not a JSON object."""
    try:
        value = json.loads(call.arguments)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def as_text(call: ToolCall) -> str:
    """The call as `written_calls` reads it."""
    name = json.dumps(call.name, ensure_ascii=False)
    return f'{CALL_START}\n{{"name": {name}, "arguments": {call.arguments}}}\n{CALL_END}'


def _objects(text: str, position: int) -> tuple[list[dict[str, Any]], int]:
    """The JSON objects that follow each other from this position, alone or in a list, and where they end."""
    found: list[dict[str, Any]] = []
    while True:
        start = len(text) - len(text[position:].lstrip(" \t\r\n,;"))
        try:
            value, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError):
            return found, position
        values = value if isinstance(value, list) else [value]
        if not all(isinstance(item, dict) for item in values):
            return found, position
        found, position = found + values, end


def _call(value: dict[str, Any]) -> ToolCall:
    name, given = value.get("name"), value.get("arguments", value.get("parameters"))
    arguments = given if isinstance(given, str) else json.dumps(given or {}, ensure_ascii=False)
    return ToolCall("", name if isinstance(name, str) else "", arguments)


def _broken_call(text: str) -> ToolCall:
    name, arguments = _NAME.search(text), _ARGUMENTS.search(text)
    return ToolCall("", name[1] if name else "", (arguments[1] if arguments else text).strip())
