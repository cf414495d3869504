from types import NoneType
from typing import Any, Literal

import pytest

from cogloop.errors import InputError
from cogloop.skills.mcp.tools import command_words
from cogloop.skills.schemas import annotation_of, fields_in

DEFINITIONS = {
    "$defs": {
        "Size": {"type": "string", "enum": ["S", "L"]},
        "a/b": {"type": "integer"},
        "Tree": {"type": "array", "items": {"$ref": "#/$defs/Tree"}},
        "Loop": {"$ref": "#/$defs/Loop"},
    }
}


@pytest.mark.parametrize(
    ("schema", "wanted"),
    [
        ({"$ref": "#/$defs/Size"}, Literal["S", "L"]),
        ({"allOf": [{"$ref": "#/$defs/Size"}], "description": "d"}, Literal["S", "L"]),
        ({"anyOf": [{"$ref": "#/$defs/a~1b"}, {"type": "null"}]}, int | None),
        ({"oneOf": [{"const": "kg"}, {"const": "lb"}]}, Literal["kg", "lb"]),
        ({"enum": ["kg", None]}, Literal["kg"] | None),
        ({"type": "string", "anyOf": [{"minLength": 2}, {"maxLength": 0}]}, str),
        ({"type": "array", "items": {"type": "number"}}, list[int | float]),
        ({"type": "null"}, NoneType),
        ({"$ref": "#/$defs/Tree"}, list[Any]),
        ({"$ref": "#/$defs/Loop"}, Any),
        ({"$ref": "#/$defs/Absent"}, Any),
        ({"$ref": "other.json#/$defs/Size"}, Any),
    ],
)
def test_a_schema_gets_the_nearest_type(schema, wanted):
    assert annotation_of(schema, DEFINITIONS) == wanted


def test_fields_are_found_wherever_an_object_declares_them():
    by = [{"properties": {name: {"type": "string"}}, "required": [name]} for name in ("id", "name")]
    schema = {"$ref": "#/$defs/Find", "$defs": {"Find": {"allOf": [{"required": ["shop"]}], "oneOf": by}}}
    fields, required = fields_in(schema)
    assert {name: annotation_of(inner) for name, inner in fields.items()} == {
        "shop": Any,
        "id": str,
        "name": str,
    }
    assert required == ["shop"]


def test_a_command_keeps_its_backslashes():
    words = command_words(r"""D:\py\python.exe "\\host\my tools\a.py" '\d+' plain""")
    assert words == [r"D:\py\python.exe", r"\\host\my tools\a.py", r"\d+", "plain"]
    with pytest.raises(InputError, match="never closed"):
        command_words('run "a')
