"""One parameter of a skill: its type, its default, and the check of a value for it."""

import copy
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from pydantic.fields import FieldInfo

from cogloop.skills.typecheck import Check, checker

REQUIRED: Any = inspect.Parameter.empty


@dataclass(frozen=True)
class Parameter:
    annotation: Any
    default: Any = REQUIRED
    factory: Callable[[], Any] | None = None
    """Makes the default anew for each call."""
    in_field: bool = False

    @classmethod
    def declared(cls, annotation: Any, default: Any) -> "Parameter":
        """As a signature has it. Pydantic's `Field`, in either place, gives constraints and the default."""
        if isinstance(default, FieldInfo):
            annotation, default = Annotated[annotation, default], REQUIRED
        notes = getattr(annotation, "__metadata__", ())
        if default is not REQUIRED or not any(isinstance(note, FieldInfo) for note in notes):
            return cls(annotation, default)
        info: Any = FieldInfo.from_annotation(annotation)
        if info.default_factory is not None:
            return cls(annotation, factory=info.default_factory, in_field=True)
        return cls(annotation, REQUIRED if info.is_required() else info.default, in_field=True)

    @property
    def required(self) -> bool:
        return self.default is REQUIRED and self.factory is None

    def new_default(self) -> Any:
        return self.factory() if self.factory else copy.deepcopy(self.default)

    @cached_property
    def check(self) -> Check:
        return checker(self.annotation)

    @cached_property
    def check_json(self) -> Check:
        return checker(self.annotation, as_json=True)
