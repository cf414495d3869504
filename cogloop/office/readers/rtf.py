"""The text of RTF, which is a file of its own, a part of a Word document, or the body of Outlook's mail."""

import re

from striprtf.striprtf import rtf_to_text

from cogloop.text.encoding import tidy

# The library keeps hidden, deleted and struck-out text. Each lasts until it is switched off or its group ends.
_UNSEEN = re.compile(
    r"(?<!\\)\\(?:v|striked?|deleted)1?(?![a-z\d])"
    r"(?:\\[{}\\]|(?!\\(?:(?:v|striked?|deleted)0|plain))[^{}]|\{[^{}]*\})*+"
)


def read_rtf(data: bytes) -> str:
    source = data.decode("latin-1")
    page = re.search(r"\\ansicpg(\d+)", source[:1000])
    codec = f"cp{page[1] if page else 1252}"
    text: str = rtf_to_text(_UNSEEN.sub(" ", source), codec, errors="replace")
    return "\n".join(line.removesuffix("|").replace("|", " | ") for line in tidy(text).split("\n"))
