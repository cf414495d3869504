"""The built-in skills for arithmetic and date sums. An expression is parsed and walked, and never run as code."""

import ast
import decimal
import operator
from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal

from cogloop.language.wording import phrase
from cogloop.skills.signals import Declined, Reply
from cogloop.skills.skill import Context, skill
from cogloop.text.times import Length

DIGITS_SHOWN = 12
"""Of a result that is not exact."""
_EXACT = decimal.Context(
    prec=60, Emax=59, Emin=-999, traps=[decimal.Overflow, decimal.InvalidOperation, decimal.DivisionByZero]
)
_OPERATIONS: dict[type, Callable[..., Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: lambda a, b: (a % b + b) % b,
    ast.Pow: operator.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}


@skill(name="builtin.calculate")
def calculate(expression: str, context: Context) -> Reply:
    """Work out an expression of numbers, brackets and + - * / ^ mod."""
    source = expression.replace("^", "**").replace("mod", "%")
    with decimal.localcontext(_EXACT) as arithmetic:
        try:
            value = _value(ast.parse(source, mode="eval").body, source)
            if not value.is_finite():  # 0 ^ -1
                raise ArithmeticError
        except decimal.Overflow:
            raise Declined(phrase(context.language, "too large", digits=_EXACT.prec)) from None
        except (ArithmeticError, SyntaxError, RecursionError):
            raise Declined(phrase(context.language, "has no value", expression=expression)) from None
        is_exact = not arithmetic.flags[decimal.Inexact]
        arithmetic.prec = _EXACT.prec if is_exact else max(DIGITS_SHOWN, value.adjusted() + 3)
        return Reply(f"{expression} {'=' if is_exact else '≈'} {(value + 0).normalize():f}")


def _value(node: ast.expr, source: str) -> Decimal:
    match node:
        case ast.Constant(int() | float()):
            # As it is written, since 0.1 is no binary fraction.
            return Decimal(ast.get_source_segment(source, node) or "")
        case ast.BinOp(left, op, right) if type(op) in _OPERATIONS:
            return _OPERATIONS[type(op)](_value(left, source), _value(right, source))
        case ast.UnaryOp(op, operand) if type(op) in _OPERATIONS:
            return _OPERATIONS[type(op)](_value(operand, source))
    raise SyntaxError


@skill(name="builtin.date_sum")
def date_sum(start: date, length: Length, context: Context, sign: int = 1) -> Reply:
    """The day that lies a length of time after another, or before it if `sign` is -1."""
    try:
        day = length.after(datetime.combine(start, datetime.min.time()), sign).date()
    except (OverflowError, ValueError):
        raise Declined(phrase(context.language, "no such year")) from None
    return Reply(_named(day, context.language))


@skill(name="builtin.days_between")
def days_between(start: date, end: date, context: Context, unit: str = "days") -> Reply:
    """How many days, weeks or working days there are after one day, up to and including another."""
    first, last = sorted((start, end))
    weeks, days = divmod((last - first).days, 7)
    counts = {
        "days": 7 * weeks + days,
        "weeks": weeks,
        "working days": 5 * weeks + sum((first.weekday() + step) % 7 < 5 for step in range(1, days + 1)),
    }
    ends = {"start": _named(first, context.language), "end": _named(last, context.language)}
    return Reply(phrase(context.language, f"{unit} between", count=counts[unit], rest=days, **ends))


def _named(day: date, language: str) -> str:
    return phrase(
        language, "day and weekday", day=day, weekday=phrase(language, "weekdays").split()[day.weekday()]
    )


SKILLS = (calculate, date_sum, days_between)
