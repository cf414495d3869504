from datetime import date
from decimal import Decimal

import pytest

from cogloop import limits
from cogloop.text.tables.amounts import read_amount, with_plain_numbers
from cogloop.text.tables.dates import read_days
from cogloop.text.tables.grid import cut_text, grid_of
from cogloop.text.tables.layout import find_table


def table(text):
    grid = cut_text(text)
    return with_plain_numbers(find_table(grid, "t"), grid.separator)


@pytest.mark.parametrize(
    ("cell", "value", "unit"),
    [
        ("-$30.00", "-30", "$"),
        ("$-30", "-30", "$"),
        ("($1,030.00)", "-1030", "$"),
        ("$ (30)", "-30", "$"),
        ("430.00-", "-430", ""),
        ("−4", "-4", ""),
        (".50", "0.5", ""),
        ("1.234,5 €", "1234.5", "€"),
        ("CHF 1'200.50", "1200.5", "CHF"),
        ("12,34,567", "1234567", ""),
        ("3.5万元", "35000", "元"),
        ("$1.2m", "1200000", "$"),
        ("12 kg", "12", "kg"),
        ("15%", "15", "%"),
    ],
)
def test_amounts(cell, value, unit):
    assert read_amount(cell) == (Decimal(value), unit)


@pytest.mark.parametrize("cell", ["", "about 50", "#REF!", "10-20", "1.2.3", "(5", "1:30", "inf", "12 34"])
def test_what_is_no_amount(cell):
    assert read_amount(cell) is None


@pytest.mark.parametrize(
    "cell",
    ["2031-3-14", "14/03/2031", "3/14/31", "14.03.2031", "14-Mar-31", "Fri, March 14th, 2031", "2031年3月14日",
     "2031-03-14T09:00:00Z", "3/14/2031 2:30 PM", "14. März 2031", "20310314", "47921"],
)  # fmt: skip
def test_dates(cell):
    assert read_days(cell, headed=True) == ((date(2031, 3, 14), date(2031, 3, 15)),)


def test_a_long_cell_costs_no_rows():
    assert [row[2] for row in table(f"item,note,cost\na,{'x' * 140_000},1\nb,,2").rows] == ["1", "2"]


def test_stray_quotes_cost_no_rows_and_lines_are_those_of_the_file():
    read = table('item,cost\n"nails,1\n\n"two\nlines",2\n"saw,3\n5" bolt,4')
    assert read.rows == (("nails", "1"), ("two lines", "2"), ("saw", "3"), ('5" bolt', "4"))
    assert read.lines == (2, 4, 6, 7)


def test_decimal_commas_and_titles_do_not_make_the_comma_the_separator():
    assert table("Costs, May\nBy Ana, Ben\nitem;cost\na;1,5\nb;2,5").rows == (("a", "1.5"), ("b", "2.5"))


def test_titles_units_notes_and_totals_are_no_rows():
    read = table(
        "Exported:,today\nStore 2031\nitem,kind,mass\n,,(kg)\nTotal,,10\na,x,1\nb,x,2\nx subtotal,,3\n"
        "c,y,3\nd,y,4\n,,7\nAverage,,2.5\nWeighed by hand"
    )
    assert [row[0] for row in read.rows] == ["a", "b", "c", "d"]
    assert (read.units, read.remarks) == (("", "", "kg"), ())


@pytest.mark.parametrize(
    "text",
    ["firm,item,cost\nA,oil,1\nB,oil,2\nTotal,oil,9", "firm,cost\nA,1\nTotal,9\nB,2", "A,1\nB,2\nC,9",
     "firm,cost\nA,1\nB,2\n,9", "grade,pupils\ngood,1\npoor,2\naverage,9"],
)  # fmt: skip
def test_rows_that_only_look_like_a_total_or_a_header_are_data(text):
    assert sorted(row[-1] for row in table(text).rows) == ["1", "2", "9"]


def test_a_last_total_that_does_not_add_up_is_left_out_and_named():
    read = table("firm,cost\nA,1\nB,2\nTotal,9")
    assert len(read.rows) == 2 and str(read.remarks[0]).startswith("line 4: 'Total'")


def test_another_column_shows_the_decimal_mark():
    read = table("item;cost;mass\na;1.200;0,5\nb;30;2")
    assert (read.rows[0], read.remarks) == (("a", "1200", "0.5"), ())


def test_cells_from_another_reader_are_understood_alike():
    read = find_table(grid_of([["Costs", ""], [], ["item", "cost"], ["a", "1"], ["b", "2"], ["Sum", "3"]]))
    assert (read.title, read.rows, read.lines) == ("Costs", (("a", "1"), ("b", "2")), (4, 5))


@pytest.mark.parametrize(("rows", "cut"), [(5, False), (6, True), (99, True)])
def test_a_table_knows_when_it_is_past_the_limit(monkeypatch, rows, cut):
    monkeypatch.setattr(limits, "TABLE_ROWS", 5)
    read = table("Title\nitem,cost\n" + "a,1\n" * rows)
    assert (len(read.rows), read.cut) == (5, cut)
