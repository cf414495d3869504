"""Leaving what the user has had forgotten out of what is read from their files, which still hold it."""

from collections.abc import Iterator, Sequence
from typing import Any

from cogloop.memory.forgetting import Forgotten
from cogloop.office.entities import Attachment, Document, Mail, Table
from cogloop.office.readers.calendars import Entry
from cogloop.office.workspace.index import Item, Prepared, prepare


def without_forgotten(batch: Sequence[Prepared], forgotten: Forgotten) -> Iterator[Prepared]:
    """A mail or a document loses the sentences and table rows that hold something forgotten.

    If that stands anywhere else, such as in a title, a header, a contact or an event, the whole item is left out.
    """
    affected = [_holds(prepared.item, forgotten) for prepared in batch]
    series_kept = {
        prepared.item.uid
        for prepared, holds in zip(batch, affected, strict=True)
        if isinstance(prepared.item, Entry) and prepared.item.replaces is None and not holds
    }
    for prepared, holds in zip(batch, affected, strict=True):
        if not holds:
            yield prepared
        elif not _holds(rest := _rest(prepared.item, forgotten, series_kept), forgotten):
            yield prepare(rest, prepared.digest, prepared.position)


def _rest(item: Item, forgotten: Forgotten, series_kept: set[str]) -> Item:
    update: dict[str, Any] = {}
    match item:
        case Mail():
            update = {name: forgotten.clean(getattr(item, name)) for name in ("body", "quoted", "hidden")}
            update["attachments"] = tuple(
                a.model_copy(update=_content(a, forgotten)) for a in item.attachments
            )
        case Document():
            update = _content(item, forgotten)
        case Entry() if item.replaces and item.uid in series_kept:
            # Left out, a moved instance would be back at its old time. Blank, it takes the words of its series.
            update = {"title": "", "location": "", "description": "", "organiser": None}
            update |= {"attendees": (), "declined": tuple(e for e in item.declined if not forgotten.holds(e))}
    return item.model_copy(update=update)


def _content(file: Document | Attachment, forgotten: Forgotten) -> dict[str, str | tuple[Table, ...]]:
    shortened = (table.keeping(lambda row: not forgotten.holds(" ".join(row))) for table in file.tables)
    tables = tuple(table for table in shortened if not _holds(table, forgotten))
    return {"text": forgotten.clean(file.text), "tables": tables}


def _holds(item: Item | Table, forgotten: Forgotten) -> bool:
    return any(map(forgotten.holds, _texts(item.model_dump(exclude_defaults=True))))


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)
