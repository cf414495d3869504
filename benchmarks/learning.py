"""Does the agent need its model less as it goes? One agent takes a stream of requests that people wrote.

Its teacher knows every right call or, with --model, is a real model that makes mistakes. Nobody corrects the
agent. A request is right if exactly the wanted call was made, whatever the case and punctuation of its values.
"""

import argparse
import json
import tempfile
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from platformdirs import user_cache_path

from benchmarks import harness
from benchmarks.learning_data import STREAMS, Case, Stream
from benchmarks.replay import Replay
from benchmarks.tool_calls import Made, ShortReplies, skill_for, verdict
from cogloop import Agent, InputError, ToolCall, open_model
from cogloop.apps.terminal import warn
from cogloop.cognition.habits.practice import Practice
from cogloop.cognition.reader.forms import reading_of
from cogloop.errors import require
from cogloop.models.cache import CompletionCache
from cogloop.models.chat import Backend, Completion, OnText, Request
from cogloop.models.model import Model
from cogloop.skills.library import Library
from cogloop.skills.plan import call
from cogloop.store.database import Database

ARMS = {"on": "learning on", "off": "learning off"}
LAST = 500
WINDOW = 200
STRANGERS = 200
TIMED = 200


class Teacher:
    """Answers with the calls of the case in hand, or with a real model's first answer."""

    name, identity, native_tools, context_tokens = "a teacher that is always right", None, True, None

    def __init__(self, real: Backend | None) -> None:
        self.case: Case = {}
        self._real = real

    def generate(self, request: Request, on_text: OnText | None) -> Completion:
        if request.messages[-1].role == "tool":
            return Completion("Done.")
        if self._real:
            # Without the system message, which tells the time, every prompt starts the same way.
            return self._real.generate(replace(request, messages=request.messages[-1:]), None)
        calls = [ToolCall("call", each["name"], json.dumps(each["arguments"])) for each in self.case["calls"]]
        return Completion("" if calls else "None of these tools does that.", calls=tuple(calls))


class Trial(NamedTuple):
    right: bool
    asked: bool
    """The model was asked."""


def play(arm: str, teacher: Teacher, tools: Sequence[Case], cases: Sequence[Case]) -> list[Trial]:
    made: Made = []
    trials = []
    with tempfile.TemporaryDirectory() as home:
        skills, without = [skill_for(tool, made) for tool in tools], [] if arm == "on" else ["learning"]
        with closing(Agent(skills, home=home, models=[Model(teacher)], without=without, seed=0)) as agent:
            for number, teacher.case in enumerate(cases, 1):
                made.clear()
                outcome = agent.run(teacher.case["request"])
                trials.append(Trial(verdict(made, teacher.case["calls"]) == "right", outcome.model_calls > 0))
                if number % 100 == 0:
                    warn(f"{ARMS[arm]}: {number} of {len(cases)}")
    return trials


def shares(trials: Sequence[Trial]) -> dict[str, Any]:
    """`calls` is the share of requests for which the model was asked."""
    alone = [trial.right for trial in trials if not trial.asked]
    return {
        "calls": 1 - len(alone) / len(trials),
        "accuracy": fmean(trial.right for trial in trials),
        "alone": len(alone) / len(trials),
        "alone_right": fmean(alone) if alone else None,
    }


def speed(stream: Stream) -> list[dict[str, Any]]:
    """The CPU that it takes to learn from a request and to read one, as the examples grow."""
    library, learned, rows = Library(skill_for(tool, []) for tool in stream.tools), 0, []
    practice = Practice(library, [], Database().examples)
    for size in (len(stream.cases) // 10, len(stream.cases) // 3, len(stream.cases)):
        start = time.process_time()
        for case in stream.cases[learned:size]:
            (wanted,) = case["calls"]
            practice.learn(reading_of(case["request"]), call(wanted["name"], **wanted["arguments"]))
        practice.read(reading_of("Now learn from them."))
        trained = time.process_time()
        for case in stream.cases[:TIMED]:
            practice.read(reading_of(case["request"]))
        read = (time.process_time() - trained) / len(stream.cases[:TIMED])
        rows.append(
            {
                "examples": size,
                "learn_ms": 1000 * (trained - start) / (size - learned),
                "read_ms": 1000 * read,
            }
        )
        learned = size
    return rows


def measure(
    data: Path,
    stream: str = "snips",
    model: str | None = None,
    length: int | None = None,
    arms: Sequence[str] = tuple(ARMS),
    cache: Path | None = None,
    plot: Path | None = None,
    timed: bool = False,
) -> dict[str, Any]:
    tools, cases = STREAMS[stream](data)
    cases = cases[:length]
    if len(cases) < 12:
        raise InputError("A stream needs at least 12 requests.")
    if timed:
        return {"speed": speed(Stream(tools, cases))}
    if plot:
        require("matplotlib", "lab")
    real = (
        Replay(ShortReplies(open_model(model).backend), CompletionCache(Database(cache))) if model else None
    )
    teacher = Teacher(real)
    # Afterwards come the other stream's requests, which none of the tools is for.
    (other,) = STREAMS.keys() - {stream}
    strangers: list[Case] = (
        [] if real else [case | {"calls": []} for case in STREAMS[other](data).cases[:STRANGERS]]
    )
    figures: dict[str, Any] = {"model": (real or teacher).name, "tasks": len(cases), "quarters": []}
    played = {}
    for arm in arms:
        trials = play(arm, teacher, tools, [*cases, *strangers])
        played[arm] = trials[: len(cases)]
        quarters = [played[arm][len(cases) * n // 4 : len(cases) * (n + 1) // 4] for n in range(4)]
        last = played[arm][-LAST:] if len(cases) >= 2 * LAST else quarters[-1]
        figures |= {f"{name}_{arm}": share for name, share in shares(last).items()}
        figures[f"overall_{arm}"] = fmean(trial.right for trial in played[arm])
        if strangers:
            figures[f"strangers_run_{arm}"] = fmean(not trial.right for trial in trials[len(cases) :])
        figures["quarters"] += [
            {"agent": ARMS[arm], "quarter": n, **shares(x)} for n, x in enumerate(quarters, 1)
        ]
    if plot:
        draw(played[arms[0]], f"{stream}, with {figures['model']}", plot)
    return figures


def draw(trials: Sequence[Trial], title: str, path: Path) -> None:
    from matplotlib.figure import Figure

    window = min(WINDOW, len(trials) // 4)
    ends = range(window, len(trials) + 1)
    points = [shares(trials[end - window : end]) for end in ends]
    figure = Figure(figsize=(7, 3.6), layout="constrained")
    axes = figure.subplots()
    for name, label, colour in (
        ("accuracy", "Right", "#e69f00"),
        ("alone", "Taken with no model", "#0072b2"),
    ):
        axes.plot(ends, [point[name] for point in points], color=colour, linewidth=2, label=label)
    axes.set(title=title, xlabel=f"requests so far (mean of the last {window})", ylim=(0, 1.02))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False)
    figure.savefig(path, dpi=100, format="png")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder of snips/ and hwu64/")
    parser.add_argument("--stream", choices=list(STREAMS), default="snips")
    parser.add_argument(
        "--model", metavar="SPEC", help="a real teacher, which is asked once for each request"
    )
    parser.add_argument("--length", type=int, help="use only the first requests")
    parser.add_argument("--arms", nargs="+", choices=list(ARMS), default=list(ARMS))
    parser.add_argument(
        "--cache",
        type=Path,
        default=user_cache_path("cogloop") / "learning",
        help="where its answers are kept",
    )
    parser.add_argument("--plot", type=Path, metavar="PNG")
    parser.add_argument("--timed", action="store_true", help="measure the reader's speed instead")
    harness.main(measure, parser)
