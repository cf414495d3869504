"""Writing to a terminal or a pipe. Users' text stays text: never markup, never an escape sequence."""

import copy
import io
import json
import logging
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from cogloop.errors import Loggable

if TYPE_CHECKING:
    from rich.console import Console

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: object) -> str:
    return _CONTROLS.sub("\ufffd", str(text).replace("\r\n", "\n"))


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def say(text: object = "") -> None:
    print(printable(text), flush=True)


def warn(text: object) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def say_json(value: Any) -> None:
    print(json_text(value), flush=True)


def json_text(value: Any) -> str:
    """One object on one line. Models, dataclasses and times are written as plain JSON."""
    from pydantic_core import SchemaSerializer, core_schema, to_jsonable_python

    # Models become dicts first: left to itself, a model takes its bytes for UTF-8.
    fields = SchemaSerializer(core_schema.any_schema()).to_python(value, warnings=False)
    plain = to_jsonable_python(fields, fallback=str, inf_nan_mode="null", bytes_mode="base64")
    line = json.dumps(plain, ensure_ascii=False)
    return re.sub(f"{_CONTROLS.pattern}|[\u2028\u2029]", lambda m: f"\\u{ord(m[0]):04x}", line)


def say_table(columns: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    from rich import box
    from rich.table import Column, Table

    headers = [Column(printable(name), overflow="fold") for name in columns]
    table = Table(*headers, title=title and printable(title), box=box.SIMPLE_HEAD, title_justify="left")
    for row in rows:
        table.add_row(*("" if cell is None else printable(cell) for cell in row))
    console().print(table)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to be told how much is done, and of how much."""
    from rich.progress import Progress

    bar = Progress(console=console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    task = bar.add_task(label)

    def advance(done: int, total: int) -> None:
        bar.start()  # only now, because a download that comes first draws a bar of its own
        bar.update(task, completed=done, total=total)

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()


def use_utf8() -> None:
    """A byte order mark at the start of the input, as PowerShell pipes it, is dropped."""
    for stream, codec in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8"), (sys.stderr, "utf-8")):
        if isinstance(stream, io.TextIOWrapper) and (stream.encoding, stream.errors) != (codec, "replace"):
            stream.reconfigure(encoding=codec, errors="replace")


class _Warnings(logging.Handler):
    def __init__(self, in_full: bool) -> None:
        super().__init__()
        self._in_full = in_full

    def emit(self, record: logging.LogRecord) -> None:
        if self._in_full and isinstance(record.args, tuple):
            record = copy.copy(record)  # other handlers get the same one
            record.args = tuple(a.in_full() if isinstance(a, Loggable) else a for a in record.args or ())
        warn(record.getMessage())


def show_warnings(*, in_full: bool) -> None:
    """Show what the library logs on standard error. A server's is a log, and must not have errors `in_full`."""
    logging.getLogger("cogloop").handlers = [_Warnings(in_full)]
