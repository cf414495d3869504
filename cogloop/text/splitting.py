"""Cutting a text into paragraphs and sentences, and packing those into passages that a small model can read."""

import re
from collections.abc import Iterable, Iterator

from cogloop.text.tokens import CJK

PASSAGE_SIZE = 450
"""In Latin characters; see `size`."""

_CJK = re.compile(f"[{CJK}]")
_OTHER_SCRIPT = re.compile(r"[^\W\d_\x00-\u024f]")
_ABBREVIATION = r"(?<!\b[A-Z]\.)(?<!\b[DM]r\.)(?<!\bMs\.)(?<!\bMrs\.)(?<!\b[SN][to]\.)(?<!^\d\.)"
_SENTENCE_END = re.compile(rf"(?<=[。！？])(?![”’）」])|(?<=[.!?]){_ABBREVIATION}\s+(?=[A-Z\"“{CJK}])")
_LIST_ITEM = re.compile(
    r"[-*•]\s|\d{1,2}[.)]\s|[\d一二三四五六七八九十]+、|[(（][\da-z一二三四五六七八九十]{1,3}[)）]"
)
_PAUSES = [re.compile(f".*{mark}", re.S) for mark in (r"(?:; |；)", r"(?:, |，|、)", r"\s")]


def is_english(text: str) -> bool:
    """Whether models that know only English can read it: nearly all its letters are Latin."""
    return text.isascii() or len(_OTHER_SCRIPT.findall(text)) <= 0.02 * len(text)


def size(text: str) -> int:
    """The length of a text, in which a character of Chinese counts as two, since it says more."""
    return len(text) if text.isascii() else len(text) + len(_CJK.findall(text))


def is_list_item(paragraph: str) -> bool:
    return _LIST_ITEM.match(paragraph) is not None


def paragraphs(text: str, *, wrapped: bool) -> list[str]:
    """The lines that are not blank, with those that were broken in mid-sentence joined again.

    In `wrapped` text, such as mail, any long line may be broken. Elsewhere, only one before a small letter is.
    """
    found: list[list[str]] = []
    previous = ""
    for line in (" ".join(line.split()) for line in text.splitlines()):
        unfinished = len(previous) >= 40 and previous[-1] not in ".!?:。！？：；|" and " | " not in previous
        goes_on = line[:1].islower() or (wrapped and len(previous) >= 55)
        if unfinished and goes_on and line and not is_list_item(line):
            found[-1].append(line if _CJK.match(previous[-1]) else f" {line}")
        elif line:
            found.append([line])
        previous = line
    return list(map("".join, found))


def sentences(text: str) -> list[str]:
    """Those of each line. One that is longer than a passage is cut at its strongest pauses."""
    whole = (sentence.strip() for line in text.splitlines() for sentence in _SENTENCE_END.split(line))
    return [part for sentence in whole if sentence for part in _shortened(sentence)]


def packed(lines: Iterable[str]) -> Iterator[str]:
    """Passages of whole paragraphs, one a line. A paragraph is parted only if it is too long for one passage."""
    passage, used = "", 0
    for line in lines:
        parts = [line] if size(line) <= PASSAGE_SIZE else sentences(line)
        for place, part in enumerate(parts):
            # A few words, such as a greeting, would mean nothing as a passage of their own.
            if used + size(part) > PASSAGE_SIZE and used > PASSAGE_SIZE // 5:
                yield passage
                passage, used = "", 0
            passage = joined([passage, part]) if place else f"{passage}\n{part}".lstrip("\n")
            used += size(part) + 1
    if passage:
        yield passage


def joined(parts: Iterable[str]) -> str:
    """Sentences on one line, with no space after a Chinese mark."""
    text = ""
    for part in filter(None, parts):
        text += part if not text or text[-1] in "。！？；：，、" else f" {part}"
    return text


def _shortened(sentence: str) -> Iterator[str]:
    start = 0
    most = PASSAGE_SIZE * len(sentence) // size(sentence)
    while len(sentence) - start > most:
        pauses = (pause.match(sentence, start + most // 2, start + most) for pause in _PAUSES)
        end = next((pause.end() for pause in pauses if pause), start + most)
        yield sentence[start:end].strip()
        start = end
    yield sentence[start:].strip()
