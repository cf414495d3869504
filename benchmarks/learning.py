"""Does the agent need its model less as it goes? One stream of requests, with learning on and off.

A simulated user approves an effect only if it is the one wanted. When the outcome is wrong, the user tells
a learning agent so and asks once more in other words; those model calls are charged to the task too. That is
all that the agent is told. A task is right only if it is right at the first try.
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks import harness
from benchmarks.learning_shop import Task, skills, stream
from cogloop.apps.terminal import warn
from cogloop.cognition.agent import Agent
from cogloop.cognition.outcome import Outcome
from cogloop.errors import CogloopError, InputError, require
from cogloop.models.cache import CompletionCache
from cogloop.models.chat import Backend, Completion, ModelUnavailable, OnText, Request
from cogloop.models.model import Model
from cogloop.models.specs import open_model
from cogloop.skills.caller import PendingCall
from cogloop.skills.notation import show
from cogloop.store.clock import SimulatedClock
from cogloop.store.database import Database

ARMS = {"on": "learning on", "off": "learning off", "cache": "cache only", "none": "no model"}
WINDOW = 30
TASKS_A_DAY = 60


class Replay:
    """Spares the machine a prompt that it has already worked out. To the agent it is a call like any other."""

    def __init__(self, backend: Backend, cache: CompletionCache) -> None:
        self.name, self.identity = backend.name, backend.identity or backend.name
        self.native_tools, self.context_tokens = backend.native_tools, backend.context_tokens
        self._backend = backend
        self._cache = cache

    def generate(self, request: Request, on_text: OnText | None) -> Completion:
        key = self._cache.key(self.identity, request)
        if (completion := self._cache.get(key)) is None:
            try:
                completion = self._backend.generate(request, on_text)
            except ModelUnavailable as error:  # an agent would carry on, and the figures would mean nothing
                raise SystemExit(f"Error: {error}") from error
            self._cache.put(key, completion)
        return replace(completion, cached=False)


@dataclass(frozen=True)
class Trial:
    right: bool
    calls: int
    rung: str
    stopped: bool
    """The agent wanted an effect that the user had to refuse."""


class User:
    def __init__(self) -> None:
        self.task: Task | None = None
        self.verdicts: list[bool] = []

    def approve(self, call: PendingCall) -> bool:
        wanted = self.task is not None and _plain((call.skill, *call.arguments.values())) == _plain(
            self.task.effect
        )
        self.verdicts.append(wanted)
        return wanted

    def ask(self, agent: Agent, task: Task, misread: Outcome | None = None) -> Outcome:
        self.task, self.verdicts = task, []
        outcome = agent.correct(misread.run, task.reworded) if misread else agent.run(task.text)
        assert outcome is not None
        while outcome.question and outcome.question.kind == "approval":  # about the call just judged
            outcome = agent.resume(outcome.run, self.verdicts[-1])
        return outcome

    def correct(self, agent: Agent, task: Task, misread: Outcome) -> int:
        """The model calls that the second try takes."""
        again = self.ask(agent, task, misread)
        if not is_right(task, again):
            agent.correct(again.run)
        return again.model_calls


def is_right(task: Task, outcome: Outcome) -> bool:
    effects = [_plain((effect.skill, *effect.arguments.values())) for effect in outcome.effects]
    if outcome.status != "done":
        return False
    return effects == [_plain(task.effect)] if task.effect else not effects and outcome.value == task.answer


def _plain(effect: tuple[Any, ...] | None) -> list[Any]:
    """Arguments in any order, and text in any case."""
    return sorted(repr(float(x) if isinstance(x, int) else x).casefold() for x in effect or ())


def play(arm: str, backend: Backend, tasks: Sequence[Task], verbose: bool = False) -> list[Trial]:
    user, trials = User(), []
    clock = SimulatedClock(datetime(2026, 1, 5, 9, tzinfo=UTC))
    cache = None if arm == "off" else CompletionCache(Database())
    with tempfile.TemporaryDirectory() as home:
        agent = Agent(
            skills(),
            home=home,
            clock=clock,
            approve=user.approve,
            models=[] if arm == "none" else [Model(backend, cache=cache if arm == "cache" else None)],
            without=() if arm == "on" else ["learning"],
        )
        for number, task in enumerate(tasks, 1):
            outcome = user.ask(agent, task)
            rungs = [event.data["rung"] for event in outcome.trace if event.kind == "plan"]
            trial = Trial(
                is_right(task, outcome), outcome.model_calls, (rungs or ["none"])[-1], not all(user.verdicts)
            )
            if arm == "on" and not trial.right:
                trial = replace(trial, calls=trial.calls + user.correct(agent, task, outcome))
            trials.append(trial)
            clock.sleep(60)
            if number % TASKS_A_DAY == 0:
                agent.memory.sleep()
                warn(f"{ARMS[arm]}: {number} of {len(tasks)}")
            if verbose:
                warn(f"{number} {trial} {task.text} -> {_plan(outcome)}")
        agent.database.close()
    return trials


def _plan(outcome: Outcome) -> str:
    return "; ".join(show(event.data["plan"]) for event in outcome.trace if event.kind == "plan")


def measure(
    model: str,
    length: int,
    seed: int,
    arms: Sequence[str],
    cache: Path | None,
    plot: Path | None,
    verbose: bool,
) -> dict[str, Any]:
    if not 4 <= length <= 2000:
        raise InputError("--length must be from 4 to 2000.")
    if plot:
        require("matplotlib", "lab")
    backend = Replay(open_model(model).backend, CompletionCache(Database(cache)))
    tasks = stream(length, seed)
    played = {arm: play(arm, backend, tasks, verbose) for arm in ARMS if arm in arms}
    figures: dict[str, Any] = {"model": backend.name, "tasks": length, "quarters": []}
    for arm, trials in played.items():
        quarters = [trials[length * n // 4 : length * (n + 1) // 4] for n in range(4)]
        figures[f"calls_{arm}"] = fmean(trial.calls for trial in quarters[-1])
        figures[f"accuracy_{arm}"] = fmean(trial.right for trial in quarters[-1])
        figures["quarters"] += [_row(arm, number, part) for number, part in enumerate(quarters, 1)]
    if plot:
        draw(played, backend.name, plot)
    return figures


def _row(arm: str, quarter: int, trials: Sequence[Trial]) -> dict[str, Any]:
    rungs = Counter(trial.rung for trial in trials)
    return {
        "agent": ARMS[arm],
        "quarter": quarter,
        "calls": fmean(trial.calls for trial in trials),
        "accuracy": fmean(trial.right for trial in trials),
        "by habit": rungs["habit"],
        "wrong habit": sum(trial.rung == "habit" and not trial.right for trial in trials),
        "by search": rungs["search"],
        "refused": sum(trial.stopped for trial in trials),
    }


def draw(played: dict[str, list[Trial]], model: str, path: Path) -> None:
    from matplotlib.figure import Figure

    styles = {
        "on": ("#0072b2", "-", 2.2),
        "off": ("#e69f00", "-", 3.5),
        "cache": ("#222222", ":", 1.5),
        "none": ("#999999", "--", 1.2),
    }
    figure = Figure(figsize=(9, 3.6), layout="constrained")
    panels = dict(zip(("calls", "right"), figure.subplots(1, 2), strict=True))
    for (field, axes), label in zip(
        panels.items(), ("Model calls per task", "Share right at the first try"), strict=True
    ):
        for arm, trials in played.items():
            window = min(WINDOW, len(trials))
            ends = range(window, len(trials) + 1)
            means = [fmean(getattr(trial, field) for trial in trials[end - window : end]) for end in ends]
            colour, line, width = styles[arm]
            axes.plot(ends, means, line, color=colour, linewidth=width, label=ARMS[arm])
        axes.set(
            title=label,
            xlabel=f"requests so far (mean of the last {WINDOW})",
            ylim=(-0.02, 1.02 if field == "right" else None),
        )
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(
        *panels["calls"].get_legend_handles_labels(), loc="outside lower center", ncols=4, frameon=False
    )
    figure.suptitle(model.rpartition("/")[2].removesuffix(".gguf"), fontsize=10)
    try:
        figure.savefig(path, dpi=100)
    except ValueError as error:
        raise CogloopError(f"Cannot write {path}: {error}") from error


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", required=True, metavar="SPEC")
    parser.add_argument("--length", type=int, default=240, help="how many requests")
    parser.add_argument("--seed", type=int, default=0, help="another order and other values")
    parser.add_argument("--arms", nargs="+", choices=list(ARMS), default=list(ARMS))
    parser.add_argument(
        "--cache", type=Path, metavar="DIR", help="keep completions here, so a run can be resumed"
    )
    parser.add_argument("--plot", type=Path, metavar="PNG")
    parser.add_argument("--verbose", action="store_true", help="show each request and its plan")
    harness.main(measure, parser)
