"""Where text is cut. Nothing else in the package splits text into words.

`tokenise` gives words, single Chinese characters, numbers, codes, addresses, quotations and marks, and is
what requests are read by. `runs` and `pieces` are its coarser and finer cuts, for indexes and for times.
Habits and indexes store what these return, so a change here needs a migration.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

TokenKind = Literal["word", "han", "number", "code", "address", "quote", "mark"]

CJK = "\u3040-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003134f"
"""The scripts that are written without spaces, or searched as if they were, for use in a character class."""

_HAN = "\u3400-\u4dbf\u4e00-\u9fff"
_LETTER = rf"[^\W\d_{_HAN}]"
_ALNUM = rf"[^\W_{_HAN}]"
_SPACED = r"[^\W_\u2e80-\U0010ffff]"  # Chinese has no spaces, so its characters end an address
MAILBOX = rf"{_SPACED}(?:{_SPACED}|[._%+'-]){{0,63}}@(?:{_SPACED}|-)+"
DOMAIN_LABEL = rf"(?:\.(?:{_SPACED}|-)+)"
"""A mail address in running text is a `MAILBOX` and then any number of these."""
_TOKEN = re.compile(
    rf"(?P<address>{MAILBOX}{DOMAIN_LABEL}*)"
    rf"|(?P<code>(?:[A-Z]{{1,6}}-\d|{_LETTER}+\d|\d+{_LETTER}+\d){_ALNUM}*(?:-{_ALNUM}+)*)"
    rf"|(?P<number>\d+(?:,\d{{3}}(?!\d))*(?:\.\d+)?)"
    rf"|(?P<word>{_LETTER}+(?:['’](?:t|m|re|ve|ll|d)(?!{_LETTER}))?|['’]s(?!{_LETTER})|(?<=s)['’](?!\w))"
    rf"|(?P<han>[{_HAN}])"
    rf"|(?P<mark>(?!(?<={_LETTER})-{_LETTER})\S)",
)
_RUN = re.compile(f"[{CJK}]+|[^\\W_{CJK}]+")
_PIECE = re.compile(r"[a-z]+|[0-9]+|\S")
_PAIRS = {"“": "”", "「": "」", "『": "』", "《": "》", '"': '"', "`": "`"}
_GLUED = re.compile(r"\w\w['’](?:saying|and|with|to|for)\b")
_ENDINGS = {"n't": "not", "'m": "am", "'re": "are", "'ve": "have", "'ll": "will", "'d": "would"}


class Token(NamedTuple):
    key: str
    """In lower case, with chat spelling and contractions written out. Of a quotation, its exact content."""
    kind: TokenKind
    start: int
    end: int


def is_han(text: str) -> bool:
    return "\u3400" <= text[:1] <= "\u9fff"


@lru_cache(maxsize=16384)  # room for a domain's examples, which each new agent sorts by language
def language_of(text: str) -> str:
    """ "zh" if the sentence is built in Chinese; a Chinese name or title in an English one does not count."""
    kinds = [token.kind for token in tokenise(text, {})] if not text.isascii() else []
    han, words = kinds.count("han"), kinds.count("word")
    opens_in_english = next((kind for kind in kinds if kind in ("han", "word")), "") == "word"
    return "zh" if han > (2 * words if opens_in_english else words / 2) else "en"


def tokenise(text: str, spellings: Mapping[str, str]) -> list[Token]:
    tokens: list[Token] = []
    position = 0
    for start, end in _quotations(text):
        tokens += _plain(text, position, start, spellings)
        tokens.append(Token(text[start + 1 : end - 1], "quote", start, min(end, len(text))))
        position = end
    return tokens + list(_plain(text, position, len(text), spellings))


def runs(text: str) -> list[str]:
    """Each run of letters and digits, or of CJK characters. It is fast enough for a whole mailbox."""
    return _RUN.findall(text)


def pieces(text: str) -> list[re.Match[str]]:
    """Of a text in lower case, each run of letters, each run of digits and each other character: 5, :, 30, pm."""
    return list(_PIECE.finditer(text))


def _plain(text: str, start: int, end: int, spellings: Mapping[str, str]) -> Iterator[Token]:
    for match in _TOKEN.finditer(text, start, end):
        kind: TokenKind = match.lastgroup  # type: ignore[assignment]
        key = unicodedata.normalize("NFKC", match[0]).casefold().replace("’", "'")
        for part in _written_out(key, spellings) if kind in ("word", "han") else [key]:
            yield Token(part, kind, *match.span())


def _written_out(word: str, spellings: Mapping[str, str]) -> list[str]:
    if word in spellings:
        return spellings[word].split()
    for ending, full in _ENDINGS.items():
        if word.endswith(ending):
            return [word.removesuffix(ending), full]
    return ["'s" if word == "'" else word]


def _quotations(text: str) -> Iterator[tuple[int, int]]:
    position = 0
    for match in re.finditer("[“「『《\"`'‘]", text):
        start = match.start()
        if start < position:
            continue
        if match[0] in _PAIRS:
            end = text.find(_PAIRS[match[0]], start + 1) + 1
        else:
            end = _single_quote_end(text, start) if _opens(text, start) else 0
        if not end and match[0] in "'\"“" and _opens(text, start) and text[start + 1].isupper():
            end = len(text) + 1  # the closing mark was forgotten
        if end > start + 2:
            yield start, end
            position = end


def _is_letter(character: str) -> bool:
    return character.isalnum() and not is_han(character)


def _opens(text: str, at: int) -> bool:
    before = text[at - 1 : at]
    return (not _is_letter(before) and before not in tuple(".!?")) and text[at + 1 : at + 2].strip() != ""


def _single_quote_end(text: str, start: int) -> int:
    """Single quotes nest, and share their character with the apostrophe."""
    depth, end = 1, 0
    for match in re.compile("['‘’]").finditer(text, start + 1):
        at = match.start()
        before, after = text[at - 1], text[at + 1 : at + 2]
        if match[0] == "‘" or (before.isspace() and after.strip()):
            if end:
                break
            depth += 1
        elif not _is_letter(after) or _GLUED.match(text, max(at - 2, 0)):
            depth -= 1
            if depth <= 0:
                end = at + 1
                if before != "s":  # else it may be a plural possessive, with the real end still to come
                    break
    return end
