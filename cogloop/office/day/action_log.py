"""What the assistant has done, from its episodes, and taking the last of it back."""

import re
from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING

from cogloop.errors import CogloopError
from cogloop.language.teaching import ROUTINE, TOLD
from cogloop.memory.episodic import Episode
from cogloop.memory.semantic import Fact
from cogloop.office.answers.people import EMAIL
from cogloop.office.answers.records import Period, Records, day_of
from cogloop.office.answers.wording import clip
from cogloop.office.day.base import DaySkills, period_of
from cogloop.office.entities import Address
from cogloop.office.remembered import source_of
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context
from cogloop.text.times import Interval

if TYPE_CHECKING:
    from cogloop.cognition.agent import Agent

UNDO_WITHIN = timedelta(days=1)
_TELLING = {"remember_told", "learn_routine", "appoint_manager"}
"""The facts that these keep do not name their run, but its reply quotes them."""


class ActionLog(DaySkills):
    def __init__(self, records: Records) -> None:
        super().__init__(records)
        self.agent: Agent | None = None
        """Whose runs these are. It is made after its skills, so it is set then."""

    def list_actions(self, context: Context, period: Interval | None = None) -> Reply:
        """What the assistant has sent, booked, changed or noted for the user, by default today."""
        say = self._say(context)
        within = period_of(period) if period else day_of(self._records.now())
        actions = [episode for episode in self._standing(within) if episode.outcome][::-1]
        each = max(say.room // max(len(actions), 1) - 35, 70)
        told = (EMAIL.sub(self._named, action.outcome.splitlines()[0]) for action in actions)
        lines = [f"{say.describe(a.at)} {clip(line, each)}" for a, line in zip(actions, told, strict=True)]
        return Reply(
            say.section("actions", lines, say.room + 30) or say("no_actions", period=say.period(within))
        )

    def last_action(self, context: Context) -> str:
        """The run of the last day that most recently changed something, and has not been undone."""
        say = self._say(context)
        last = next(self._standing(Period(self._records.now() - UNDO_WITHIN)), None)
        if last is None:
            raise Declined(say("nothing_to_undo"))
        if "forget_told" in last.skills:
            raise Declined(say("forgotten_for_good"))
        return _run_of(last)

    def take_back(self, context: Context, run: str) -> Reply:
        """Roll a run back: its effects, and the facts that it set. To do so twice changes nothing more."""
        say, memory, agent = self._say(context), self._records.memory, self._agent
        outcome = agent.outcome(run)
        try:
            question = agent.rollback(run).question if outcome.effects else None
        except CogloopError as error:
            raise Declined(str(error)) from error
        if question and question.kind == "uncertain":
            raise Declined(say("undo_in_doubt", question=question.text, run=run))
        for fact in _kept_by(run, outcome.skills, outcome.reply, memory.facts.find()):
            older = [f for f in memory.facts.history(fact.subject, fact.relation) if f.until == fact.since]
            if older:
                memory.facts.tell(fact.subject, fact.relation, older[-1].value, source=older[-1].source)
            else:
                memory.facts.retract(fact.subject, fact.relation)
        made = [effect.summary() for effect in outcome.effects]
        done = [say(f"undone_{one['type']}", name=one.get("title") or one.get("subject")) for one in made]
        return Reply(say("undone", what=clip(" ".join(done) or outcome.reply, 500)))

    def _named(self, address: re.Match[str]) -> str:
        name = self._records.people.at(Address(email=address[0])).name
        return address[0] if name == address[0] else f"{name} <{address[0]}>"

    @property
    def _agent(self) -> "Agent":
        assert self.agent is not None, "assistant() sets it"
        return self.agent

    def _standing(self, within: Period) -> Iterator[Episode]:
        """The episodes of a period whose changes still stand, the latest first."""
        library, memory = self._agent.library, self._records.memory
        facts = memory.facts.find()
        for episode in memory.episodes.latest_first("cycle"):
            if within.since and episode.at < within.since:
                return
            if not within.holds(episode.at):
                continue
            run, skills = _run_of(episode), filter(None, map(library.find, episode.skills))
            acted = any(skill.effect for skill in skills) and run in self._agent.journal
            forgot = episode.status == "done" and "forget_told" in episode.skills
            kept = _kept_by(run, episode.skills, episode.outcome, facts)
            if forgot or kept or (acted and self._agent.outcome(run).effects):
                yield episode


def _kept_by(run: str, skills: Sequence[str], reply: str, facts: Sequence[Fact]) -> list[Fact]:
    if _TELLING.intersection(skills):
        return [fact for fact in facts if fact.relation in (TOLD, ROUTINE) and reply.endswith(fact.value)]
    return [fact for fact in facts if fact.source == source_of(run)]


def _run_of(episode: Episode) -> str:
    return episode.id.partition("/")[0]
