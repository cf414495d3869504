"""Streams of requests that people wrote, each with the calls that it asks for."""

import csv
import random
import re
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple

from cogloop import InputError
from cogloop.text.encoding import json_lines

Case = dict[str, Any]

_SLOT = re.compile(r"\[(\w+) : ([^\]]*)\]")


class Stream(NamedTuple):
    tools: list[Case]
    cases: list[Case]
    """Each has a `request` and its `calls`."""


def snips(data: Path) -> Stream:
    path = _found(data / "snips" / "stream.jsonl")
    first, *cases = (record for _, record in json_lines(path.read_bytes(), path))
    return Stream(first["tools"], cases)


def hwu64(data: Path) -> Stream:
    """Its mail and calendar requests, shuffled. An intent is a function, and a slot a parameter that takes a text."""
    with _found(data / "hwu64" / "requests.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row["scenario"] in ("email", "calendar")]
    random.Random(0).shuffle(rows)
    parameters: dict[str, set[str]] = defaultdict(set)
    cases = []
    for row in rows:
        name = f"{row['scenario']}_{row['intent']}"
        arguments = dict(reversed(_SLOT.findall(row["annotated"])))  # of a slot that comes twice, the first
        parameters[name].update(arguments)
        request = _SLOT.sub(r"\2", row["annotated"])
        cases.append({"request": request, "calls": [{"name": name, "arguments": arguments}]})
    tools = [
        {
            "name": name,
            "description": name.replace("_", ": ").capitalize(),
            "parameters": {"properties": {slot: {"type": "string"} for slot in sorted(slots)}},
        }
        for name, slots in sorted(parameters.items())
    ]
    return Stream(tools, cases)


def _found(path: Path) -> Path:
    if not path.is_file():
        raise InputError(f"There is no {path}. docs/benchmarks.md says where the data comes from.")
    return path


STREAMS = {"snips": snips, "hwu64": hwu64}
