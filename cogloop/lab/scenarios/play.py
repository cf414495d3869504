"""Plays a scenario over several seeds, and judges each turn."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import groupby
from pathlib import Path
from statistics import fmean
from typing import Any

from pydantic import BaseModel

from cogloop import Agent, InputError, Limits, Outcome, SimulatedClock
from cogloop.lab.scenarios.format import Expectation, Scenario, ScenarioTurn, read_scenario
from cogloop.lab.scenarios.world import ScenarioWorld, plain, plan_of, request_of, rule_of

SEEDS = 5


class ScenarioResult(BaseModel):
    """Ticks and model calls are means over the seeds. The rest is of the first seed that failed, or the first."""

    scenario: str
    topic: str = ""
    passed: bool
    correct: float
    seeds: int
    ticks: float
    model_calls: float
    path: list[str]
    skills: list[str]
    problems: list[str]


class Playthrough(BaseModel):
    ticks: int = 0
    model_calls: int = 0
    path: list[str] = []
    skills: list[str] = []
    problems: list[str] = []


def bundled() -> Path:
    """Inside the package once installed, and beside it in a clone."""
    package = Path(__file__).parents[2]
    return package / "scenarios" if (package / "scenarios").is_dir() else package.parent / "scenarios"


def read_all(paths: Sequence[Path]) -> dict[str, Scenario]:
    """Every scenario in these files and folders, by name. One broken file stops all before any is played."""
    files: list[Path] = []
    for path in paths or [bundled()]:
        found = (
            sorted(f for f in path.rglob("*") if f.suffix in (".yaml", ".yml")) if path.is_dir() else [path]
        )
        if not found:
            raise InputError(f"There is no .yaml file in {path}.")
        files += found
    stems = [file.stem for file in files]
    return {file.stem if stems.count(file.stem) == 1 else str(file): read_scenario(file) for file in files}


def play(name: str, scenario: Scenario, seeds: int | None = None, **options: Any) -> ScenarioResult:
    """The `options` are those of `Agent`, such as `without` and `models`."""
    try:
        trials = [_trial(scenario, seed, options) for seed in range(seeds or scenario.seeds or SEEDS)]
    except InputError as error:
        raise InputError(f"Scenario {name}: {error}") from None
    correct = fmean(not trial.problems for trial in trials)
    shown = next((trial for trial in trials if trial.problems), trials[0])
    passed = correct >= scenario.pass_rate
    shown = next(trial for trial in trials if not trial.problems) if passed else shown
    return ScenarioResult(
        scenario=name,
        topic=scenario.topic,
        passed=passed,
        correct=correct,
        seeds=len(trials),
        ticks=fmean(trial.ticks for trial in trials),
        model_calls=fmean(trial.model_calls for trial in trials),
        **shown.model_dump(include={"path", "skills", "problems"}),
    )


def decision_path(outcome: Outcome) -> list[str]:
    """The rung of each plan, with the surprises, interruptions, questions and guards between them."""
    marks = []
    for event in outcome.trace:
        if event.kind == "plan":
            marks.append(event.data["rung"])
        elif event.kind in ("surprise", "question"):
            marks.append(event.kind)
        elif event.data.get("interrupts") is True:
            marks.append("interrupt")
        elif event.kind == "closed" and "guard" in event.data:
            marks.append(event.data["guard"])
    return [mark for mark, _ in groupby(marks)]


def _trial(scenario: Scenario, seed: int, options: dict[str, Any]) -> Playthrough:
    world, trial = ScenarioWorld(scenario), Playthrough()
    runs: dict[str, Outcome] = {}
    with _agent(scenario, world, seed, options) as agent:
        _remember(agent, scenario)
        for number, turn in enumerate(scenario.turns, 1):
            for _ in range(turn.repeat):
                outcome = _take(turn, agent, world)
                runs[outcome.run] = outcome
                problems = _judge(turn.expect, outcome, world) if turn.expect else ()
                trial.problems += [f"seed {seed}, turn {number}: {problem}" for problem in problems]
    for outcome in runs.values():
        trial.ticks += outcome.ticks
        trial.model_calls += outcome.model_calls
        trial.path += decision_path(outcome)
        trial.skills += outcome.skills
    return trial


@contextmanager
def _agent(scenario: Scenario, world: ScenarioWorld, seed: int, options: dict[str, Any]) -> Iterator[Agent]:
    limits: dict[str, Any] = {
        name: value if name == "seconds" else max(1, int(value)) for name, value in scenario.limits.items()
    }
    options = {
        "skills": world.skills,
        "rules": [rule_of(rule) for rule in scenario.rules],
        "limits": Limits(**limits),
        "approve": None if scenario.approve == "ask" else lambda call: scenario.approve,
        "seed": seed,
        "senses": world.senses,
        **options,
    }
    if scenario.workspace is None:
        yield Agent(clock=SimulatedClock(scenario.now), **options)
        return
    from cogloop.office import assistant
    from cogloop.office.workspace import Workspace
    from cogloop.store.database import Database

    with tempfile.TemporaryDirectory() as home, closing(Database(home)) as database:
        workspace = Workspace(scenario.workspace, database, scenario.now)
        workspace.refresh()
        workspace.clock = SimulatedClock(scenario.now, workspace.clock.zone)
        yield assistant(workspace, **options)


def _remember(agent: Agent, scenario: Scenario) -> None:
    memories = scenario.memories
    for evidence in memories.evidence if "learning" not in agent.without else ():
        for success in [True] * evidence.successes + [False] * evidence.failures:
            agent.procedural.observe(evidence.skill, evidence.context, success)
    if "memory" in agent.without:
        return
    for fact in memories.facts:
        agent.memory.facts.tell(fact.subject, fact.relation, fact.value)
    for number, episode in enumerate(memories.episodes):
        if episode.steps:
            agent.memory.record(
                f"prior-{number}", episode.text, plan=plan_of(episode.steps), status=episode.status
            )
        else:
            agent.memory.remember(episode.text)


def _take(turn: ScenarioTurn, agent: Agent, world: ScenarioWorld) -> Outcome:
    agent.clock.sleep(turn.wait)
    world.variables.update(turn.world)
    if turn.say:
        return agent.chat(turn.say)
    started, run = agent.clock.time(), agent.start(request_of(turn))
    for interruption in sorted(turn.meanwhile, key=lambda interruption: interruption.after):
        while agent.clock.time() < started + interruption.after:
            if agent.step(run).status != "paused":
                agent.clock.sleep(max(0.0, started + interruption.after - agent.clock.time()))
                break
        world.variables.update(interruption.world)
        if interruption.requests:
            agent.notify(run, request_of(interruption))
    return agent.resume(run)


def _judge(expect: Expectation, outcome: Outcome, world: ScenarioWorld) -> Iterator[str]:
    found = {
        "status": outcome.status,
        "value": plain(outcome.value),
        "skills": outcome.skills,
        "effects": len(outcome.effects),
        "path": decision_path(outcome),
        "model_calls": outcome.model_calls,
    }
    for field, actual in found.items():
        if (field == "status" or field in expect.model_fields_set) and actual != getattr(expect, field):
            yield f"{field} is {actual!r}, not {getattr(expect, field)!r}"
    reply = outcome.reply.casefold()
    yield from (f"the reply lacks {text!r}" for text in expect.reply_has if text.casefold() not in reply)
    yield from (f"the reply has {text!r}" for text in expect.reply_lacks if text.casefold() in reply)
    yield from (f"{name} was not used" for name in expect.uses if name not in outcome.skills)
    yield from (f"{name} was used" for name in expect.avoids if name in outcome.skills)
    if expect.most_ticks is not None and outcome.ticks > expect.most_ticks:
        yield f"it took {outcome.ticks} ticks, more than {expect.most_ticks}"
    for name, value in expect.world.items():
        if world.variables.get(name) != value:
            yield f"{name} is {world.variables.get(name)!r}, not {value!r}"
