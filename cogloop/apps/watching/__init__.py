"""Subscribers that send an agent's events elsewhere, and the switches that turn them on."""

import atexit
import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cogloop.errors import InputError

if TYPE_CHECKING:
    from cogloop.cognition.agent import Agent

EXPORTERS = ("otlp", "console")


def watching_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """The command passes these on to `watch`."""
    log = click.option(
        "--log",
        type=click.Path(dir_okay=False, path_type=Path),
        help="Append the course of each run to this JSON Lines file. Also COGLOOP_LOG.",
    )
    otel = click.option(
        "--otel", type=click.Choice(EXPORTERS), help="Export OpenTelemetry spans. Also COGLOOP_OTEL."
    )
    return log(otel(command))


def watch(agent: "Agent", log: str | Path | None = None, otel: str | None = None) -> None:
    """Subscribe what the options, or else the environment, ask for, until the process ends."""
    if log := log or os.environ.get("COGLOOP_LOG"):
        from cogloop.apps.watching.log import JsonLog

        agent.subscribe(JsonLog(log, values=_choice("COGLOOP_LOG_VALUES", ("masked", "none")) == "masked"))
    if otel := otel or _choice("COGLOOP_OTEL", EXPORTERS):
        from cogloop.apps.watching.spans import Spans, exporting

        spans = Spans(exporting(otel))
        atexit.register(spans.close)  # it runs before the provider's own, which sends what is left
        agent.subscribe(spans)


def _choice(variable: str, choices: tuple[str, ...]) -> str:
    value = os.environ.get(variable, "")
    if value not in ("", *choices):
        raise InputError(f"{variable} is {' or '.join(choices)}, not {value!r}.")
    return value
