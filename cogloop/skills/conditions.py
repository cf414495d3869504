"""Conditions are texts. In a skill's, the name of a parameter in braces stands for its argument."""

import re
from collections.abc import Iterable, Mapping
from enum import Enum
from typing import Any, NamedTuple

VARIABLE = re.compile(r"\{([^\W\d]\w*)\}")


class CallConditions(NamedTuple):
    """What one call needs, gives and removes. What it both removes and gives holds afterwards."""

    needs: frozenset[str]
    gives: frozenset[str]
    removes: frozenset[str]


def filled(conditions: Iterable[str], arguments: Mapping[str, Any]) -> frozenset[str]:
    if not arguments:
        return frozenset(conditions)
    return frozenset(VARIABLE.sub(lambda name: word_for(arguments[name[1]]), each) for each in conditions)


def word_for(value: Any) -> str:
    """How an argument is written in a condition."""
    return str(value.value if isinstance(value, Enum) else value)
