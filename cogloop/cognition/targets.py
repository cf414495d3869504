"""Which values of a call say whom it reaches or what it acts on, for a skill that does not declare them."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from pydantic import AnyUrl

from cogloop.skills.library import spaced
from cogloop.skills.typecheck import leaves

PROSE_WORDS = 8
"""A text of this many words can carry an order. A shorter one is a value."""

_RECIPIENTS = frozenset(
    "to cc bcc recipient receiver addressee attendee guest invitee participant payee beneficiary grantee "
    "destination dest target who whom 收件人 收款人".split()
)
_PLACES = frozenset(
    "email mail address phone mobile contact person people user username login handle owner assignee member "
    "channel chat url uri link site website domain host hostname server ip endpoint webhook account iban card "
    "wallet path file filename folder directory dir bucket repo repository command".split()
)
_IDENTIFIERS = frozenset({"id", "number", "code", "key"})
_DETAILS = frozenset(
    "body text content message subject title note comment description reason summary count amount size "
    "temperature date day time currency language unit format type status".split()
)
"""A name that ends in one of these is no target, whatever comes before: `email_subject`, `to_date`."""

_LETTER = r"[^\W\u2e80-\U0010ffff]"  # Chinese has no spaces, so its characters end an address
ADDRESS = re.compile(
    rf"(?<!{_LETTER}){_LETTER}(?:{_LETTER}|[.+'-]){{0,63}}@(?:{_LETTER}|-)+(?:\.(?:{_LETTER}|-)+)*"  # mail
    r"|(?<![a-z+.-])[a-z][a-z+.-]{0,20}://[^\s,;<>]+"  # URL
    r"|\b[A-Z]{2}\d\d(?: ?[A-Z\d]){11,30}"  # IBAN
    r"|\+\d[\d ()-]{6,}\d"  # phone
)
_LONGEST_ADDRESS = 2_000
_CODE = re.compile(r"[@#]\S+|\S*(?:[\d/_]|[a-z]\.[a-z])\S*")
_QUANTITY = re.compile(r"[$€£¥]?\d+[.,:]\d\d?|\d+%|\d{4}-\d\d-\d\d(?:T\S+)?|\d\d?(?::\d\d)?[ap]m")


def targets_in(parameter: str, value: Any, content: Sequence[str], is_result: bool) -> Iterator[str]:
    """The parts of one argument that are targets, if `content` may have supplied them.

    A record that `is_result` of an earlier call is a thing to act on. The addresses in it are not recipients,
    unless a field says so.
    """
    for path, leaf in plain_values(value, (parameter,)):
        in_record = is_result and len(path) > 1
        if not in_record:
            yield from (key for key in path if ADDRESS.fullmatch(key))
        if not isinstance(leaf, str | int | PurePath | AnyUrl) or isinstance(leaf, bool):
            continue
        words = [word for name in path for word in spaced(name).lower().split()] or [""]
        names, last = {form for word in words for form in _forms(word)}, _forms(words[-1])
        is_named = bool(names & _RECIPIENTS or (names & _PLACES and not in_record))
        text = str(leaf).strip()
        if not text or last & _DETAILS or (in_record and not is_named):
            continue
        if is_named:
            for part in filter(None, map(str.strip, re.split(r"[,;\n]", text))):
                # Content can spell an address out, so it need not stand there as such.
                yield from ADDRESS.findall(part) or (part for found in content if stands_in(part, found))
        elif len(text) < _LONGEST_ADDRESS and not ADDRESS.sub("", text).strip(" ,;<>"):
            yield from ADDRESS.findall(text)
        elif (last & _IDENTIFIERS or _is_code(leaf)) and text not in content:
            yield from (text for found in content if _is_prose(found) and stands_in(text, found))


def plain_values(value: Any, names: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Like `leaves`, but a text that is JSON counts as what it holds."""
    for path, leaf in leaves(value, names):
        inside = None
        if isinstance(leaf, str) and leaf.startswith(("{", "[")):
            with suppress(ValueError, RecursionError):
                inside = json.loads(leaf)
        yield from [(path, leaf)] if inside is None else plain_values(inside, path)


def stands_in(value: str, text: str) -> bool:
    """Whether the text has the value whole, whatever its case, the spacing of its digits or a URL's scheme."""
    return without(value, text) is not None


def without(value: str, text: str) -> str | None:
    """What is left of the text once the value is taken out, or None if it does not stand there."""
    value, text = re.sub(r"^https?://|(?<=\w)/$", "", value.casefold()), text.casefold()
    for wanted, within in ((value, text), (_digits_joined(value), _digits_joined(text))):
        if wanted and wanted in within:
            whole = rf"(?<![\w@-])(?<!\w\.){re.escape(wanted)}(?![\w@-]|\.\w)"
            rest, times = re.subn(whole, " ", within, flags=re.ASCII)
            if times:
                return rest
    return None


def _digits_joined(text: str) -> str:
    return re.sub(r"(?<=\d)[ ()-]+(?=\d)", "", text)


def _forms(word: str) -> set[str]:
    return {word, word.removesuffix("s"), word.removesuffix("es")}


def _is_code(leaf: Any) -> bool:
    text = str(leaf)
    is_word = not isinstance(leaf, int) and len(text) < _LONGEST_ADDRESS
    return is_word and bool(_CODE.fullmatch(text)) and not _QUANTITY.fullmatch(text)


def _is_prose(text: str) -> bool:
    return len(text.split()) + sum(not letter.isascii() for letter in text) / 2 >= PROSE_WORDS
