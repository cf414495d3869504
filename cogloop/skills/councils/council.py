"""Members vote in parallel, a decider makes one verdict of the votes, and people settle what is unsure."""

import logging
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from cogloop.errors import InputError, Loggable
from cogloop.skills.caller import awaited, explain, in_background
from cogloop.skills.councils.cases import check_case
from cogloop.skills.councils.deciders import Ballot, Decider, Synthesis, Vetoes, weighted
from cogloop.skills.councils.ledger import CouncilCase, Ledger
from cogloop.skills.councils.members import Member, Seat, member_of
from cogloop.skills.councils.statistics import Statistics
from cogloop.skills.councils.votes import Decision, Vote, label_of, listed, vote_of, within
from cogloop.skills.parameter import Parameter
from cogloop.skills.skill import Context, Skill
from cogloop.store.address import HomeAddress
from cogloop.store.clock import Clock
from cogloop.store.codec import register
from cogloop.store.database import Database

log = logging.getLogger(__name__)

Home = str | HomeAddress | Database | None


class Stage:
    """Ends the hearing if its verdict has a confidence of `exit_at`, and is one of `exit_on` if any are given."""

    def __init__(
        self,
        name: str,
        members: Iterable[Any],
        decider: Decider = weighted,
        *,
        exit_at: float = 0.8,
        exit_on: Iterable[str] = (),
    ) -> None:
        self.name, self.decider, self.exit_at = name, decider, exit_at
        self.members = list(map(member_of, members))
        self.exit_on = [exit_on] if isinstance(exit_on, str) else list(map(label_of, exit_on))
        if not self.members or not 0 <= exit_at <= 1:
            raise InputError(f"Stage {name} needs members, and an exit_at from 0 to 1.")
        if not callable(decider):
            raise InputError(f"A decider is a function, such as majority or weighted; {decider!r} is none.")

    def settles(self, verdict: Vote) -> bool:
        wanted = not self.exit_on or verdict.verdict in self.exit_on
        return wanted and not verdict.abstained and verdict.confidence >= self.exit_at


class Council:
    """`stages` are heard first, in order, and then `members`.

    Below `threshold` the council abstains, and the case waits for review; with a `home`, across restarts.
    A member's weight is multiplied by (right + inertia) / (wrong + inertia), counted over recent feedback.
    `takes` is the type of a case, by which an agent plans with the council.
    """

    def __init__(
        self,
        name: str,
        members: Iterable[Any] = (),
        decider: Decider = weighted,
        *,
        stages: Iterable[Stage] = (),
        labels: Iterable[str] = (),
        threshold: float = 0.5,
        inertia: float = 2.0,
        description: str = "",
        takes: Any = str | dict[str, Any],
        home: Home = None,
        clock: Clock | None = None,
    ) -> None:
        self.name = checked_name(name)
        self.description = description or f"Put a case to the {name} council."
        self.labels = list(dict.fromkeys(map(label_of, labels)))
        self.threshold, self._inertia, self._takes = threshold, inertia, register(takes)
        last = list(members)
        self.stages = [*stages, *([Stage("vote", last, decider)] if last else [])]
        self._check()
        self.clock = clock or Clock()
        self.ledger = Ledger(name, database_of(home))
        self._seats = {m.name: Seat(self.labels, self.ledger.home, self.clock) for m in self.members}

    def __repr__(self) -> str:
        return f"<council {self.name}: {', '.join(member.name for member in self.members)}>"

    @property
    def members(self) -> list[Member]:
        return [member for stage in self.stages for member in stage.members]

    def decide(self, case: Any, context: Context | None = None, *, record: bool = True) -> Decision:
        """Hear a case. The votes go to `context.note` and, with `record`, the case goes into the ledger."""
        check_case(case)
        context = context or Context(self.clock)
        weights, heard = self.weights(), []
        for stage in self.stages:
            votes = self._poll(stage.members, case, context)
            heard += [replace(vote, probabilities={}) for vote in votes]
            ballot = Ballot(case, {v.member: v for v in votes}, weights, self.labels, self.ledger, context)
            verdict = self._verdict(stage.decider, ballot)
            # A veto that could not be cast must not be passed over by a later stage.
            if stage.settles(verdict) or verdict.failed:
                break
        unsure = verdict.failed or verdict.abstained or verdict.confidence < self.threshold
        decision = Decision(
            verdict.verdict, verdict.confidence, unsure, tuple(heard), verdict.reason, stage.name
        )
        told = {name: value for name, value in vars(decision).items() if name not in ("votes", "case")}
        context.note("decision", council=self.name, **told)
        if not record:
            return decision
        return replace(decision, case=self.ledger.enter(case, decision, context.clock.time(), context.key))

    def feedback(self, case: int | Decision, answer: Any) -> None:
        """Give the right label for a case, whether or not it waits for review."""
        number = case.case if isinstance(case, Decision) else case
        if number is None:
            raise InputError("That decision was not recorded, so it can have no feedback.")
        self.ledger.answer(number, listed(label_of(answer), self.labels))

    def waiting(self) -> list[CouncilCase]:
        return self.ledger.waiting()

    def weights(self) -> dict[str, float]:
        records, inertia = self.ledger.records(), self._inertia
        return {
            m.name: m.weight * (records[m.name, True] + inertia) / (records[m.name, False] + inertia)
            for m in self.members
        }

    def statistics(self) -> Statistics:
        return Statistics(self.ledger)

    def check(self, golden: Iterable[tuple[Any, Any]]) -> Statistics:
        """Score the council on `(case, right label)` pairs. Nothing is recorded, queued or learned."""
        cases, spelt = [], {label.casefold(): label for label in self.labels}
        for number, (case, answer) in enumerate(golden, 1):
            right = label_of(answer)
            right = right if right in self.labels else spelt.get(right.casefold(), right)
            d = self.decide(case, record=False)
            outcome = (d.votes, d.decision, d.confidence, d.reason, d.abstained)
            cases.append(CouncilCase(number, self.clock.time(), case, *outcome, right))
        return Statistics(cases)

    def as_skill(self) -> Skill:
        return Skill(
            re.sub(r"\W", "_", self.name),
            self.description,
            self.decide,
            {"case": Parameter(self._takes)},
            Decision,
            origin="council",
            context_parameter="context",
        )

    def _check(self) -> None:
        if not self.stages:
            raise InputError(f"Council {self.name} has no members.")
        if not (0 <= self.threshold <= 1 and self._inertia > 0):
            raise InputError(f"Council {self.name}: a threshold is from 0 to 1, and inertia is above 0.")
        if twice := [name for name, count in Counter(m.name for m in self.members).items() if count > 1]:
            raise InputError(f"Two members are named {twice[0]}. Name each with Member(name, ...).")
        for stage in self.stages:
            if self.labels and isinstance(stage.decider, Synthesis):
                raise InputError(
                    f"Council {self.name} has labels, so no answer can be written for it. Use a chair."
                )
            vetoes = stage.decider.vetoes if isinstance(stage.decider, Vetoes) else {}
            if strangers := vetoes.keys() - {member.name for member in stage.members}:
                raise InputError(f"{min(strangers)} has a veto, but is no member of the stage {stage.name}.")
            for label in (*stage.exit_on, *vetoes.values()):
                if self.labels and label not in self.labels:
                    raise InputError(f"{label!r} is not one of the labels of the council {self.name}.")

    def _poll(self, members: Sequence[Member], case: Any, context: Context) -> list[Vote]:
        """What members note is passed on in their order, so a trace does not depend on who was quicker."""
        turns = []
        for member in members:
            notes: list[tuple[str, dict[str, Any]]] = []
            own = replace(
                context,
                random=Random(context.random.random()),
                key=context.key and f"{context.key}-{self.name}-{member.name}",
                note=partial(_keep, notes),
            )
            turns.append((in_background(partial(member.vote, case, self._seats[member.name], own)), notes))
        votes = []
        for turn, notes in turns:
            votes.append(turn.result())
            for kind, data in tuple(notes):
                context.note(kind, **data)
            context.note("vote", council=self.name, **votes[-1].summary())
        return votes

    def _verdict(self, decider: Decider, ballot: Ballot) -> Vote:
        try:
            verdict = within(vote_of(awaited(decider(ballot))), self.labels)
        except Exception as error:
            reason = f"the decider failed: {explain(error)}"
            log.warning("The decider of the council %s failed: %s", self.name, Loggable(error))
            return replace(weighted(ballot), reason=reason, failed=True)
        return verdict if ballot.cast or verdict.reason else replace(verdict, reason="no member voted")


def database_of(home: Home) -> Database:
    return home if isinstance(home, Database) else Database(home)


def checked_name(name: str) -> str:
    if not re.fullmatch(r"\w[\w .-]{0,99}", name):
        raise InputError(
            f"A council's name has letters, digits, spaces, dots and dashes; {name[:120]!r} is none."
        )
    return name


def _keep(notes: list[tuple[str, dict[str, Any]]], kind: str, /, **data: Any) -> None:
    notes.append((kind, data))
