"""The variables of a running script, and the directives that read and set them, such as `$set` and `$ret`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from cogloop.skills.prompts.dialogue import SpokenLine
from cogloop.skills.prompts.script import Script
from cogloop.skills.prompts.session import Session
from cogloop.skills.prompts.signature import bound_inputs
from cogloop.skills.prompts.steps import (
    CallStep,
)
from cogloop.skills.prompts.templates import Formula, as_text


class ScriptReturned(Exception):
    """Carries `$ret` out of the blocks that it stands in."""


class ScriptVariables:
    def __init__(self, session: Session, script: Script, inputs: Mapping[str, Any]) -> None:
        self.session, self.script = session, script
        self.variables = bound_inputs(script, inputs)
        self.looping: dict[str, Any] = {}
        self.last: Any = self.variables.get("content")
        """The last content: a value, or the `SpokenLine` that has it."""

    def _scope(self, looping: Mapping[str, Any] | None = None) -> dict[str, Any]:
        latest = self.last.sent if isinstance(self.last, SpokenLine) else self.last
        known = {"file": lambda name: self._file(name), "LatestResult": latest}
        return {**known, **self.variables, **(self.looping if looping is None else looping)}

    def _file(self, name: Any) -> str:
        return self.session.setting.scripts.knowledge(name, self.script)

    def _content(self) -> Any:
        return self.last.text if isinstance(self.last, SpokenLine) else self.last

    @contextmanager
    def _binding(self, bindings: Mapping[str, Any]) -> Iterator[None]:
        outer, self.looping = self.looping, {**self.looping, **bindings}
        try:
            yield
        finally:
            self.looping = outer

    def _fill(self, template: Formula, looping: Mapping[str, Any]) -> str:
        # A loop's variable has moved on by the time the message is sent.
        return str(template(self._scope(looping)))

    def _evaluated(self, formulas: Mapping[str, Formula]) -> dict[str, Any]:
        return {name: formula(self._scope()) for name, formula in formulas.items()}

    def _set(self, call: CallStep, positional: list[Any]) -> None:
        if len(positional) > call.chained:
            raise call.place.error("$set takes names with values, as in `$set: {count: 1}`.")
        content: dict[str, Formula] = {str(name): lambda scope: self._content() for name in positional}
        for name, formula in {**content, **call.named}.items():
            self.variables[name] = formula(self._scope())
            self.looping = {key: value for key, value in self.looping.items() if key != name}

    def _direct(self, call: CallStep, positional: list[Any], named: dict[str, Any]) -> Any:
        value = positional[0] if positional else named.get("content", named) if named else self._content()
        if call.name == "$get":
            names = value if isinstance(value, list) else [value]
            for name in set(map(str, names)) - self._scope().keys():
                raise call.place.error(f"{name!r} is undefined.")
            return {name: self._scope()[name] for name in names} if names is value else self._scope()[value]
        if call.name == "$print":
            self.session.show(as_text(value))
        elif call.name == "$ret":
            self.last = value
            raise ScriptReturned
        return value
