"""Address books: vCard 2.1 to 4.0, and the tables that Google, Outlook and others export."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal
from urllib.parse import unquote

from cogloop.office.entities import Person
from cogloop.office.readers.contentlines import Component, Property, components
from cogloop.office.readers.headers import EMAIL, display_name
from cogloop.office.readers.problems import Report, Unreadable
from cogloop.text.encoding import one_line
from cogloop.text.tables.grid import Rows

Fields = dict[str, list[str]]
Layout = Literal["export", "plain", "mixed"]
"""A table of people has the columns that a mail program writes, or little but contact details, or much else."""

_HAN = re.compile("[\u3040-\u9fff\uac00-\ud7af]+")
_KINDS = r"(?:(?:business|home|work|other|primary|secondary|company|personal|office|main|car) )*"
_COLUMNS = {
    "name": r"(full |display |contact )?name|contact|姓名|名字|名称|联系人|显示名称?",
    "given": r"(first|given) ?name|名|vorname|prénom",
    "middle": r"(middle|additional) name|中间名",
    "family": r"(last|family) ?name|surname|姓氏?|nachname|nom",
    "nicknames": r"nick ?name|short name|maiden name|name yomi|昵称|别名|英文名|拼音",
    "emails": rf"{_KINDS}e ?mail( \d+)?( address| value| adresse)?( \d+)?"
    r"|.{0,4}(邮箱|电子邮件|電子郵件) ?\d?(地址)? ?\d?",
    "phones": rf"{_KINDS}((mobile|cell) ?)?((tele)?phone|mobile|cell|tel|telefon)( \d+)?( number| value)?"
    r"|.{0,4}(电话|手机|電話|手機)(号码?)? ?\d?",
    "title": r"(job |organi[sz]ation( \d)? )title|position|role|职[务位称]",
    "honorific": r"title",
    "organisation": r"company( name)?|organi[sz]ation( \d)?( name)?|firma|公司(名称)?|单位",
    "department": r"(organi[sz]ation( \d)? )?department|部门",
    "address": rf"address \d formatted|{_KINDS}address( \d)?|.{{0,4}}地址",
    "street": rf"(address \d |{_KINDS})(street|city|state|region|postal code|country( region)?)",
    "birthday": r"birthday|date of birth|geburtstag|生日",
    "note": r"notes?|comments?|notizen|备注|附注",
    "manager": r"manager'?s? name",
}
_WRITTEN_BY_MAIL_PROGRAMS = re.compile(
    r"(e ?mail|phone) \d (value|type|label)|e ?mail (\d address|display name|type)|business (phone|fax)( 2)?"
    r"|screen name|电子邮件 ?(\d ?地址|显示名称|类型)|商务电话"
)


def read_vcards(data: bytes, source: str, report: Report) -> list[Person]:
    cards = [card for card in components(data) if card.name == "VCARD"]
    if not cards:
        raise Unreadable("it is not a vCard file")
    people = []
    for card in cards:
        if "group" in (card.text("KIND").lower(), card.text("X-ADDRESSBOOKSERVER-KIND").lower()):
            continue
        if person := _person(_card_fields(card), source):
            people.append(person)
        else:
            report(f"skipped the contact at line {card.line}: it has no name, address or number")
    return people


def cards_as_text(people: Iterable[Person]) -> str:
    """One line for each card that somebody sent, so that it can be looked up without becoming a contact."""
    cards = ((p.name, p.title, p.organisation, *p.emails, *p.phones, p.address) for p in people)
    return "\n".join(", ".join(filter(None, card)) for card in cards)


def _card_fields(card: Component) -> Fields:
    def parts(name: str, count: int) -> list[str]:
        found = card.first(name)
        return (found.split(";") if found else []) + [""] * count

    family, given, middle = parts("N", 3)[:3]
    organisation, *units = parts("ORG", 1)
    phonetic = _joined(card.text("X-PHONETIC-FIRST-NAME"), "", card.text("X-PHONETIC-LAST-NAME"))
    android = [p.split(";") for p in card.all("X-ANDROID-CUSTOM")]
    labels = {p.group: p.text.strip("_$!<>") for p in card.all("X-ABLABEL")}
    related = [f"{labels.get(p.group, 'Related')}: {p.text}" for p in card.all("X-ABRELATEDNAMES")]
    numbers = [p for p in _preferred(card, "TEL") if "FAX" not in p.parameters.get("TYPE", "").upper()]
    return {
        "name": [p.text for p in card.all("FN")],
        "given": [given],
        "middle": [middle],
        "family": [family],
        "nicknames": [
            *(name for p in card.all("NICKNAME", "X-NICKNAME") for name in p.text.split(",")),
            *(values[1] for values in android if values[0].endswith("/nickname") and len(values) > 1),
            phonetic,
        ],
        "emails": [
            unquote(p.text) if p.text.startswith("mailto:") else p.text for p in _preferred(card, "EMAIL")
        ],
        "phones": [re.sub("(?i)^tel:", "", p.text).replace(";ext=", " ext. ") for p in numbers],
        "title": [card.text("TITLE"), card.text("ROLE")],
        "organisation": [organisation],
        "department": [", ".join(filter(None, units))],
        "address": [
            ", ".join(filter(None, p.split(";"))) for p in _preferred(card, "ADR") + card.all("LABEL")
        ],
        "birthday": [re.sub(r"^(\d{4}|--)(\d\d)(\d\d)$", _dashed, card.text("BDAY")).replace("1604-", "--")],
        "note": [*(p.text for p in card.all("NOTE")), *related],
    }


def _dashed(date: re.Match[str]) -> str:
    return "-".join(date.groups()).replace("---", "--")


def _preferred(card: Component, name: str) -> list[Property]:
    def rank(found: Property) -> str:
        marked = "PREF" in found.parameters.get("TYPE", "").upper()
        return found.parameters.get("PREF", "1" if marked else "999").zfill(3)

    return sorted(card.all(name), key=rank)


def read_contact_rows(rows: Rows, source: str) -> tuple[list[Person], Layout]:
    """The people in a table with names and addresses or numbers, and how it is laid out."""
    header = next(filter(_names_people, rows[:10]), None)
    if header is None:
        return [], "mixed"
    meanings = [_meaning(column) for column in header]
    if "title" not in meanings and "given" not in meanings:  # beside "First Name", "Title" is Mr or Dr
        meanings = ["title" if meaning == "honorific" else meaning for meaning in meanings]
    exported = len(header) > 15 or any(
        re.search(r"\d - |group|label|categor", column, re.I) for column in header
    )
    people = []
    for row in rows[rows.index(header) + 1 :]:
        fields: Fields = defaultdict(list)
        for meaning, cell in zip(meanings, row, strict=False):
            separators = r":::|[;\n；、]|, | / " if meaning in ("phones", "nicknames") else ":::"
            fields[meaning] += [value.strip() for value in re.split(separators, cell) if value.strip()]
        fields["address"].append(", ".join(fields["street"]))
        fields["note"] += [f"Manager: {name}" for name in fields["manager"]]
        if not exported:
            others = zip(header, meanings, row, strict=False)
            fields["note"] += [
                f"{column}: {cell}" for column, meaning, cell in others if cell and not meaning
            ]
        fields["birthday"] = [day for day in fields["birthday"] if day.strip("0/.-")]
        if row != header and (fields["emails"] or fields["phones"] or sum(map(bool, row)) > 1):
            people.append(_person(fields, source))
    return [person for person in people if person], _layout(header, meanings, exported)


def _layout(header: list[str], meanings: list[str], exported: bool) -> Layout:
    if any(_WRITTEN_BY_MAIL_PROGRAMS.fullmatch(_words(column)) for column in header):
        return "export"
    return "plain" if exported or meanings.count("") * 3 < len(meanings) else "mixed"


def _names_people(header: list[str]) -> bool:
    meanings = set(map(_meaning, header))
    return bool(meanings & {"name", "given", "family"} and meanings & {"emails", "phones"})


def _words(column: str) -> str:
    return " ".join(re.sub(r"[-_/()（）*:：]", " ", column.lower()).split())


def _meaning(column: str) -> str:
    words = _words(column)
    return next((meaning for meaning, pattern in _COLUMNS.items() if re.fullmatch(pattern, words)), "")


def _joined(given: str, middle: str, family: str) -> str:
    if _HAN.fullmatch(family + middle + given):
        return family + middle + given
    return one_line(f"{given} {middle} {family}")


def _distinct(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(one_line, values))))


def _person(fields: Fields, source: str) -> Person | None:
    def first(name: str) -> str:
        return next(iter(_distinct(value.replace("\n", ", ") for value in fields[name])), "")

    emails = _distinct(
        found.strip("'.").lower() for value in fields["emails"] for found in EMAIL.findall(value)
    )
    joined = _joined(first("given"), first("middle"), first("family"))
    written = [display_name(name) for name in fields["name"] if "@" not in name]
    # Phones set to English write a Chinese name with a space, and often with the family name last.
    names = _distinct(
        (joined if sorted(joined) == sorted(name.replace(" ", "")) else name.replace(" ", ""))
        if _HAN.fullmatch(name.replace(" ", ""))
        else name
        for name in [*written, joined]
    )
    phones = _distinct(fields["phones"])
    name = next(
        iter(_distinct([*names, *fields["nicknames"], first("organisation"), *emails, *phones])), None
    )
    if name is None:
        return None
    others = (other for other in names if not set(other.split()) <= set(name.split()))
    return Person(
        name=name,
        emails=emails,
        phones=phones,
        nicknames=tuple(other for other in _distinct([*fields["nicknames"], *others]) if other != name),
        title=first("title"),
        organisation=first("organisation"),
        department=first("department"),
        address=first("address"),
        birthday=first("birthday"),
        note="\n".join(filter(None, fields["note"])),
        source=source,
    )


def merged(people: Iterable[Person]) -> list[Person]:
    """One person for the cards that have the same name and share an address or number, or do not conflict."""
    by_name: dict[str, list[Person]] = defaultdict(list)
    for person in people:
        namesakes = by_name[person.name.casefold()]
        twin = next((i for i, other in enumerate(namesakes) if _same(person, other)), None)
        if twin is None:
            namesakes.append(person)
            continue
        known = namesakes[twin]
        update = {
            name: _distinct(value + getattr(person, name))
            if isinstance(value, tuple)
            else value or getattr(person, name)
            for name, value in known
        }
        namesakes[twin] = known.model_copy(update=update)
    return [person for namesakes in by_name.values() for person in namesakes]


def _same(one: Person, other: Person) -> bool:
    if set(one.emails) & set(other.emails):
        return True
    if one.emails and other.emails:
        return False
    numbers = [{re.sub(r"\D", "", phone)[-8:] for phone in person.phones} for person in (one, other)]
    employers = {one.organisation, other.organisation} - {""}
    return bool(numbers[0] & numbers[1]) or (not all(numbers) and len(employers) < 2)
