"""A small print studio whose files a test can change before it asks anything."""

from datetime import datetime
from email.message import EmailMessage
from email.utils import format_datetime
from functools import cached_property
from zoneinfo import ZoneInfo

import pytest

from cogloop import Agent
from cogloop.language.conversation import Conversation
from cogloop.language.teaching import TOLD
from cogloop.memory import Memory
from cogloop.office.domain import office_domain
from cogloop.office.skills import Office
from cogloop.office.workspace import Workspace
from cogloop.skills.plan import call
from cogloop.skills.signals import Declined, Unclear
from cogloop.store.database import Database

ZONE = ZoneInfo("Europe/London")
CARDS = {
    "me": ("Rhea Voss", "rhea@inkwell.example", ""),
    "nadia": ("Nadia Farouk", "nadia@inkwell.example", "TITLE:Studio Director\nNOTE:My line manager."),
    "colm": (
        "Colm Hayes",
        "colm@inkwell.example",
        "TITLE:Head of Sales\nNOTE:Used to be my boss.\nTEL:555 0101",
    ),
    "sam": ("Samuel Ito", "ito@inkwell.example", "TITLE:Accountant\nTEL:555 0102"),
    "sam2": ("Samuel Berg", "berg@inkwell.example", "TITLE:Designer\nTEL:555 0103"),
    "sun": ("孙晓梅", "sxm@inkwell.example", "TITLE:采购经理\nTEL:555 0104"),
    "sun2": ("孙涛", "st@inkwell.example", "TITLE:工程师\nTEL:555 0105"),
    "yves": ("Yves Laurent", "yves@papeterie.example", "ORG:Papeterie\nNOTE:Paper supplier."),
}


class Studio:
    """Its now is Wednesday 14 May 2031, 09:00."""

    def __init__(self, folder):
        self.folder, self.root, self.count = folder, folder / "workspace", 0
        self.write(
            "profile.toml", 'name = "Rhea Voss"\nemail = "rhea@inkwell.example"\ntimezone = "Europe/London"'
        )
        for key, card in CARDS.items():
            self.card(key, *card)

    @staticmethod
    def at(day, hour=0, minute=0):
        return datetime(2031, 5, day, hour, minute, tzinfo=ZONE)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, "utf-8")

    def card(self, key, name, email, rest=""):
        self.write(f"{key}.vcf", f"BEGIN:VCARD\nVERSION:3.0\nFN:{name}\nEMAIL:{email}\n{rest}\nEND:VCARD\n")

    def mail(self, sender, day, subject, body, to="me", answers=None, **headers):
        self.count += 1
        message = EmailMessage()
        for header, who in (("From", sender), ("To", to)):
            message[header] = f"{CARDS[who][0]} <{CARDS[who][1]}>" if who in CARDS else who
        message["Subject"], message["Message-ID"] = subject, f"<{self.count}@studio>"
        message["Date"] = format_datetime(self.at(day, 8, self.count))
        for header, value in {"In-Reply-To": answers, **headers}.items():
            if value:
                message[header.replace("_", "-")] = value
        message.set_content(body)
        self.write(f"mail/{self.count}.eml", message.as_string())
        return message["Message-ID"]

    def event(self, title, day, start, end, *lines):
        self.count += 1
        times = [
            f"DT{edge};TZID=Europe/London:203105{day:02}T{hour:02}0000"
            for edge, hour in (("START", start), ("END", end))
        ]
        body = "\n".join([f"UID:event-{self.count}", f"SUMMARY:{title}", *times, *lines])
        self.write(f"{self.count}.ics", f"BEGIN:VCALENDAR\nBEGIN:VEVENT\n{body}\nEND:VEVENT\nEND:VCALENDAR\n")

    @cached_property
    def office(self):
        workspace = Workspace(self.root, Database(self.folder / "home"), self.at(14, 9))
        workspace.refresh()
        return Office(workspace, Memory(workspace.database, clock=workspace.clock))

    @cached_property
    def agent(self):
        self.previews = []
        memory = self.office.records.memory
        return Agent(
            self.office.skills, memory=memory, approve=lambda it: not self.previews.append(it.preview)
        )

    @cached_property
    def assistant(self):
        return Agent(domains=[office_domain(self.office)], memory=self.office.records.memory)

    def ask(self, question):
        """The reply in a new conversation. One that declines or asks is raised, as a skill would raise it."""
        with Conversation().held():
            outcome = self.assistant.run(question)
        if outcome.status == "asked":
            raise Unclear(outcome.reply, "", outcome.question.options)
        if outcome.status != "done":
            raise (Declined if outcome.status == "declined" else AssertionError)(outcome.reply)
        return outcome.reply

    def do(self, name, /, **arguments):
        return self.agent.run(call(name, **arguments))

    def tell(self, statement):
        self.office.records.memory.facts.tell(statement, TOLD, statement)

    def who(self, phrase):
        return sorted(person.name for person in self.office.people.find(phrase))


@pytest.fixture
def studio(tmp_path):
    return Studio(tmp_path)
