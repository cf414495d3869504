"""Events as JSON Lines, without secrets or ways to reach a person."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from cogloop.apps.runs.plain import json_line, plain_event
from cogloop.cognition.events import Event
from cogloop.errors import InputError

MASK = "[redacted]"
LONGEST_TEXT = 2000

_SECRET = (
    r"pass(?:word|wd|phrase|code)|secret|token(?!s)|(?:api|access|private)[-_ ]?key|authorization|credential"
    r"|cookie|(?<![a-z])(?:pin|cvv|pwd|ssn|iban)(?![a-z])|密码|口令|密钥"
)
_PERSONAL = "(?:phones?|card|account)(?:_?number)?"
# Where a record or a list ends cannot be told in a text that may be cut short, so the rest of the line goes.
_VALUE = r"""(?:'(?:\\.|[^'])*'?|"(?:\\.|[^"])*"?|\w*[(\[{].*|\S+)"""
_PATTERNS = (
    rf"""(?i:(?:{_SECRET})(?:_\w{{1,20}})?["']?(?: ?[=:：是] ?| is | )(?:bearer |basic )?{_VALUE})""",
    r"(?i:\bbearer \S+)",
    r"(?<=://)[^/\s]+(?=@)",
    r"\b(?:sk|pk|ghp|gho|hf|xox[abp])[-_][\w-]{16,}|\bAKIA[0-9A-Z]{16}\b|\beyJ[\w-]{8,}\.[\w.-]+",
    r"-----BEGIN [A-Z ]*PRIVATE KEY[\s\S]*",
    r"[\w.+-]{1,64}@[\w.…-]+",
    r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?\b",
    # Nine digits or more: phones, cards and accounts, but no date, time or fraction.
    r"(?<![\d:.+-])(?!\d{4}-\d\d-\d\d\b)\+?\(?\d(?:[ ()-]{0,2}\d){8,}",
)
# What says how a run went, and holds nothing of the user's.
_STRUCTURE = frozenset(
    "goal goals parent path key run skill effect seconds happened recovered approved interrupts status guard"
    " cause rung need language source tick model prompt_tokens output_tokens cached council member confidence"
    " abstained score habit success invariant".split()
)


class JsonLog:
    """A subscriber that appends each event to a file. Processes may share the file.

    `fields` adds names whose values are masked, and `hide` exact texts or compiled patterns. Without `values`,
    only the course of a run is written, and no request, argument, result or reply.
    """

    def __init__(
        self,
        path: str | Path,
        *,
        fields: Iterable[str] = (),
        hide: Iterable[str | re.Pattern[str]] = (),
        values: bool = True,
    ) -> None:
        hidden = [hide] if isinstance(hide, str | re.Pattern) else list(hide)
        hidden += [value for name, value in os.environ.items() if len(value) >= 8 and _names_a_secret(name)]
        texts = sorted({item for item in hidden if isinstance(item, str) and item}, key=len, reverse=True)
        names = "|".join([_PERSONAL, *map(re.escape, [fields] if isinstance(fields, str) else fields)])
        self._path = Path(path).expanduser().absolute()
        self._values = values
        self._fields = re.compile(f"{_SECRET}|(?:^|_)(?:{names})$", re.I)
        self._patterns = [
            *(re.compile(re.escape(text)) for text in texts),
            *(item for item in hidden if isinstance(item, re.Pattern)),
            # Plans and previews spell arguments out as text.
            re.compile(rf"""(?<![a-z])(?:{names})(?:=|["']: ){_VALUE}""", re.I),
            re.compile("|".join(_PATTERNS)),
        ]
        try:
            self._append(b"")
        except OSError as error:
            raise InputError(f"Cannot write the log {self._path}: {error.strerror}.") from error

    def __call__(self, event: Event) -> None:
        line = plain_event(event)
        kept = {n: v for n, v in line["data"].items() if n in _STRUCTURE and not isinstance(v, list | dict)}
        if self._values:
            kept = self._masked(line["data"]) | {
                n: v for n, v in kept.items() if n in ("key", "run", "parent")
            }
        elif setback := event.data.get("problem") or event.data.get("setback"):
            kept["cause"] = getattr(setback, "cause", "unclear")
        self._append(json_line(line | {"data": kept}) + b"\n")

    def _append(self, line: bytes) -> None:
        """Opened for each line, so that the file can be rotated, and written in one piece."""
        with open(
            self._path, "ab", buffering=0, opener=lambda name, flags: os.open(name, flags, 0o600)
        ) as file:
            file.write(line)

    def _masked(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {
                self._masked(name): MASK if self._fields.search(name) else self._masked(item)
                for name, item in value.items()
            }
        if isinstance(value, list):
            return [self._masked(item) for item in value]
        if isinstance(value, int):
            return MASK if abs(value) >= 10**8 else value
        if not isinstance(value, str):
            return value
        # A secret that straddles the cut must still be whole when it is looked for.
        text = value[: 2 * LONGEST_TEXT]
        for pattern in self._patterns:
            text = pattern.sub(MASK, text)
        return text[:LONGEST_TEXT] + "…" * (len(value) > LONGEST_TEXT)


def _names_a_secret(variable: str) -> bool:
    return re.search(r"(KEY|TOKEN|SECRET|PASSWORD)$", variable) is not None
