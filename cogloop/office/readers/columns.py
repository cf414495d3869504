"""What the columns of an exported address book or calendar mean, by their names in columns.yaml."""

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

import yaml


def meaning_of(column: str, section: str) -> str:
    """The key in that section whose pattern fits the name, or nothing."""
    words = _words(column)
    return next((meaning for meaning, pattern in _patterns(section) if pattern.fullmatch(words)), "")


def _words(column: str) -> str:
    plain = re.sub("(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFKD", column[:80].casefold()))
    return " ".join(re.sub(r"[-_/()*:.,]", " ", unicodedata.normalize("NFC", plain)).split())


@cache
def _patterns(section: str) -> list[tuple[str, re.Pattern[str]]]:
    # A line of the file ends with a bar, and YAML joins it to the next with a space.
    return [(name, re.compile(pattern.replace("| ", "|"))) for name, pattern in _sections()[section].items()]


@cache
def _sections() -> Any:
    return yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
