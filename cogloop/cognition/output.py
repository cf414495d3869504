"""The type that a request wants its answer in. The journal holds its schema, by which the type is found again."""

import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from types import GenericAlias
from typing import Any

from pydantic import BaseModel

from cogloop.cognition.run import Run
from cogloop.errors import InputError
from cogloop.models.answers import read_schema

_types: dict[str, Any] = {}


def stored_form(output: Any) -> str:
    """The JSON Schema of a type, or a schema itself, as text."""
    form = json.dumps(read_schema(output)[0])
    if not isinstance(output, Mapping):
        _types[form] = output
    return form


def output_of(run: Run) -> Any:
    """The type that the run must answer in, its schema if this program has no such type, or None."""
    form = run.settings.get("output")
    if not isinstance(form, str):
        return None
    if run.output is None:
        schema = json.loads(form)
        for kind in _candidates(schema) if form not in _types else ():
            with suppress(InputError):
                stored_form(kind)
        run.output = _types.get(form, schema)
    return run.output


def _candidates(schema: Mapping[str, Any]) -> Iterator[Any]:
    """This program's models, dataclasses and enums that the schema names, and lists of them."""
    names = {schema.get("title"), *schema.get("$defs", ())}
    for kind in _subclasses(object):
        if kind.__name__ in names and (issubclass(kind, BaseModel | Enum) or is_dataclass(kind)):
            yield from (kind, GenericAlias(list, kind))


def _subclasses(kind: type) -> Iterator[type]:
    subclasses: list[type] = type.__subclasses__(kind)
    for subclass in subclasses:
        yield subclass
        yield from _subclasses(subclass)
