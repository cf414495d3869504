"""A model that says what it is told to, for testing code that uses one."""

import json
import re
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from cogloop.models.chat import (
    Completion,
    ModelUnavailable,
    OnText,
    Request,
    ToolCall,
    ToolsRefused,
    estimate_tokens,
)
from cogloop.models.model import Model


class ScriptedModel(Model):
    """Gives `answers` in order, and then `otherwise` for ever. `requests` holds what it was asked.

    An answer is a text, a value to write as JSON, a `ToolCall` or a list of them, a `Completion`, an
    exception to raise, or a function from the `Request` to one of these. It is validated and repaired like
    any model's. The model takes tools if its script holds a call, or if `native_tools` says so.
    """

    def __init__(
        self, *answers: Any, otherwise: Any = None, name: str = "scripted", native_tools: bool | None = None
    ) -> None:
        self.requests: list[Request] = []
        script = _Script(name, deque(answers), otherwise, self.requests.append)
        script.native_tools = (
            any(map(_calls, [*answers, otherwise])) if native_tools is None else native_tools
        )
        super().__init__(script)


class _Script:
    identity = None
    context_tokens = None
    native_tools = False

    def __init__(self, name: str, answers: deque[Any], otherwise: Any, record: Callable[[Request], None]):
        self.name = name
        self._answers = answers
        self._otherwise = otherwise
        self._record = record

    def generate(self, request: Request, on_text: OnText | None) -> Completion:
        self._record(request)
        answer = self._answers.popleft() if self._answers else self._otherwise
        if answer is None:
            raise ModelUnavailable(f"The script of {self.name} has run out of answers.")
        if callable(answer):
            answer = answer(request)
        if isinstance(answer, ToolsRefused):
            self.native_tools = False
        if isinstance(answer, BaseException):
            raise answer
        if not isinstance(answer, Completion):
            calls = _calls(answer)
            text = "" if calls else _written(answer)
            calls = tuple(replace(call, arguments=_written(call.arguments)) for call in calls)
            prompt = sum(estimate_tokens(message.content) for message in request.messages)
            output = estimate_tokens(text + "".join(call.name + call.arguments for call in calls))
            answer = Completion(text, "", prompt, output, calls=calls)
        if on_text:
            for piece in re.findall(r"\s*\S+", answer.text):
                on_text(piece)
        return answer


def _calls(answer: Any) -> tuple[ToolCall, ...]:
    if isinstance(answer, Completion):
        return answer.calls
    listed = answer if isinstance(answer, list | tuple) else [answer]
    return tuple(item for item in listed if isinstance(item, ToolCall))


def _written(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
