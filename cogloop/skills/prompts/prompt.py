"""A loaded prompt file, as a Python callable and as a skill."""

import logging
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Unpack

from cogloop.errors import InputError
from cogloop.models.chat import Message
from cogloop.models.model import Model
from cogloop.models.specs import open_models
from cogloop.skills.library import Library
from cogloop.skills.prompts.package import open_package
from cogloop.skills.prompts.recording import Recording
from cogloop.skills.prompts.script import Script, Scripts
from cogloop.skills.prompts.script_run import ScriptRun
from cogloop.skills.prompts.session import NestedContext, Session, Setting, narrowed
from cogloop.skills.prompts.signature import parameters
from cogloop.skills.prompts.steps import AnswerSlot
from cogloop.skills.schemas import annotation_of
from cogloop.skills.skill import Context, Options, Skill
from cogloop.store.address import HomeAddress
from cogloop.store.database import Database

log = logging.getLogger(__name__)

Models = str | Model | Iterable[str | Model]


class Prompt:
    def __init__(self, script: Script, setting: Setting) -> None:
        self._script, self._setting = script, setting
        setting.reach(script)
        self.name = script.name
        self.description = script.settings.description
        self.parameters = script.settings.parameters.sampling()

    def __repr__(self) -> str:
        return f"<prompt {self.name}({', '.join(parameters(self._script))})>"

    def __call__(self, /, *positional: Any, **named: Any) -> Any:
        return self.run(self.bind(*positional, **named))

    def bind(self, /, *positional: Any, **named: Any) -> dict[str, Any]:
        """Arguments as inputs. A name that the file does not know is taken for a slip."""
        names = self._script.positions()
        if len(positional) > len(names) or named.keys() & set(names[: len(positional)]):
            raise InputError(f"{self.name} takes each of these once: {', '.join(names)}.")
        for name in named.keys() - {*names, "permissions"} - self._script.words:
            raise InputError(f"{self.name} has no input {name!r}. It takes: {', '.join(names)}.")
        return {**dict(zip(names, positional, strict=False)), **named}

    def run(
        self,
        inputs: Mapping[str, Any] | None = None,
        *,
        model: Models | None = None,
        schema: Mapping[str, Any] | None = None,
        check: Callable[[Any], object] | None = None,
        context: Context | None = None,
        permissions: Iterable[str] | None = None,
    ) -> Any:
        """The text of the result or, with a `schema` or the file's `output`, the validated object.

        A ValueError from `check(result)` goes back to the model, which tries again. `permissions` are
        globs that narrow the tools. Model calls, thoughts and tool calls go to `context.note`.
        """
        models = self._setting.models if model is None else open_models(model, self._setting.database)
        session = Session(self._setting, models, context or Context(), recording=_recording(context))
        globs = [permissions] if isinstance(permissions, str) else permissions
        with narrowed(None if globs is None else list(globs), context=context):
            return ScriptRun(session, self._script, inputs or {}, schema, check).run()

    def messages(self, inputs: Mapping[str, Any] | None = None) -> list[Message]:
        """The filled messages up to the first slot, with no model called."""
        rehearsal = _Rehearsal(Session(self._setting, (), Context()), self._script, inputs or {})
        with suppress(_Reached):
            rehearsal.run()
        return rehearsal.messages()

    def as_skill(self, **options: Unpack[Options]) -> Skill:
        """It counts as an effect if it can reach one. The agent makes each call inside it, as a step."""

        def body(_context: Context | None = None, **inputs: Any) -> Any:
            return self.run(inputs, context=_context)

        settings = self._script.settings
        typed = settings.output is not None and settings.force_json
        name = re.sub(r"\W", "_", self.name)
        fields: dict[str, Any] = {
            "name": name,
            "description": self.description,
            "origin": "prompt",
            "cost": 10.0,
        }
        fields |= {
            **options,
            # One that is declared an effect acts in ways of its own, and is approved and run as a whole.
            "inner": {} if options.get("effect") else self._setting.inner_skills(self._script),
            "effect": self._setting.changes_world(self._script) or options.get("effect", False),
        }
        return Skill(
            body=body,
            parameters=parameters(self._script),
            returns=annotation_of(settings.output) if typed else str if self._script.gives_text() else Any,
            context_parameter="_context",
            **fields,
        )


def _recording(context: Context | None) -> Recording | None:
    if isinstance(context, NestedContext):
        return context.recording
    return None if context is None or context.past is None else Recording(context.past)


class _Reached(Exception):
    pass


class _Rehearsal(ScriptRun):
    def ask(self, slot: AnswerSlot, closing: bool) -> tuple[str, Any]:
        raise _Reached

    def result(self, value: Any) -> Any:
        return value


def load_prompt(
    path: str | Path,
    *,
    models: Models = (),
    skills: Iterable[Any] = (),
    approve: Callable[[Any], bool | None] | None = None,
    home: str | HomeAddress | Database | None = None,
    key: str | None = None,
    show: Callable[[str], object] = print,
) -> Prompt:
    """Load a file, a package folder or a zip, and check everything that it refers to.

    Python files under `import:` are run. `home` keeps the cache of completions, and `show` gets `$print`.
    """
    package, entry = open_package(Path(path).expanduser(), key)
    scripts = Scripts(package)
    database = home if home is None or isinstance(home, Database) else Database(home)
    given = skills.values() if isinstance(skills, Mapping) else skills
    setting = Setting(
        scripts,
        _wording(database.home if database else None),
        open_models(models, database),
        Library(given),
        approve,
        database,
        show,
    )
    return Prompt(scripts.load(entry), setting)


def own_prompt(path: Path, home: Path | None = None) -> Prompt:
    """One of cogloop's own prompts, or the user's file of that name in `<home>/prompts`."""
    override = None if home is None else Path(home) / "prompts" / path.name
    package, entry = open_package(override if override and override.is_file() else path)
    scripts = Scripts(package)
    return Prompt(
        scripts.load(entry), Setting(scripts, _wording(home), show=lambda text: log.warning("%s", text))
    )


def _wording(home: Path | None) -> Callable[..., str]:
    @cache
    def instructions() -> Prompt:
        return own_prompt(Path(__file__).with_name("instructions.ai.yaml"), home)

    return lambda step, **values: str(instructions().run({"step": step, **values})).strip()
