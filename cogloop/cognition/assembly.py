"""The parts of an agent, and how they are joined: skills, memories and a journal around the cycle."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

from cogloop.cognition.choice import Choice
from cogloop.cognition.conversations import Conversations
from cogloop.cognition.credit import Credit
from cogloop.cognition.cycle import Stages
from cogloop.cognition.driver import Driver, Recorder
from cogloop.cognition.evaluation import Evaluation, Rule
from cogloop.cognition.execution import Execution
from cogloop.cognition.guards import Limits
from cogloop.cognition.habits.learning import Learning
from cogloop.cognition.habits.practice import Practice
from cogloop.cognition.habits.store import Habits
from cogloop.cognition.ladder import ladder
from cogloop.cognition.lookahead.chunks import ChunkStore
from cogloop.cognition.perception import Perception
from cogloop.cognition.planning import Planner
from cogloop.cognition.profile import Profile
from cogloop.cognition.provenance import Provenance
from cogloop.cognition.queue import DEFAULT_AGENT, Queue
from cogloop.cognition.reflection import Reflection
from cogloop.cognition.runtime import Approve, Runtime, Senses
from cogloop.cognition.search import SkillSearch
from cogloop.cognition.workflow import Workflow
from cogloop.errors import InputError
from cogloop.language.domain import Domain
from cogloop.language.interpreter import Interpreter
from cogloop.memory import DeclarativeMemory, Memory
from cogloop.memory.experience import open_utilities
from cogloop.memory.procedural import ProceduralMemory
from cogloop.models.specs import open_models
from cogloop.skills.caller import Caller
from cogloop.skills.library import Library
from cogloop.skills.plan import Plan
from cogloop.skills.validator import problems
from cogloop.store.address import HomeAddress
from cogloop.store.clock import Clock
from cogloop.store.database import Database
from cogloop.store.journal import open_journal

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


class Assembly:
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
        lists = {"skills": skills, "domains": domains, "workflows": workflows, "rules": rules}
        _check_settings(lists, approve, limits, clock, profile, instructions, senses)
        self.without = frozenset([without] if isinstance(without, str) else without)
        if unknown := self.without.difference(MECHANISMS):
            raise InputError(f"`without` takes {', '.join(MECHANISMS)}; not {', '.join(sorted(unknown))}.")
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

        self.profile = profile or Profile()
        self._open_memories(home, memory, clock, seed)
        self.journal = open_journal(self.database)
        self._recorder = Recorder(self.journal)
        self.models = open_models(models, self.database)

        recalled = self.memory if self._has("memory") else None
        episodic, semantic = (recalled if self._has(part) else None for part in ("episodes", "facts"))
        learned = self.procedural if self._has("learning", "utilities") else None
        learns_habits = self._has("learning", "habits")
        interpreter = Interpreter(self.library, domains, semantic, keeps_in_mind=self._has("working_memory"))
        examples = self.database.examples if learns_habits else None
        practice = Practice(self.library, domains, examples, interpreter.learned)
        if self._has("habits"):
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
            practice.propose if self._has("habits") else lambda problem: (),
            SkillSearch(governed | interpreter.own_skills),
            self._learning,
            adviser,
            self.chunks if self._has("learning", "chunking") else None,
        )
        self.stages = Stages(
            Perception(interpreter),
            Evaluation(rules, adviser.appraise if adviser else None),
            Planner(
                runtime,
                self.procedural,
                Choice(self.utilities, episodic),
                flows,
                rungs,
                self._has("replanning"),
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

    def _open_memories(
        self,
        home: str | HomeAddress | Database | None,
        memory: Memory | DeclarativeMemory | None,
        clock: Clock | None,
        seed: int | None,
    ) -> None:
        """A `memory` that is given brings its clock and, unless it is only chunks, its home."""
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
        self.memory = Memory(self.database, clock=self.clock) if memory is None else memory
        self.procedural = ProceduralMemory(self.database, self.clock)
        self.utilities = open_utilities(self.profile, self.database)
        self.chunks = ChunkStore(self.database, self.library)
        self.habits = Habits(self.database)
        self.memory.forgetter.listeners += [self.utilities.reset, self.chunks.reload]

    def _has(self, *mechanisms: str) -> bool:
        return self.without.isdisjoint(mechanisms)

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


def _check_settings(
    lists: Mapping[str, object],
    approve: object,
    limits: object,
    clock: object,
    profile: object,
    instructions: object,
    senses: object,
) -> None:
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
    if not isinstance(instructions, str):
        raise InputError("`instructions` takes a text: the standing orders for the model.")
    if senses is not None and not callable(senses):
        raise InputError("`senses` takes a function from the conditions expected to those that hold.")


def _check_recipes(library: Library) -> None:
    for found in library.values():
        if isinstance(found.body, Plan) and (faults := problems(found.body, library, found.parameters)):
            raise InputError(f"The recipe {found.name} is not valid: {'; '.join(faults)}.")
