"""The text of RTF, which is a file of its own, a part of a Word document, or the body of Outlook's mail."""

import re

from striprtf.striprtf import rtf_to_text

from cogloop.office.readers.blocks import raised
from cogloop.text.encoding import tidy

# The library keeps hidden, deleted and struck-out text. Each lasts until it is switched off or its group ends.
_UNSEEN = re.compile(
    r"(?<!\\)\\(?:v|striked?|deleted)1?(?![a-z\d])"
    r"(?:\\[{}\\]|(?!\\(?:(?:v|striked?|deleted)0|plain))[^{}]|\{[^{}]*\})*+"
)
# It would fuse a raised figure with the one before it, and pass over text boxes and footnotes.
_RAISED = re.compile(r"(\\super(?![a-z])(?:\s*\\(?!nosupersub|plain)[a-z]+-?\d*+)*+\s*)([-+]?\d+)")
_ASIDE = re.compile(r"(?<!\\)\{(?:\\\*)?\\(?:shptxt|footnote)(?![a-z]) ?")
_BRACE = re.compile(r"\\.|[{}]")


def read_rtf(data: bytes) -> str:
    source = data.decode("latin-1")
    page = re.search(r"\\ansicpg(\d+)", source[:1000])
    codec = f"cp{page[1] if page else 1252}"
    source = _RAISED.sub(lambda found: found[1] + "".join(map(_escaped, raised(found[2]))), source)
    text: str = rtf_to_text(_with_asides_last(_UNSEEN.sub(" ", source)), codec, errors="replace")
    return "\n".join(line.removesuffix("|").replace("|", " | ") for line in tidy(text).split("\n"))


def _escaped(character: str) -> str:
    return rf"{{\uc1\u{ord(character)}?}}"


def _with_asides_last(source: str) -> str:
    asides, end = [], 0
    while start := _ASIDE.search(source, end):
        depth, end = 1, len(source)
        for brace in _BRACE.finditer(source, start.end()):
            depth += {"{": 1, "}": -1}.get(brace[0], 0)
            if not depth:
                end = brace.end()
                break
        asides.append(r"\par{" + source[start.end() : end])
    return source.rstrip("\0\r\n ").removesuffix("}") + "".join(asides) + "}" if asides else source
