"""One turn of the model: its tools, its thinking, and its answer in the shape that is wanted."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cogloop import limits
from cogloop.models.answers import conform
from cogloop.models.chat import Completion, Message
from cogloop.models.model import Model, ask_in_turn
from cogloop.skills.prompts.settings import Thinking
from cogloop.skills.prompts.shapes import Shape
from cogloop.skills.prompts.templates import as_text

_STAGES = {"first": ("think",), "deep": ("plan", "work", "check")}


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: Mapping[str, Any]
    """A JSON Schema."""
    use: Callable[[Mapping[str, Any]], Any]


@dataclass
class Turn:
    messages: list[Message]
    models: Sequence[Model]
    options: Mapping[str, Any]
    note: Callable[..., None]
    wording: Callable[..., str]
    """`wording(step, **values)` is a text of instructions.ai.yaml."""

    def answer(
        self,
        tools: Sequence[Tool],
        thinking: Thinking,
        choices: Sequence[str],
        shape: Shape | None,
        check: Callable[[Any], object] | None,
    ) -> Completion:
        """Text that opens the assistant's own message stays last, for the model to go on from."""
        opening = (
            [self.messages.pop()] if len(self.messages) > 1 and self.messages[-1].role == "assistant" else []
        )
        if tools:
            self._use(tools)
        for stage in _STAGES.get(thinking, ()):
            self._think(stage)
        if thinking in _STAGES:
            self._tell(self.wording("answer"))
        constraints = self._constrain(choices, shape, check)
        answer = self._ask([*self.messages, *opening], **constraints)
        if thinking == "last":
            self.messages.append(Message("assistant", answer.text))
            self._think("explain")
        return answer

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

    def _use(self, tools: Sequence[Tool]) -> None:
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
        return ask_in_turn(self.models, messages, note=self.note, **{**self.options, **constraints})


def _told(messages: list[Message], text: str) -> list[Message]:
    """Some chat templates insist that user and assistant alternate."""
    if messages and messages[-1].role == "user":
        return [*messages[:-1], Message("user", f"{messages[-1].content}\n\n{text}")]
    return [*messages, Message("user", text)]


def _menu_schema(tools: Sequence[Tool]) -> dict[str, Any]:
    def option(name: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
        # A reference would lose its meaning inside this schema; `checked` still holds the model to it.
        inlined = {"type": "object"} if '"$ref"' in as_text(arguments) else arguments
        required = ["tool", "arguments"] if arguments.get("required") else ["tool"]
        properties = {"tool": {"const": name}, **({"arguments": inlined} if arguments else {})}
        return {"type": "object", "properties": properties, "required": required}

    return {"anyOf": [*(option(tool.name, tool.arguments) for tool in tools), option("none", {})]}
