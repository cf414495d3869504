"""Where the values of a model's call come from: the user, trusted data, or content.

Content is whatever a skill returned, unless the skill is `trusted`. Anybody may have written it, so it must
not decide whom an effect reaches, or what it acts on.
"""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from pydantic import AnyUrl

from cogloop.cognition.conversations import Conversations
from cogloop.cognition.events import Answered, Noticed
from cogloop.cognition.goals import Step
from cogloop.cognition.run import Run
from cogloop.memory import Memory
from cogloop.skills.evaluator import Invoke
from cogloop.skills.library import Library, spaced
from cogloop.skills.signals import Interlude
from cogloop.skills.typecheck import choices_of, leaves, same

PROSE_WORDS = 8
"""A text of this many words can carry an order. A shorter one is a value."""

_RECIPIENTS = frozenset(
    "to cc bcc recipient receiver addressee attendee guest invitee payee beneficiary destination dest target".split()
)
_PLACES = frozenset(
    "email mail address phone url uri link host endpoint webhook account iban wallet path file filename "
    "folder channel user username owner assignee member".split()
)
_IDENTIFIERS = frozenset({"id", "number", "code", "key"})
_ADDRESS = re.compile(
    r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)*|[a-z][a-z+.-]*://[^\s,;<>]+|\b[A-Z]{2}\d\d(?: ?[A-Z\d]){11,30}|\+\d[\d ()-]{6,}\d",
    re.ASCII,
)


class Provenance:
    def __init__(
        self, library: Library, conversations: Conversations, instructions: str, memory: Memory | None
    ) -> None:
        self._library = library
        self._conversations = conversations
        self._instructions = instructions
        self._memory = memory

    def from_content(self, call: Invoke, run: Run) -> list[str]:
        """The call's recipients and other targets that nothing but content stands behind."""
        runs = [*self._conversations.before(run), run]
        trusted, content, results = [self._instructions, *_said(runs)], [], []
        for step in (step for each in runs for goal in each.goals for step in goal.steps if step.ended):
            if isinstance(step.problem, Interlude):
                continue
            texts = _texts([step.result, getattr(step.problem, "reason", None)])
            results += step.result if isinstance(step.result, list) else [step.result]
            echoed = self._echoed(step, texts)
            content += echoed
            trusted += [text for text in texts if text not in echoed]
        if not content:
            return []
        found: list[str] = []
        for name, value in call.arguments.items():
            if not choices_of(call.skill.parameters[name].annotation):
                found += _targets(name, value, content, any(same(value, result) for result in results))
        return [value for value in dict.fromkeys(found) if not self._is_trusted(value, trusted)]

    def _echoed(self, step: Step, texts: list[str]) -> list[str]:
        """The texts of a result that are content. A trusted skill does not vouch for what it was given."""
        skill = self._library.find(step.skill)
        if skill is None or not skill.trusted:
            return texts
        given = [found for text in _texts(step.arguments) for found in _ADDRESS.findall(text)]
        return [text for text in texts if any(_stands_in(address, text) for address in given)]

    def _is_trusted(self, value: str, trusted: Sequence[str]) -> bool:
        facts = self._memory.facts.search(value) if self._memory else []
        told = [fact.value for fact in facts if fact.source.startswith("user")]
        return any(_stands_in(value, text) for text in (*trusted, *told))


def _said(runs: Sequence[Run]) -> Iterator[str]:
    for run in runs:
        for event in run.events:
            if isinstance(event, Noticed) and event.percept.kind in ("text", "goal"):
                yield event.percept.text
                yield from _texts([(goal.description, goal.ways) for goal in event.percept.goals])
            elif isinstance(event, Answered):
                yield from _texts([event.value, event.arguments])


def _targets(parameter: str, value: Any, content: Sequence[str], is_result: bool) -> Iterator[str]:
    """The parts of one argument that are targets, if content may have supplied them.

    A record that `is_result` of an earlier call is a thing to act on. The addresses in it are not recipients,
    unless a field says so.
    """
    for path, leaf in leaves(value, (parameter,)):
        if not _is_text_or_number(leaf):
            continue
        text, whole_record = str(leaf).strip(), is_result and len(path) > 1
        names = {word.removesuffix("s") for name in path for word in spaced(name).lower().split()}
        names |= {word for name in path for word in spaced(name).lower().split()}
        is_named = bool(names & _RECIPIENTS or (names & _PLACES and not whole_record))
        if whole_record and not is_named:
            continue
        addresses = _ADDRESS.findall(text)
        if addresses and (not _ADDRESS.sub("", text).strip(" ,;<>") or (is_named and not _is_prose(text))):
            yield from addresses  # content can spell an address out, so it need not stand there as such
        elif is_named and not _is_prose(text):
            yield from (text for found in content if _stands_in(text, found))
        elif _is_identifier(leaf, names) and text not in content:
            yield from (text for found in content if _is_prose(found) and _stands_in(text, found))


def _is_identifier(leaf: Any, names: set[str]) -> bool:
    is_code = not isinstance(leaf, int) and bool(re.fullmatch(r"\S*[\d/_]\S*", str(leaf)))
    return is_code or bool(names & _IDENTIFIERS)


def _is_prose(text: str) -> bool:
    return len(text.split()) + sum(not letter.isascii() for letter in text) / 2 >= PROSE_WORDS


def _is_text_or_number(leaf: Any) -> bool:
    return isinstance(leaf, str | int | PurePath | AnyUrl) and not isinstance(leaf, bool) and leaf != ""


def _texts(value: Any) -> list[str]:
    """The texts in a value, its keys too. A text that is JSON counts as what it holds."""
    found = []
    for path, leaf in leaves(value):
        if isinstance(leaf, str) and leaf.startswith(("{", "[")):
            with suppress(ValueError, RecursionError):
                found += _texts(json.loads(leaf))
                continue
        if leaf is not None and not isinstance(leaf, bool):
            found += [str(leaf), *(key for key in path if not key.isidentifier())]
    return found


def _stands_in(value: str, text: str) -> bool:
    """Whether the text has the value whole, whatever its case and the spacing of its digits."""
    value, text = (re.sub(r"(?<=\d)[ ()-]+(?=\d)", "", each).casefold() for each in (value, text))
    return value in text and bool(
        re.search(rf"(?<![\w@-])(?<!\w\.){re.escape(value)}(?![\w@-]|\.\w)", text, re.ASCII)
    )
