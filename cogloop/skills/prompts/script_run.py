"""One run of one script: its steps in order, with the answers and the calls that they ask for."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import copy_context
from copy import copy, deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

from cogloop import limits
from cogloop.errors import CogloopError, InputError
from cogloop.models.chat import BadAnswer, Message
from cogloop.models.media import media_in
from cogloop.skills.caller import awaited, explain
from cogloop.skills.prompts.dialogue import RoleCue, ScriptDialogue, SpokenLine
from cogloop.skills.prompts.recording import Recording
from cogloop.skills.prompts.script import DIRECTIVES, Script
from cogloop.skills.prompts.session import Session, allowance, narrowed
from cogloop.skills.prompts.shapes import Shape
from cogloop.skills.prompts.signature import arguments_schema, granted
from cogloop.skills.prompts.source import FilePlace, PromptError
from cogloop.skills.prompts.steps import (
    AnswerSlot,
    Block,
    CallStep,
    For,
    IfStep,
    Match,
    Say,
    ScriptStep,
    Separator,
    While,
)
from cogloop.skills.prompts.templates import as_text
from cogloop.skills.prompts.turn import ModelTurn, PromptTool
from cogloop.skills.prompts.variables import ScriptReturned, ScriptVariables
from cogloop.skills.signals import Declined, Unclear
from cogloop.skills.skill import Skill

_PARALLEL_CASES = 8


class ScriptRun(ScriptVariables):
    def __init__(
        self,
        session: Session,
        script: Script,
        inputs: Mapping[str, Any],
        schema: Mapping[str, Any] | None = None,
        check: Callable[[Any], object] | None = None,
        cue: RoleCue | None = None,
    ) -> None:
        self.permissions = granted(inputs)
        super().__init__(session, script, inputs)
        self.settings, self.check = script.settings, check
        self.schema = self.settings.output if schema is None else schema
        self.dialogue = ScriptDialogue()
        self.cue = cue
        self.closing = script.closing_slots()
        self.unanswered: SpokenLine | None = None
        self.shaped: list[Any] = []
        """Answers that already went through the output's shape and the check."""

    def run(self) -> Any:
        own = self.settings.permissions.ai.call
        with narrowed(self.permissions), narrowed(own, deeper=1, memoized=self.settings.memoized) as now:
            if now.depth > limits.PROMPT_CALL_DEPTH:
                raise self.script.place.error(f"calls are nested more than {limits.PROMPT_CALL_DEPTH} deep.")
            try:
                self._block(self.script.steps)
                if self.unanswered or (self.cue and self.script.only_talks()):
                    self._reply(AnswerSlot(self.script.place), closing=True)
            except ScriptReturned:
                pass
            return self.result(self._content())

    def result(self, value: Any) -> Any:
        if any(value is answer for answer in self.shaped):
            return value
        shape = self._shape(self.settings.parameters.response_format, closing=True)
        try:
            value = shape.settle(value) if shape else value
            if self.check:
                self.check(value)
        except InputError:
            raise
        except ValueError as fault:
            if self.settings.force_json or not isinstance(value, str):
                raise BadAnswer(
                    f"The result of {self.script.name} is not valid: {fault}.", as_text(value)
                ) from None
        return value

    def _block(self, steps: Block) -> None:
        for step in steps:
            self.session.step(step.place)
            self._step(step)

    def _step(self, step: ScriptStep) -> None:
        match step:
            case Say():
                self._say(step)
            case AnswerSlot():
                self._reply(step, step in self.closing)
            case CallStep():
                content = self._content() if step.chained else None
                self.unanswered = None if step.chained else self.unanswered
                value = self._call(step, content)
                self.last = self.last if step.name in ("$set", "$print") else value
            case Separator():
                if self.unanswered and self.dialogue.opening is not None:
                    self._reply(AnswerSlot(step.place), closing=False)
                self.dialogue.restart()
            case IfStep():
                self._block(step.then if step.test(self._scope()) else step.otherwise)
            case For():
                for bindings in step.turns(self._scope()):
                    with self._binding(bindings):
                        self._block(step.body)
            case While():
                self._while(step)
            case Match():
                self._match(step)

    def _while(self, step: While) -> None:
        turns = 0
        while step.test(self._scope()):
            if (turns := turns + 1) > limits.PROMPT_LOOP_TURNS:
                raise step.place.error(f"$while has not ended after {limits.PROMPT_LOOP_TURNS:,} turns.")
            self._block(step.body)

    def _match(self, step: Match) -> None:
        subject = self._content() if step.subject is None else step.subject(self._scope())
        tried = ((pattern(subject, self._scope()), block) for pattern, block in step.cases)
        matching = ((bindings, block) for bindings, block in tried if bindings is not None)
        chosen = list(matching) if step.all_matches else [case for case in [next(matching, None)] if case]
        cases = chosen or [({}, step.otherwise)]
        results = self._together(cases) if step.parallel else [self._case(*case) for case in cases]
        if step.all_matches and (chosen or step.otherwise):
            self.last = [result.text if isinstance(result, SpokenLine) else result for result in results]

    def _case(self, bindings: Mapping[str, Any], block: Block) -> Any:
        with self._binding(bindings):
            self._block(block)
        return self.last

    def _together(self, cases: Sequence[tuple[Mapping[str, Any], Block]]) -> list[Any]:
        """Each case runs on its own copy. What they changed is then taken over in the order written."""
        forks = [copy(self) for _ in cases]
        for fork in forks:
            fork.variables, fork.dialogue = dict(self.variables), self.dialogue.fork()
        with ThreadPoolExecutor(_PARALLEL_CASES) as pool:
            running = [
                pool.submit(copy_context().run, partial(fork._case, *case))
                for fork, case in zip(forks, cases, strict=True)
            ]
        before, known = dict(self.variables), len(self.dialogue.lines)
        for fork, future in zip(forks, running, strict=True):
            self.variables |= {
                k: v for k, v in fork.variables.items() if k not in before or v is not before[k]
            }
            self.dialogue.lines += fork.dialogue.lines[known:]
            self.last, self.unanswered = fork.last, fork.unanswered
            future.result()
        return [future.result() for future in running]

    def _say(self, say: Say) -> None:
        previous = self.dialogue.lines[-1].audience if self.dialogue.lines else None
        audience = frozenset({say.speaker, *say.addressed}) if say.private else None
        if audience is None and say.speaker in self.settings.roles and say.speaker in (previous or ()):
            audience = previous  # a role that was spoken to in private goes on in private
        line = SpokenLine(say.speaker, [], audience)
        self.dialogue.lines.append(line)
        result: Any = line
        for part in say.parts:
            if isinstance(part, AnswerSlot):
                text, value = self._speak(say.speaker, part, part in self.closing)
                line.pieces, line.sent = [line.text + text], None
                result = value if len(say.parts) == 1 or any(value is s for s in self.shaped) else line
            elif isinstance(part, CallStep):
                line.pieces.append(as_text(self._call(part, None)))
            elif self.settings.format_string_strategy == "Deferred":
                line.pieces.append(partial(self._fill, part, self.looping))
            else:
                line.pieces.append(part(self._scope()))
        self.last = result
        self.unanswered = (
            line if say.speaker == "user" else self.unanswered if say.speaker == "system" else None
        )
        for role in say.addressed:
            text, self.last = self._speak(role, AnswerSlot(say.place, role), closing=False)
            self.dialogue.lines.append(SpokenLine(role, [text], audience))
            self.unanswered = None

    def _reply(self, slot: AnswerSlot, closing: bool) -> None:
        text, self.last = self._speak("assistant", slot, closing)
        self.dialogue.lines.append(SpokenLine("assistant", [text]))
        self.unanswered = None

    def _speak(self, speaker: str, slot: AnswerSlot, closing: bool) -> tuple[str, Any]:
        """What the model writes in a slot, as text and as a value."""
        text, value = (
            self._as_role(speaker, slot) if speaker in self.settings.roles else self.ask(slot, closing)
        )
        self.variables[slot.name] = value
        return text, value

    def _as_role(self, role: str, slot: AnswerSlot) -> tuple[str, Any]:
        place = self.script.lines["roles"]
        script = self.session.setting.resolve(self.settings.roles[role], self.script, place)
        if not isinstance(script, Script):
            raise place.error(f"the role {role} must be a prompt file.")
        heard = self.dialogue.seen_by(role)
        said = [line.text for line in self.dialogue.lines if line.text and role in (line.audience or {role})]
        cue = RoleCue(heard, slot.choices, self._evaluated(slot.parameters))
        value = ScriptRun(self.session, script, {"content": said[-1] if said else ""}, cue=cue).run()
        return as_text(value), value

    def ask(self, slot: AnswerSlot, closing: bool) -> tuple[str, Any]:
        cue = self.cue if closing and self.cue else RoleCue()
        choices, own = cue.choices or slot.choices, {**self._evaluated(slot.parameters), **cue.parameters}
        parameters = self.settings.parameters.updated(own, slot.place)
        asked_for = parameters.response_format if closing or "response_format" in own else None
        shape = None if choices else self._shape(asked_for, closing)
        messages = self.messages()
        if not messages:
            raise slot.place.error("there is no message for the model to answer.")
        options = {**parameters.sampling(), "cache": allowance.get().memoized}
        with _located(slot.place):
            models = self.session.models_for(parameters.model)
        turn = ModelTurn(
            messages, models, options, self.session.note, self.session.setting.wording, self.session.once
        )
        check = self.check if closing and not choices else None
        try:
            answer = turn.answer(self._tools(), self.settings.should_think, choices, shape, check)
            text, value = answer.text, answer.value
        except BadAnswer as error:
            if self.settings.force_json or shape is None:
                raise
            text = value = error.text
        if closing and (shape or check):
            self.shaped.append(value)
        return value if choices else text, value

    def messages(self) -> list[Message]:
        """A message holds each image and sound whose label a template has put into its text."""
        labelled = {repr(each): each for each in media_in(self.variables)}
        own = [
            replace(
                message, media=tuple(each for label, each in labelled.items() if label in message.content)
            )
            for message in self.dialogue.seen_by("assistant")
        ]
        return self.cue.joined(own, quoted="content" in self.script.words) if self.cue else own

    def _shape(self, response_format: Any, closing: bool) -> Shape | None:
        schema = self.schema if closing else None
        plain = schema is None or schema.get("type") == "string"
        notation = response_format.type if response_format else "text" if plain else "json"
        return None if schema is None and notation == "text" else Shape(schema or {}, notation)

    def _tools(self) -> list[PromptTool]:
        tools = []
        for name in filter(allowance.get().permits, self.settings.tools):
            target = self.session.setting.resolve(name, self.script, self.script.lines["tools"])
            if target is not None:
                description = target.description if isinstance(target, Skill) else target.settings.description
                tools.append(
                    PromptTool(name, description, arguments_schema(target), partial(self._use, target))
                )
        return tools

    def _use(self, target: Script | Skill, arguments: Mapping[str, Any]) -> Any:
        """The model hears of a tool's failure. That of an effect goes to the caller, who must know."""
        recording = self.session.recording or Recording(())
        chosen_above, recording.choosing = recording.choosing, True
        try:
            return self._invoke(target, dict(arguments))
        except Exception as error:
            if isinstance(error, PromptError) or self.session.setting.changes_world(target):
                raise
            return f"It failed: {error}"
        finally:
            recording.choosing = chosen_above

    def _call(self, call: CallStep, content: Any) -> Any:
        positional = [formula(self._scope()) for formula in call.positional]
        if call.name == "$set":
            return self._set(call, positional)
        named = self._evaluated(call.named)
        if call.name in DIRECTIVES:
            return self._direct(call, positional, named)
        with _located(call.place):
            if self.script.is_plain_function(call.name):
                return self._apply(call, [content, *positional] if call.chained else positional, named)
            target = self.session.setting.resolve(call.name, self.script, call.place)
            if target is None:
                return self._file(next(iter([*positional, *named.values()]), content))
            names = list(target.parameters) if isinstance(target, Skill) else target.positions()
            if len(positional) > len(names):
                raise InputError(f"{call.name} takes {len(names)} arguments, not {len(positional)}")
            arguments = {**dict(zip(names, positional, strict=False)), **named}
            if call.chained:
                free = [name for name in names if name not in arguments]
                if isinstance(target, Script) or "content" in names:
                    arguments.setdefault("content", content)
                elif free and content is not None:
                    arguments[free[0]] = content
            return self._invoke(target, arguments)

    def _apply(self, call: CallStep, positional: list[Any], named: dict[str, Any]) -> Any:
        try:
            function = self.script.functions[call.name]
            return self.session.once(call.name, lambda: awaited(function(*positional, **named)))
        except (CogloopError, Declined, Unclear):
            raise
        except Exception as error:
            raise CogloopError(f"{call.place}: {call.name} failed with {explain(error)}") from error

    def _invoke(self, target: Script | Skill, arguments: dict[str, Any]) -> Any:
        with narrowed(None, memoized=arguments.pop("memoized", True) is not False) as now:
            if isinstance(target, Skill):
                return self.session.use(target, arguments)
            key = (target, as_text(dict(sorted(arguments.items()))), now.permissions)
            keeps = (
                now.memoized and target.settings.memoized and not self.session.setting.changes_world(target)
            )
            if keeps and key in self.session.results:
                return deepcopy(self.session.results[key])
            result = ScriptRun(self.session, target, arguments).run()
            if keeps:
                self.session.results[key] = result
            return result


@contextmanager
def _located(place: FilePlace) -> Iterator[None]:
    try:
        yield
    except PromptError:
        raise
    except InputError as error:
        raise place.error(f"{str(error).rstrip('.')}.") from error
