"""The agent that a command names, and going on with its runs."""

import json
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

import click

from cogloop.apps.options import Common, common_options
from cogloop.apps.terminal import say, say_json, warn
from cogloop.cognition.agent import Agent
from cogloop.cognition.events import Asked, Planned
from cogloop.cognition.intake import NO_ANSWER
from cogloop.cognition.outcome import Outcome
from cogloop.errors import InputError
from cogloop.models.chat import OnText
from cogloop.skills.skill import consult
from cogloop.skills.usercode import load_module, loading


def agent_options(command: Callable[..., Any]) -> Callable[..., Any]:
    workspace = click.option(
        "--workspace",
        "-w",
        type=click.Path(path_type=Path),
        envvar="COGLOOP_WORKSPACE",
        metavar="DIR",
        help="Use the office assistant of this folder.",
    )
    agent = click.option(
        "--agent", "named", metavar="MODULE:NAME", help="Use your own agent instead, such as shop.py:agent."
    )
    return workspace(agent(common_options(command)))


def named_agent(common: Common, workspace: Path | None, named: str | None) -> Agent:
    """The user's own, or an office assistant, or else an agent with no skills."""
    if named:
        return _own_agent(named, common)
    if workspace is None:
        return Agent(home=common.home, clock=common.clock(), models=common.models)
    from cogloop.office import assistant
    from cogloop.office.workspace import Workspace
    from cogloop.store.database import Database

    files = Workspace(workspace, Database(common.home), common.now)
    files.refresh()  # and no more: approving a run does not wait for embeddings
    return assistant(files, models=common.models)


def _own_agent(name: str, common: Common) -> Agent:
    """`name` is `module:name` or `file.py:name`, of an agent or of a function that makes one."""
    source, _, attribute = name.rpartition(":")
    if not source or not attribute.isidentifier():
        raise InputError(f"--agent takes MODULE:NAME or FILE.py:NAME, such as shop.py:agent; not {name!r}.")
    found = getattr(_imported(source), attribute, None)
    if callable(found):
        with loading(name):
            found = consult(found, home=common.home, clock=common.clock(), models=common.models)
    elif isinstance(found, Agent) and (common.models or common.now):
        warn(f"{name} is made already, so --model and --now are ignored. Name a function instead.")
    if not isinstance(found, Agent):
        raise InputError(f"{source} has no Agent, or function that returns one, named {attribute}.")
    if found.database.home is None:
        raise InputError(
            f"{name} has no home, so it keeps no runs. Give it one, or name a function that takes `home`."
        )
    return found


def _imported(source: str) -> ModuleType:
    """A file gets the name that `import` would give it, so that its classes are not declared twice."""
    path = Path(source).expanduser()
    if getattr(sys.modules.get(path.stem), "__file__", None) == str(path.resolve()):
        return sys.modules[path.stem]
    return load_module(source, name=f"{path.stem}_" if path.stem in sys.modules else path.stem)


def changed_arguments(text: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(arguments := json.loads(text), dict):
            return arguments
    raise InputError('Give the arguments to change as a JSON object, such as {"cents": 1000}.')


def go_on(
    agent: Agent,
    run: str,
    answer: Any = NO_ANSWER,
    approving: bool = False,
    arguments: dict[str, Any] | None = None,
    on_text: OnText | None = None,
) -> Outcome:
    """Resume a run. `approving` approves effects, and answers no other question."""
    outcome = agent.resume(run, answer, arguments=arguments, on_text=on_text)
    while approving and is_for_a_policy(outcome):
        outcome = agent.resume(run, True, on_text=on_text)
    return outcome


def hand_back(
    agent: Agent,
    run: str,
    answer: Any = NO_ANSWER,
    approving: bool = False,
    arguments: dict[str, Any] | None = None,
) -> Outcome:
    """As `go_on`, but it is the workers who go on."""
    agent.queue.resume(run, answer, arguments=arguments)
    warn_without_workers(agent)
    outcome = agent.queue.wait(run)
    return hand_back(agent, run, True, True) if approving and is_for_a_policy(outcome) else outcome


def warn_without_workers(agent: Agent) -> None:
    if not agent.queue.figures().workers:
        warn("No worker is running. Start one with: cogloop worker --agent MODULE:NAME")


def tell(common: Common, outcome: Outcome) -> None:
    if common.json:
        say_json(outcome.summary())
        return
    say(outcome.reply)
    if unnamed := [source for source in outcome.sources if source not in outcome.reply]:
        say(f"Sources: {', '.join(unnamed)}")


def is_for_a_policy(outcome: Outcome) -> bool:
    """To approve a model's unsure plan, or a recipient that it only read of, is to say what was meant."""
    if outcome.question is None or outcome.question.kind != "approval":
        return False
    asked = next(event for event in reversed(outcome.trace) if isinstance(event, Asked))
    guessed = any(isinstance(event, Planned) and event.rung == "guess" for event in outcome.trace)
    is_own = asked.path.endswith(":approval")  # another agent's effect is under that agent's policy
    return is_own and asked.doubt is None and not guessed
