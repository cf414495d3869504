"""Sandboxed Jinja, bounded in work and in size. What a template puts out is never read as a template."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from jinja2 import StrictUndefined, TemplateSyntaxError, Undefined, nodes, pass_context
from jinja2.parser import Parser
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer
from pydantic_core import to_jsonable_python

from cogloop import limits
from cogloop.models.media import Media, media_in, parts_of
from cogloop.skills.prompts.source import FilePlace, PromptError

Variables = Mapping[str, Any]
Formula = Callable[[Variables], Any]

_JAVASCRIPT = re.compile(r"===|!==|&&|\|\||=>|\bthis\.|\bfunction\b|\bawait\b|\btypeof\b|\+\+|`|![\w(]|\?.*:")
_PADDING = frozenset({"center", "ljust", "rjust", "zfill", "expandtabs", "to_bytes"})
_FUNCTIONS = {f.__name__: f for f in (abs, all, any, float, int, len, max, min, round, sorted, str, sum)}
_steps: ContextVar[int] = ContextVar("template_steps", default=0)


def as_text(value: Any) -> str:
    """How a value reads in a message: text as it is, nothing for None, and structures as JSON."""
    if isinstance(value, str | Undefined):
        return str(value)
    if value is None:
        return ""
    if isinstance(value, Media):
        return repr(value)
    if any(media_in(value)):  # as JSON, their bytes would be in the text
        if isinstance(value, list | tuple):
            return " ".join(map(as_text, value))
        return ", ".join(f"{name}: {as_text(part)}" for name, part in parts_of(value).items())
    plain = to_jsonable_python(value, fallback=str, bytes_mode="base64")
    return plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False)


def template(text: str, place: FilePlace) -> Formula:
    if not re.search(r"{[{%#]", text):
        return lambda variables: text
    with _syntax(place, text):
        compiled = _sandbox.from_string(_bounded(_sandbox.parse(text)))

    def render(variables: Variables) -> str:
        pieces, size = [], 0
        with _evaluation(place):
            for piece in compiled.generate(variables):
                pieces.append(piece)
                _check_size(size := size + len(piece))
        return "".join(pieces)

    return render


def expression(text: str, place: FilePlace) -> Formula:
    with _syntax(place, text):
        return _compiled(_parsed(text.strip().removeprefix("?=")), place)


def condition(text: str, place: FilePlace) -> Formula:
    """An expression in which an undefined name is false."""
    with _syntax(place, text):
        return _compiled(nodes.Not(nodes.Not(_parsed(text.strip().removeprefix("?=")))), place)


def formula(value: Any, place: FilePlace) -> Formula:
    """YAML data in which each string is a template, or an expression if it starts with `?=`."""
    if isinstance(value, str):
        return expression(value, place) if value.startswith("?=") else template(value, place)
    if isinstance(value, list):
        items = [formula(item, place) for item in value]
        return lambda variables: [item(variables) for item in items]
    if isinstance(value, dict):
        fields = {key: formula(item, place) for key, item in value.items()}
        return lambda variables: {key: field(variables) for key, field in fields.items()}
    return lambda variables: value


def arguments(text: str, place: FilePlace) -> tuple[tuple[Formula, ...], dict[str, Formula]]:
    """What stands between the brackets of a call. Quoted arguments are templates."""

    def argument(node: nodes.Expr) -> Formula:
        return formula(node.value, place) if isinstance(node, nodes.Const) else _compiled(node, place)

    with _syntax(place, text):
        call = _parsed(f"call({text})")
        if not isinstance(call, nodes.Call) or not isinstance(call.node, nodes.Name):
            raise place.error(f"the brackets in ({text}) do not match.")
        if call.dyn_args or call.dyn_kwargs:
            raise place.unsupported("Unpacking arguments with *")
        return tuple(map(argument, call.args)), {pair.key: argument(pair.value) for pair in call.kwargs}


def _parsed(text: str) -> nodes.Expr:
    parser = Parser(_sandbox, text, state="variable")
    node = parser.parse_expression()
    if not parser.stream.eos:
        parser.fail(f"unexpected {parser.stream.current.value!r}")
    return node


def _compiled(node: nodes.Expr, place: FilePlace) -> Formula:
    assignment = nodes.Assign(nodes.Name("result", "store"), node, lineno=1)
    compiled = _sandbox.from_string(_bounded(nodes.Template([assignment], lineno=1)))

    def evaluate(variables: Variables) -> Any:
        with _evaluation(place):
            value = vars(compiled.make_module(dict(variables)))["result"]
            return _defined(value)

    return evaluate


def _defined(value: Any) -> Any:
    if isinstance(value, Undefined):
        str(value)  # raises the error that names it
    return list(value) if isinstance(value, Iterator | range) else value


@contextmanager
def _syntax(place: FilePlace, text: str) -> Iterator[None]:
    try:
        yield
    except TemplateSyntaxError as error:
        place = place.below(min(error.lineno - 1, text.count("\n")))
        if script := _JAVASCRIPT.search(text.split("{{")[-1].split("}}")[0]):
            raise place.unsupported(
                f"JavaScript ({script[0]})", "Expressions are Jinja: ==, and, or, not."
            ) from None
        hint = (
            " A {% %} block cannot hold a [[slot]]; use $if or $for."
            if "end of template" in str(error)
            else ""
        )
        raise place.error(f"{(error.message or 'invalid template').rstrip('.')}.{hint}") from None
    except PromptError:
        raise
    except (RecursionError, SyntaxError, ValueError) as error:
        raise place.error(f"this template cannot be compiled ({error}).") from None


@contextmanager
def _evaluation(place: FilePlace) -> Iterator[None]:
    token = _steps.set(0)
    try:
        yield
    except PromptError:
        raise
    except Exception as error:  # a template can make any built-in operation fail
        raise place.error(f"{str(error).rstrip('.') or type(error).__name__}.") from error
    finally:
        _steps.reset(token)


def _step() -> None:
    _steps.set(_steps.get() + 1)
    if _steps.get() > limits.TEMPLATE_STEPS:
        raise OverflowError(f"the template takes more than {limits.TEMPLATE_STEPS:,} steps")


def _check_size(size: float) -> None:
    if size > limits.TEMPLATE_CHARACTERS:
        raise OverflowError(f"the template makes more than {limits.TEMPLATE_CHARACTERS:,} characters")


def _measured(value: Any) -> Any:
    if isinstance(value, str | list | tuple):
        _check_size(len(value))
    return value


def _check_widths(*values: Any) -> None:
    """Padding is allocated before it can be measured."""
    for value in values:
        widths = (
            re.findall(r"[%:][^\s%{}\d]{0,4}(?:\d{1,6}\.)?(\d{7,18})", value)
            if isinstance(value, str)
            else [value]
        )
        for width in widths:
            if isinstance(width, int | str):
                _check_size(int(width))


def _padding(apply: Callable[..., Any]) -> Callable[..., Any]:
    def checked(*args: Any, **kwargs: Any) -> Any:
        _check_widths(*args, *kwargs.values())
        return apply(*args, **kwargs)

    return checked


def _counted(items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        _step()
        yield item


class _Bounds(NodeTransformer):
    """Counts the turns of each loop, and measures each text that is built."""

    def generic_visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> nodes.Node:
        node = super().generic_visit(node)
        if isinstance(node, nodes.For):
            node.iter = nodes.Filter(node.iter, "_counted", [], [], None, None, lineno=node.lineno)
        elif isinstance(node, nodes.Concat | nodes.Filter):
            return nodes.Filter(node, "_measured", [], [], None, None, lineno=node.lineno)
        elif (
            isinstance(node, nodes.Call)
            and isinstance(node.node, nodes.Name)
            and node.node.name in _FUNCTIONS
        ):
            node.node.name = f"_{node.node.name}"  # so that `sum` and `max` stay free as names of variables
        return node


def _bounded(tree: nodes.Template) -> nodes.Template:
    _Bounds().visit(tree)
    tree.set_environment(_sandbox)
    return tree


class _Missing(StrictUndefined):
    """False in a test, and an error anywhere else, so that a misspelt name is never sent as empty text."""

    def __bool__(self) -> bool:  # type: ignore[override]
        return False


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset({"*", "**", "+", "%"})

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "*":
            for repeated, times in ((left, right), (right, left)):
                if isinstance(repeated, Sized) and isinstance(times, int):
                    _check_size(len(str(repeated)) * times)
        if operator == "%":
            _check_widths(left, *(right if isinstance(right, tuple) and "*" in str(left) else ()))
        if operator in ("*", "**") and isinstance(left, int) and isinstance(right, int):
            bits = left.bit_length() * right if operator == "**" else left.bit_length() + right.bit_length()
            if bits > 10_000:
                raise OverflowError("the number is too large")
        return _measured(super().call_binop(context, operator, left, right))

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        _step()
        return _measured(super().call(context, function, *args, **kwargs))

    def wrap_str_format(self, value: Any) -> Callable[..., str] | None:
        if (formatter := super().wrap_str_format(value)) is not None:
            _check_widths(value.__self__)
        return formatter

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        return not (callable(value) and attr in _PADDING) and super().is_safe_attribute(obj, attr, value)


def _to_json(value: Any, indent: int | None = None) -> str:
    plain = to_jsonable_python(_defined(value), fallback=str, bytes_mode="base64")
    return json.dumps(plain, ensure_ascii=False, indent=indent and min(indent, 8))


_sandbox = _Sandbox(
    undefined=_Missing,
    finalize=as_text,
    keep_trailing_newline=True,
    trim_blocks=True,
    lstrip_blocks=True,
    optimized=False,
)
_sandbox.filters.update(tojson=_to_json, _counted=_counted, _measured=_measured)
_sandbox.filters.update({name: _padding(_sandbox.filters[name]) for name in ("indent", "batch", "center")})
_sandbox.filters["format"] = pass_context(
    lambda context, text, *args, **kwargs: _sandbox.call_binop(context, "%", str(text), kwargs or args)
)
_sandbox.globals.update({f"_{name}": function for name, function in _FUNCTIONS.items()}, null=None)
_sandbox.tests.update({name.title(): _sandbox.tests[name] for name in ("none", "true", "false")})
del _sandbox.globals["lipsum"], _sandbox.filters["random"]
