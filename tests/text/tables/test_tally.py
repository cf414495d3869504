from datetime import date
from decimal import Decimal

import pytest

from cogloop.errors import InputError
from cogloop.text.tables.amounts import with_plain_numbers
from cogloop.text.tables.dates import DateSpan
from cogloop.text.tables.grid import cut_text
from cogloop.text.tables.layout import find_table
from cogloop.text.tables.tally import OneOf, TableQuery, Threshold, Uncountable, tally

MARCH = (DateSpan(date(2031, 3, 1), date(2031, 4, 1)),)
JOBS = "day,who,hours,cost\n2031-03-02,Ana,2,10\n2031-03-20,ana.,1,30\n2031-04-01,Ben,4,30\n2031-04-09,Cy,3,5"


def run(text, operation="sum", column="cost", **more):
    grid = cut_text(text)
    result = tally(
        with_plain_numbers(find_table(grid, "t"), grid.separator), TableQuery(operation, column, **more)
    )
    figures = [
        (f"{figure.group} {figure.value.normalize():f} {figure.unit}").strip() for figure in result.figures
    ]
    return figures, [(remark.line, remark.cause) for remark in result.remarks]


@pytest.mark.parametrize(
    ("query", "figures"),
    [
        ({}, ["75"]),
        ({"operation": "mean", "periods": MARCH}, ["20"]),
        ({"operation": "median", "column": "Hours"}, ["2.5"]),
        ({"operation": "largest"}, ["30", "30"]),
        ({"operation": "smallest", "top": 2}, ["5", "10"]),
        ({"operation": "distinct", "column": "who"}, ["3"]),
        ({"operation": "count", "filters": (Threshold("hours", ">=", Decimal(3)),)}, ["2"]),
        ({"filters": (OneOf("who", ("ANA",), negated=True),)}, ["35"]),
        ({"group": "who"}, ["Ana 40", "Ben 30", "Cy 5"]),
        ({"every": "month"}, ["2031-03 40", "2031-04 35"]),
        ({"times": "hours"}, ["185"]),
        ({"group": "who", "keep": "largest"}, ["Ana 40"]),
        ({"operation": "count", "group": "who", "keep": "smallest", "periods": MARCH}, ["Ben 0", "Cy 0"]),
    ],
)
def test_arithmetic(query, figures):
    assert run(JOBS, **query) == (figures, [])


def test_a_cell_that_cannot_be_read_is_named_and_is_no_zero():
    text = "item,cost\na,10\nb,tbc\nc,\nd,20\ne,\nf,1,200"
    assert run(text, "mean") == (
        ["15"],
        [(3, "not_a_number"), (4, "blank"), (6, "blank"), (7, "spare_cells")],
    )
    assert run("who,cost\na,10\nb,tbc\nc,20", group="who", keep="smallest") == (
        ["a 10"],
        [(3, "not_a_number")],
    )


def test_currencies_are_not_added_to_each_other():
    assert run("item,cost\na,€1\nb,$2\nc,3 EUR")[0] == ["4 €", "2 $"]
    assert run("item,cost,currency\na,1,EUR\nb,2,USD\nc,3,EUR")[0] == ["4 EUR", "2 USD"]


def test_a_credit_is_not_added_to_the_charges():
    assert sorted(run("item,cost\na,100\nb,30 CR\nc,5")[0]) == ["105", "30 CR"]


@pytest.mark.parametrize(
    "days",
    ["3/4/2031 3/14/2031 4/3/2031", "4/3/2031 14/3/2031 3/4/2031", "04.03.2031 05.03.2031 03.04.2031",
     "Mar-31 2031-03 Apr-31", "3/3/2031 3/3/2031 4/5/2031"],
)  # fmt: skip
def test_a_period_takes_its_rows_however_dates_are_written(days):
    assert run("date,cost\n{},1\n{},2\n{},50".format(*days.split()), periods=MARCH) == (["3"], [])


def test_a_row_with_no_readable_date_and_an_assumed_year_are_named():
    assert run("date,cost\n2031-03-01,1\nsoon,2\n2031-03-09,4", periods=MARCH) == (["5"], [(3, "not_a_date")])
    assert run("date,cost\n3 Mar,1\n3 Apr,2", periods=MARCH) == (["1"], [(2, "no_year")])
    assert run("Costs 2030\ndate,cost\n3 Mar,1\n3 Apr,2", periods=MARCH) == ([], [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("date,cost\n3/4/2031,1\n3/5/2031,2", "line 2: '3/4/2031' .* day or the month first"),
        ("date,cost\nQ1 2031,1\nQ2 2031,2", "line 2: 'Q1 2031' .* only partly"),
        ("item,cost\na,1\nb,2", "no column of dates"),
    ],
)
def test_a_period_is_never_dropped(text, message):
    with pytest.raises(Uncountable, match=message):
        run(text, periods=MARCH)


def test_a_total_with_a_name_stays_a_row_and_is_not_added_again():
    text = "item,cost\nCash,1\nStock,2\nTotal assets,3"
    assert find_table(cut_text(text)).rows[-1] == ("Total assets", "3")
    assert run(text) == (["3"], [])


def test_an_unknown_column_is_named():
    with pytest.raises(InputError, match="no column 'price', only: day, who"):
        run(JOBS, column="price")
