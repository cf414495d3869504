"""YAML files that users write, read into Pydantic models. An error names the file, the line and the field."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from cogloop.errors import InputError
from cogloop.limits import DECLARATION_BYTES, DECLARATION_NODES
from cogloop.text.encoding import decode_strictly

Model = TypeVar("Model", bound=BaseModel)
Location = Sequence[str | int]

YAML_HINT = "Indent with spaces, and quote text that holds ': ' or starts with {, [ or @."


class Loader(yaml.SafeLoader):
    """Reads scalars as YAML 1.2 does, so that `no`, `off`, `12:30` and dates stay text."""

    yaml_implicit_resolvers: dict[Any, Any] = {}  # noqa: RUF012


for _tag, _pattern in {
    "null": r"~|null|Null|NULL|",
    "bool": r"true|True|TRUE|false|False|FALSE",
    "int": r"[-+]?(0|[1-9][0-9]*)",
    "float": r"[-+]?([0-9]*\.[0-9]+([eE][-+]?[0-9]+)?|[0-9]+[eE][-+]?[0-9]+)",
    "merge": "<<",
}.items():
    Loader.add_implicit_resolver(f"tag:yaml.org,2002:{_tag}", re.compile(f"(?:{_pattern})$"), None)


class Misdeclared(ValueError):
    """For a model's validator to point at a field within the model."""

    def __init__(self, message: str, *location: str | int) -> None:
        super().__init__(message)
        self.location = location


def read_declaration(path: Path, model: type[Model]) -> Model:
    root = None
    try:
        loader = Loader(_text(path))
        root = loader.get_single_node()
        if root is None:
            raise InputError(f"{path}: the file is empty.")
        _check_nodes(path, root)
        return model.model_validate(loader.construct_document(root))
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(f"{path}, line {line}: {error.problem}. {YAML_HINT}") from None
    except ValidationError as error:
        assert root is not None
        raise InputError(_explained(path, root, error)) from None
    except InputError:
        raise
    except (
        yaml.YAMLError,
        ValueError,
        OverflowError,
    ) as error:  # a control character, or a tag's impossible value
        raise InputError(f"{path}: {' '.join(str(error).split())}") from None
    except RecursionError:
        raise InputError(f"{path}: it is nested too deeply.") from None


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(DECLARATION_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    if len(raw) > DECLARATION_BYTES:
        raise InputError(f"{path} is larger than {DECLARATION_BYTES:,} bytes.")
    try:
        return decode_strictly(raw)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: the text is not UTF-8. Save the file as UTF-8.") from None


def _check_nodes(path: Path, root: yaml.Node) -> None:
    """Aliases count each time that they are used, and a repeated key would silently replace the first."""
    nodes = [root]
    for node in nodes:
        if isinstance(node, yaml.MappingNode):
            seen = set()
            for key, value in node.value:
                if isinstance(key, yaml.ScalarNode) and key.value in seen:
                    raise InputError(f"{path}, line {key.start_mark.line + 1}: {key.value} is given twice.")
                seen.add(key.value if isinstance(key, yaml.ScalarNode) else None)
                nodes += (key, value)
        elif isinstance(node, yaml.SequenceNode):
            nodes += node.value
        if len(nodes) > DECLARATION_NODES:
            raise InputError(f"{path} has more than {DECLARATION_NODES:,} values.")


def _explained(path: Path, root: yaml.Node, error: ValidationError) -> str:
    # A misspelt field is also a missing one, and the spelling is what the user needs to see.
    problem = min(
        error.errors(), key=lambda problem: (problem["type"] != "extra_forbidden", -len(problem["loc"]))
    )
    cause: Any = problem.get("ctx", {}).get("error")
    line, found = _locate(root, (*problem["loc"], *getattr(cause, "location", ())))
    message = {
        "extra_forbidden": "there is no such field",
        "missing": f"the field {problem['loc'][-1] if problem['loc'] else ''} is missing",
        "model_type": "this must be a mapping of fields",
        "datetime_from_date_parsing": "write a time like 2026-03-12T09:10",
    }.get(problem["type"], str(cause or problem["msg"]))
    return f"{path}, line {line}{', field ' + '.'.join(found) if found else ''}: {message.rstrip('.')}."


def _locate(node: yaml.Node, location: Location) -> tuple[int, list[str]]:
    """The line of the deepest part of a location that the file has, and the way to it."""
    line, found = node.start_mark.line, []
    for part in location:
        entries: dict[str, tuple[yaml.Node, yaml.Node]] = {}
        if isinstance(node, yaml.MappingNode):
            entries = {str(key.value): (key, value) for key, value in node.value}
        elif isinstance(node, yaml.SequenceNode):
            entries = {str(index): (item, item) for index, item in enumerate(node.value)}
        if str(part) in entries:
            key, node = entries[str(part)]
            line = key.start_mark.line
            found.append(str(part))
    return line + 1, found
