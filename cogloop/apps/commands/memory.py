"""`cogloop memory`: import, recall, inspect, forget, consolidate and export."""

import os
import sys
from dataclasses import asdict
from datetime import date, datetime
from pathlib import Path
from typing import Any, Literal

import click

from cogloop.apps.options import Common, common_options
from cogloop.apps.terminal import json_text, progress_bar, say, say_json, warn
from cogloop.errors import InputError
from cogloop.memory import Fact, Memory, Recollection
from cogloop.memory.episodic import shorten
from cogloop.memory.forgetting import Erasure
from cogloop.store.files import write_whole

embeddings_option = click.option(
    "--embeddings",
    metavar="SPEC",
    default="default",
    help="minilm, multilingual, openai://NAME or none. By default COGLOOP_EMBEDDINGS, or else by language.",
)
dry_run_option = click.option("--dry-run", is_flag=True, help="Show what would go, and change nothing.")


@click.group()
def command() -> None:
    """Import, recall, inspect, forget, consolidate and export."""


@command.command("import")
@click.argument("file", type=click.Path(allow_dash=True))
@embeddings_option
@common_options
def import_(common: Common, file: str, embeddings: str) -> None:
    """Import messages, or an export, from JSON Lines.

    A message has id, text and at (an ISO time), and may have speaker and thread.
    """
    with Memory(common.home, clock=common.clock(), embedder=embeddings) as memory:
        imported = memory.import_file(file)
        if imported.new:
            with progress_bar("Embedding") as progress:
                memory.embed(progress)
    if common.json:
        left_out = {"forgotten": imported.forgotten} if imported.forgotten else {}
        say_json({"imported": imported.new, "known": imported.known, **left_out})
    else:
        known = f"; {imported.known} already in memory" if imported.known else ""
        forgotten = f"; {imported.forgotten} left out as forgotten" if imported.forgotten else ""
        say(f"Imported {_count(imported.new, 'record')}{known}{forgotten}.")


@command.command(context_settings={"ignore_unknown_options": True})
@click.argument("query", required=False)
@click.option("--k", type=click.IntRange(min=1), default=10, show_default=True, help="How many results.")
@click.option("--peek", is_flag=True, help="Strengthen nothing. Otherwise the best result counts as used.")
@click.option("--explain", is_flag=True, help="Show what each signal adds to the score.")
@click.option("--index", type=click.Choice(["numpy", "chroma"]), default="numpy", help="The vector index.")
@embeddings_option
@common_options
def recall(
    common: Common,
    query: str | None,
    k: int,
    peek: bool,
    explain: bool,
    index: Literal["numpy", "chroma"],
    embeddings: str,
) -> None:
    """Find episodes for QUERY, or for each line of standard input."""
    with Memory(common.home, clock=common.clock(), embedder=embeddings, index=index) as memory:
        for line in sys.stdin if query is None else [query]:
            found, facts = memory.recall(line.strip(), k), memory.facts.search(line, 3)
            if found and not peek:
                memory.strengthen(found[0].episode.id)
            if common.json:
                say_json({"results": list(map(_result, found)), "facts": facts})
            else:
                _show_recalled(found, facts, explain)


@command.command()
@click.argument("words", required=False)
@click.option("--as-of", metavar="ISO", help="The facts that held at this time, or at the end of this day.")
@click.option("--history", is_flag=True, help="Superseded facts too.")
@common_options
def facts(common: Common, words: str | None, as_of: str | None, history: bool) -> None:
    """List facts, or those about WORDS."""
    if history and as_of:
        raise InputError("Choose --history or --as-of, not both.")
    with Memory(common.home, clock=common.clock(), embedder=None) as memory:
        if words:
            found = memory.facts.search(
                words, sys.maxsize, as_of=_time(as_of), inferred=True, history=history
            )
        else:
            found = memory.facts.history() if history else memory.facts.find(as_of=_time(as_of))
    if common.json:
        say_json({"facts": found})
    elif found:
        for fact in found:
            until = f" until {_minute(fact.until)}" if fact.until else ""
            say(fact.text)
            say(
                f"  since {_minute(fact.since)}{until}; source {fact.source}; confidence {fact.confidence:.2g}"
            )
    else:
        say("No facts.")


@command.command()
@click.argument("words")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first. Only a terminal is asked.")
@dry_run_option
@common_options
def forget(common: Common, words: str, yes: bool, dry_run: bool) -> None:
    """Erase the episode with the id WORDS, or all that holds the phrase WORDS, for good.

    No later import brings it back, unless you `allow` it. Your own files are not changed.
    """
    with Memory(common.home, clock=common.clock(), embedder=None) as memory:
        if not (yes or dry_run) and sys.stdin.isatty() and (preview := memory.forget(words, dry_run=True)):
            warn(_describe(memory, preview, "This erases"))
            click.confirm("It cannot be undone. Go on?", abort=True, err=True)
        erasure = memory.forget(words, dry_run=dry_run)
        if common.json:
            say_json({**asdict(erasure), "dry_run": dry_run})
        elif erasure:
            say(_describe(memory, erasure, "Would erase") if dry_run else f"Erased {_rows(erasure)}.")
        else:
            say("Nothing in memory has that id or holds those words.")
        if not (dry_run or common.json):
            warn("Later imports leave it out, until you run `cogloop memory allow` with the same words.")
        if erasure.longer:
            warn(f"Only whole words match, so these stay until you forget them: {', '.join(erasure.longer)}.")


@command.command()
@click.argument("words")
@common_options
def allow(common: Common, words: str) -> None:
    """Let imports bring in again what was forgotten by the phrase or id WORDS."""
    with Memory(common.home, clock=common.clock(), embedder=None) as memory:
        allowed = memory.allow(words)
    if common.json:
        say_json({"allowed": allowed})
    elif allowed:
        say("The next import may bring it in again. What was erased and is in none of your files stays gone.")
    else:
        say("Nothing was forgotten by exactly those words.")


@command.command()
@click.option("--keep", type=click.IntRange(min=0), help="Keep at most this many cycles.")
@dry_run_option
@common_options
def sleep(common: Common, keep: int | None, dry_run: bool) -> None:
    """Merge, reduce and prune the agent's own episodes, and promote regularities to facts."""
    from cogloop.cognition.habits.store import Habits

    with Memory(common.home, clock=common.clock(), embedder=None) as memory:
        memory.on_sleep("habits", Habits(memory.database).sleep)
        report = memory.sleep(dry_run=dry_run, keep=keep)
        if common.json:
            say_json({**asdict(report), "dry_run": dry_run})
            return
        changes = {"merge": list(report.merged), "reduce": report.reduced, "prune": report.pruned}
        for verb, ids in changes.items():
            say(f"{f'Would {verb}' if dry_run else f'{verb.capitalize()}d'} {_count(len(ids), 'episode')}.")
            for line in _gists(memory, ids) if dry_run else ():
                say(line)
        say(f"{'Would promote' if dry_run else 'Promoted'} {_count(len(report.promoted), 'fact')}.")
        for fact in report.promoted:
            say(f"  {fact}")
        for step, lines in report.steps.items():
            for line in lines:
                say(f"{step.capitalize()}{' (dry run)' if dry_run else ''}: {line}")


@command.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, allow_dash=True, path_type=Path))
@common_options
def export(common: Common, file: Path | None) -> None:
    """Write every episode, entity and fact as JSON Lines, to standard output or a new FILE.

    Runs, councils and habits are not in it. To back up everything, copy the home.
    """
    with Memory(common.home, clock=common.clock(), embedder=None) as memory:
        if file is None or str(file) == "-":
            for record in memory.export():
                say_json(record)
            return
        lines = [json_text(record) + "\n" for record in memory.export()]
    if os.path.lexists(file):
        raise InputError(f"Cannot create {file}: File exists.")
    write_whole(file, "".join(lines))
    if common.json:
        say_json({"exported": len(lines), "file": file})
    else:
        say(f"Exported {_count(len(lines), 'record')} to {file}.")


def _result(found: Recollection) -> dict[str, Any]:
    episode = found.episode
    return {
        "id": episode.id,
        "text": episode.text,
        "score": found.score,
        **{name: getattr(episode, name) for name in ("kind", "at", "written", "speaker", "thread", "about")},
        "signals": found.signals,
    }


def _show_recalled(found: list[Recollection], facts: list[Fact], explain: bool) -> None:
    if not found and not facts:
        say("Nothing found.")
    for fact in facts:
        say(f"Fact: {fact.text}")
    for recollection in found:
        episode = recollection.episode
        say(
            f"{recollection.score:5.1f}  {episode.id}  {_minute(episode.at)}  {episode.speaker or ''}".rstrip()
        )
        say(f"       {shorten(episode.text, 400)}")
        if explain:
            say("       " + "  ".join(f"{name} {value:+.2f}" for name, value in recollection.signals.items()))


def _describe(memory: Memory, erasure: Erasure, verb: str) -> str:
    return "\n".join(
        [f"{verb} {_rows(erasure)}.", *_gists(memory, erasure.episodes), *(f"  {f}" for f in erasure.facts)]
    )


def _rows(erasure: Erasure) -> str:
    rows = [f"{_count(count, 'row')} of {table}" for table, count in erasure.rows.items()]
    files = [f"events in {file}" if file.endswith(".ics") else file for file in erasure.files]
    return ", ".join([*rows, *files])


def _gists(memory: Memory, ids: list[str]) -> list[str]:
    return [
        f"  {episode.id}  {shorten(episode.text, 80)}" for episode in map(memory.episodes.get, ids) if episode
    ]


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _minute(moment: datetime) -> str:
    return f"{moment:%Y-%m-%d %H:%M}"


def _time(text: str | None) -> date | None:
    try:
        return None if text is None else (date if len(text) <= 10 else datetime).fromisoformat(text)
    except ValueError:
        raise InputError(f"--as-of takes an ISO date or time such as 2026-03-12, not {text!r}.") from None
