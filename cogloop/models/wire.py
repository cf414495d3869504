"""One completion from the payloads of the chat protocol, in which any field may be null or missing."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from cogloop.models.chat import Completion, ModelError, OnText, Request, estimate_tokens

_CUT_OFF = ("length", "max_tokens", "max_output_tokens", "model_length")


def assemble(payloads: Iterable[Mapping[str, Any]], request: Request, on_text: OnText | None) -> Completion:
    text = reasoning = arguments = refusal = finish = ""
    usage: dict[str, Any] = {}
    for payload in payloads:
        usage |= _mapping(payload.get("usage"))
        choice = _mapping(next(iter(payload.get("choices") or ()), None))
        message = _mapping(choice.get("delta") or choice.get("message"))
        piece = _text(message.get("content") or choice.get("text"))
        if piece and on_text:
            on_text(piece)
        text += piece
        reasoning += _text(message.get("reasoning_content") or message.get("reasoning"))
        refusal += _text(message.get("refusal"))
        arguments += _tool_arguments(message.get("tool_calls"))
        finish = str(choice.get("finish_reason") or finish).lower()
    if finish == "content_filter" or (refusal and not text):
        raise ModelError(f"The model refused to answer: {refusal[:300] or 'a content filter stopped it'}.")
    text = text if text.strip() else arguments  # some servers deliver constrained output as a tool call
    prompt = "".join(message.content for message in request.messages)
    return Completion(
        text,
        reasoning.strip(),
        _count(usage.get("prompt_tokens"), prompt),
        _count(usage.get("completion_tokens"), reasoning + text),
        cut_off=finish in _CUT_OFF,
    )


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(_text(part.get("text") if isinstance(part, dict) else part) for part in content)
    if isinstance(content, dict):
        return json.dumps(content, ensure_ascii=False)
    return content if isinstance(content, str) else ""


def _tool_arguments(calls: Any) -> str:
    first = calls[0] if isinstance(calls, list) and calls else None
    return _text(_mapping(_mapping(first).get("function")).get("arguments"))


def _count(reported: Any, text: str) -> int:
    return reported if isinstance(reported, int) and 0 < reported < 2**31 else estimate_tokens(text)
