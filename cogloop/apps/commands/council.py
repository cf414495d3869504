"""`cogloop council`: train, consult, review and check."""

import json
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import click

from cogloop.apps.options import Common, common_options
from cogloop.apps.terminal import say, say_json, say_table, warn
from cogloop.errors import CogloopError, InputError
from cogloop.skills.councils import (
    Council,
    Decision,
    load_council,
    read_council,
)
from cogloop.skills.councils.cases import text_of
from cogloop.skills.councils.council import checked_name
from cogloop.skills.councils.ledger import Ledger
from cogloop.skills.councils.loading import SUFFIXES, UnknownCouncil, declared_councils, stored_councils
from cogloop.skills.councils.routing.training import THRESHOLD, train_router
from cogloop.skills.councils.statistics import Statistics
from cogloop.store.database import Database
from cogloop.text.display import cell_text

SHOWN_MISSES = 20

file_argument = click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
text_option = click.option("--text", metavar="COLUMN", help="The column of texts; by default `text`.")
label_option = click.option("--label", metavar="COLUMN", help="The column of labels; by default `category`.")
threshold_option = click.option(
    "--threshold", type=click.FloatRange(0, 1), help="Abstain below this confidence."
)


@click.group()
def command() -> None:
    """Train and consult councils. NAME is a stored council or a YAML file."""


@command.command()
@click.argument("name")
@file_argument
@text_option
@label_option
@threshold_option
@click.option(
    "--embeddings",
    metavar="SPEC",
    multiple=True,
    help="Each adds members. By default COGLOOP_EMBEDDINGS, or else minilm; none goes by wording alone.",
)
@click.option(
    "--feedback", is_flag=True, help="Also learn from the cases of this council that people have answered."
)
@common_options
def train(
    common: Common,
    name: str,
    file: Path,
    text: str | None,
    label: str | None,
    threshold: float | None,
    embeddings: tuple[str, ...],
    feedback: bool,
) -> None:
    """Build a router from a CSV file with the columns text and category, and store it as NAME."""
    from cogloop.apps.labelled import read_labelled

    if checked_name(name).endswith(SUFFIXES):
        raise InputError(f"{name} would be taken for a file. Choose another name.")
    examples = read_labelled(file, warn, text, label)
    with closing(Database(common.home)) as database:
        if path := declared_councils(database).get(name):
            raise InputError(f"{path} already has the name {name}. Choose another.")
        if feedback:
            examples += [(text_of(case.case), case.answer) for case in Ledger(name, database) if case.answer]
        least = THRESHOLD if threshold is None else threshold
        router = train_router(examples, embedder=embeddings or "default", threshold=least, progress=warn)
        router.save(name, database)
    figures = router.summary()
    if common.json:
        say_json({"council": name, **figures})
        return
    say(f"Stored {name}: {figures['examples']:,} examples, {figures['labels']} labels.")
    _say_rows(figures["members"])
    say(f"Cross-validated accuracy {figures['accuracy']:.1%}. It abstains below {figures['threshold']:.2f}.")


@command.command(context_settings={"ignore_unknown_options": True})
@click.argument("name")
@click.argument("text", required=False)
@threshold_option
@click.option("--peek", is_flag=True, help="Record nothing, and queue nothing for review.")
@common_options
def decide(common: Common, name: str, text: str | None, threshold: float | None, peek: bool) -> None:
    """Decide TEXT, or each line of standard input. A JSON object is a case with fields."""
    from cogloop.cognition.council import CouncilRunner

    with _council(common, name) as council:
        council.threshold = council.threshold if threshold is None else threshold
        runner = CouncilRunner(council)
        for line in sys.stdin if text is None else [text]:
            try:
                decision, run = (
                    (council.decide(_case(line), record=False), None) if peek else runner(_case(line))
                )
            except InputError as error:
                if text is not None:
                    raise
                # Every line gets its answer, so that output and input stay in step.
                decision, run = Decision(None, 0.0, True, (), str(error)), None
            if common.json:
                say_json({**decision.summary(), "run": run})
            else:
                _show(decision, in_full=text is not None)


@command.command()
@click.argument("name")
@common_options
def review(common: Common, name: str) -> None:
    """List the cases that wait for a person."""
    with _ledger(common, name) as ledger:
        waiting = ledger.waiting()
    if common.json:
        for case in waiting:
            say_json(case.summary())
    elif waiting:
        rows = (
            (c.number, text_of(c.case)[:300], c.decision, f"{c.confidence:.2f}", c.reason) for c in waiting
        )
        say_table(["number", "case", "best label", "confidence", "reason"], rows)
        say(f"Answer with: cogloop council answer {name} NUMBER LABEL")
    else:
        say("No case waits for review.")


@command.command()
@click.argument("name")
@click.argument("number", type=int)
@click.argument("label")
@click.option("--new", is_flag=True, help="Accept a label that the council does not have yet.")
@common_options
def answer(common: Common, name: str, number: int, label: str, new: bool) -> None:
    """Give the right label for a case. It leaves the queue, and the members' weights follow."""
    with _ledger(common, name) as ledger:
        if new or not (name.endswith(SUFFIXES) or name in stored_councils(ledger.database)):
            ledger.answer(number, label)  # the labels of a council made in Python are not known here
        else:
            _opened(common, name, ledger.database).feedback(number, label)
        waiting = len(ledger.waiting())
    if common.json:
        say_json({"answered": number, "waiting": waiting})
    else:
        say(f"Case {number} is answered. Still waiting: {waiting}.")


@command.command()
@click.argument("name")
@common_options
def stats(common: Common, name: str) -> None:
    """Show each member's accuracy, latency and failures, and the spread of decisions."""
    with _ledger(common, name) as ledger:
        figures = Statistics(ledger)
    if common.json:
        say_json(figures.summary())
        return
    _say_rows(figures.members)
    _say_rows([{"decision": label, "cases": count} for label, count in figures.decisions.items()])
    say(f"Cases: {len(figures.cases):,}. Answered: {figures.answered:,}. Waiting: {figures.waiting:,}.")
    if figures.accuracy is not None:
        say(f"The best label was right in {figures.accuracy:.1%} of the answered cases.")


@command.command()
@click.argument("name")
@file_argument
@text_option
@label_option
@click.option("--at-least", type=click.FloatRange(0, 1), default=0.0, help="Exit with 1 below this accuracy.")
@common_options
def check(
    common: Common, name: str, file: Path, text: str | None, label: str | None, at_least: float
) -> None:
    """Score a council on a golden set, in CSV or JSON Lines. Nothing is recorded."""
    from cogloop.apps.labelled import read_labelled

    with _council(common, name) as council:
        routes = council.name in council.ledger.database.routers.versions() and not name.endswith(SUFFIXES)
        figures = council.check(read_labelled(file, warn, text, label, records=not routes))
    misses = [{"case": c.case, "decision": c.decision, "expected": c.answer} for c in figures.misses]
    accuracy = figures.accuracy or 0.0
    if common.json:
        say_json({**figures.summary(), "misses": misses})
    else:
        _say_rows(figures.members)
        _say_rows([{**miss, "case": text_of(miss["case"])[:300]} for miss in misses[:SHOWN_MISSES]])
        say(
            f"Right in {len(figures.cases) - len(misses):,} of {len(figures.cases):,} cases ({accuracy:.1%})."
        )
        if figures.covered_accuracy is not None:
            say(
                f"It decides {figures.coverage:.1%} without a person, {figures.covered_accuracy:.1%} of them rightly."
            )
    if accuracy < at_least:
        raise CogloopError(f"The accuracy of {accuracy:.1%} is below {at_least:.1%}.")


@command.command("list")
@common_options
def list_councils(common: Common) -> None:
    """List the stored councils, and those that have heard cases."""
    with closing(Database(common.home)) as database:
        kinds = dict.fromkeys(Ledger.councils(database), "elsewhere")
        kinds |= dict.fromkeys(declared_councils(database), "file") | dict.fromkeys(
            database.routers.versions(), "router"
        )
        rows = [
            {"council": n, "kind": kinds[n], "waiting": len(Ledger(n, database).waiting())}
            for n in sorted(kinds)
        ]
    if common.json:
        for row in rows:
            say_json(row)
    elif rows:
        _say_rows(rows)
    else:
        say("No councils yet. Make one with: cogloop council train NAME FILE.csv")


@command.command()
@click.argument("name")
@click.option("--cases", is_flag=True, help="Delete its cases and their answers too.")
@common_options
def delete(common: Common, name: str, cases: bool) -> None:
    """Delete a trained router."""
    with _ledger(common, name) as ledger:
        deleted = {"router": ledger.database.routers.delete(name), "cases": ledger.clear() if cases else 0}
    if not deleted["router"] and not cases:
        raise InputError(f"{name} is not a trained router. To delete its cases, add --cases.")
    if common.json:
        say_json(deleted)
    else:
        say(f"Deleted {'the router and ' if deleted['router'] else ''}{deleted['cases']:,} of its cases.")


def _opened(common: Common, name: str, database: Database) -> Council:
    opener = read_council if name.endswith(SUFFIXES) else load_council
    return opener(name, database, models=common.models, clock=common.clock())


@contextmanager
def _council(common: Common, name: str) -> Iterator[Council]:
    with closing(Database(common.home)) as database:
        yield _opened(common, name, database)


@contextmanager
def _ledger(common: Common, name: str) -> Iterator[Ledger]:
    with closing(Database(common.home)) as database:
        if name.endswith(SUFFIXES) and Path(name).is_file():
            name = Path(name).stem
        elif name not in (known := sorted({*stored_councils(database), *Ledger.councils(database)})):
            raise UnknownCouncil(name, known)
        yield Ledger(name, database)


def _case(line: str) -> Any:
    text = line.strip()
    if text.startswith("{"):
        with suppress(ValueError, RecursionError):
            return json.loads(text)
    return text


def _show(decision: Decision, in_full: bool) -> None:
    queued = f" as case {decision.case}" if decision.abstained and decision.case else ""
    say(f"{decision}{queued}" if decision.votes else decision.reason)
    if in_full:
        say(decision.reason)
        _say_rows(
            [
                {k: getattr(v, k) for k in ("member", "verdict", "confidence", "reason")}
                for v in decision.votes
            ]
        )


def _say_rows(rows: list[dict[str, Any]]) -> None:
    if rows:
        say_table(list(rows[0]), (list(map(cell_text, r.values())) for r in rows))
