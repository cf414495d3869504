"""Support tickets from end to end, with no model: emergency check, route, enrich, draft, review.

Run: python examples/tickets/desk.py [HOME]

With a HOME, `cogloop council review triage --home HOME` shows what waits, and `cogloop runs` has every vote.
"""

import csv
import re
import sys
from pathlib import Path

from pydantic import BaseModel

from cogloop import Agent, Context, Goal, Memory
from cogloop.plan import Call, Value
from cogloop.skills.councils import Council, Decision, Member, Stage, Vetoes, Vote, majority, train_router


class Ticket(BaseModel):
    customer: str
    text: str


class File(BaseModel):
    ticket: Ticket
    team: str
    facts: dict[str, str]


class Draft(BaseModel):
    text: str
    team: str


RECORDS = {
    "Noor": {"invoice": "INV-2210", "parcel": "PK-7731", "email": "noor@example.org"},
    "Ivo": {"invoice": "INV-2307", "email": "ivo@example.org"},
}
TEMPLATES = {
    "billing": "we are checking invoice {invoice}, and will write again within two days.",
    "delivery": "we have asked the courier about parcel {parcel}.",
    "account": "we have sent a sign-in link to {email}.",
}
TICKETS = [
    Ticket(customer="Noor", text="The charger is giving off smoke"),
    Ticket(customer="Noor", text="My card was charged twice for one invoice"),
    Ticket(customer="Ivo", text="The parcel with my order is late"),
    Ticket(customer="Ivo", text="Greetings from Lisbon"),
]


def danger(text: str) -> Vote | None:
    found = re.search(r"\b(fire|smoke|burn\w*|electric shock|injur\w+)\b", text, re.IGNORECASE)
    return found and Vote("emergency", 1.0, f"it speaks of {found[0]}")


def complete(draft: Draft) -> Vote:
    return Vote("hold", 1.0, "a fact is missing") if "{" in draft.text else Vote("send")


def promises(draft: Draft) -> Vote:
    promised = re.search(r"guarantee|will refund", draft.text)
    return Vote("hold", 1.0, "it promises too much") if promised else Vote("send")


def short(draft: Draft) -> str:
    return "send" if len(draft.text) < 400 else "hold"


class Desk:
    def __init__(self, home: str | None = None) -> None:
        with Path(__file__).with_name("tickets.csv").open(newline="", encoding="utf-8") as file:
            router = train_router(
                [(row["text"], row["category"]) for row in csv.DictReader(file)], embedder=None
            )
        emergency = Stage("emergency", [danger], exit_on=["emergency"])
        self.triage = Council("triage", router.members(), stages=[emergency], threshold=0.8, home=home)
        checks = [complete, promises, Member("length", short)]
        self.review = Council(
            "review", checks, Vetoes({"complete": "hold", "promises": "hold"}, majority), home=home
        )
        skills = [self.route, self.enrich, self.draft, self.check, self.page]
        self.agent = Agent(skills, memory=Memory(home, embedder=None))

    def route(self, ticket: Ticket, context: Context) -> Decision:
        return self.triage.decide(ticket.text, context)

    def page(self, ticket: Ticket) -> str:
        return f"Emergency: the duty manager must call {ticket.customer} now."

    def enrich(self, ticket: Ticket, team: str) -> File:
        return File(ticket=ticket, team=team, facts=RECORDS.get(ticket.customer, {}))

    def draft(self, file: File) -> Draft:
        body = re.sub(r"{(\w+)}", lambda slot: file.facts.get(slot[1], slot[0]), TEMPLATES[file.team])
        return Draft(text=f"Dear {file.ticket.customer}, {body}", team=file.team)

    def check(self, draft: Draft, context: Context) -> str:
        verdict = self.review.decide(draft, context)
        if verdict.decision == "send" and not verdict.abstained:
            return f"Ready to send from {draft.team}: {draft.text}"
        return f"Held for {draft.team} ({verdict.reason}): {draft.text}"

    def handle(self, ticket: Ticket) -> str:
        routed = self.agent.run(
            Goal("route the ticket", ways=[Call("route", {"ticket": Value(ticket)})])
        ).value
        if routed.abstained:
            return f"Not sure which team: case {routed.case} waits for a person."
        return self.reply(ticket, routed.decision)

    def reply(self, ticket: Ticket, team: str) -> str:
        if team == "emergency":
            plan = Call("page", {"ticket": Value(ticket)})
        else:
            file = Call("enrich", {"ticket": Value(ticket), "team": Value(team)})
            plan = Call("check", {"draft": Call("draft", {"file": file})})
        return self.agent.run(Goal("answer the ticket", ways=[plan])).reply


def main(home: str | None = None) -> None:
    desk = Desk(home)
    for ticket in TICKETS:
        print(f"{ticket.customer}: {ticket.text}\n  {desk.handle(ticket)}")
    if home is None:  # the queue ends with the process, so play the reviewer too
        for case in desk.triage.waiting():
            desk.triage.feedback(case.number, "account")
            print(
                f"A person gives case {case.number} to the account team.\n  {desk.reply(TICKETS[-1], 'account')}"
            )


if __name__ == "__main__":
    main(*sys.argv[1:2])
