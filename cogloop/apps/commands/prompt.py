"""`cogloop prompt`: run, check and pack prompt files."""

import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cogloop.apps.options import Common, common_options
from cogloop.apps.terminal import printable, say, say_json, warn
from cogloop.errors import CogloopError, InputError

if TYPE_CHECKING:
    from cogloop.cognition.outcome import Outcome
    from cogloop.skills.prompts import Prompt
    from cogloop.store.database import Database


@click.group()
def command() -> None:
    """Run prompt files."""


@command.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--input", "given", metavar="JSON", help="The inputs, as an object; - reads standard input.")
@click.option("--allow", metavar="GLOB", multiple=True, help="Let the model call only tools with such names.")
@click.option("--yes", is_flag=True, help="Approve the effects that it calls.")
@common_options
def run(common: Common, file: Path, given: str | None, allow: tuple[str, ...], yes: bool) -> None:
    """Run a NAME.ai.yaml file, or a package folder or zip."""
    from cogloop.skills.prompts import load_prompt
    from cogloop.skills.prompts.templates import as_text
    from cogloop.store.database import Database

    printed: list[str] = []

    def show(text: str) -> None:
        printed.append(text)
        (warn if common.json else say)(text)

    inputs = _inputs(given)
    database = Database(common.home)
    approve = (lambda call: True) if yes else _confirm
    prompt = load_prompt(file, models=common.models, approve=approve, home=database, show=show)
    outcome = _journalled(prompt, prompt.bind(**inputs), allow, common, database)
    if common.json:
        summary = {"run": outcome.run, "status": outcome.status, "result": outcome.value}
        reason = {} if outcome.status == "done" else {"reply": outcome.reply}
        say_json({**summary, **reason, "model_calls": outcome.model_calls})
    elif outcome.status != "done":
        say(outcome.reply)
    elif outcome.value is not None and printed[-1:] != [as_text(outcome.value)]:
        say(as_text(outcome.value))


@command.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@common_options
def check(common: Common, files: tuple[Path, ...]) -> None:
    """Load prompts and all that they refer to, and call no model."""
    from cogloop.skills.prompts import load_prompt

    for file in files:
        skill = load_prompt(file).as_skill()
        if common.json:
            say_json({"file": str(file), "name": skill.name, "inputs": list(skill.parameters)})
        else:
            say(f"{file}: {skill.name}({', '.join(skill.parameters)})")


@command.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.argument("target", type=click.Path(path_type=Path))
@click.option("--encrypt", is_flag=True, help="Encrypt it with the key in COGLOOP_PROMPT_KEY.")
@common_options
def pack(common: Common, folder: Path, target: Path, encrypt: bool) -> None:
    """Write a package folder as one file."""
    from cogloop.skills.prompts import package

    package.pack(folder, target, os.environ.get(package.KEY_VARIABLE, "") if encrypt else None)
    if common.json:
        say_json({"file": str(target), "encrypted": encrypt})
    else:
        say(f"Wrote {target}.")


def _inputs(given: str | None) -> dict[str, Any]:
    try:
        inputs = json.loads(sys.stdin.read() if given == "-" else given or "{}")
    except (ValueError, RecursionError) as error:
        raise InputError(f"--input is not JSON: {error}.") from None
    if not isinstance(inputs, dict):
        raise InputError('--input takes a JSON object, such as \'{"name": "value"}\'.')
    return inputs


def _confirm(call: Any) -> bool:
    if not sys.stdin.isatty():
        warn(f"{call.preview} needs approval. Run this in a terminal, or with --yes.")
        return False
    return click.confirm(printable(f"{call.preview}\nGo ahead?"), err=True)


def _journalled(
    prompt: "Prompt", inputs: dict[str, Any], allow: tuple[str, ...], common: Common, database: "Database"
) -> "Outcome":
    """Run the prompt as an agent's one step, so that its model calls and thoughts are in the journal."""
    from cogloop.cognition.agent import Agent
    from cogloop.skills.plan import call
    from cogloop.skills.skill import Context, skill

    faults: list[CogloopError] = []

    def perform(inputs: dict[str, Any], context: Context) -> Any:
        try:
            if not faults:  # the agent may try again, and the user asked for one run
                return prompt.run(inputs, context=context, permissions=allow or None)
        except CogloopError as error:
            faults.append(error)
        raise faults[0]

    # Approving the step approves nothing in it: the prompt asks about each effect that it comes to.
    step = skill(perform, name=f"prompt:{prompt.name}", origin="prompt", effect=prompt.as_skill().effect)
    agent = Agent([step], home=database, clock=common.clock(), approve=lambda call: True)
    outcome = agent.run(call(step.name, inputs=inputs))
    if faults or outcome.status == "failed":
        raise faults[0] if faults else CogloopError(outcome.reply)
    return outcome
