"""Address books as Google, Outlook, Thunderbird and Foxmail export them: a table with a person in each row."""

import re
from collections import defaultdict
from typing import Literal

from cogloop.office.entities import Person
from cogloop.office.readers.columns import meaning_of
from cogloop.office.readers.contacts import Fields, person_of
from cogloop.text.tables.grid import Rows

Layout = Literal["export", "plain", "mixed"]
"""A table of people has the columns that a mail program writes, or little but contact details, or much else."""

_SEVERAL = r":::|[;\n；、]|, | / "


def read_contact_rows(rows: Rows, source: str) -> tuple[list[Person], Layout]:
    """The people in a table with names and addresses or numbers, and how it is laid out."""
    header = next(filter(_names_people, rows[:10]), None)
    if header is None:
        return [], "mixed"
    meanings = [meaning_of(column, "contacts") for column in header]
    if "title" not in meanings and "given" not in meanings:  # beside "First Name", "Title" is Mr or Dr
        meanings = ["title" if meaning == "honorific" else meaning for meaning in meanings]
    if "Vorname" in header and "family" not in meanings:  # beside it, "Name" is the family name
        meanings = ["family" if meaning == "name" else meaning for meaning in meanings]
    exported = len(header) > 15 or any(re.search(r"\d - |group|label|categor", name, re.I) for name in header)
    kinds = [meaning_of(column, "numbers") for column in header]
    people = []
    for row in rows[rows.index(header) + 1 :]:
        fields = _fields(row, meanings, kinds)
        noted = ("fax", "noted") if exported else ("fax", "noted", "other", "")
        cells = zip(header, meanings, row, strict=False)
        fields["note"] += [
            f"{column}: {cell}" for column, meaning, cell in cells if cell and meaning in noted
        ]
        if row != header and (fields["emails"] or fields["phones"] or sum(map(bool, row)) > 1):
            people.append(person_of(fields, source))
    if any(meaning_of(column, "origin") for column in header):
        layout: Layout = "export"
    else:
        layout = "plain" if exported or meanings.count("") * 3 < len(meanings) else "mixed"
    return [person for person in people if person], layout


def _names_people(header: list[str]) -> bool:
    meanings = {meaning_of(column, "contacts") for column in header}
    return bool(meanings & {"name", "given", "family"} and meanings & {"emails", "phones"})


def _fields(row: list[str], meanings: list[str], kinds: list[str]) -> Fields:
    fields: Fields = defaultdict(list)
    label = ""
    for meaning, kind, cell in zip(meanings, kinds, row, strict=False):
        separators = _SEVERAL if meaning in ("phones", "nicknames") else ":::"
        values = [value.strip() for value in re.split(separators, cell) if value.strip()]
        if meaning == "phones" and "fax" in label:
            fields["note"] += [f"Fax: {value}" for value in values]
        elif meaning == "phones":
            # A spreadsheet that was saved as text has rounded a long number to 1.38E+10.
            numbers = [value for value in values if re.search(r"\d", value) and "E+" not in value]
            fields["phones"] += numbers
            fields["labels"] += [label or kind] * len(numbers)
        else:
            fields[meaning] += values
        label = cell.strip("* ").lower() if meaning == "label" else ""
    fields["address"].append(", ".join(fields["street"]))
    fields["note"] += [f"Manager: {name}" for name in fields["manager"]]
    fields["birthday"] = [day for day in fields["birthday"] if day.strip("0/.-")]
    return fields
