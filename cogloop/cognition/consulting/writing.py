"""A model as a writer and as a judge, for skills to use."""

import logging
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

from cogloop.cognition.consulting.prompting import PromptedModels
from cogloop.errors import Loggable
from cogloop.models.chat import ModelError
from cogloop.models.model import Model
from cogloop.models.specs import open_models
from cogloop.skills.signals import Reply
from cogloop.skills.skill import Context
from cogloop.text.terms import content_terms

PASSAGE_CHARACTERS = 4000
"""Of all the passages together, so that they fit a small model's context."""
LEAST_SUPPORT = 0.6
"""The share of a text's terms that must stand in the passages or the task."""

_CITATION = re.compile(r"\s*\[\d+\]")
_CHECKABLE = re.compile(
    r"[\w.+-]+@[\w.-]*\w|https?://\S*\w|\d+(?:[.,:]\d+)*|(?<=[a-z,] )[A-Z][a-z]+", re.ASCII
)

log = logging.getLogger(__name__)


class Writer:
    def __init__(self, models: str | Model | Iterable[str | Model], home: Path | None = None) -> None:
        self._prompted = PromptedModels(open_models(models), home)

    def write(
        self, task: str, passages: Sequence[tuple[str, str]], context: Context | None = None
    ) -> Reply | None:
        """An answer, summary or draft from `(source, text)` passages, with the sources that it draws on.

        None if there is no model, or it writes nothing that the passages bear out; the caller then goes on
        as it would without one.
        """
        if not self._prompted.models or not passages:
            return None
        texts = [" ".join(text.split())[: PASSAGE_CHARACTERS // len(passages)] for _, text in passages]
        try:
            written = self._prompted.ask(
                "write",
                {"task": task, "passages": texts},
                parse=lambda text: _borne_out(text, " ".join([task, *texts])),
                repairs=1,
                note=context.note if context else None,
            ).value
        except ModelError as error:
            log.warning("%s Going on without it.", Loggable(error))
            return None
        drawn_on = _drawn_on(set(content_terms(written)) - set(content_terms(task)), texts)
        return Reply(written, tuple(dict.fromkeys(passages[n][0] for n in drawn_on))) if drawn_on else None

    def judge(self, standard: str) -> Callable[[Any, Context], bool]:
        """A skill's `expect`: the model says whether the result meets the standard. No verdict is a failure."""

        def expect(result: Any, context: Context) -> bool:
            inputs = {"standard": standard.rstrip(".?"), "result": str(result)[:PASSAGE_CHARACTERS]}
            return bool(
                self._prompted.ask("judge", inputs, choices=("yes", "no"), note=context.note).value == "yes"
            )

        return expect


def _borne_out(written: str, given: str) -> str:
    text = _CITATION.sub("", written).strip()
    if "NOT FOUND" in text.upper():
        return ""
    stated = {item.replace(",", "").casefold() for item in _CHECKABLE.findall(given)}
    stated |= set(re.findall(r"[a-z]+|\d+", given.casefold()))
    for item in _CHECKABLE.findall(text):
        if item.replace(",", "").casefold() not in stated:
            raise ValueError(f"{item} is not in the passages")
    terms = set(content_terms(text))
    if len(terms.intersection(content_terms(given))) < LEAST_SUPPORT * len(terms):
        raise ValueError("it strays from the passages; keep to their words")
    return text


def _drawn_on(terms: set[str], texts: Sequence[str]) -> list[int]:
    """The fewest passages that hold the terms. Small models cite wrongly, so their own marks are not used."""
    held, chosen = [terms.intersection(content_terms(text)) for text in texts], list[int]()
    while True:
        best = max(range(len(held)), key=lambda n: len(held[n] & terms))
        if len(held[best] & terms) < (2 if chosen else 1):
            return sorted(chosen)
        chosen.append(best)
        terms = terms - held[best]
