import numpy as np
import pytest

from cogloop.errors import InputError
from cogloop.lab.data import read_data


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8", conditions=("delay",)):
        (tmp_path / "human.csv").write_bytes(text.encode(encoding))
        return read_data(tmp_path / "human.csv", conditions)

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("delay,recall\n1,0.5\n20,0.25\n", "utf-8"),
        ("delay,recall\r\n1,.5\r\n\r\n20.0,2.5e-1\r\n,\r\n", "utf-8-sig"),
        ("Delay;recall\n1;0,5\n20;0,25", "cp1252"),
        ("recall\tdelay\n0.5\t1\n0.25\t20", "utf-16"),
        ("Expérience 1,,\n\n delay , recall,\n1, 0.5,\n20, 0.25,", "cp1252"),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(read, text, encoding):
    data = read(text, encoding)
    assert data.design["delay"].tolist() == [1, 20]
    assert data.human["recall"].tolist() == [0.5, 0.25]


def test_blank_figures_are_missing_and_levels_may_be_words(read):
    data = read("delay,recall,later\nshort,NA,\nlong,0.2")
    assert data.design["delay"].tolist() == ["short", "long"]
    np.testing.assert_array_equal(data.human["recall"], [np.nan, 0.2])
    assert np.isnan(data.human["later"]).all()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("dealy,recall\n1,0.5", "no column 'delay'. Its columns are: dealy, recall"),
        ("delay,recall\n", "no rows"),
        ("delay\n1", "only conditions"),
        ("delay,recall\n1,0.5\n2,high", "line 3: the column 'recall' holds 'high'"),
        ("delay,recall\n1,50%", "'50%'"),
        ("delay,recall\n1,inf", "'inf'"),
        ("delay,recall\n,0.5", "line 2: the condition 'delay' is empty"),
        ("delay,recall\n1,0.5\n1.0,0.6", "lines 2 and 3 have the same delay"),
        ("delay,recall,recall\n1,0.5,0.6", "two columns named 'recall'"),
        ("delay,recall\n1,0,5", "column 3, which has no name"),
        ("delay\trecall\n1\t1,250", "decimals or thousands"),
        ("PK\3\4\0\0\0\1\2\3\0\0\5\6\7", "not text"),
    ],
)
def test_bad_data_is_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_a_typeset_minus_is_a_minus_in_a_condition_too(read):
    assert read("delay,recall\n−2,−0.5").design["delay"].tolist() == [-2]


@pytest.mark.parametrize(
    "text",
    [
        "delay,time\n1,1250.5\n20,980\nTotal,2230.5",
        "delay,time\n1,1250.5\n20,980\nTotal (all),2230.5",
        "delay,time\n-,-\n1,1250.5\n20,980",
        "delay,time\ns,(ms)\n1,1250.5\n20,980\nMean,1115",
        "delay,time,Remarks\n1,1250.5,checked twice\n20,980,",
        "delay;time\n1,0;1.250,5 ms\n20;980 ms\n# from the second session",
    ],
)
def test_totals_units_and_remarks_are_no_part_of_the_design(read, text):
    data = read(text)
    assert data.design.conditions == {"delay": (1, 20)}
    assert {name: figures.tolist() for name, figures in data.human.items()} == {"time": [1250.5, 980]}


def test_a_row_with_only_its_condition_is_a_cell(read):
    assert read("delay,a,b\nshort,1,2\nlong,,\nlater,3,4").design["delay"].tolist() == [
        "short",
        "long",
        "later",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("delay;time\n1;1.250\n2;980", "line 2: the mark in '1.250'"),
        ("delay;time\n1;-1.250\n2;-980", "line 2: the mark in '-1.250'"),
        ("delay,time\n1,2 s\n2,980 ms", "line 3: .* another unit"),
        ("delay,time\nshort,1\nlong,2\nTotal,7", "line 4: 'Total' looks like a row of totals"),
        ("delay,time\nshort,1\nSHORT,2", "line 3: .* both 'short' and 'SHORT'"),
        ("delay,time,rate\n1,2,#DIV/0!", "line 2: the column 'rate' holds '#DIV/0!'"),
    ],
)
def test_ambiguous_data_is_named(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)
