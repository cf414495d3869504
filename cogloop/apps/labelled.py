"""Labelled cases from a table, as spreadsheets and help desks export it, or from JSON Lines."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from cogloop import limits
from cogloop.errors import InputError
from cogloop.office.readers.problems import Report, Unreadable, too_large
from cogloop.text.encoding import decode, is_binary, one_line
from cogloop.text.tables.grid import HEADER_WITHIN, Rows, cut_text
from cogloop.text.tables.table import label as plain_label

TEXT_COLUMNS = (
    "text utterance sentence message query question body description content 文本 内容 问题".split()
)
LABEL_COLUMNS = "category label intent class expected decision 类别 分类 标签 意图".split()


def read_labelled(
    path: Path, report: Report, text: str | None = None, label: str | None = None, *, records: bool = False
) -> list[tuple[Any, str]]:
    """Pairs of a text and its label. With `records`, a row of several fields is itself the case."""
    try:
        content = _content(path)
        pairs = _pairs(content, lambda problem: report(f"{path}: {problem}"), text, label, records)
    except InputError as error:
        raise InputError(f"{path}: {error}.") from None
    if not pairs:
        raise InputError(f"{path}: it has no row with both a text and a label.")
    return pairs


def _content(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise too_large(limits.FILE_BYTES)
    if is_binary(data) or data.startswith(b"PK\x03\x04"):
        raise Unreadable("it is not text. Save it as CSV")
    return decode(data)


def _pairs(
    content: str, report: Report, text: str | None, label: str | None, records: bool
) -> list[tuple[Any, str]]:
    text_names, label_names = (
        [_key(text)] if text else TEXT_COLUMNS,
        [_key(label)] if label else LABEL_COLUMNS,
    )
    if re.match(r'\s*(\[\s*)?\{\s*"', content):
        rows = _json_records(content)
    else:
        grid = cut_text(content)
        if grid.cut:
            raise Unreadable(
                f"it has more than {limits.TABLE_ROWS:,} rows (TABLE_ROWS). Give a sample of them"
            )
        rows = _table_records(
            grid.rows, grid.separator, [] if records and not text else text_names, text_names, label_names
        )
    columns = list(dict.fromkeys(name for row in rows for name in row))
    label_at, text_at = _column(columns, label_names), _column(columns, text_names)
    whole = records and not text and (text_at is None or len(columns) > 2)
    if rows and (label_at is None or (text_at is None and not whole)):
        raise _no_columns(columns, text_names, label_names)
    pairs = []
    for row in rows:
        answer = row.pop(str(label_at), None)
        case = row if whole else _cell(row.get(str(text_at)))
        if case and (answer := one_line(_cell(answer))):
            pairs.append((case, answer))
    if pairs and len(pairs) < len(rows):
        report(f"skipped {len(rows) - len(pairs)} of {len(rows)} rows, which lack a text or a label")
    return _spelt_alike(pairs, report)


def _json_records(content: str) -> list[dict[str, Any]]:
    lines = [content] if content.lstrip().startswith("[") else content.split("\n")
    rows: list[Any] = []
    for number, line in enumerate(lines, 1):
        try:
            value = json.loads(line) if line.strip() else []
        except (ValueError, RecursionError) as error:
            place = number + getattr(error, "lineno", 1) - 1
            raise Unreadable(
                f"line {place} is not JSON ({getattr(error, 'msg', 'it is too large')})"
            ) from None
        rows += value if isinstance(value, list) else [value]
    if not all(isinstance(row, dict) for row in rows):
        raise Unreadable("each case must be a JSON object")
    return rows


def _table_records(
    table: Rows, separator: str, needed: Sequence[str], text_names: Sequence[str], label_names: Sequence[str]
) -> list[dict[str, Any]]:
    if not table:
        raise Unreadable("it is empty")
    headers = (
        place
        for place, row in enumerate(table[:HEADER_WITHIN])
        if len(row) > 1 and _column(row, label_names) and (not needed or _column(row, needed))
    )
    if (start := next(headers, None)) is None:
        raise _no_columns(max(table[:HEADER_WITHIN], key=len), text_names, label_names)
    header = _trimmed(table[start])
    # The header comes again where files were joined.
    body = [row for row in table[start + 1 :] if list(map(_key, _trimmed(row))) != list(map(_key, header))]
    text, label_at = _column(header, text_names), header.index(str(_column(header, label_names)))
    text_at = None if text is None else header.index(text)
    label_first = text_at is not None and label_at < text_at

    def spare(row: list[str]) -> int:
        """Empty cells at the end count too if they may have pushed the label along."""
        filled = len(_trimmed(row)) - len(header)
        return filled if label_first or filled > 0 else len(row) - len(table[start])

    labels = {row[label_at] for row in body if spare(row) <= 0 and len(row) > label_at} - {""}
    rows = []
    for row in body:
        if spare(row) > 0 and (label_first or row[label_at] not in labels):
            mended = row if text_at is None else _rejoined(row, text_at, spare(row), separator)
            if mended[label_at] in labels or label_first:
                row = mended
            elif len(_trimmed(row)) > len(header):
                raise Unreadable(
                    f"the row that starts {row[0][:40]!r} has more cells than the header. Quote its text"
                )
        rows.append({name: cell for name, cell in zip(header, _trimmed(row), strict=False) if name})
    return rows


def _rejoined(row: list[str], text_at: int, spare: int, separator: str) -> list[str]:
    """The row, if its spare cells come of separators that someone typed into the text without quotes."""
    end = text_at + spare + 1
    return [*row[:text_at], f"{separator} ".join(row[text_at:end]), *row[end:]]


def _trimmed(row: list[str]) -> list[str]:
    return row[: max(place for place, cell in enumerate(row) if cell) + 1]


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _column(columns: Sequence[str], names: Sequence[str]) -> str | None:
    return next((column for name in names for column in columns if _key(column) == name), None)


def _no_columns(columns: Sequence[str], text_names: Sequence[str], label_names: Sequence[str]) -> Unreadable:
    found = ", ".join(one_line(column)[:40] for column in columns[:12])
    return Unreadable(
        f"it needs a header with the columns {text_names[0]} and {label_names[0]}, but has: {found}. "
        "Name other columns with --text and --label"
    )


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value).strip() if isinstance(value, str | int | float) else ""


def _spelt_alike(pairs: list[tuple[Any, str]], report: Report) -> list[tuple[Any, str]]:
    """Labels that differ only in case, width, underscores or a full stop are one, in its commonest spelling."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for _, label in pairs:
        spellings[plain_label(label)][label] += 1
    usual = {key: counts.most_common(1)[0][0] for key, counts in spellings.items()}
    for key, counts in spellings.items():
        if len(counts) > 1:
            report(f"read {', '.join(sorted(counts.keys() - {usual[key]}))} as {usual[key]}")
    return [(case, usual[plain_label(label)]) for case, label in pairs]
