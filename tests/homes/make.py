"""Writes a home that holds one of everything: `python tests/homes/make.py FOLDER`.

Run it once for each new storage format, and copy FOLDER/home to `format-N`. A stored home never changes. Its
workspace is known by its path, so choose a FOLDER that says nothing about your machine.
"""

import sys
from datetime import UTC, datetime
from pathlib import Path

from pydantic import BaseModel

from cogloop import Agent, SimulatedClock, Workflow, plan, skill
from cogloop.office import assistant
from cogloop.skills.councils import Council, train_router

NOW = datetime(2026, 5, 4, 9, tzinfo=UTC)
FILES = {
    "profile.toml": 'name = "Ada Quill"\nemail = "ada@press.example"\ntimezone = "UTC"\n',
    "people.vcf": "BEGIN:VCARD\nVERSION:3.0\nFN:Ben Roper\nEMAIL:ben@press.example\nEND:VCARD\n",
}


class Parcel(BaseModel):
    number: int
    sent: datetime


class Tally(BaseModel):
    seen: list[int] = []


def find_parcel(number: int) -> Parcel:
    return Parcel(number=number, sent=NOW)


@skill(effect=True, undo=lambda: None)
def recall_parcel(parcel: Parcel) -> int:
    return parcel.number


counting = Workflow("counting", Tally, done=lambda state: len(state.seen) == 3)


@counting.operation
def count(state: Tally) -> None:
    state.seen.append(len(state.seen))


def agent(home):
    return Agent([find_parcel, recall_parcel], workflows=[counting], home=home, clock=SimulatedClock(NOW))


def council(home):
    def unsure(text: str) -> tuple[str, float]:
        return "keep", 0.3

    return Council("doubt", [unsure], labels=["keep", "drop"], threshold=0.9, home=home)


def office(folder):
    (folder / "exports").mkdir(exist_ok=True)
    for name, text in FILES.items():
        (folder / "exports" / name).write_text(text)
    return assistant(folder / "exports", home=folder / "home", now=NOW)


def make(folder):
    home = folder / "home"
    post = agent(home)
    post.resume(post.run("recall parcel 1").run, True)
    post.run("recall parcel 2")
    post.step(post.start(counting.goal(Tally())))
    post.teach("where is box 5", plan.call("find_parcel", number=5))
    post.memory.remember("The glaze needs two firings. 釉要烧两次。", id="note", speaker="Ada")
    post.memory.entities.add("Ada Quill", "person", ["阿达"])
    post.memory.facts.tell("Ada Quill", "desk", "4", since=datetime(2026, 1, 1, tzinfo=UTC))
    post.memory.facts.tell("Ada Quill", "desk", "9", since=datetime(2026, 3, 1, tzinfo=UTC))

    helper = office(folder)
    for turn in (
        "remember that my bicycle lock code is 7731",
        "whenever I say 'proofs', email Ben that the proofs are ready",
        "email Ben that the paper has come",
        "yes",
        "book 30 minutes with Ben tomorrow at 3pm",
        "yes",
        "email Ben that the ink is late",
    ):
        helper.chat(turn)

    doubt = council(home)
    doubt.decide("first case")
    doubt.decide("second case")
    doubt.feedback(doubt.waiting()[0].number, "drop")
    pairs = [
        (f"{word} number {n}", label)
        for word, label in (("invoice", "bills"), ("crash", "bugs"))
        for n in range(6)
    ]
    train_router(pairs).save("desk", home)


if __name__ == "__main__":
    make(Path(sys.argv[1]))
