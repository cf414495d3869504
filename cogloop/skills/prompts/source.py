"""Places in a prompt file, and the YAML that it is written in."""

from dataclasses import dataclass
from typing import Any

import yaml

from cogloop import limits
from cogloop.errors import InputError
from cogloop.text.declarations import YAML_HINT, Loader


class PromptError(InputError):
    """A fault in a prompt file. The message starts with the file and the line."""


@dataclass(frozen=True)
class FilePlace:
    file: str
    line: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"

    def error(self, message: str) -> PromptError:
        return PromptError(f"{self}: {message}")

    def unsupported(self, feature: str, instead: str = "") -> PromptError:
        return self.error(f"{feature} is not supported. {instead}".strip())

    def below(self, lines: int) -> "FilePlace":
        return FilePlace(self.file, self.line + lines)


class Unfinished(PromptError):
    """The text ends inside quotes or brackets."""


def compose(text: str, start: FilePlace) -> yaml.Node | None:
    """YAML as nodes, which keep their lines and their repeated keys."""
    try:
        node: yaml.Node | None = yaml.compose(text, Loader)
    except yaml.MarkedYAMLError as error:
        problem = error.problem or "invalid YAML"
        if "end of stream" in problem or "<stream end>" in problem:
            line = error.context_mark.line if error.context_mark else 0
            opened = start.below(min(line, text.rstrip().count("\n")))
            raise Unfinished(str(opened.error("a quote or bracket is never closed."))) from None
        place = start.below(error.problem_mark.line if error.problem_mark else 0)
        raise place.error(f"{problem}. {YAML_HINT}") from None
    except (yaml.YAMLError, ValueError) as error:
        line = text.count("\n", 0, getattr(error, "position", 0))
        raise start.below(line).error("this holds a character that YAML does not allow.") from None
    except RecursionError:
        raise start.error("this is nested too deeply.") from None
    if node is not None:
        _inspect(node, start)
    return node


def construct(node: yaml.Node, start: FilePlace) -> Any:
    try:
        return Loader("").construct_document(node)
    except (yaml.YAMLError, ValueError) as error:
        reason = getattr(error, "problem", error)
        raise start.below(node.start_mark.line).error(
            f"{reason}. Quote text that starts with {{{{."
        ) from None


def read_yaml(text: str, start: FilePlace) -> Any:
    node = compose(text, start)
    return None if node is None else construct(node, start)


def _inspect(root: yaml.Node, start: FilePlace) -> None:
    """Refuse tags, and aliases that expand without end."""
    pending, seen = [(root, 0)], 0
    while pending:
        node, depth = pending.pop()
        place, seen = start.below(node.start_mark.line), seen + 1
        if seen > limits.PROMPT_YAML_NODES or depth > limits.PROMPT_NESTING:
            raise place.error("this is too large, or nested too deeply.")
        if node.tag.startswith("!fn"):
            raise place.unsupported("JavaScript (!fn)", "Write the function in a Python file under import:.")
        if node.tag.rpartition(":")[2] not in ("null", "bool", "int", "float", "merge", "str", "seq", "map"):
            raise place.unsupported(f"The tag {node.tag}")
        if isinstance(node, yaml.MappingNode):
            pending += [(child, depth + 1) for pair in node.value for child in pair]
        elif isinstance(node, yaml.SequenceNode):
            pending += [(child, depth + 1) for child in node.value]
