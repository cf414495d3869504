"""The two workspaces that the full home has read. Their files must never change."""

import os
from datetime import UTC, datetime

from cogloop.office import assistant

NOW = datetime(2026, 5, 4, 9, tzinfo=UTC)
PROFILE = 'name = "Ada Quill"\nemail = "ada@press.example"\ntimezone = "Europe/Oslo"\n'
PRICE_LIST = "# Price list\n\nA poster costs 40 kroner. 海报四十克朗。\n"
QUOTATION = "Laid paper: 310 kroner a ream.\n"


def _card(name, address):
    return f"BEGIN:VCARD\nVERSION:3.0\nFN:{name}\nEMAIL:{address}\nEND:VCARD\n"


def _event(uid, title, day, hour, more=""):
    return (
        f"BEGIN:VEVENT\nUID:{uid}\nSUMMARY:{title}\nDTSTART;TZID=Europe/Oslo:202605{day:02}T{hour}0000\n"
        f"DTEND;TZID=Europe/Oslo:202605{day:02}T{hour + 1}0000\n{more}END:VEVENT\n"
    )


def _mail(sender, subject, name, rest):
    return (
        f"From: {sender}\nTo: Ada Quill <ada@press.example>\nSubject: {subject}\n"
        f"Message-ID: <{name}@mail.example>\nDate: Fri, 01 May 2026 10:00:00 +0200\n{rest}"
    )


_WITH_QUOTATION = (
    'MIME-Version: 1.0\nContent-Type: multipart/mixed; boundary="cut"\n\n--cut\nContent-Type: text/plain\n\n'
    "Our quotation is attached.\n--cut\nContent-Type: text/plain\n"
    f'Content-Disposition: attachment; filename="quotation.txt"\n\n{QUOTATION}\n--cut--\n'
)
_EVENTS = [
    _event("proofing", "Proofing session", 6, 10, "ATTENDEE;CN=Ben Roper:mailto:ben@press.example\n"),
    _event("dentist", "Dentist", 7, 14),
    _event("tour", "Mill tour", 8, 11),
    _event("audit", "Stock audit", 8, 15),
    _event("choir", "Choir practice", 5, 18, "RRULE:FREQ=WEEKLY\n"),
]
FILES = {
    "exports/profile.toml": PROFILE,
    "exports/contacts.vcf": _card("Ben Roper", "ben@press.example")
    + _card("Sam Ink", "sam.ink@press.example")
    + _card("Sam Vellum", "sam.vellum@press.example")
    + _card("周岚", "lan@press.example"),
    "exports/calendar.ics": f"BEGIN:VCALENDAR\nVERSION:2.0\n{''.join(_EVENTS)}END:VCALENDAR\n",
    "exports/mail/typeface.eml": _mail(
        "Ben Roper <ben@press.example>", "Typeface", "typeface", "\nShall we set the almanac in Caslon?\n"
    ),
    "exports/mail/quotation.eml": _mail(
        "Ola Berg <ola@mill.example>", "Paper quotation", "quotation", _WITH_QUOTATION
    ),
    "exports/documents/price-list.md": PRICE_LIST,
    "exports/documents/costs.csv": "item,cost\nink,120\nthread,35\n",
    "club/profile.toml": PROFILE,
    "club/outing.eml": _mail("Kit Moss <kit@club.example>", "Outing", "outing", "\nThe ferry fare is 85.\n"),
    # Large files are read last and apart, so an import can be cut off before this one.
    "club/rules.md": "# Rules\n\nThe membership fee is 450 kroner.\n" + "\n" * 2**20,
}


def write(folder):
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
        os.utime(folder / name, (NOW.timestamp() - 86400,) * 2)


def office(folder, workspace="exports", now=NOW, **options):
    return assistant(folder / workspace, home=folder / "home", now=now, **options)
