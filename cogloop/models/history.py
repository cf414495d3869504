"""Messages as callers give them, made into a history that every chat API accepts."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, get_args

from cogloop.errors import InputError
from cogloop.models.calls import with_ids
from cogloop.models.chat import Message, Role, Tool, ToolCall, followed_by
from cogloop.models.media import Media
from cogloop.text.encoding import storable

Messages = str | Sequence[Message | Mapping[str, Any]]

NO_RESULT = "This call has no result: it was interrupted, or is still waiting."

_ROLES = get_args(Role)
_CONTROL_TOKEN = re.compile(
    r"<(?=[|｜][^<>\s]{1,40}[|｜]>|/?s>|(?:start|end)_of_turn>|[be]os>|</?SYS>>)|\[(?=/?(?:INST|SYSTEM_PROMPT)\])"
)
_TOOL_TAG = re.compile(r"<(?=/?tool_(?:call|response)>)")


def read_messages(messages: Messages) -> tuple[Message, ...]:
    """A text, `Message`s or OpenAI's dictionaries, with control tokens broken up and every call answered."""
    if isinstance(messages, str):
        messages = [Message("user", messages)]
    if not isinstance(messages, list | tuple):
        raise InputError(f"Ask with a text or a list of messages, not with {type(messages).__name__}.")
    return _paired([_harmless(_message(message)) for message in messages])


def read_tools(tools: Sequence[Tool | Mapping[str, Any]]) -> tuple[Tool, ...]:
    """`Tool`s or OpenAI's dictionaries."""
    if not isinstance(tools, list | tuple):
        raise InputError(f"Give the tools as a list, not as {type(tools).__name__}.")
    read = tuple(map(_tool, tools))
    if len({tool.name for tool in read}) < len(read):
        raise InputError("Two tools have the same name.")
    return read


def inert(text: str) -> str:
    """Chat templates are tokenised with the text in them, so a zero-width space breaks up control tokens."""
    return _CONTROL_TOKEN.sub("\\g<0>\u200b", storable(text))


def told_schema(messages: Sequence[Message], schema: Mapping[str, Any]) -> list[Message]:
    """The messages, with a schema in words for a model that cannot be held to it while it writes."""
    order = "Give your final answer as JSON alone, which meets this JSON Schema: "
    order += inert(json.dumps(dict(schema), ensure_ascii=False))
    if messages[0].role == "system":
        return [replace(messages[0], content=f"{messages[0].content}\n\n{order}"), *messages[1:]]
    return [Message("system", order), *messages]


def alternating(messages: Iterable[Message]) -> list[Message]:
    """For a template that knows no system role, and wants user and assistant in turn, the user first."""
    turns: list[Message] = []
    for message in messages:
        turn = replace(message, role="user") if message.role == "system" else message
        if turns and turns[-1].role == turn.role != "tool":
            turn = followed_by(turns.pop(), turn)
        turns.append(turn)
    return turns if turns[0].role == "user" else [Message("user", "Begin."), *turns]


def _paired(messages: Sequence[Message]) -> tuple[Message, ...]:
    """Put exactly one result right after each call. A result whose call was cut from the history goes too."""
    paired: list[Message] = []
    places: dict[str, list[int]] = {}  # by the id that the caller gave, where the results are still missing
    for message in messages:
        if message.role == "tool":
            if places.get(message.call_id):
                place = places[message.call_id].pop(0)
                paired[place] = replace(message, call_id=paired[place].call_id)
        elif message.calls:
            calls = with_ids(message.calls, paired)
            paired.append(replace(message, calls=calls))
            places |= {given.id: [] for given in message.calls}
            for given, call in zip(message.calls, calls, strict=True):
                places[given.id].append(len(paired))
                paired.append(Message("tool", NO_RESULT, call_id=call.id))
        else:
            paired.append(message)
    return tuple(paired)


def _harmless(message: Message) -> Message:
    content = inert(message.content)
    if message.role == "tool":  # or a model that quotes a result would seem to make the call in it
        content = _TOOL_TAG.sub("<\u200b", content)
    return message if content == message.content else replace(message, content=content)


def _message(given: Any) -> Message:
    if isinstance(given, Mapping):
        fields = dict(given)
        role, content = fields.pop("role", None), fields.pop("content", None)
        calls = tuple(map(_call, fields.pop("tool_calls", None) or ()))
        call_id = str(fields.pop("tool_call_id", None) or "")
        extra = {name: value for name, value in fields.items() if value is not None}
        text, media = _parts(content)
        given = Message("system" if role == "developer" else role, text, calls, call_id, extra, media)
    if not isinstance(given, Message):
        raise InputError(f"A message is a Message, or a dict with role and content, not {given!r:.80}.")
    if given.role not in _ROLES:
        raise InputError(f"A message's role is one of {', '.join(_ROLES)}, not {given.role!r}.")
    if not isinstance(given.content, str):
        raise InputError(f"A message's content is a text, not {given.content!r:.80}.")
    if given.media and given.role != "user":
        raise InputError(f"Only a user's message can hold an image or a sound, and not the {given.role}'s.")
    return given


def _parts(content: Any) -> tuple[Any, tuple[Media, ...]]:
    if not isinstance(content, list):
        return "" if content is None else content, ()
    parts = [part.get("text", part) if isinstance(part, Mapping) else part for part in content]
    media = tuple(Media.of_part(part) for part in parts if not isinstance(part, str))
    return "\n".join(part for part in parts if isinstance(part, str)), media


def _call(given: Any) -> ToolCall:
    match given:
        case {"function": {"name": str(name)} as function, **others}:
            arguments = function.get("arguments") or "{}"
            written = arguments if isinstance(arguments, str) else json.dumps(arguments)
            extra = {str(key): value for key, value in others.items() if key not in ("id", "type", "index")}
            return ToolCall(str(others.get("id") or ""), name, written, extra)
    raise InputError(f"A tool call needs a function with a name: {given!r:.80}.")


def _tool(given: Any) -> Tool:
    match given:
        case Tool():
            return replace(given, description=inert(given.description))
        case {"function": function}:
            return _tool(function)
        case {"name": str(name)}:
            return Tool(name, inert(str(given.get("description") or "")), given.get("parameters") or {})
    raise InputError(f"A tool is a Tool, or a dict with name, description and parameters, not {given!r:.80}.")
