"""The public surface is what api.txt lists. tests/released holds what may not go from it."""

import inspect
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import click
import pytest

import cogloop
from cogloop.apps.cli import cli
from cogloop.cognition.queue import Queue
from cogloop.lab.runs import Sweep
from cogloop.lab.validation import Comparison, Recovery
from cogloop.memory.entities import Entities
from cogloop.memory.semantic import Facts
from cogloop.skills.councils.routing.router import Router
from cogloop.skills.councils.statistics import Statistics

ROOT = Path(__file__).parents[1]
STORED = Path(__file__).with_name("api.txt").read_text("utf-8").splitlines()
MODULES = [
    "",
    ".plan",
    ".memory",
    ".memory.activation",
    ".office",
    ".lab",
    ".lab.choices",
    ".skills.councils",
]
# Methods by which the package's own parts work together, and classes that users reach without importing them.
INTERNAL = {
    "catch_up", "forget_facts", "forgetter", "keep_superseded", "numbers_up_to", "Facts.holding", "Facts.index",
    "continue_from", "database", "is_done", "job", "means", "on_forget", "on_sleep", "propose", "restore",
    "retrieval", "scores", "settles", "statements", "table", "vote", "Entities.keys", "Workers.run",
    "Workers.gather", "Workers.once", "Study.fingerprint", "Study.scales_over", "Study.known_cells",
    "Queue.advance", "Queue.at_rest", "Queue.cancel", "Queue.give", "Queue.halt", "Queue.load", "Queue.relist",
    "Workers.each_once", "Trials.batches", "Trials.spellings", "fitted_trials",
}  # fmt: skip
REACHED = {
    "cogloop.Agent.queue": Queue,
    "cogloop.Memory.facts": Facts,
    "cogloop.Memory.entities": Entities,
    "cogloop.lab.compare()": Comparison,
    "cogloop.lab.recover()": Recovery,
    "cogloop.lab.sweep()": Sweep,
    "cogloop.skills.councils.Council.statistics()": Statistics,
    "cogloop.skills.councils.train_router()": Router,
}
HEAVY = {
    "chromadb", "dask", "fastapi", "llama_cpp", "matplotlib", "mcp", "numpy", "onnxruntime", "openai", "pandas",
    "pydantic", "scipy", "torch",
}  # fmt: skip


def signature(function):
    """Names, order and which are optional. Annotations print differently from one Python to the next."""
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:
        return ""
    bare = [
        p.replace(annotation=p.empty, default=p.empty if p.default is p.empty else ...)
        for p in parameters
        if p.name != "self"
    ]
    return str(inspect.Signature(bare)).replace("Ellipsis", "…")


def members(kind):
    for base in kind.__mro__:
        for name, member in vars(base).items() if base.__module__.startswith("cogloop") else ():
            if not name.startswith(("_", "model_")) and INTERNAL.isdisjoint(
                [name, f"{base.__name__}.{name}"]
            ):
                if isinstance(member, property):
                    yield name
                elif inspect.isfunction(member) or isinstance(member, classmethod):
                    yield name + signature(getattr(kind, name))


def names():
    for path, kind in REACHED.items():
        yield from (f"{path}.{member}" for member in members(kind))
    for suffix in MODULES:
        module = import_module("cogloop" + suffix)
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            if suffix and getattr(cogloop, name, None) is value:
                yield path
                continue
            yield path + (signature(value) if inspect.isclass(value) or inspect.isfunction(value) else "")
            if inspect.isclass(value):
                yield from (f"{path}.{member}" for member in members(value))


def commands(command=cli, path="cogloop"):
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), f"{path} {name}")
    else:
        parts = ["/".join(p.opts) if isinstance(p, click.Option) else p.name.upper() for p in command.params]
        yield " ".join(["$", path, *parts])


def routes(home):
    from cogloop.apps.server.app import application

    paths = application(cogloop.Agent(home=home), "a-token-for-this-test").openapi()["paths"]
    return {f"HTTP {method.upper()} {path}" for path, methods in paths.items() for method in methods}


def test_names_signatures_and_commands_are_the_stored_ones():
    assert sorted({*names(), *commands()}) == [line for line in STORED if not line.startswith("HTTP")]


@pytest.mark.extra
def test_routes_are_the_stored_ones(tmp_path):
    assert sorted(routes(tmp_path)) == [line for line in STORED if line.startswith("HTTP")]


def test_the_docs_list_every_public_name():
    page = (ROOT / "docs" / "api.md").read_text("utf-8")
    public = [name for suffix in MODULES for name in import_module("cogloop" + suffix).__all__]
    assert [name for name in public if f"`{name}`" not in page] == []


def test_docs_notebooks_and_examples_import_only_public_names():
    public = {"cogloop" + suffix: {*import_module("cogloop" + suffix).__all__} for suffix in MODULES}
    files = [
        ROOT / "README.md",
        *ROOT.glob("docs/**/*.md"),
        *ROOT.glob("notebooks/*.ipynb"),
        *ROOT.glob("examples/**/*.py"),
    ]
    imported = [
        (file.name, module, name)
        for file in files
        for module, listed in re.findall(
            r"from (cogloop[\w.]*) import \(?\s*(\w+(?:,\s+\w+)*)", file.read_text("utf-8")
        )
        for name in re.findall(r"\w+", listed)
    ]
    assert len(imported) > 100
    assert [
        (file, module, name)
        for file, module, name in imported
        if name not in public.get(module, ()) and f"{module}.{name}" not in public
    ] == []


@pytest.mark.parametrize(
    "code", ["import cogloop", "from cogloop.apps.cli import cli; cli(['--help'], standalone_mode=False)"]
)
def test_importing_and_asking_for_help_load_nothing_heavy(code):
    script = f"{code}\nimport sys; print(*sys.modules, file=sys.stderr)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr
    assert HEAVY.isdisjoint(loaded.split())
