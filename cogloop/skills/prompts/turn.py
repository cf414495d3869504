"""One turn of the model: its tools, its thinking, and its answer in the shape that is wanted."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cogloop import limits
from cogloop.models.answers import conform
from cogloop.models.chat import Completion, Message, followed_by
from cogloop.models.model import Model, ask_in_turn
from cogloop.skills.prompts.openings import continuation
from cogloop.skills.prompts.settings import Thinking
from cogloop.skills.prompts.shapes import Shape
from cogloop.skills.prompts.templates import as_text

_STAGES = {"first": ("think",), "deep": ("plan", "work", "check")}


@dataclass(frozen=True)
class PromptTool:
    name: str
    description: str
    arguments: Mapping[str, Any]
    """A JSON Schema."""
    use: Callable[[Mapping[str, Any]], Any]


@dataclass
class ModelTurn:
    messages: list[Message]
    models: Sequence[Model]
    options: Mapping[str, Any]
    note: Callable[..., None]
    wording: Callable[..., str]
    """`wording(step, **values)` is a text of instructions.ai.yaml."""
    once: Callable[[str, Callable[[], Completion]], Completion]

    def answer(
        self,
        tools: Sequence[PromptTool],
        thinking: Thinking,
        choices: Sequence[str],
        shape: Shape | None,
        check: Callable[[Any], object] | None,
    ) -> Completion:
        """The answer. If the assistant's own message has begun, it is the text that comes next."""
        opening = self.messages.pop().content if self.messages[-1].role == "assistant" else ""
        if tools:
            self._use(tools)
        for stage in _STAGES.get(thinking, ()):
            self._think(stage)
        if thinking in _STAGES:
            self._tell(self.wording("answer"))
        is_text = not choices and (shape is None or shape.notation == "text")
        if opening:
            self._tell(self.wording("continue" if is_text else "fill", opening=opening.strip()))
        constraints = self._constrain(choices, shape, check)
        if opening and is_text:
            answer = self._continue(opening, constraints["parse"])
        else:
            answer = self._ask(self.messages, **constraints)
        if thinking == "last":
            self.messages.append(Message("assistant", answer.text))
            self._think("explain")
        return answer

    def _continue(self, opening: str, parse: Callable[[Any], Any] | None) -> Completion:
        answer = self._ask(self.messages, parse=parse and (lambda text: parse(continuation(opening, text))))
        text = continuation(opening, answer.text)
        return replace(answer, text=text, value=answer.value if parse else text)

    def _constrain(
        self, choices: Sequence[str], shape: Shape | None, check: Callable[[Any], object] | None
    ) -> dict[str, Any]:
        def parse(value: Any) -> Any:
            value = shape.read(value) if shape and shape.notation != "json" else value
            if check:
                check(value)
            return value

        if choices:
            self._tell(self.wording("choose", choices=choices))
        elif shape and shape.notation != "text":
            self._tell(self.wording(shape.notation, schema=shape.schema))
        schema = shape.schema if shape and shape.notation == "json" else None
        return {"choices": choices, "schema": schema, "parse": parse if shape or check else None}

    def _think(self, stage: str) -> None:
        self._tell(self.wording(stage))
        thought = self._ask(self.messages, stop=()).text
        self.note("thought", stage=stage, text=thought)
        self.messages.append(Message("assistant", thought))

    def _use(self, tools: Sequence[PromptTool]) -> None:
        """Any model can pick a tool as constrained JSON, whether or not it was trained for tools."""
        by_name = {tool.name: tool for tool in tools}
        menu = self.wording("tools", tools=tools)
        made: list[Any] = []

        def checked(choice: Any) -> Any:
            name = choice.get("tool") if isinstance(choice, dict) else None
            if name != "none":
                conform(choice.setdefault("arguments", {}), by_name[str(name)].arguments)
            return choice

        while len(made) < limits.PROMPT_TOOL_CALLS:
            asked = _told(self.messages, menu)
            answer = self._ask(asked, schema=_menu_schema(tools), parse=checked, stop=())
            choice = answer.value
            # A model that repeats a call already has its result.
            if choice["tool"] == "none" or (choice["tool"], choice["arguments"]) in made:
                return
            made.append((choice["tool"], choice["arguments"]))
            result = as_text(by_name[choice["tool"]].use(choice["arguments"]))
            self.messages.append(Message("assistant", f"{choice['tool']}({as_text(choice['arguments'])})"))
            self._tell(self.wording("result", tool=choice["tool"], result=result))

    def _tell(self, text: str) -> None:
        self.messages = _told(self.messages, text)

    def _ask(self, messages: Sequence[Message], **constraints: Any) -> Completion:
        options = {**self.options, **constraints}
        return self.once("a model", lambda: ask_in_turn(self.models, messages, note=self.note, **options))


def _told(messages: list[Message], text: str) -> list[Message]:
    """Some chat templates insist that user and assistant alternate."""
    if messages and messages[-1].role == "user":
        return [*messages[:-1], followed_by(messages[-1], Message("user", text))]
    return [*messages, Message("user", text)]


def _menu_schema(tools: Sequence[PromptTool]) -> dict[str, Any]:
    def option(name: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
        # A reference would lose its meaning inside this schema; `checked` still holds the model to it.
        inlined = {"type": "object"} if '"$ref"' in as_text(arguments) else arguments
        required = ["tool", "arguments"] if arguments.get("required") else ["tool"]
        properties = {"tool": {"const": name}, **({"arguments": inlined} if arguments else {})}
        return {"type": "object", "properties": properties, "required": required}

    return {"anyOf": [*(option(tool.name, tool.arguments) for tool in tools), option("none", {})]}
