"""Hiding secrets, and ways to reach a person, in the values of a log that was asked to hold values."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

MASK = "[redacted]"
LONGEST_TEXT = 2000
SHORTEST_ECHO = 4
"""A shorter secret is masked under its own name, but would be found in too many other texts."""

_SECRET = (
    r"(?<![a-z])(?:pass[-_ ]?(?:word|wort|wd|phrase|code)s?|secrets?|token|credentials?|authorization|cookie"
    r"|(?:api|access|private|licen[cs]e)[-_ ]?keys?|pins?|cv[vc]|pwd?|otp|ssn|iban|combination"
    r"|(?:access|alarm|door|lock|login|one[- ]time|recovery|safe|security|verification)[-_ ]code)(?![a-z])"
    r"|password|密[码碼钥鑰]|口令|[验驗][证證][码碼]"
)
_MENTION = re.compile(_SECRET, re.IGNORECASE)
_PERSONAL = "(?:phones?|card|account)(?:_?number)?"
_QUOTED = r"""'(?:\\.|[^'])*'?|"(?:\\.|[^"])*"?"""
# Where a record or a list ends cannot be told in a text that may be cut short, so the rest of the line goes.
_VALUE = rf"(?:{_QUOTED}|\w*[(\[{{].*|\S+)"
_PATTERNS = (
    rf"""(?i:(?:{_SECRET})\w*(?:=|["']: )(?:{_QUOTED}|\d+\b(?=[,)}}])))""",
    r"(?i:\bbearer \S+)",
    r"(?<=://)[^/\s]+(?=@)",
    r"\b(?:sk|pk|ghp|gho|hf|xox[abp])[-_][\w-]{16,}|\bAKIA[0-9A-Z]{16}\b|\beyJ[\w-]{8,}\.[\w.-]+",
    r"-----BEGIN [A-Z ]*PRIVATE KEY[\s\S]*",
    r"[\w.+-]{1,64}@[\w.…-]+",
    r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?[A-Z\d]{1,3})?\b",
    # Nine digits or more: phones, cards and accounts, but no date, time or fraction.
    r"(?<![\d:.+-])(?!\d{4}-\d\d-\d\d\b)\+?\(?\d(?:[ ()-]{0,2}\d){8,}",
)


@dataclass
class RunSecrets:
    """What one run's events have shown of its secrets so far."""

    known: set[str] = field(default_factory=set)
    """The values of masked fields, which a later result or error may repeat."""
    unplaced: bool = False
    """A text spoke of a secret. Which of its words that is cannot be told, nor where the run took them."""


class Masks:
    """`fields` adds names whose values are masked, and `hide` exact texts or compiled patterns."""

    def __init__(self, fields: Iterable[str], hide: Iterable[str | re.Pattern[str]]) -> None:
        hidden = [hide] if isinstance(hide, str | re.Pattern) else list(hide)
        hidden += [value for name, value in os.environ.items() if len(value) >= 8 and _names_a_secret(name)]
        names = "|".join([_PERSONAL, *map(re.escape, [fields] if isinstance(fields, str) else fields)])
        self._texts = {item for item in hidden if isinstance(item, str) and item}
        self._fields = re.compile(f"{_SECRET}|(?:^|_)(?:{names})$", re.IGNORECASE)
        self._patterns = [
            *(item for item in hidden if isinstance(item, re.Pattern)),
            # Plans and previews spell arguments out as text.
            re.compile(rf"""(?<![a-z])(?:{names})(?:=|["']: ){_VALUE}""", re.IGNORECASE),
            re.compile("|".join(_PATTERNS)),
        ]

    def apply(self, data: dict[str, Any], secrets: RunSecrets) -> dict[str, Any] | None:
        """One event's data as JSON, masked; None if the run has a secret that no mask can be sure to cover."""
        if secrets.unplaced:
            return None
        self._collect(data, secrets.known)
        masked: dict[str, Any] = self._masked(data, secrets)
        return None if secrets.unplaced else masked

    def _is_masked(self, name: str) -> bool:
        # Tools in other languages write accessToken.
        in_words = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name)
        return bool(self._fields.search(name) or self._fields.search(in_words))

    def _collect(self, value: Any, known: set[str], secret: bool = False) -> None:
        if isinstance(value, dict):
            for name, item in value.items():
                if name != "$":  # the name of a record's class
                    self._collect(item, known, secret or self._is_masked(name))
        elif isinstance(value, list):
            for item in value:
                self._collect(item, known, secret)
        elif secret and type(value) in (str, int) and len(str(value)) >= SHORTEST_ECHO:
            known.add(str(value))

    def _masked(self, value: Any, secrets: RunSecrets) -> Any:
        if isinstance(value, dict):
            return {
                self._text(name, secrets): MASK if self._is_masked(name) else self._masked(item, secrets)
                for name, item in value.items()
            }
        if isinstance(value, list):
            return [self._masked(item, secrets) for item in value]
        if isinstance(value, int):
            return MASK if abs(value) >= 10**8 or str(value) in secrets.known else value
        if not isinstance(value, str):
            return value
        # A secret that straddles the cut must still be whole when it is looked for.
        text = self._text(value[: 2 * LONGEST_TEXT], secrets)
        if _MENTION.search(text) or _MENTION.search(value, 2 * LONGEST_TEXT):
            secrets.unplaced = True
        return text[:LONGEST_TEXT] + "…" * (len(value) > LONGEST_TEXT)

    def _text(self, text: str, secrets: RunSecrets) -> str:
        for hidden in sorted(self._texts | secrets.known, key=len, reverse=True):
            text = text.replace(hidden, MASK)
        for pattern in self._patterns:
            text = pattern.sub(MASK, text)
        return text


def _names_a_secret(variable: str) -> bool:
    return re.search(r"(KEY|TOKEN|SECRET|PASSWORD)$", variable) is not None
