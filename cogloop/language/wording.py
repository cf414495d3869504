"""Values as words, where a domain has no wording of its own."""

import dataclasses
from collections.abc import Sequence
from datetime import datetime
from enum import Enum
from pathlib import Path
from typing import Any

from cogloop.language.domain import Domain
from cogloop.language.phrases import Phrases
from cogloop.skills.notation import clipped
from cogloop.skills.signals import Reply

phrase = Phrases(Path(__file__).with_name("phrases.yaml"))
LINE = 160
LINES = 20


def describe(value: Any, language: str, domains: Sequence[Domain] = ()) -> str:
    """One short line."""
    for domain in domains:
        if domain.describe and _is_record(value) and (line := domain.describe(value, language)):
            return line
    return clipped(" ".join(_plain(value, language).split()), LINE)


def _is_record(value: Any) -> bool:
    return hasattr(type(value), "model_fields") or dataclasses.is_dataclass(value)


def _plain(value: Any, language: str) -> str:
    if isinstance(value, Reply):
        return value.text
    if isinstance(value, Enum):
        return str(value.value)
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}"
    if isinstance(value, float):
        return f"{value:,.10g}" if abs(value) < 1 else f"{round(value, 2):,.12g}"
    if isinstance(value, list | tuple):
        return ", ".join(_plain(item, language) for item in value)
    if _is_record(value):
        names = getattr(type(value), "model_fields", None) or [f.name for f in dataclasses.fields(value)]
        value = {name: getattr(value, name) for name in names}
    if isinstance(value, dict):
        said = {
            str(name).replace("_", " "): item
            for name, item in value.items()
            if item not in (None, "", [], ())
        }
        return ", ".join(f"{name}: {_plain(item, language)}" for name, item in said.items())
    return str(value)


def word(value: Any, language: str, domains: Sequence[Domain] = ()) -> Reply:
    """The whole reply for a value."""
    if isinstance(value, Reply):
        return value
    if isinstance(value, list) and any(isinstance(item, Reply | list) for item in value):
        return joined([word(item, language, domains) for item in value if item is not None])
    if isinstance(value, bool):
        return Reply(phrase(language, "yes" if value else "no"))
    if value is None or value == []:
        return Reply(phrase(language, "done" if value is None else "none"))
    items = value if isinstance(value, list) else [value]
    for domain in domains:
        if domain.word and all(map(_is_record, items)):
            return domain.word(value, language)
    if not isinstance(value, list):
        is_short = domains and not isinstance(value, str)
        return Reply(
            describe(value, language, domains) if is_short else _plain(value, language), about=(value,)
        )
    lines = [describe(item, language, domains) for item in items[:LINES]]
    more = [phrase(language, "more", count=len(items) - LINES)] if len(items) > LINES else []
    return Reply("\n".join(lines + more), about=tuple(items))


def word_effect(effect: Any, language: str, domains: Sequence[Domain]) -> Reply:
    name = getattr(effect.skill, "name", effect.skill)
    if isinstance(effect.result, Reply):
        return effect.result
    for domain in domains:
        if domain.word and any(skill.name == name for skill in domain.skills):
            return domain.word(effect.result, language)
    shown = effect.result if effect.result is not None else list(effect.arguments.values())
    detail = describe(shown, language, domains)
    return Reply(phrase(language, "did", what=name.replace("_", " ") + (f" ({detail})" if detail else "")))


def joined(replies: Sequence[Reply]) -> Reply:
    return Reply(
        "\n".join(reply.text for reply in replies),
        tuple(dict.fromkeys(source for reply in replies for source in reply.sources)),
        tuple(item for reply in replies for item in reply.about),
    )
