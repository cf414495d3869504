"""What the product says, kept as data: a YAML file of `key: {en: …, zh: …}`."""

from functools import cached_property
from pathlib import Path
from typing import Any

from cogloop.text.words import load_yaml


class Phrases:
    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def _table(self) -> dict[str, dict[str, str]]:
        return dict(load_yaml(self._path))

    def __contains__(self, key: str) -> bool:
        return key in self._table

    def __call__(self, language: str, key: str, /, **values: Any) -> str:
        """The phrase with its `{names}` filled in; in English if it has no translation."""
        translations = self._table[key]
        return translations.get(language, translations["en"]).format(**values)
