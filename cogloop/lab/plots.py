"""Plots, as Matplotlib figures that show in a notebook and have `savefig`."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from cogloop.cognition.trace import Trace
from cogloop.errors import InputError, require
from cogloop.lab.data import Level
from cogloop.lab.fitting import Fit
from cogloop.lab.learning import SkillLog
from cogloop.lab.results import Result, Series
from cogloop.lab.study import check_names
from cogloop.memory.chunks import Chunk, DeclarativeMemory

PANEL_INCHES = (4.2, 3.1)
PANELS_ACROSS = 3
MOST_LINES = 10
MOST_TICKS = 15
SAMPLES = 400
CURVE_WINDOWS = 20
UNITS = (("days", 86_400), ("hours", 3600), ("minutes", 60), ("seconds", 1))


def model_against_human(result: Result | Fit, x: str | None = None) -> Any:
    """A panel for each series: the model as a line with its 95% band, and people as dots.

    The condition `x` runs along the axis, and the others make a line each. By default it is the condition with
    the most levels, numbers before names.
    """
    result = result.result if isinstance(result, Fit) else result
    across = x or _finest(result.study.design.conditions)
    check_names([across], result.study.conditions, "condition")
    grouping = [name for name in result.study.conditions if name != across]
    figure, panels = _figure(len(result.series), result.study.title or result.study.name)
    for axes, (name, series) in zip(panels, result.series.items(), strict=True):
        _draw_series(axes, series, grouping, across)
        verdict = "predicted" if series.rmsd is None else f"RMSD {series.rmsd:.3g}"
        axes.set(title=_text(f"{name} ({verdict})"), xlabel=_text(across))
    return _with_legend(figure, panels, bool(grouping))


def curves(series: Mapping[str, Series], title: str) -> Any:
    """The same for series of which each has one condition of its own."""
    figure, panels = _figure(len(series), title)
    for axes, (name, one) in zip(panels, series.items(), strict=True):
        [across] = one.conditions[0]
        _draw_series(axes, one, [], across)
        axes.set(title=_text(name), xlabel=_text(across))
    return _with_legend(figure, panels, False)


def _with_legend(figure: Any, panels: list[Any], grouped: bool) -> Any:
    lines = require("matplotlib.lines", "lab")
    grey = "0.3" if grouped else "C0"
    handles = [
        lines.Line2D([], [], color=grey, label="model"),
        lines.Line2D([], [], color=grey, marker="o", linestyle="", label="people"),
        *panels[0].get_legend_handles_labels()[0],
    ]
    figure.legend(handles=handles, loc="outside right center", frameon=False)
    return figure


def activation_over_time(memory: DeclarativeMemory, chunks: Iterable[Chunk] | None = None) -> Any:
    """The base level of each chunk, by default the first ten, from its first use until now."""
    chosen = list(memory)[:MOST_LINES] if chunks is None else list(chunks)
    histories = [np.array(memory.history(chunk)) for chunk in chosen]
    if not histories or not all(map(len, histories)):
        raise InputError("To plot activation, give chunks that the memory has learned.")
    start, end = min(history[0] for history in histories), memory.clock.time()
    unit, seconds = next(pair for pair in UNITS if end - start >= 3 * pair[1] or pair[1] == 1)
    step = max(end - start, 1.0) / SAMPLES
    figure, [axes] = _figure(1, "Activation over time")
    for chunk, history in zip(chosen, histories, strict=True):
        # The instant of a use is skipped: its spike would flatten the rest of the plot.
        times = history[0] + step * np.arange(1, max((end - history[0]) / step, 1) + 1)
        latest = history[np.searchsorted(history, times, side="right") - 1]
        times = np.maximum(times, latest + step / 2)
        label = ", ".join(map(str, chunk.values()))
        axes.plot(
            (times - start) / seconds, [memory.base_level(chunk, at) for at in times], label=_text(label)
        )
    if math.isfinite(memory.parameters.threshold):
        axes.axhline(memory.parameters.threshold, color="0.4", linestyle="--", label="threshold")
    axes.set(xlabel=unit, ylabel="base level")
    figure.legend(loc="outside right center", frameon=False)
    return figure


def skill_learning(log: SkillLog) -> Any:
    """The success estimate of each skill that was used, run by run, with a dot where it was called."""
    skills: dict[str, list[dict[str, Any]]] = {}
    for row in log.table():
        skills.setdefault(row["skill"], []).append(row)
    used = {name: rows for name, rows in skills.items() if len({row["success"] for row in rows}) > 1}
    if not used:
        raise InputError("No estimate has changed since the log began. Run the agent first.")
    figure, [axes] = _figure(1, "Skill learning")
    for name, rows in used.items():
        runs, success, called = ([row[column] for row in rows] for column in ("run", "success", "called"))
        axes.plot(runs, success, marker="o", markersize=4, markevery=called, label=_text(name))
    axes.set(xlabel="run", ylabel="estimated chance of success", ylim=(0, 1))
    axes.locator_params(axis="x", integer=True)
    figure.legend(loc="outside right center", frameon=False)
    return figure


def learning_curve(rewards: Mapping[str, Sequence[float]], title: str = "Learning curve") -> Any:
    """A line for each learner: its reward an episode, as a running mean over a twentieth of them."""
    if not rewards or not all(map(len, rewards.values())):
        raise InputError("To plot a learning curve, give each learner's reward in each episode.")
    figure, [axes] = _figure(1, title)
    for name, series in rewards.items():
        window = max(1, len(series) // CURVE_WINDOWS)
        means = np.convolve(series, np.ones(window) / window, "valid")
        axes.plot(np.arange(window, len(series) + 1), means, label=_text(name))
    axes.set(xlabel="episode", ylabel="reward")
    axes.locator_params(axis="x", integer=True)
    figure.legend(loc="outside right center", frameon=False)
    return figure


def timeline(trace: Trace, start: float = 0.0, end: float = math.inf) -> Any:
    """A lane for each module, with a bar for each thing that it did between two times of the run."""
    spans = [span for span in trace.timeline() if span["end"] > start and span["start"] < end]
    if not spans:
        raise InputError(
            "Nothing took time there. Give the agent a SimulatedClock, and a profile with cycle_seconds."
        )
    figure, [axes] = _figure(1, "Modules over time")
    for number, skill in enumerate(dict.fromkeys(span["skill"] for span in spans)):
        own = [span for span in spans if span["skill"] == skill]
        lanes, starts, ends = (np.array([span[part] for span in own]) for part in ("module", "start", "end"))
        axes.barh(
            lanes, ends - starts, 0.6, starts, color=f"C{number}", edgecolor="white", label=_text(skill)
        )
    axes.invert_yaxis()
    axes.set(
        xlabel="seconds", xlim=(max(start, spans[0]["start"]), min(end, max(span["end"] for span in spans)))
    )
    figure.legend(loc="outside right center", frameon=False)
    return figure


def _finest(conditions: Mapping[str, Sequence[Level]]) -> str:
    def fineness(name: str) -> tuple[bool, int]:
        levels = set(conditions[name])
        return len(levels) > 1 and not any(isinstance(level, str) for level in levels), len(levels)

    return max(reversed(list(conditions)), key=fineness)


def _draw_series(axes: Any, series: Series, grouping: Sequence[str], across: str) -> None:
    levels = [cell[across] for cell in series.conditions]
    x = _place_levels(axes, levels)
    groups: dict[str, list[int]] = {}
    for row in np.argsort(x, kind="stable"):
        label = ", ".join(f"{name} {series.conditions[row][name]}" for name in grouping)
        groups.setdefault(label, []).append(row)
    for number, (label, rows) in enumerate(groups.items()):
        colour = f"C{number}"
        axes.fill_between(x[rows], series.low[rows], series.high[rows], color=colour, alpha=0.2, linewidth=0)
        axes.plot(x[rows], series.model[rows], color=colour, label=_text(label))
        axes.plot(x[rows], series.human[rows], "o", color=colour, markersize=4)


def _place_levels(axes: Any, levels: list[Level]) -> Any:
    """Names are spaced evenly, and numbers that span orders of magnitude get a log scale."""
    distinct = list(dict.fromkeys(levels))
    if any(isinstance(level, str) for level in levels):
        axes.set_xticks(range(len(distinct)), [_text(str(level)) for level in distinct])
        return np.array([distinct.index(level) for level in levels])
    x = np.array(levels, dtype=float)
    positive = x[x > 0]
    if positive.size and x.min() >= 0 and positive.max() > 50 * positive.min():
        axes.set_xscale(*(["log"] if x.min() > 0 else ["symlog"]))
    elif len(distinct) <= MOST_TICKS:
        axes.set_xticks(distinct)
    else:
        axes.locator_params(axis="x", integer=True)
    return x


def _figure(panels: int, title: str) -> tuple[Any, list[Any]]:
    pyplot = require("matplotlib.pyplot", "lab")
    across = 2 if panels == 4 else min(panels, PANELS_ACROSS)
    down, (width, height) = math.ceil(panels / across), PANEL_INCHES
    figure = pyplot.figure(
        figsize=(max(across, 1.4) * width + 1.6, down * height + 0.4), layout="constrained"
    )
    pyplot.close(figure)  # or a notebook would show it twice, and a script would never free it
    figure.suptitle(_text(title), x=0.01, ha="left", weight="bold")
    axes = [figure.add_subplot(down, across, place + 1) for place in range(panels)]
    for panel in axes:
        panel.spines[["top", "right"]].set_visible(False)
    return figure, axes


def _text(text: str) -> str:
    """Matplotlib would read what lies between dollar signs as mathematics."""
    return text.replace("$", r"\$")
