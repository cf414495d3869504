"""The stable tags that name classes in stored values, and the classes that a tag may stand for.

One of cogloop's classes is tagged with its name, such as `Call`, and changes only through a migration.
A user's class is tagged `Name#origin#shape#rules`, with three digests. `origin`, of where it was declared,
keeps two classes of one name apart. `shape` and `rules` tell whether it has changed (see `shapes`).
"""

import sys
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeVar, get_args, overload

from pydantic import BaseModel

from cogloop.store.codec.shapes import digest, field_types, is_record, rules_digest, shape_digest

T = TypeVar("T")
TAG = "$"

# Format 1 named a class `module:qualname`. These had the name of another stored class.
_RENAMED = {
    "cogloop.cognition.habits.wording:Slot": "WordingSlot",
    "cogloop.memory.entities:Entity": "MemoryEntity",
}

_names: dict[type, str] = {}
_registered: dict[str, list[type]] = {}


class ClassTag(NamedTuple):
    """Only cogloop's own classes have no `origin`. A value from format 1 has no `shape`."""

    name: str
    origin: str = ""
    shape: str = ""
    rules: str = ""

    @classmethod
    def parse(cls, text: str) -> "ClassTag":
        return cls(*current_tag(text).split("#", 3))

    def __str__(self) -> str:
        return "#".join(self).rstrip("#")


@overload
def register(annotation: T, /) -> T: ...
@overload
def register(*, tag: str) -> Callable[[T], T]: ...
def register(annotation: Any = None, /, *, tag: str = "") -> Any:
    """Let the classes in a type annotation be decoded. Also a class decorator.

    `@register(tag="Old")` keeps the stored values of a class that was called `Old`.
    """
    if tag:

        def under_tag(kind: Any) -> Any:
            _names[kind] = tag
            return register(kind)

        return under_tag
    for argument in get_args(annotation):
        register(argument)
    if isinstance(annotation, type) and annotation.__module__ != "builtins":
        known = _registered.setdefault(_name(annotation), [])
        is_new = annotation not in known
        known[:] = [*(kind for kind in known if kind is not annotation), annotation]  # the latest is last
        if is_new and is_record(annotation):
            for field in field_types(annotation).values():
                register(field)
    return annotation


@lru_cache(maxsize=4096)
def tag_of(kind: type) -> ClassTag:
    if _is_ours(kind.__module__):
        return ClassTag(_name(kind))
    if issubclass(kind, BaseModel):
        kind.model_rebuild(raise_errors=False)  # it resolves forward references, as a first use would
    return ClassTag(_name(kind), _origin(kind), shape_digest(kind), rules_digest(kind))


def current_tag(text: str) -> str:
    """The tag for one of format 1, which old homes and exported files hold. Any other is returned as it is."""
    module, colon, path = text.partition(":")
    if not colon or "#" in text:
        return text
    name = path.rpartition(".")[2] if "[" not in path else path
    return _RENAMED.get(text, name) if _is_ours(module) else str(ClassTag(name, digest(text)))


def classes_for(tag: ClassTag, search: bool) -> list[type]:
    """The classes that may be the one meant, the likeliest first. They may have changed since.

    Those declared in the same place exclude all others; without one, the class may have moved. With `search`,
    a class that was never registered counts too, if a module that is already imported declares it.
    """
    registered = [kind for kind in reversed(_registered.get(tag.name, ())) if not _is_replaced(kind)]
    if in_place := [kind for kind in registered if _is_in_place(kind, tag)]:
        return in_place
    imported = [kind for kind in _imported(tag.name) if kind not in registered]
    if in_place := [kind for kind in imported if _is_in_place(kind, tag)]:
        return in_place if search else []
    elsewhere = [*registered, *(imported if search else ())]
    return [kind for kind in elsewhere if tag.origin and _origin(kind)]


def _name(kind: type) -> str:
    return _names.get(kind, kind.__name__)


def _is_ours(module: str) -> bool:
    return module.startswith("cogloop.")


def _origin(kind: type) -> str:
    """A script's classes have the same origin whether it is run or imported."""
    module = kind.__module__
    if module == "__main__" and (file := getattr(sys.modules[module], "__file__", None)):
        module = getattr(sys.modules[module].__spec__, "name", Path(file).stem)
    return "" if _is_ours(module) else digest(f"{module}:{kind.__qualname__}")


def _is_in_place(kind: type, tag: ClassTag) -> bool:
    return tag.origin in (_origin(kind), digest(f"{kind.__module__}:{kind.__qualname__}"))  # as in format 1


def _is_replaced(kind: type) -> bool:
    """Whether its declaration has been run again, as in a notebook, and the new class has been registered."""
    current: Any = getattr(sys.modules.get(kind.__module__), "__dict__", {}).get(kind.__qualname__)
    return (
        current is not kind
        and current in _registered.get(_name(kind), ())
        and _origin(current) == _origin(kind)
    )


def _imported(name: str) -> list[type]:
    found = (vars(module).get(name) for module in list(sys.modules.values()) if type(module) is ModuleType)
    return list(dict.fromkeys(kind for kind in found if isinstance(kind, type) and _name(kind) == name))
