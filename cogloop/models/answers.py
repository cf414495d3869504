"""Getting the answer out of what models really write: reasoning, fences, chatter and echoed schemas."""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, get_origin

from pydantic import PydanticUserError, TypeAdapter, ValidationError

from cogloop.errors import InputError
from cogloop.models.calls import CALL_END, before_calls
from cogloop.models.chat import OnText

_OPENING = re.compile(r"\s*<(think|thinking|reasoning)>", re.IGNORECASE)
_CLOSING = re.compile(r"</(?:think|thinking|reasoning)>", re.IGNORECASE)
_FENCE = re.compile(r"```(?:[\w-]*[ \t]*\n)?(.*?)(?:```|\Z)", re.DOTALL)
_JSON_STARTS_TRIED = 200


def split_reasoning(text: str) -> tuple[str, str]:
    """The reasoning and the answer. Some chat templates open the tag themselves, so only its end is seen."""
    opening, closing = _OPENING.match(text), _CLOSING.search(text)
    start = opening.end() if opening else 0
    if closing is None:
        return (text[start:].strip(), "") if opening else ("", text.strip())
    in_call = before_calls(text) < closing.start() and text.rstrip().endswith(CALL_END)
    if not opening and (in_call or _is_json(text)):  # the tag is inside a string
        return "", text.strip()
    before, after = text[start : closing.start()].strip(), text[closing.end() :].strip()
    return (before, after) if opening or after else ("", before)


class AnswerStream:
    """Passes streamed text on, without the reasoning that opens it, and without calls written as text."""

    def __init__(self, on_text: OnText, may_call: bool = False) -> None:
        self._on_text = on_text
        self._may_call = may_call
        self._held = ""
        self.shown = ""

    def __call__(self, piece: str) -> None:
        self._held += piece
        if not self.shown and not self._answer_has_begun():
            return
        end = before_calls(self._held) if self._may_call else len(self._held)
        ready = self._held[:end].rstrip()  # space is passed on with the next word, if one comes
        if ready:
            self._held = self._held[len(ready) :]
            self.shown += ready
            self._on_text(ready)

    def _answer_has_begun(self) -> bool:
        """Drop the reasoning from what is held, once it is complete."""
        self._held = self._held.lstrip()
        if _OPENING.match(self._held):
            closing = _CLOSING.search(self._held)
            if closing is None:
                return False
            self._held = self._held[closing.end() :].lstrip()
        if re.fullmatch(r"<\w{0,9}", self._held):  # it may yet become the opening tag
            return False
        return not (self._may_call and self._held.startswith("{"))  # the whole answer may be a call

    def finish(self, answer: str) -> None:
        """Pass on what is left of the answer."""
        if answer.startswith(self.shown) and (rest := answer[len(self.shown) :]):
            self.shown = answer
            self._on_text(rest)


def unfenced(text: str) -> str:
    fence = _FENCE.search(text)
    return (fence[1] if fence else text).strip()


def read_choice(text: str, choices: Sequence[str]) -> str:
    """The choice that the text is, or opens with when it names no other."""
    if text in choices:
        return text
    bare = unfenced(text).strip("\"'`*.!。 \n").casefold()
    for choice in choices:
        if choice.strip().casefold() in (text.casefold(), bare):
            return choice
    named = [c for c in choices if re.search(rf"(?<![a-z0-9]){re.escape(c.casefold())}(?![a-z0-9])", bare)]
    if len(named) == 1 and bare.startswith(named[0].casefold()):
        return named[0]
    raise ValueError(f"it must be exactly one of: {', '.join(choices)}")


def read_schema(given: Any) -> tuple[Mapping[str, Any] | None, Callable[[Any], Any] | None]:
    """The JSON Schema that a caller gave, and, if it was given as a type, what makes a value of that type."""
    if given is None:
        return None, None
    if isinstance(given, Mapping):
        check_schema(given)
        return dict(given), None
    if not isinstance(given, type) and get_origin(given) is None:
        raise InputError(f"A schema is a JSON Schema as a dict, or a type, not {given!r:.80}.")
    try:
        adapter = TypeAdapter(given)
        schema = adapter.json_schema()
    except PydanticUserError:
        raise InputError(f"{given!r} has no JSON Schema.") from None

    def build(value: Any) -> Any:
        try:
            return adapter.validate_json(json.dumps(value))
        except ValidationError as error:
            fault = error.errors()[0]
            raise ValueError(f"{'.'.join(map(str, fault['loc'])) or 'it'}: {fault['msg']}") from None

    return schema, build


def check_schema(schema: Mapping[str, Any]) -> None:
    try:
        written = json.dumps(dict(schema))
    except (TypeError, ValueError) as error:
        raise InputError(f"That is not a valid JSON Schema: {error}.") from None
    _check_written_schema(written)


@lru_cache(maxsize=256)
def _check_written_schema(written: str) -> None:
    from jsonschema import Draft202012Validator, SchemaError

    try:
        Draft202012Validator.check_schema(json.loads(written))
    except SchemaError as error:
        raise InputError(f"That is not a valid JSON Schema: {error.message}.") from None


def conform(value: Any, schema: Mapping[str, Any]) -> Any:
    """The value if it meets the schema, or else a ValueError that says where it does not."""
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match
    from referencing import Registry
    from referencing.exceptions import Unresolvable

    try:
        # An empty registry, or a remote $ref would be fetched.
        fault = best_match(Draft202012Validator(dict(schema), registry=Registry()).iter_errors(value))
    except Unresolvable as error:
        raise InputError(f"The schema refers to something outside itself: {error}.") from None
    if fault is not None:
        where = ".".join(map(str, fault.absolute_path))
        raise ValueError(f"{where}: {fault.message[:200]}" if where else fault.message[:200])
    return value


def read_json(text: str, schema: Mapping[str, Any]) -> Any:
    """The first JSON value in the text that meets the schema."""
    faults = []
    for value in _json_values(text):
        try:
            return conform(_without_echo(value, schema), schema)
        except InputError:
            raise
        except ValueError as fault:
            faults.append(fault)
    raise faults[0] if faults else ValueError("it is not valid JSON")


def _without_echo(value: Any, schema: Mapping[str, Any]) -> Any:
    """A model may repeat the schema, bare or with its values written under `properties`."""
    declared = schema.get("properties", {})
    if not isinstance(value, dict) or "properties" in declared or not declared:
        return value
    inner = value.get("properties")
    if not isinstance(inner, dict) or set(value) & set(declared) - {"type", "title", "description"}:
        return value
    if any(isinstance(item, dict) and {"type", "enum", "$ref"} & set(item) for item in inner.values()):
        raise ValueError("it repeats the schema instead of giving values that meet it")
    return inner


def _json_values(text: str) -> Iterator[Any]:
    for whole in (text, unfenced(text)):
        if _is_json(whole):
            yield _DECODER.decode(whole)
            return
    end = 0
    for start in list(re.finditer(r"[{\[]", text))[:_JSON_STARTS_TRIED]:
        if start.start() >= end:
            try:
                value, end = _DECODER.raw_decode(text, start.start())
            except json.JSONDecodeError as error:
                end = error.pos  # what lies inside a broken value is not the answer
            except (ValueError, RecursionError):
                return
            else:
                yield value


def _is_json(text: str) -> bool:
    try:
        _DECODER.decode(text)
    except (ValueError, RecursionError):
        return False
    return True


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")


_DECODER = json.JSONDecoder(strict=False, parse_constant=_refuse_constant)
