"""The chat protocol's JSON: messages and tools going out, and payloads, with any field missing, coming in."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from cogloop.models.calls import arguments_of, as_text
from cogloop.models.chat import Completion, Message, OnText, Request, Tool, ToolCall, estimate_tokens
from cogloop.models.schema_forms import parameters_form

_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")
_CUT_OFF = ("length", "max_tokens", "max_output_tokens", "model_length", "model_context_window_exceeded")
_REASONING = ("reasoning_content", "reasoning")
_KNOWN_IN_MESSAGE = ("role", "content", "tool_calls", "index")
_KNOWN_IN_CALL = ("id", "type", "function", "index")


def wire_name(name: str) -> str:
    """A tool's name in the letters that hosted models allow."""
    if _NAME.fullmatch(name):
        return name
    digest = hashlib.sha256(name.encode(errors="replace")).hexdigest()[:6]
    return f"{re.sub(r'[^A-Za-z0-9_]+', '_', name)[:56]}_{digest}"


def write_tool(tool: Tool) -> dict[str, Any]:
    described = {"description": tool.description} if tool.description else {}
    function = {"name": wire_name(tool.name), **described, "parameters": parameters_form(tool.parameters)}
    return {"type": "function", "function": function}


def write_message(message: Message) -> dict[str, Any]:
    written: dict[str, Any] = {"role": message.role, "content": message.content}
    if message.media:
        written["content"] = [
            *(each.as_part() for each in message.media),
            {"type": "text", "text": message.content},
        ]
    if message.role == "tool":
        written["tool_call_id"] = message.call_id
    if message.calls:
        written["content"] = message.content or None
        written["tool_calls"] = [_write_call(call) for call in message.calls]
    return {**written, **message.extra}


def with_calls_as_text(message: Message) -> Message:
    """For a template that shows only a message's content.

    A model that does not see its calls, or takes their results for the user's words, makes them again.
    """
    if message.role == "tool":
        return replace(message, content=f"<tool_response>\n{message.content}\n</tool_response>")
    if not message.calls:
        return message
    calls = [as_text(replace(call, name=wire_name(call.name))) for call in message.calls]
    return Message(message.role, "\n".join([message.content, *calls]).strip())


def _write_call(call: ToolCall) -> dict[str, Any]:
    # Servers parse the calls in the history, and would refuse a broken one at every later turn.
    arguments = "{}" if arguments_of(call) is None else call.arguments
    function = {"name": wire_name(call.name), "arguments": arguments}
    return {**call.extra, "id": call.id, "type": "function", "function": function}


@dataclass
class _GrowingCall:
    index: Any
    id: str = ""
    name: str = ""
    arguments: str = ""
    extra: dict[str, Any] = field(default_factory=dict)


class ReceivedAnswer:
    """One answer, put together from a whole payload or from the pieces of a stream."""

    def __init__(self, payloads: Iterable[Mapping[str, Any]], on_text: OnText | None) -> None:
        self.text = ""
        self.finish = ""
        self.extra: dict[str, Any] = {}
        self._parts: list[Any] | None = None
        self._calls: list[_GrowingCall] = []
        self._usage: dict[str, Any] = {}
        for payload in payloads:
            piece = self._add(payload)
            self.text += piece
            if piece and on_text:
                on_text(piece)

    def completion(self, request: Request) -> Completion:
        names = {wire_name(tool.name): tool.name for tool in request.tools}
        text, extra = self.text, dict(self.extra)
        calls = tuple(
            ToolCall(call.id, names.get(call.name, call.name), call.arguments.strip() or "{}", call.extra)
            for call in self._calls
            if call.name or call.arguments
        )
        if calls and not request.tools:  # some servers deliver constrained output as a tool call
            text, calls = text if text.strip() else calls[0].arguments, ()
        if calls and self._parts:
            extra["content"] = self._parts
        reasoning = next((extra[name] for name in _REASONING if isinstance(extra.get(name), str)), "")
        return Completion(
            text,
            reasoning.strip(),
            _count(self._usage.get("prompt_tokens")) or _prompt_tokens(request),
            _count(self._usage.get("completion_tokens"))
            or estimate_tokens("".join([reasoning, text, *(call.arguments for call in calls)])),
            cut_off=self.finish in _CUT_OFF,
            calls=calls,
            extra=extra,
        )

    def _add(self, payload: Mapping[str, Any]) -> str:
        self._usage |= _mapping(payload.get("usage"))
        choice = _mapping(next(iter(payload.get("choices") or ()), None))
        self.finish = str(choice.get("finish_reason") or self.finish).lower()
        streamed = bool(choice.get("delta"))
        message = _mapping(choice.get("delta") or choice.get("message"))
        _merge(self.extra, message, _KNOWN_IN_MESSAGE)
        pieces = message.get("tool_calls")
        for piece in pieces if isinstance(pieces, list) else ():
            self._add_call(_mapping(piece), streamed)
        if not streamed and isinstance(message.get("content"), list):
            self._parts = message["content"]
        return _text(message.get("content") or choice.get("text"))

    def _add_call(self, piece: dict[str, Any], streamed: bool) -> None:
        function = _mapping(piece.get("function"))
        given = _GrowingCall(
            piece.get("index"),
            str(piece.get("id") or ""),
            _text(function.get("name")),
            _text(function.get("arguments")),
        )
        call = self._continued_by(given) if streamed else None
        if call is None:
            self._calls.append(call := given)
        else:
            call.id = call.id or given.id
            call.name += "" if given.name == call.name else given.name
            call.arguments += given.arguments
        _merge(call.extra, piece, _KNOWN_IN_CALL)

    def _continued_by(self, piece: _GrowingCall) -> _GrowingCall | None:
        """An index is only a label: it may start at 1, be missing, or be the same for every call."""
        if piece.index is None:
            candidates = [call for call in self._calls if piece.id and call.id == piece.id] or self._calls
        else:
            candidates = [call for call in self._calls if call.index == piece.index]
        if not candidates:  # a piece without a name cannot be a whole call, but it may open one
            opens = piece.name or piece.id or piece.arguments or not self._calls
            return None if opens else self._calls[-1]
        call = candidates[-1]
        if not (piece.name and call.name):
            return call
        if piece.id and call.id and piece.id != call.id:
            return None
        is_whole = arguments_of(ToolCall("", "", call.arguments)) is not None
        return None if is_whole and (piece.arguments or piece.name != call.name) else call


def _merge(kept: dict[str, Any], piece: Mapping[str, Any], known: tuple[str, ...] = ()) -> None:
    """Add the fields that are not `known` to those of earlier pieces. Texts and lists grow."""
    for name, value in piece.items():
        if value is None or name in known:
            continue
        before: Any = kept.get(name)
        if isinstance(before, dict) and isinstance(value, dict):
            _merge(before, value)
        elif type(value) in (str, list) and type(before) is type(value):
            # A label may be repeated in every piece; reasoning may really say one thing twice.
            kept[name] = before if value == before and name not in _REASONING else before + value
        else:
            kept[name] = value


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(_text(part.get("text") if isinstance(part, dict) else part) for part in content)
    if isinstance(content, dict):
        return json.dumps(content, ensure_ascii=False)
    return content if isinstance(content, str) else ""


def _count(reported: Any) -> int:
    return reported if isinstance(reported, int) and 0 < reported < 2**31 else 0


def _prompt_tokens(request: Request) -> int:
    texts = [message.content for message in request.messages]
    texts += [call.arguments for message in request.messages for call in message.calls]
    texts += [f"{tool.name}{tool.description}{tool.parameters}" for tool in request.tools]
    return estimate_tokens("".join(texts))
