"""Address books in vCard 2.1 to 4.0, and what makes a person of a card's or a row's fields."""

import re
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import unquote

from cogloop.office.entities import Person
from cogloop.office.readers.contentlines import Component, Property, components
from cogloop.office.readers.headers import EMAIL, display_name
from cogloop.office.readers.problems import Report, Unreadable
from cogloop.text.encoding import one_line

Fields = dict[str, list[str]]

_HAN = re.compile("[\u3040-\u9fff\uac00-\ud7af]+")
_NUMBER_LABELS = {"cell": "mobile", "iphone": "mobile", "work": "work", "home": "home", "pager": "pager"}
# What else a card says of a person, and its name in the note.
_NOTED = {
    "URL": "Website", "RELATED": "Related", "X-ABRELATEDNAMES": "Related", "X-SPOUSE": "Spouse",
    "X-MS-SPOUSE": "Spouse", "X-EVOLUTION-SPOUSE": "Spouse", "X-MANAGER": "Manager", "X-MS-MANAGER": "Manager",
    "X-EVOLUTION-MANAGER": "Manager", "X-ASSISTANT": "Assistant", "X-MS-ASSISTANT": "Assistant",
    "X-EVOLUTION-ASSISTANT": "Assistant", "ANNIVERSARY": "Anniversary", "X-ANNIVERSARY": "Anniversary",
    "X-MS-ANNIVERSARY": "Anniversary", "X-ABDATE": "Date", "IMPP": "Chat", "X-SKYPE": "Skype", "X-QQ": "QQ",
    "X-WECHAT": "WeChat", "X-SOCIALPROFILE": "Profile", "PRONOUNS": "Pronouns",
}  # fmt: skip


def read_vcards(data: bytes, source: str, report: Report) -> list[Person]:
    cards = [card for card in components(data) if card.name == "VCARD" and card.parent is None]
    if not cards:
        raise Unreadable("it is not a vCard file")
    people = []
    for card in cards:
        if "group" in (card.text("KIND").lower(), card.text("X-ADDRESSBOOKSERVER-KIND").lower()):
            continue
        if person := person_of(_card_fields(card), source):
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
        return (found.fields if found else []) + [""] * count

    family, given, middle = parts("N", 3)[:3]
    organisation, *units = parts("ORG", 1)
    phonetic = _joined(card.text("X-PHONETIC-FIRST-NAME"), "", card.text("X-PHONETIC-LAST-NAME"))
    android = [p.fields for p in card.all("X-ANDROID-CUSTOM")]
    labels = {p.group: p.text.strip("_$!<>") for p in card.all("X-ABLABEL") if p.group}
    faxes = [p for p in card.all("TEL") if _is_fax(p, labels.get(p.group, ""))]
    numbers = [p for p in _preferred(card, "TEL") if p not in faxes]
    places = [p for p in _preferred(card, "ADR") + card.all("LABEL") if _address(p)]
    agents = [child.text("FN") for child in card.children]
    noted = [
        *(f"{labels.get(p.group) or _relation(p) or _NOTED[p.name]}: {p.text}" for p in card.all(*_NOTED)),
        *(f"Fax: {_number(p)}" for p in faxes),
        *(
            f"{_label(p, labels).capitalize() or 'Other'} address: {_address(p)}"
            for p in places[1:]
            if p.name == "ADR"
        ),
        *(f"Assistant: {name}" for name in agents if name),
    ]
    return {
        "name": [p.text for p in card.all("FN")],
        "given": [given],
        "middle": [middle],
        "family": [family],
        "nicknames": [
            *(name for p in card.all("NICKNAME", "X-NICKNAME", "X-MAIDENNAME") for name in p.items),
            *(values[1] for values in android if values[0].endswith("/nickname") and len(values) > 1),
            phonetic,
        ],
        "emails": [
            unquote(p.text) if p.text.startswith("mailto:") else p.text for p in _preferred(card, "EMAIL")
        ],
        "home_emails": [p.text.lower() for p in card.all("EMAIL") if "home" in p.types],
        "phones": [_number(p) for p in numbers],
        "labels": [_label(p, labels) for p in numbers],
        "title": [card.text("TITLE"), card.text("ROLE")],
        "organisation": [organisation],
        "department": [", ".join(filter(None, units))],
        "address": [_address(p) for p in places],
        "birthday": [
            re.sub(r"^(\d{4}|--)(\d\d)(\d\d)$", _dashed, card.text("BDAY").partition("T0")[0]).replace(
                "1604-", "--"
            )
        ],
        "note": [*(p.text for p in card.all("NOTE")), *noted],
    }


def _is_fax(number: Property, label: str) -> bool:
    """A line that also takes calls is not only a fax."""
    return "fax" in label.lower() or ("fax" in number.types and not {"voice", "cell"} & set(number.types))


def _number(number: Property) -> str:
    return re.sub("(?i)^tel:", "", number.text).replace(";ext=", " ext. ")


def _label(found: Property, labels: dict[str, str]) -> str:
    """What kind of number or address it is: the user's own word for it, or else its type."""
    usual = (word for kind, word in _NUMBER_LABELS.items() if kind in found.types)
    own = (kind[2:] for kind in found.types if kind.startswith("x-"))
    return labels.get(found.group) or next(own, "") or next(usual, "")


def _relation(found: Property) -> str:
    return found.types[0].capitalize() if found.name == "RELATED" else ""


def _address(place: Property) -> str:
    return ", ".join(filter(None, place.fields)).replace("\n", ", ") or place.parameters.get("LABEL", "")


def _dashed(date: re.Match[str]) -> str:
    return "-".join(date.groups()).replace("---", "--")


def _preferred(card: Component, name: str) -> list[Property]:
    def rank(found: Property) -> str:
        marked = "PREF" in found.parameters.get("TYPE", "").upper()
        return found.parameters.get("PREF", "1" if marked else "999").zfill(3)

    return sorted(card.all(name), key=rank)


def _joined(given: str, middle: str, family: str) -> str:
    if _HAN.fullmatch(family + middle + given):
        return family + middle + given
    return one_line(f"{given} {middle} {family}")


def _distinct(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(one_line, values))))


def person_of(fields: Fields, source: str) -> Person | None:
    """None if the fields have no name, address or number. "labels" runs parallel to "phones"."""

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
    labelled = zip(fields["phones"], fields["labels"], strict=False)
    name = next(
        iter(_distinct([*names, *fields["nicknames"], first("organisation"), *emails, *phones])), None
    )
    if name is None:
        return None
    others = (other for other in names if not set(other.split()) <= set(name.split()))
    return Person(
        name=name,
        emails=emails,
        home_emails=tuple(email for email in emails if email in fields["home_emails"]),
        phones=phones,
        phone_labels=tuple((one_line(n), label) for n, label in labelled if label) if len(phones) > 1 else (),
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
            name: tuple(dict.fromkeys(value + getattr(person, name)))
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
