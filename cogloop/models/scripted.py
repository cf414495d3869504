"""A model that says what it is told to, for testing code that uses one."""

import json
import re
from collections import deque
from collections.abc import Callable
from typing import Any

from cogloop.models.chat import Completion, ModelUnavailable, OnText, Request, estimate_tokens
from cogloop.models.model import Model


class ScriptedModel(Model):
    """Gives `answers` in order, and then `otherwise` for ever. `requests` holds what it was asked.

    An answer is a text, a value to write as JSON, a `Completion`, an exception to raise, or a function
    from the `Request` to one of these. It is validated and repaired like any model's.
    """

    def __init__(self, *answers: Any, otherwise: Any = None, name: str = "scripted") -> None:
        self.requests: list[Request] = []
        super().__init__(_Script(name, deque(answers), otherwise, self.requests.append))


class _Script:
    identity = None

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
        if isinstance(answer, BaseException):
            raise answer
        if not isinstance(answer, Completion):
            text = answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)
            prompt = sum(estimate_tokens(message.content) for message in request.messages)
            answer = Completion(text, "", prompt, estimate_tokens(text))
        if on_text:
            for piece in re.findall(r"\s*\S+", answer.text):
                on_text(piece)
        return answer
