"""A case is a text or a record. These are the ways to look at one."""

import dataclasses
import json
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from cogloop import limits
from cogloop.errors import InputError


def fields_of(case: Any) -> Mapping[str, Any]:
    if isinstance(case, BaseModel):
        return dict(case)
    if dataclasses.is_dataclass(case):
        return {field.name: getattr(case, field.name) for field in dataclasses.fields(case)}
    return case if isinstance(case, Mapping) else {}


def text_of(case: Any) -> str:
    return (
        case
        if isinstance(case, str)
        else json.dumps(to_jsonable_python(case, fallback=str), ensure_ascii=False)
    )


def check_case(case: Any) -> None:
    try:
        text = text_of(case)
    except ValueError:
        raise InputError("The case is nested too deeply, or contains itself.") from None
    if case is None or not text.strip():
        raise InputError("The case is empty.")
    if len(text) > limits.CASE_CHARACTERS:
        raise InputError(
            f"A case can have {limits.CASE_CHARACTERS:,} characters; this one has {len(text):,}."
        )
