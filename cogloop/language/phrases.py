"""What the product says, kept as data: a YAML file of `key: {en: …, zh: …}`."""

from functools import cached_property
from pathlib import Path
from typing import Any

import yaml


class Phrases:
    def __init__(self, path: Path) -> None:
        self._path = path

    @cached_property
    def _table(self) -> dict[str, dict[str, str]]:
        loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
        return dict(yaml.load(self._path.read_text("utf-8"), loader))

    def __call__(self, language: str, key: str, /, **values: Any) -> str:
        """The phrase with its `{names}` filled in; in English if it has no translation."""
        translations = self._table[key]
        return translations.get(language, translations["en"]).format(**values)
