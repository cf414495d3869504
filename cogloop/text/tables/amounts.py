"""Numbers in cells, with the signs, marks, currencies and units that people write around them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from cogloop.text.tables.table import Remark, Table

Mark = Literal[".", ","]

_MISSING = frozenset(["", "-", "--", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none"])
_CODES = (
    "USD EUR GBP CNY JPY CHF CAD AUD NZD HKD SGD TWD KRW INR SEK NOK DKK PLN CZK HUF RUB BRL MXN ZAR TRY AED THB"
).split()
_CURRENCIES = {code.casefold(): code for code in _CODES} | {
    "$": "USD", "us$": "USD", "美元": "USD", "€": "EUR", "欧元": "EUR", "euro": "EUR", "£": "GBP", "英镑": "GBP",
    "¥": "CNY", "元": "CNY", "rmb": "CNY", "人民币": "CNY", "円": "JPY", "日元": "JPY", "hk$": "HKD", "港币": "HKD",
    "₹": "INR", "₩": "KRW", "₽": "RUB", "r$": "BRL", "a$": "AUD", "c$": "CAD", "s$": "SGD", "nt$": "TWD",
    "zł": "PLN", "kr": "kr",
}  # fmt: skip
_SCALES = {"k": 10**3, "千": 10**3, "万": 10**4, "million": 10**6, "亿": 10**8, "billion": 10**9}
_MONEY_SCALES = {"m": 10**6, "bn": 10**9}
_CURRENCY = "|".join(map(re.escape, sorted(_CURRENCIES, key=len, reverse=True)))
_AMOUNT = re.compile(
    rf"(?P<before>[-+( ]*(?P<currency>{_CURRENCY})?[-+( ]*)"
    r"(?P<digits>\d(?:[\d.,' ]*\d)?\.?|[.,]\d+)(?P<exponent>e[-+]?\d{1,2})?"
    r"(?P<after>[-) ]*(?P<scale>[千万亿]|(?:k|million|billion)\b)? ?"
    r"(?P<unit>[$€£¥₹₩₽%]|°?[^\W\d_]{1,8}(?:/[^\W\d_]{1,5})?\.?)?[-) ]*)",
    re.I,
)
_LONGEST = 48
_PLAIN_SIGNS = str.maketrans("−–’", "--'")
_NOTATIONS: dict[Mark, re.Pattern[str]] = {
    ".": re.compile(r"(\d*|[1-9]\d{0,2}([, ']\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?"),
    ",": re.compile(r"(\d*|[1-9]\d{0,2}([. ']\d{3})+)(,\d+)?"),
}
_NOT_AMOUNTS = re.compile(r"phone|tel\b|mobile|fax|\bip\b|version|电话|手机|版本", re.I)


class Amount(NamedTuple):
    value: Decimal
    """The value of "15%" is 15."""
    unit: str = ""
    """As written."""


def is_missing(cell: str) -> bool:
    """Whether a cell is empty, or says that there is no value."""
    return cell.casefold() in _MISSING


def read_amount(cell: str, mark: Mark = ".") -> Amount | None:
    """The number that is the whole cell. `mark` is the decimal mark of a number such as 1,250 that hides it."""
    parts = _parts(cell)
    if parts is None:
        return None
    value, unit = _unscaled(parts, mark), parts["unit"] or ""
    if parts["currency"] and unit.casefold() in _MONEY_SCALES:
        value *= _MONEY_SCALES[unit.casefold()]
    return Amount(value * _SCALES.get((parts["scale"] or "").casefold(), 1), parts["currency"] or unit)


def is_amount(cell: str) -> bool:
    return _parts(cell) is not None


def is_numeric(cells: Iterable[str]) -> bool:
    """Whether at least half of the cells that have a value are numbers."""
    filled = [is_amount(cell) for cell in cells if not is_missing(cell)]
    return any(filled) and 2 * sum(filled) >= len(filled)


def currency(unit: str) -> str | None:
    """The code of the currency that a sign or a name usually stands for."""
    return _CURRENCIES.get(unit.casefold())


def hides_mark(cell: str) -> bool:
    """Whether a number has two readings, as 1.250 has."""
    parts = _parts(cell)
    return parts is not None and re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", parts["digits"]) is not None


def shown_mark(cells: Iterable[str]) -> Mark | None:
    """The decimal mark that some of the cells show, if none shows the other."""
    fitting = (_marks(parts["digits"]) for parts in map(_parts, cells) if parts)
    shown = {marks[0] for marks in fitting if len(marks) == 1}
    return shown.pop() if len(shown) == 1 else None


def with_plain_numbers(table: Table, separator: str) -> Table:
    """Rewrite numbers such as 1.234,5 and (12) with a decimal point and a leading minus.

    A number that hides its decimal mark takes that of its column, or else of the table. If nothing shows the
    mark, the separator decides, and the table gets a remark where that is only a guess.
    """
    columns = [list(cells) for cells in zip(*table.rows, strict=True)]
    numeric = [
        at
        for at, cells in enumerate(columns)
        if is_numeric(cells) and not _NOT_AMOUNTS.search(table.columns[at])
    ]
    marks = {at: shown_mark(columns[at]) for at in numeric}
    shown = {mark for mark in marks.values() if mark}
    common = shown.pop() if len(shown) == 1 else None
    remarks = list(table.remarks)
    for at in numeric:
        cells, mark = columns[at], marks[at] or common
        hidden = [] if mark else [row for row, cell in enumerate(cells) if hides_mark(cell)]
        guess, sure = _likely_mark([cells[row] for row in hidden], separator)
        columns[at] = [_plain(cell, mark or guess) for cell in cells]
        if hidden and not sure and (amount := read_amount(cells[hidden[0]], guess)):
            value, reading = cells[hidden[0]], f"{amount.value.normalize():f}"
            line, name = table.line(hidden[0]), table.columns[at]
            remarks.append(
                Remark(line=line, cause="guessed_number", column=name, value=value, reading=reading)
            )
    return table.model_copy(update={"rows": tuple(zip(*columns, strict=True)), "remarks": tuple(remarks)})


def _likely_mark(hidden: Sequence[str], separator: str) -> tuple[Mark, bool]:
    """The decimal mark of numbers that all hide it, and whether that is safe to assume."""
    commas = all("," in cell for cell in hidden)
    money = any(currency(amount.unit) for amount in map(read_amount, hidden) if amount)
    if commas and money:
        return ".", True
    if separator == ";":  # spreadsheets use semicolons where the comma is the decimal mark
        return ",", False
    if commas:
        return ".", separator != "\t"
    return ".", not (money or all("," in cell or re.search(r"\.\d\d0", cell) for cell in hidden))


@lru_cache(maxsize=2**17)
def _short_parts(cell: str) -> re.Match[str] | None:
    if re.search(r"\d⁻?[⁰¹²³⁴-⁹]", cell):  # a power or a footnote's mark, which would become one more digit
        return None
    parts = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", cell).translate(_PLAIN_SIGNS))
    if parts is None or not _marks(parts["digits"]):
        return None
    signs = parts["before"] + parts["after"]
    return parts if signs.count("(") == signs.count(")") <= 1 and signs.count("-") <= 1 else None


def _parts(cell: str) -> re.Match[str] | None:
    return _short_parts(cell) if len(cell) <= _LONGEST else None


def _marks(digits: str) -> list[Mark]:
    return [mark for mark, notation in _NOTATIONS.items() if notation.fullmatch(digits)]


def _unscaled(parts: re.Match[str], mark: Mark) -> Decimal:
    marks = _marks(parts["digits"])
    decimal = mark if mark in marks else marks[0]
    value = Decimal(re.sub(rf"[^\d{decimal}]", "", parts["digits"]).replace(",", "."))
    if parts["exponent"]:
        value = value.scaleb(int(parts["exponent"][1:])).normalize()
    return -value if re.search("[-(]", parts["before"] + parts["after"]) else value


def _plain(cell: str, mark: Mark) -> str:
    """A cell that is already plain stays as it was typed, with its leading zeros and thousands commas."""
    parts = _parts(cell)
    if parts is None:
        return cell
    digits, value = parts["digits"], _unscaled(parts, mark)
    pointed = "." in _marks(digits) and value == _unscaled(parts, ".") and not re.search("[ ']", digits)
    if pointed and not parts["exponent"] and not re.search("[-)]", parts["after"]):
        return parts[0]
    before, after = (re.sub("[-+()]", "", parts[side]) for side in ("before", "after"))
    return f"{'-' if value < 0 else ''}{before.lstrip()}{abs(value):f}{after.rstrip()}"
