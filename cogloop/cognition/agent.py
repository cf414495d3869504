"""An agent: skills, memory and a journal around the cycle."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import timedelta
from pathlib import Path
from random import Random
from typing import Any

from cogloop.cognition import history
from cogloop.cognition.archive import prune
from cogloop.cognition.chat import chat_turn
from cogloop.cognition.choice import Choice
from cogloop.cognition.conversations import DEFAULT, Conversations
from cogloop.cognition.credit import Credit
from cogloop.cognition.cycle import Stages
from cogloop.cognition.delegation import delegate_to
from cogloop.cognition.driver import Driver, Recorder
from cogloop.cognition.evaluation import Evaluation, Rule
from cogloop.cognition.events import RunEvent
from cogloop.cognition.execution import Execution
from cogloop.cognition.guards import Limits
from cogloop.cognition.habits.learning import Learning
from cogloop.cognition.habits.practice import Practice
from cogloop.cognition.habits.store import Habit, Habits
from cogloop.cognition.intake import NO_ANSWER, Parts, Request
from cogloop.cognition.ladder import ladder
from cogloop.cognition.lookahead.chunks import ChunkStore
from cogloop.cognition.outcome import Outcome, outcome_of
from cogloop.cognition.perception import Perception
from cogloop.cognition.planning import Planner
from cogloop.cognition.profile import Profile
from cogloop.cognition.provenance import Provenance
from cogloop.cognition.queue import DEFAULT_AGENT, Queue
from cogloop.cognition.reflection import Reflection
from cogloop.cognition.runtime import Approve, Runtime, Senses
from cogloop.cognition.search import SkillSearch
from cogloop.cognition.turn import Turn
from cogloop.cognition.workflow import Workflow
from cogloop.errors import InputError
from cogloop.language.domain import Domain
from cogloop.language.interpreter import Interpreter
from cogloop.memory import DeclarativeMemory, Memory
from cogloop.memory.experience import open_utilities
from cogloop.memory.procedural import Estimate, ProceduralMemory
from cogloop.models.chat import OnText
from cogloop.models.specs import open_models
from cogloop.skills.caller import Caller
from cogloop.skills.library import Library
from cogloop.skills.plan import Plan
from cogloop.skills.skill import Skill
from cogloop.skills.validator import problems
from cogloop.store.address import HomeAddress
from cogloop.store.clock import Clock
from cogloop.store.database import Database
from cogloop.store.journal import open_journal
from cogloop.text.display import RowTable, Tabular

MECHANISMS = (
    "learning",
    "utilities",
    "habits",
    "chunking",
    "replanning",
    "memory",
    "episodes",
    "facts",
    "working_memory",
)
"""What `without` can switch off. "learning" is of utilities, habits and chunks; and "memory" is episodes and facts."""


class Agent(Tabular):
    """With a `home` it keeps its runs and what it learns there; without one it lives in memory.

    An effect needs `approve(call)` to return True. With no policy, or None from it, the run pauses to ask.
    """

    def __init__(
        self,
        skills: Iterable[Any] = (),
        *,
        home: str | HomeAddress | Database | None = None,
        seed: int | None = None,
        approve: Approve | None = None,
        clock: Clock | None = None,
        domains: Sequence[Domain] = (),
        workflows: Iterable[Workflow[Any]] = (),
        rules: Iterable[Rule] = (),
        models: Iterable[Any] = (),
        memory: Memory | DeclarativeMemory | None = None,
        limits: Limits | None = None,
        without: Iterable[str] = (),
        instructions: str = "",
        profile: Profile | None = None,
        senses: Senses | None = None,
        name: str = DEFAULT_AGENT,
    ) -> None:
        if not isinstance(instructions, str):
            raise InputError("`instructions` takes a text: the standing orders for the model.")
        if senses is not None and not callable(senses):
            raise InputError("`senses` takes a function from the conditions expected to those that hold.")
        self.without = frozenset([without] if isinstance(without, str) else without)
        if unknown := self.without.difference(MECHANISMS):
            raise InputError(f"`without` takes {', '.join(MECHANISMS)}; not {', '.join(sorted(unknown))}.")
        _check_settings(
            approve, limits, clock, profile, skills=skills, domains=domains, workflows=workflows, rules=rules
        )
        self.library = Library(skills)
        flows = {workflow.name: workflow for workflow in workflows}
        reserved = [
            found
            for domain in domains
            for found in domain.skills
            if self.library.get(found.name) is not found
        ]
        for found in (*reserved, *(s for workflow in flows.values() for s in workflow.skills())):
            self.library.add(found)

        self.clock = clock or (Clock() if memory is None else memory.clock)
        if isinstance(memory, DeclarativeMemory):
            if memory.clock is not self.clock:
                raise InputError("An agent and its DeclarativeMemory must have the same clock.")
            self.declarative, memory = memory, None
        else:
            self.declarative = DeclarativeMemory(clock=self.clock, rng=Random(seed).getrandbits(64))
        if home is None and memory is not None:
            home = memory.database
        self.database = home if isinstance(home, Database) else Database(home)
        self._others_seen = self.database.others_version()
        self.journal = open_journal(self.database)
        self._recorder = Recorder(self.journal)
        self.memory = Memory(self.database, clock=self.clock) if memory is None else memory
        self.procedural = ProceduralMemory(self.database, self.clock)
        self.profile = profile or Profile()
        self.utilities = open_utilities(self.profile, self.database)
        self.memory.forgetter.listeners.append(self.utilities.reset)
        self.chunks = ChunkStore(self.database, self.library)
        self.memory.forgetter.listeners.append(self.chunks.reload)
        self.models = open_models(models, self.database)

        has = self.without.isdisjoint
        recalled = self.memory if has({"memory"}) else None
        episodic, semantic = (recalled if has({part}) else None for part in ("episodes", "facts"))
        learned = self.procedural if has({"learning", "utilities"}) else None
        learns_habits = has({"learning", "habits"})
        self.habits = Habits(self.database)
        interpreter = Interpreter(self.library, domains, semantic, keeps_in_mind=has({"working_memory"}))
        examples = self.database.examples if learns_habits else None
        practice = Practice(self.library, domains, examples, interpreter.learned)
        if has({"habits"}):
            interpreter.consult(practice.clauses)
        self._learning = None
        if learns_habits:
            self._learning = Learning(self.habits, practice, self.library, self.clock, bool(self.models))
            self.memory.on_sleep("habits", self.habits.sleep)

        _check_recipes(self.library)
        conversations = Conversations(self.database, self.journal)
        caller = Caller(self.clock, self.profile.breakers, self.database.outages, self.journal.confirm)
        runtime = Runtime(
            self.library, caller, interpreter, limits or Limits(), Random(seed),
            approve, self._recorder, conversations, Provenance(self.library, conversations, instructions, recalled),
            self.profile, self.declarative, senses, self.database.attempts,
        )  # fmt: skip
        governed = {found.name for found in reserved}
        adviser = None
        if self.models:
            from cogloop.cognition.consulting.adviser import Adviser

            adviser = Adviser(
                self.models,
                instructions,
                self.database.home,
                self.library,
                governed,
                interpreter.own_skills.union(*(domain.internal for domain in domains)),
                recalled,
                self._learning,
            )
        rungs = ladder(
            practice.propose if has({"habits"}) else lambda problem: (),
            SkillSearch(governed | interpreter.own_skills),
            self._learning,
            adviser,
            self.chunks if has({"learning", "chunking"}) else None,
        )
        replans = "replanning" not in self.without
        self.stages = Stages(
            Perception(interpreter),
            Evaluation(rules, adviser.appraise if adviser else None),
            Planner(
                runtime,
                self.procedural,
                Choice(self.utilities, episodic),
                flows,
                rungs,
                replans,
                adviser.choose_operation if adviser else None,
            ),
            Execution.advance,
            Reflection(
                self.library,
                learned,
                episodic,
                [self._learning] if self._learning else [],
                Credit(self.utilities, flows) if learned else None,
            ),
        )
        self._driver = Driver(
            runtime,
            self.stages,
            self.journal,
            self._save_learning,
            self._catch_up,
            flows,
            self.clock,
            self.memory.forgetter,
        )
        self.queue = Queue(self._driver, self.database, name)

    def run(self, request: Request, *, output: Any = None, on_text: OnText | None = None) -> Outcome:
        """Pursue a text, a goal, several goals, a plan or a percept, until it ends or needs the user.

        `output` is the type of the value wanted, and `on_text` gets the reply piece by piece.
        """
        return Turn(self._driver, self._driver.begin(request, output=output), on_text=on_text).take()

    async def arun(self, request: Request, *, output: Any = None, on_text: OnText | None = None) -> Outcome:
        """`run` without blocking the event loop, on which async skills run. Cancelling leaves a resumable run."""
        return await Turn(
            self._driver, self._driver.begin(request, output=output), on_text=on_text
        ).take_async()

    def chat(
        self,
        text: str | Parts,
        *,
        conversation: str = DEFAULT,
        output: Any = None,
        on_text: OnText | None = None,
    ) -> Outcome:
        """One turn of a conversation: the answer to the question that waits, if it is one, or else a new request.

        The outcome holds only this turn's reply and effects.
        """
        return chat_turn(self._driver, text, conversation, output, on_text).take()

    async def achat(
        self,
        text: str | Parts,
        *,
        conversation: str = DEFAULT,
        output: Any = None,
        on_text: OnText | None = None,
    ) -> Outcome:
        return await chat_turn(self._driver, text, conversation, output, on_text).take_async()

    def start(self, request: Request, *, conversation: str | None = None, output: Any = None) -> str:
        """Journal a request without acting on it, and return the id to `step` or `resume`."""
        run = self._driver.begin(request, conversation=conversation, output=output)
        self._recorder(run)
        return run.id

    def step(self, run: str) -> Outcome:
        """Advance one tick."""
        return self._driver.step(run)

    def resume(
        self,
        run: str,
        answer: Any = NO_ANSWER,
        *,
        arguments: Mapping[str, Any] | None = None,
        on_text: OnText | None = None,
    ) -> Outcome:
        """Go on with a run, in this process or a later one. `answer` is a text, an option, True or False.

        With an approval, `arguments` changes some of those of the waiting call.
        """
        return Turn(self._driver, self._driver.load(run), answer, arguments, on_text).take()

    async def aresume(
        self,
        run: str,
        answer: Any = NO_ANSWER,
        *,
        arguments: Mapping[str, Any] | None = None,
        on_text: OnText | None = None,
    ) -> Outcome:
        return await Turn(self._driver, self._driver.load(run), answer, arguments, on_text).take_async()

    def notify(self, run: str, request: Request) -> None:
        """Give a run a new percept or goal, from any thread. It is taken up at the next tick."""
        self._driver.notify(run, request)

    def cancel(self, run: str) -> Outcome:
        """End a run where it stands, here or on a worker. It waits for the calls under way, and undoes nothing."""
        return self.queue.cancel(run)

    def reward(self, run: str, amount: float) -> None:
        """Reward the choices that a run has made since its last reward, also after its end."""
        self._driver.reward(run, amount)

    def outcome(self, run: str) -> Outcome:
        """Where a run stands."""
        return outcome_of(self._driver.current(run))

    def fork(self, run: str, tick: int, *, avoid: Iterable[str] = ()) -> str:
        """A new run that shares this one's past up to `tick`. With `avoid`, it plans anew without those skills."""
        return history.fork(self._driver, run, tick, [avoid] if isinstance(avoid, str) else list(avoid))

    def rollback(self, run: str, tick: int = 0) -> Outcome:
        """Undo the effects made after `tick`, the latest first. The run then stands paused at that tick."""
        return self._driver.roll_back(self._driver.load(run), tick)

    def replay(self, run: str) -> Outcome:
        """Think a run through again on its recorded results and answers. Nothing is called, stored or learned."""
        return history.replay(self._driver, run)

    def prune(self, older_than: timedelta, archive: str | Path | None = None) -> list[str]:
        """Delete the runs that ended longer ago than that, and return their ids. They go into `archive` first.

        Runs whose questions have expired are ended. What was learned and remembered stays.
        """
        if not isinstance(older_than, timedelta) or older_than < timedelta(0):
            raise InputError("`older_than` is a timedelta that is not negative, such as timedelta(days=90).")
        for run in list(self.journal.newest("asked")):
            self._driver.current(run)
        before = self.clock.time() - older_than.total_seconds()
        return prune(self.journal, before, None if archive is None else Path(archive).expanduser())

    def teach(self, request: str, shown: Plan | Outcome) -> Habit:
        """Make a habit of a request, from the plan or the finished run that carries it out."""
        intents = self._driver.runtime.interpreter.read(request, self.clock.now()).intents
        return self._learner().teach(
            intents, shown if isinstance(shown, Plan) else self._driver.load(shown.run)
        )

    def correct(self, run: str, meant: Request | None = None) -> Outcome | None:
        """Say that a run did the wrong thing. `meant` is run in its place and, if it succeeds, learned."""
        misread = self._driver.load(run)
        self._learner().reject(misread)
        if meant is None:
            return None
        outcome = self.run(meant)
        self._learner().amend(misread, self._driver.load(outcome.run))
        return outcome

    def subscribe(self, listener: Callable[[RunEvent], object]) -> Callable[[], None]:
        """Call `listener` with each event once it is in the journal. Returns the function that stops this."""
        self._recorder.subscribers.append(listener)
        return lambda: self._recorder.subscribers.remove(listener)

    def as_skill(
        self, name: str = "delegate", description: str = "Hand a request to another agent."
    ) -> Skill:
        """This agent as a skill of another. It keeps its own approval policy; its questions are passed up."""
        return delegate_to(self._driver, name, description)

    def table(self) -> RowTable:
        """Each skill, habit and chunk with its record; `elsewhere` is a skill of another agent of this home."""
        rows = []
        for name in dict.fromkeys([*self.library, *self.procedural.skills()]):
            found = self.library.get(name)
            about = (found.origin, found.effect, found.description) if found else ("elsewhere", False, "")
            rows.append(_row(name, self.procedural.estimate(name), *about))
        for habit in self.habits:
            effect = any(found.effect for found in self.library.used_by(habit.plan))
            wordings = "; ".join(map(str, habit.wordings))
            rows.append(_row(f"habit {habit.id}", habit.estimate, habit.origin, effect, wordings))
        for chunk in self.chunks:
            effect = any(self.library.acts(name) for name in chunk.skills)
            uses = Estimate(self.chunks.uses.get(chunk.key, 0))
            rows.append(_row(f"chunk {chunk.key[:6]}", uses, "search", effect, str(chunk)))
        return RowTable(rows, "skills")

    def close(self) -> None:
        """Close the database. Everything is saved already."""
        self.database.close()

    def _save_learning(self) -> None:
        self.procedural.save()
        self.utilities.save()

    def _catch_up(self) -> None:
        """Take in what the other processes of the home have learned."""
        if (version := self.database.others_version()) != self._others_seen:
            self._others_seen = version
            self._save_learning()  # of this agent's other runs, which would be lost otherwise
            self.procedural.load()
            self.utilities.load()
            self.chunks.reload()
            self._driver.runtime.caller.catch_up()
            self.database.files.path("prompts")  # which brings this machine's copies up to date

    def _learner(self) -> Learning:
        if self._learning is None:
            raise InputError("This agent was made without learning.")
        return self._learning


def _check_settings(approve: object, limits: object, clock: object, profile: object, **lists: object) -> None:
    for name, given in lists.items():
        if not isinstance(given, Iterable):
            raise InputError(f"`{name}` takes a list, as in Agent({name}=[...]).")
    if approve is not None and not callable(approve):
        raise InputError("`approve` takes a function of the call, as in approve=lambda call: True.")
    if limits is not None and not isinstance(limits, Limits):
        raise InputError("`limits` takes Limits(...), as in limits=Limits(ticks=50).")
    if clock is not None and not isinstance(clock, Clock):
        raise InputError("`clock` takes a Clock or SimulatedClock, as in clock=Clock(start).")
    if profile is not None and not isinstance(profile, Profile):
        raise InputError("`profile` takes Profile(...), as in profile=Profile(noise=0.5).")


def _check_recipes(library: Library) -> None:
    for found in library.values():
        if isinstance(found.body, Plan) and (faults := problems(found.body, library, found.parameters)):
            raise InputError(f"The recipe {found.name} is not valid: {'; '.join(faults)}.")


def _row(name: str, estimate: Estimate, origin: str, effect: bool, description: str) -> dict[str, Any]:
    known = {"success": estimate.mean, "evidence": sum(estimate)}
    return {"skill": name, "origin": origin, "effect": effect, **known, "description": description}
