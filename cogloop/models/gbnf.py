"""Pieces of GBNF, the grammar notation that llama.cpp samples under."""

import json
from collections.abc import Iterable

from cogloop.models.chat import Request


def literal(text: str) -> str:
    # GBNF has JSON's escapes, but for these two.
    return json.dumps(text.replace("\b", " ").replace("\f", " "), ensure_ascii=False)


def one_of(options: Iterable[str]) -> str:
    return "(" + " | ".join(options) + ")"


def grammar_of(request: Request) -> str | None:
    return f"root ::= {one_of(map(literal, request.choices))}" if request.choices else request.grammar
