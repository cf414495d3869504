"""From the files of a package to scripts: front matter, inheritance, imports, and a check of every name."""

import posixpath
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count
from pathlib import PurePosixPath
from types import ModuleType
from typing import Any

import yaml

from cogloop import limits
from cogloop.errors import CogloopError, InputError
from cogloop.skills.prompts.body import BodyReader
from cogloop.skills.prompts.package import SUFFIXES, Package
from cogloop.skills.prompts.settings import FrontMatter, merged, normalised, unused, validated
from cogloop.skills.prompts.source import FilePlace, compose, construct
from cogloop.skills.prompts.steps import AnswerSlot, Block, CallStep, Say, Separator, closing_slots, walk
from cogloop.skills.skill import Skill
from cogloop.skills.usercode import run_file

DIRECTIVES = ("$set", "$get", "$ret", "$echo", "$print")

_module_numbers = count()


@dataclass(frozen=True, eq=False)
class Script:
    name: str
    file: str
    place: FilePlace
    settings: FrontMatter
    steps: Block
    functions: Mapping[str, Callable[..., Any]]
    words: frozenset[str]
    """Every word of the body, which includes every name that it reads."""
    matter: Mapping[str, Any]
    lines: Mapping[str, FilePlace]
    """Where each key of the front matter stands."""

    def closing_slots(self) -> set[AnswerSlot]:
        returned = {
            step.variable for step in walk(self.steps) if isinstance(step, CallStep) and step.name == "$ret"
        }
        named = {step for step in walk(self.steps) if isinstance(step, AnswerSlot) and step.name in returned}
        return {*closing_slots(self.steps), *named}

    def only_talks(self) -> bool:
        """It has messages, and no way of its own to a result."""
        return not any(
            isinstance(step, AnswerSlot) or (isinstance(step, CallStep) and step.chained)
            for step in walk(self.steps)
        )

    def gives_text(self) -> bool:
        plain = self.settings.parameters.response_format is None and self.settings.output is None
        return (
            plain
            and not self.settings.roles
            and all(isinstance(step, Say | Separator) for step in self.steps)
        )

    def is_plain_function(self, name: str) -> bool:
        """An imported skill is not one: however it is called, its policies and approval hold."""
        return name in self.functions and not isinstance(self.functions[name], Skill)

    def references(self) -> Iterator[tuple[str, FilePlace]]:
        """The prompts and skills that it can reach."""
        for step in walk(self.steps):
            if (
                isinstance(step, CallStep)
                and not self.is_plain_function(step.name)
                and step.name not in DIRECTIVES
            ):
                yield step.name, step.place
        yield from ((name, self.lines["roles"]) for name in self.settings.roles.values())
        yield from ((name, self.lines["tools"]) for name in self.settings.tools)

    def positions(self) -> list[str]:
        """The inputs in the order of positional arguments: by `index`, and the rest as written."""
        inputs = self.settings.input
        order = [name for name, spec in inputs.items() if spec.index is None]
        for index, name in sorted(
            (spec.index, name) for name, spec in inputs.items() if spec.index is not None
        ):
            order.insert(index, name)
        return order or ["content"]


@dataclass
class Scripts:
    """The scripts of one package, each read once."""

    package: Package
    _scripts: dict[str, Script] = field(default_factory=dict)
    _modules: dict[str, ModuleType] = field(default_factory=dict)

    def find(self, name: str, beside: Script) -> Script | None:
        file = self._file(name, beside.file)
        return None if file is None else self.load(file)

    def load(self, file: str, heirs: tuple[str, ...] = ()) -> Script:
        if file not in self._scripts:
            self._scripts[file] = self._read(file, heirs)
        return self._scripts[file]

    def knowledge(self, name: str, beside: Script) -> str:
        file = self.package.find(str(name), beside.file)
        if file is None:
            raise InputError(f"{name} is not a file in {self.package.location}")
        return self.package.text(file)

    def _file(self, name: str, beside: str) -> str | None:
        return self.package.find(name, beside, ("",) if name.endswith(SUFFIXES) else SUFFIXES)

    def _read(self, file: str, heirs: tuple[str, ...]) -> Script:
        place = FilePlace(self.package.label(file))
        text = self.package.text(file).split("\n")
        matter, lines, body_start = _front_matter(text, place)
        base = self._base(matter.get("type"), file, lines.get("type", place), heirs)
        if isinstance(matter.get("import"), list):
            matter["import"] = [self._python(name, file, lines["import"]) for name in matter["import"]]
        if base:
            matter, lines = merged(base.matter, matter), {**base.lines, **lines}
        settings = validated(matter, place, lines)
        reader = BodyReader(settings.roles, settings.format_string_strategy == "Raw")
        steps = (*(base.steps if base else ()), *reader.read(text[body_start:], place.below(body_start)))
        words = {*re.findall(r"\w+", "\n".join(text[body_start:])), *(base.words if base else ())}
        if settings.type != "type":
            for key in unused(settings, words) - set(base.matter if base else ()):
                raise lines.get(key, place).error(
                    f"{key} is not a supported setting, and no template reads it."
                )
            if not steps:
                raise place.error("there is no message or directive to run.")
        functions = {
            f"${name}": value
            for module in settings.imports
            for name, value in vars(self._module(module, lines["import"])).items()
            if callable(value) and not name.startswith("_")
        }
        for step in walk(steps):
            if (
                isinstance(step, CallStep)
                and step.name[0] == "$"
                and step.name not in (*DIRECTIVES, *functions)
            ):
                raise step.place.unsupported(
                    step.name, "It is no directive, and no file under import: has it."
                )
        name = re.sub(r"(\.ai)?\.ya?ml$", "", posixpath.basename(file))
        return Script(name, file, place, settings, steps, functions, frozenset(words), matter, lines)

    def _base(self, name: Any, file: str, place: FilePlace, heirs: tuple[str, ...]) -> Script | None:
        if not isinstance(name, str) or name == "type":
            return None
        found = self._file(name, file)
        if found is None:
            raise place.error(f"there is no {name}.ai.yaml to inherit from.")
        if found in (*heirs, file) or len(heirs) >= limits.PROMPT_CALL_DEPTH:
            raise place.error(f"inheriting from {name} goes in a circle, or too deep.")
        return self.load(found, (*heirs, file))

    def _python(self, name: Any, beside: str, place: FilePlace) -> str:
        if not isinstance(name, str):
            raise place.error("import: takes the names of Python files.")
        if name.startswith("js:") or PurePosixPath(name).suffix in (".js", ".mjs", ".cjs", ".ts"):
            raise place.unsupported(f"JavaScript ({name})", "Import a Python file.")
        found = self.package.find(name.removesuffix(".py"), beside, (".py",))
        if found is None:
            raise place.error(f"{name} is not a Python file in {self.package.location}.")
        return found

    def _module(self, file: str, place: FilePlace) -> ModuleType:
        if file not in self._modules:
            source, name = self.package.text(file), f"cogloop_prompt_{next(_module_numbers)}"
            try:
                self._modules[file] = run_file(self.package.label(file), name=name, text=source)
            except CogloopError as error:
                raise place.error(str(error)) from error
        return self._modules[file]


def _front_matter(text: list[str], place: FilePlace) -> tuple[dict[str, Any], dict[str, FilePlace], int]:
    """The settings, the line of each, and where the body starts."""
    written = (n for n, line in enumerate(text) if line.strip() and not line.lstrip().startswith("#"))
    first = next(written, None)
    if first is None or text[first].rstrip() != "---":
        return {}, {}, 0
    last = next((n for n in written if text[n].rstrip() == "---"), None)
    if last is None:
        raise place.below(first).error("the front matter is never closed with a line of ---.")
    origin = place.below(first + 1)
    node = compose("\n".join(text[first + 1 : last]) + "\n", origin)
    lines: dict[str, FilePlace] = {}
    for key, _ in node.value if isinstance(node, yaml.MappingNode) else ():
        if str(key.value) in lines:
            raise origin.below(key.start_mark.line).error(f"{key.value} is set twice.")
        lines[str(key.value)] = origin.below(key.start_mark.line)
    matter = normalised({} if node is None else construct(node, origin), origin, lines)
    return matter, {**dict.fromkeys(matter, origin), **lines}, last + 1
