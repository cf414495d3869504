"""Councils from YAML files, and by name from a home."""

from collections.abc import Callable, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from cogloop.errors import InputError
from cogloop.models.specs import open_models
from cogloop.skills.councils.advice import Models
from cogloop.skills.councils.council import Council, Home, Stage, database_of
from cogloop.skills.councils.deciders import Chair, Decider, Synthesis, Vetoes, majority, weighted
from cogloop.skills.councils.declaration import CouncilDeclaration, MemberDeclaration, Panel, VoteSource
from cogloop.skills.councils.learned import Learned
from cogloop.skills.councils.members import Member
from cogloop.skills.councils.routing.router import load_router
from cogloop.skills.councils.votes import Vote
from cogloop.skills.usercode import load_module
from cogloop.store.clock import Clock
from cogloop.store.database import Database
from cogloop.text.declarations import read_declaration

SUFFIXES = (".yaml", ".yml")


class UnknownCouncil(InputError):
    def __init__(self, name: str, known: Sequence[str]) -> None:
        hint = f"There are: {', '.join(known)}." if known else "Make one with `cogloop council train`."
        super().__init__(f"There is no council {name[:120]!r}. {hint}")


def read_council(
    path: str | Path, home: Home = None, *, models: Models = (), clock: Clock | None = None
) -> Council:
    """The council in a YAML file, named after the file. The Python files that it names are run."""
    return _Loader(database_of(home), models, clock).read(Path(path).expanduser())


def load_council(name: str, home: Home, *, models: Models = (), clock: Clock | None = None) -> Council:
    """A trained router, or the council in `<home>/councils/NAME.yaml`. A name is never read as a path."""
    return _Loader(database_of(home), models, clock).load(name)


def stored_councils(home: Home) -> list[str]:
    database = database_of(home)
    return sorted({*database.routers.versions(), *declared_councils(database)})


def council_revision(name: str, home: Home) -> object:
    """Changes when the council is trained again or its file is edited."""
    database = database_of(home)
    path = declared_councils(database).get(name)
    return database.routers.versions().get(name), path and path.stat().st_mtime_ns


def declared_councils(database: Database) -> dict[str, Path]:
    files = () if database.home is None else database.files.path("councils").glob("*")
    return {
        path.stem: path for path in files if path.suffix in SUFFIXES and not path.name.endswith(".ai.yaml")
    }


class _Loader:
    def __init__(self, database: Database, models: Models, clock: Clock | None) -> None:
        self._database, self._clock = database, clock
        self._models = open_models(models, database)
        self._reading: list[Path] = []
        self._modules: dict[Path, ModuleType] = {}

    def load(self, name: str) -> Council:
        if name in self._database.routers.versions():
            return load_router(name, self._database).council(name, self._database, self._clock)
        if path := declared_councils(self._database).get(name):
            return self.read(path)
        raise UnknownCouncil(name, stored_councils(self._database))

    def read(self, path: Path) -> Council:
        if path.resolve() in map(Path.resolve, self._reading):
            raise InputError(f"{path} is a member of itself.")
        declared = read_declaration(path, CouncilDeclaration)
        self._reading.append(path)
        try:
            stages = [
                Stage(
                    s.name,
                    map(self._member, s.members),
                    self._decider(s),
                    exit_at=s.exit_at,
                    exit_on=s.exit_on,
                )
                for s in declared.stages
            ]
            return Council(
                path.stem,
                map(self._member, declared.members),
                self._decider(declared),
                stages=stages,
                home=self._database,
                clock=self._clock,
                **declared.model_dump(include={"description", "labels", "threshold", "inertia"}),
            )
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
        finally:
            self._reading.pop()

    def _member(self, declared: MemberDeclaration) -> Member:
        return Member(
            declared.name,
            self._source(declared),
            rules=[(rule.when, self._source(rule)) for rule in declared.rules],
            skills=list(map(self._source, declared.skills)),
            model=self._models,
            **declared.model_dump(include={"threshold", "weight", "timeout"}),
        )

    def _source(self, declared: VoteSource) -> Any:
        folder = self._reading[-1].parent
        if reference := declared.function or declared.agent:
            return self._imported(reference)
        if declared.prompt:
            from cogloop.skills.prompts import load_prompt

            return load_prompt(folder / declared.prompt, models=self._models, home=self._database)
        if name := declared.council:
            return self.read(folder / name) if name.endswith(SUFFIXES) else self.load(name)
        return declared.verdict and Vote(declared.verdict, declared.confidence, declared.reason)

    def _decider(self, panel: Panel) -> Decider:
        makers: dict[str, Callable[[], Decider]] = {
            "weighted": lambda: weighted,
            "majority": lambda: majority,
            "learned": Learned,
            "chair": lambda: Chair(self._models, panel.instructions),
            "synthesis": lambda: Synthesis(self._models, panel.instructions),
        }
        decider = makers[panel.decider]() if panel.decider in makers else self._imported(panel.decider)
        return Vetoes(panel.vetoes, decider) if panel.vetoes else decider

    def _imported(self, reference: str) -> Any:
        source, _, name = reference.rpartition(":")
        if not source:
            raise InputError(f"{reference!r} must have the form FILE.py:NAME or MODULE:NAME.")
        folder = self._reading[-1].parent
        key = (folder / source).resolve()
        if key not in self._modules:
            self._modules[key] = load_module(source, folder)
        if not hasattr(self._modules[key], name):
            raise InputError(f"{source} has no {name}.")
        return getattr(self._modules[key], name)
