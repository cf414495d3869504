"""What the scripts of one run share: models, skills, approval, the cache, and the bounds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, fields
from fnmatch import fnmatchcase
from itertools import count
from typing import Any

from cogloop import limits
from cogloop.errors import CogloopError, InputError
from cogloop.models.model import Model
from cogloop.models.specs import open_model
from cogloop.skills.caller import Caller, awaited, call_hook, pending
from cogloop.skills.evaluator import Clarification, Invoke
from cogloop.skills.prompts.recording import Recording, T
from cogloop.skills.prompts.script import Script, Scripts
from cogloop.skills.prompts.source import FilePlace
from cogloop.skills.setback import Setback
from cogloop.skills.signals import Declined
from cogloop.skills.skill import Context, Skill, skill
from cogloop.store.clock import Clock
from cogloop.store.database import Database


@dataclass(frozen=True)
class Allowance:
    """What holds for everything below a call, also through skills that are themselves prompts."""

    depth: int = 0
    permissions: tuple[tuple[str, ...], ...] = ()
    """One list of globs for each caller that gave one."""
    memoized: bool = True

    def permits(self, tool: str) -> bool:
        return all(any(fnmatchcase(tool, glob) for glob in globs) for globs in self.permissions)


allowance: ContextVar[Allowance] = ContextVar("prompt_allowance", default=Allowance())  # noqa: B039


@dataclass
class NestedContext(Context):
    """Carries the allowance to a skill, which may run on another thread."""

    allowance: Allowance = field(default_factory=Allowance)
    recording: Recording | None = None


@contextmanager
def narrowed(
    globs: Sequence[str] | None, *, deeper: int = 0, memoized: bool = True, context: Context | None = None
) -> Iterator[Allowance]:
    outer = context.allowance if isinstance(context, NestedContext) else allowance.get()
    permissions = outer.permissions if globs is None else (*outer.permissions, tuple(globs))
    token = allowance.set(Allowance(outer.depth + deeper, permissions, outer.memoized and memoized))
    try:
        yield allowance.get()
    finally:
        allowance.reset(token)


@dataclass(frozen=True)
class Setting:
    """What a prompt is loaded with."""

    scripts: Scripts
    wording: Callable[..., str]
    models: Sequence[Model] = ()
    skills: Mapping[str, Skill] = field(default_factory=dict)
    approve: Callable[[Any], bool | None] | None = None
    database: Database | None = None
    show: Callable[[str], object] = print
    caller: Caller = field(default_factory=lambda: Caller(Clock()))
    opened: dict[str, Model] = field(default_factory=dict)

    def resolve(self, name: str, script: Script, place: FilePlace) -> Script | Skill | None:
        """None stands for `file`, which reads a knowledge file."""
        target = self.scripts.find(name, script) or self.skills.get(name)
        if target is None and (function := script.functions.get(f"${name.removeprefix('$')}")):
            target = function if isinstance(function, Skill) else skill(function, name=name)
        if target is None and name != "file":
            raise place.error(
                f"{name} is not a prompt file beside this one, a skill that it was given, or an import."
            )
        if isinstance(target, Skill) and not callable(target.body):
            raise place.error(f"{name} is a recipe, which only an agent can run.")
        return target

    def reach(self, script: Script) -> set[Script | Skill]:
        """Every script and skill that a run can come to. Finding them checks every name."""
        found: set[Script | Skill] = {script}
        pending = [script]
        while pending:
            for name, place in (current := pending.pop()).references():
                target = self.resolve(name, current, place)
                if isinstance(target, Script) and target not in found:
                    pending.append(target)
                found |= {target} if target else set()
        return found

    def inner_skills(self, script: Script) -> dict[str, Skill]:
        """The skills that a run can come to. For a prompt among them, those that it can come to."""
        skills = [each for each in self.reach(script) if isinstance(each, Skill)]
        return {
            leaf.name: leaf for each in skills for leaf in (each.inner.values() if each.inner else [each])
        }

    def changes_world(self, target: Script | Skill) -> bool:
        reach = self.reach(target) if isinstance(target, Script) else {target}
        return any(isinstance(each, Skill) and each.effect for each in reach)


@dataclass
class Session:
    setting: Setting
    models: Sequence[Model]
    context: Context
    results: dict[Any, Any] = field(default_factory=dict)
    steps: Iterator[int] = field(default_factory=lambda: count(1))
    calls: Iterator[int] = field(default_factory=lambda: count(1))
    recording: Recording | None = None
    """Given when an agent makes the calls, each as a step of its run."""

    def once(self, source: str, get: Callable[[], T]) -> T:
        """Whatever comes from outside the script must come through here, so that it is not got twice."""
        return self.recording.once(source, get) if self.recording else get()

    def note(self, kind: str, /, **data: Any) -> None:
        if not self._is_replaying:
            self.context.note(kind, **data)

    def show(self, text: str) -> None:
        if not self._is_replaying:
            self.setting.show(text)

    @property
    def _is_replaying(self) -> bool:
        return self.recording is not None and self.recording.is_replaying

    def step(self, place: FilePlace) -> None:
        if next(self.steps) > limits.PROMPT_STEPS:
            raise place.error(f"the run takes more than {limits.PROMPT_STEPS:,} steps.")

    def models_for(self, spec: str | None) -> Sequence[Model]:
        if spec is None:
            return self.models
        known = {**self.setting.opened, **{model.name: model for model in self.models}}
        return [
            known.get(spec) or self.setting.opened.setdefault(spec, open_model(spec, self.setting.database))
        ]

    def use(self, skill: Skill, given: Mapping[str, Any]) -> Any:
        """Call a skill. Outside an agent, an effect runs only on a plain yes from the approval policy."""
        arguments = _checked(skill, given)
        key = self.context.key and f"{self.context.key}.{next(self.calls)}"
        outer = {each.name: getattr(self.context, each.name) for each in fields(self.context)}
        context = NestedContext(
            **{**outer, "key": key, "allowance": allowance.get(), "recording": self.recording}
        )
        call = Invoke(key, skill, arguments, None)
        if self.recording and not skill.inner:
            return self._have_made(call, given, context, self.recording)
        if skill.when and not call_hook(skill.when, call, context):
            raise Declined(f"The precondition of {skill.name} does not hold.")
        if skill.effect and not self.recording:
            approve = self.setting.approve
            if approve is None or awaited(approve(pending(call, context))) is not True:
                raise Declined(f"{skill.name} changes the world and was not approved, so it was not run.")
        self.note("tool", skill=skill.name, arguments=arguments, effect=skill.effect)
        ending = self.setting.caller(call, context)
        if isinstance(ending.problem, Clarification):
            raise Declined(f"{skill.name} needs to know: {ending.problem.question.text}")
        if isinstance(ending.problem, Setback):
            raise _error(skill, ending.problem)
        self.note("tool_result", skill=skill.name, result=ending.value)
        return ending.value

    def _have_made(
        self, call: Invoke, given: Mapping[str, Any], context: Context, recording: Recording
    ) -> Any:
        """The agent checks the `given` arguments and asks for approval. The prompt's own policy can only forbid."""
        skill, approve = call.skill, self.setting.approve
        if (
            skill.effect
            and approve
            and not recording.is_replaying
            and awaited(approve(pending(call, context))) is False
        ):
            raise Declined(f"{skill.name} changes the world and was not approved, so it was not run.")
        if isinstance(result := recording.step(skill.name, dict(given)), Setback):
            raise _error(skill, result)
        return result


def _error(skill: Skill, setback: Setback) -> Exception:
    if setback.cause in ("declined", "unmet"):
        return Declined(setback.reason)
    return CogloopError(f"{skill.name} failed: {setback.reason}")


def _checked(skill: Skill, given: Mapping[str, Any]) -> dict[str, Any]:
    for name in given.keys() - skill.parameters.keys():
        raise InputError(f"{skill.name} has no parameter {name!r}")
    arguments = {}
    for name, parameter in skill.parameters.items():
        if name in given:
            try:
                arguments[name] = parameter.check(given[name])
            except TypeError as error:
                raise InputError(f"{skill.name}, {name}: {error}") from None
        elif parameter.required:
            raise InputError(f"{skill.name} needs {name}")
    return arguments
